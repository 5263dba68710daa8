"""A scene of our own in which to evaluate the artist's objects at any frame.

Its dependency graph is never made active, so nothing is written back to the originals: their
frame, their visibility and even their unkeyed poses stay. An object that Blender would skip or
show half-finished (disabled in viewports, or in edit mode) takes part as a throw-away copy.
"""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Object, Scene

from ...rig.arrays import Floats
from .drives import curves_of, drivers_of

SCENE_NAME = ".Stockrig capture"


def _numbers(scene: Scene) -> dict[str, float]:
    """Among its custom properties."""
    properties: Any = scene.items()
    return {name: value for name, value in properties if isinstance(value, int | float)}


def _set_numbers(scene: Scene, numbers: dict[str, float]) -> None:
    for name, value in numbers.items():
        scene[name] = value
        scene.update_tag()


def _keyed_numbers(scene: Scene, frame: float) -> dict[str, float]:
    curves = {curve.data_path: curve for curve in curves_of(scene) if not curve.mute}
    return {
        name: type(value)(curve.evaluate(frame))
        for name, value in _numbers(scene).items()
        if (curve := curves.get(f'["{bpy.utils.escape_identifier(name)}"]'))
    }


def _has_animated_visibility(obj: Object) -> bool:
    return any(curve.data_path == "hide_viewport" for curve in [*curves_of(obj), *drivers_of(obj)])


def _is_being_edited(obj: Object) -> bool:
    return obj.mode in ("EDIT", "SCULPT") or getattr(obj.data, "is_editmode", False)


class Sandbox:
    def __init__(self, scene: Scene, clocks: set[Scene], made: list[ID]) -> None:
        self.scene = bpy.data.scenes.new(SCENE_NAME)
        self.scene.render.fps, self.scene.render.fps_base = scene.render.fps, scene.render.fps_base
        _set_numbers(self.scene, _numbers(scene))  # for drivers that read the active scene
        self._clocks = clocks  # scenes that some driver reads: Blender plays no keys of theirs here
        self._made = made
        self._stand_ins: dict[Object, Object] = {}
        made.append(self.scene)

    def add(self, obj: Object) -> None:
        stand_in = obj
        if obj.hide_viewport or _is_being_edited(obj) or _has_animated_visibility(obj):
            stand_in = self._visible_copy(obj)
        self._stand_ins[obj] = stand_in
        self.scene.collection.objects.link(stand_in)

    def _visible_copy(self, obj: Object) -> Object:
        copy = obj.copy()
        self._made.append(copy)
        copy.hide_viewport = False
        if obj.data and _is_being_edited(obj):
            copy.data = obj.data.copy()
            self._made.append(copy.data)
        if _has_animated_visibility(obj):  # a driver overrides keys without touching the action
            copy.driver_remove("hide_viewport")
            copy.driver_add("hide_viewport").driver.expression = "0"
        return copy

    def go_to(self, frame: float) -> None:
        for clock in self._clocks:
            clock.frame_float = frame
            for scene in (clock, self.scene):
                _set_numbers(scene, _keyed_numbers(clock, frame))
        whole, part = divmod(frame, 1)
        self.scene.frame_set(int(whole), subframe=part)

    @property
    def depsgraph(self) -> Depsgraph:
        return cast(Depsgraph, self.scene.view_layers[0].depsgraph)

    def evaluated(self, obj: Object) -> Object:
        return self._stand_ins[obj].evaluated_get(self.depsgraph)

    @property
    def objects(self) -> Collection[Object]:
        return self._stand_ins.keys()

    def instances(self, objects: Collection[Object]) -> Iterator[tuple[Object, Any, Floats]]:
        """Each mesh that one of these makes or scatters, and its place in the maker's space."""
        makers = {self._stand_ins[obj]: obj for obj in objects if obj.instance_type != "COLLECTION"}
        for instance in self.depsgraph.object_instances:
            shown, maker = instance.object, instance.parent
            is_mesh = instance.is_instance and shown and shown.data and shown.type == "MESH"
            if is_mesh and maker and (obj := makers.get(maker.original or maker)):
                local = maker.matrix_world.inverted_safe() @ instance.matrix_world
                yield obj, shown, np.array(local)

    def matrix(self, obj: Object, bone: str = "") -> Floats:
        evaluated = self.evaluated(obj)
        world = evaluated.matrix_world
        return np.array(world @ evaluated.pose.bones[bone].matrix if bone else world)


@contextmanager
def sandbox(scene: Scene, objects: Collection[Object], clocks: set[Scene]) -> Iterator[Sandbox]:
    made: list[ID] = []
    with ExitStack() as restore:
        if bpy.context.mode == "EDIT_ARMATURE":  # it has no pose, and nor has what hangs on it
            bpy.ops.object.mode_set(mode="OBJECT")
            restore.callback(bpy.ops.object.mode_set, mode="EDIT")
        for clock in clocks:
            restore.callback(setattr, clock, "frame_float", clock.frame_float)
            restore.callback(_set_numbers, clock, _numbers(clock))
        restore.callback(bpy.data.batch_remove, made)
        for obj in scene.objects:
            if obj.mode == "EDIT":
                obj.update_from_editmode()
        box = Sandbox(scene, clocks, made)
        for obj in objects:
            box.add(obj)
        box.go_to(0)
        yield box
