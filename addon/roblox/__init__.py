"""Blender's side of the Roblox target: the tools that rig a train, and its FBX."""
