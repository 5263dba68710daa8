"""Making keys."""

from collections.abc import Mapping, Sequence

import bpy

from .compat import action_curves


def key_linear(obj: bpy.types.Object, path: str, values: Mapping[float, Sequence[float]]) -> None:
    """Key a property at these frames, moving evenly as the game does. It is left at the first."""
    for frame in sorted(values, reverse=True):
        setattr(obj, path, values[frame])
        obj.keyframe_insert(path, frame=frame)
    assert obj.animation_data
    for curve in action_curves(obj.animation_data):
        if curve.data_path == path:
            for key in curve.keyframe_points:
                key.interpolation = "LINEAR"
