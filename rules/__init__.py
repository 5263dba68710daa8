"""A rig or a file gives findings."""
