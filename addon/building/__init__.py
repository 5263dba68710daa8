"""From a rig to an ordinary vehicle in Blender: the reverse of capture."""
