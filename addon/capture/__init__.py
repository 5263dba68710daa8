"""From a Blender scene to a Rig, leaving the scene as it was. Start at `vehicle.capture`."""
