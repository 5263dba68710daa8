"""Blender's side: stored properties, capture, building, the preview stage."""
