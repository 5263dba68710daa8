"""Files give a rig. A package for each target."""
