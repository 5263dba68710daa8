"""What makes an object or a bone move, and up to which frame."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import ID, Constraint, FCurve, Object, Scene

from ..compat import action_curves, modifier_inputs

TRANSFORM = ("location", "rotation_", "scale", "delta_", "constraints[")
OBJECT_INPUTS = ("object", "mirror_object", "offset_object", "origin", "target")  # of modifiers


class Channel(NamedTuple):
    """The properties of a block whose paths start in one of these ways."""

    block: ID
    paths: tuple[str, ...]


@dataclass
class Drive:
    keys: set[float] = field(default_factory=set)  # frames
    last: float = 0.0
    is_endless: bool = False  # it follows the frame number itself
    is_stepped: bool = False
    objects: set[Object] = field(default_factory=set)  # all that have a say
    drivers: list[tuple[ID, str]] = field(default_factory=list)  # block and path
    clocks: set[Scene] = field(default_factory=set)

    def end(self, scene: Scene) -> float:
        return self.last or (scene.frame_end if self.is_endless else 0)


def _animation(block: ID) -> bpy.types.AnimData | None:
    return getattr(block, "animation_data", None)


def curves_of(block: ID) -> list[FCurve]:
    animation = _animation(block)
    return list(action_curves(animation)) if animation else []


def drivers_of(block: ID) -> list[FCurve]:
    animation = _animation(block)
    return list(animation.drivers) if animation else []


def transform_of(obj: Object, bone: str = "") -> Channel:
    return Channel(
        obj, (f'pose.bones["{bpy.utils.escape_identifier(bone)}"]',) if bone else TRANSFORM
    )


def _constraint_targets(constraint: Constraint) -> Iterator[tuple[Object, str]]:
    for holder in (constraint, *getattr(constraint, "targets", ())):
        for prefix in ("", "pole_"):
            if target := getattr(holder, f"{prefix}target", None):
                yield target, getattr(holder, f"{prefix}subtarget", "")


def _constraints(obj: Object, bone: str) -> Iterator[Constraint]:
    if not bone:
        yield from obj.constraints
        return
    posed = obj.pose.bones[bone]
    yield from posed.constraints
    for child in posed.children_recursive:  # IK moves the bones above the one that holds it
        yield from (rule for rule in child.constraints if rule.type in ("IK", "SPLINE_IK"))


def is_bone(obj: Object | None, bone: str) -> bool:
    return bool(obj and obj.pose and bone in obj.pose.bones)


def parent_of(obj: Object, bone: str) -> tuple[Object, str] | None:
    if bone:
        parent = obj.pose.bones[bone].parent
        return obj, parent.name if parent else ""
    on_bone = obj.parent_type == "BONE" and is_bone(obj.parent, obj.parent_bone)
    return (obj.parent, obj.parent_bone if on_bone else "") if obj.parent else None


def _key_frames(curve: FCurve) -> list[float]:
    points = curve.keyframe_points or curve.sampled_points
    pairs = np.empty(2 * len(points), np.float32)
    points.foreach_get("co", pairs)
    return pairs[::2].astype(float).round(3).tolist()


class Tracer:
    """Follows constraints, drivers and parents back to the keys behind them."""

    def __init__(self) -> None:
        self.drive = Drive()
        self._seen: set[object] = set()

    def _first_time(self, mark: object) -> bool:
        is_new = mark not in self._seen
        self._seen.add(mark)
        return is_new

    def local(self, obj: Object, bone: str = "") -> Drive:
        """What moves it against its parent."""
        self.channel(transform_of(obj, bone))
        for constraint in _constraints(obj, bone):
            if constraint.enabled:
                for target, target_bone in _constraint_targets(constraint):
                    self.world(target, target_bone)
                    self._path(target)
        if obj.parent and not bone:
            self._path(obj.parent)
            if obj.parent_type.startswith("VERTEX"):
                self.shape(obj.parent)
        return self.drive

    def world(self, obj: Object, bone: str = "") -> Drive:
        """What moves it at all."""
        link = (obj, bone if is_bone(obj, bone) else "")
        while link and self._first_time(link):
            self.drive.objects.add(link[0])
            self.local(*link)
            link = parent_of(*link)
        return self.drive

    def shape(self, obj: Object) -> Drive:
        """What changes its mesh."""
        if not self._first_time((obj, "shape")):
            return self.drive
        if shape_keys := getattr(obj.data, "shape_keys", None):
            self.channel(Channel(shape_keys, ("",)))
        self.channel(Channel(obj, ("modifiers[",)))
        inputs = [obj.parent] if obj.parent_type in ("ARMATURE", "LATTICE") else []
        for modifier in (modifier for modifier in obj.modifiers if modifier.show_viewport):
            inputs += [getattr(modifier, name, None) for name in OBJECT_INPUTS]
            if graph := getattr(modifier, "node_group", None):
                inputs += modifier_inputs(modifier)
                self.channel(Channel(graph, ("",)))
                self.drive.is_endless |= any("SceneTime" in node.bl_idname for node in graph.nodes)
        for other in (value for value in inputs if isinstance(value, Object)):
            self.world(obj)  # a door that swings away from its mirror's plane changes too
            for bone in ["", *(other.pose.bones.keys() if other.pose else ())]:
                self.world(other, bone)
        return self.drive

    def _path(self, obj: Object) -> None:
        if isinstance(obj.data, bpy.types.Curve):
            self.channel(Channel(obj.data, ("eval_time",)))

    def channel(self, channel: Channel) -> Drive:
        animation = _animation(channel.block)
        if animation is None or not self._first_time(channel):
            return self.drive

        def chosen(curves: Iterable[FCurve]) -> list[FCurve]:
            return [c for c in curves if c.data_path.startswith(channel.paths) and not c.mute]

        for curve in chosen(action_curves(animation)):
            self._curve(curve)
        tracks = (track for track in animation.nla_tracks if animation.use_nla and not track.mute)
        for strip in (strip for track in tracks for strip in track.strips if not strip.mute):
            self._strip(strip, chosen(action_curves(strip)))
        for curve in chosen(animation.drivers):
            assert curve.driver
            self.drive.drivers.append((channel.block, curve.data_path))
            self._driver(curve.driver)
        return self.drive

    def _curve(self, curve: FCurve) -> None:
        drive, frames = self.drive, _key_frames(curve)
        drive.keys.update(frames if curve.keyframe_points else ())
        limits = [m.frame_end for m in curve.modifiers if m.use_restricted_range and not m.mute]
        drive.last = max([drive.last, *frames, *limits])
        drive.is_endless |= any(not modifier.mute for modifier in curve.modifiers)
        drive.is_stepped |= any(
            key.interpolation == "CONSTANT" and key.co.y != following.co.y
            for key, following in pairwise(curve.keyframe_points)
        )

    def _strip(self, strip: bpy.types.NlaStrip, curves: list[FCurve]) -> None:
        for curve in curves:
            offsets = (frame - strip.action_frame_start for frame in _key_frames(curve))
            frames = (round(strip.frame_start + offset * strip.scale, 3) for offset in offsets)
            self.drive.keys.update(f for f in frames if strip.frame_start <= f <= strip.frame_end)
            self.drive.last = max(self.drive.last, strip.frame_end)

    def _driver(self, driver: bpy.types.Driver) -> None:
        self.drive.is_endless |= driver.type == "SCRIPTED" and "frame" in driver.expression
        for variable in driver.variables:
            for target in variable.targets:
                block, path = target.id, target.data_path
                is_property = variable.type in ("SINGLE_PROP", "CONTEXT_PROP")
                if variable.type == "CONTEXT_PROP":
                    block = bpy.context.scene
                if isinstance(block, Scene):
                    self.drive.clocks.add(block)
                    self.drive.is_endless |= path.startswith("frame_")
                if block and is_property and "matrix" not in path:
                    self.channel(Channel(block, (re.sub(r"(\[\d+\]|\.[xyzw])$", "", path),)))
                    self.drive.objects.update([block] if isinstance(block, Object) else ())
                elif isinstance(block, Object):
                    self.world(block, target.bone_target)
