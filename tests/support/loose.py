"""Meshes as an artist has them before rigging: no roles, no parents, origins anywhere."""

import bpy
import numpy as np

from stockrig.addon.vehicles import active_vehicle
from stockrig.samples.kit.paints import Paint, panels, planks
from stockrig.samples.kit.running_gear import wheelset
from stockrig.samples.kit.solids import both, box, rod
from stockrig.samples.kit.workshop import Workshop

from .scenes import shown_corners

RADIUS, AXLES = 0.46, (4.4, 2.6, -2.6, -4.4)
PAINTS = {"body": Paint("b4553a", planks, "8a3b26"), "door": Paint("d9a05b", panels, "6b3119")}


def select(*objects):
    objects = [bpy.data.objects[obj] if isinstance(obj, str) else obj for obj in objects]
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0] if objects else None


def vehicle():
    return active_vehicle(bpy.context)


def looks(frame=0):
    bpy.context.scene.frame_set(frame)
    return shown_corners()[0]


def assert_looks(before, frame=0):
    """Compares the corners' sorted shadows on slanting lines, which is quick for any size."""
    lines = np.random.default_rng(0).normal(size=(3, 8))
    old, new = (np.sort(one.reshape(-1, 3) @ lines, axis=0) for one in (before, looks(frame)))
    assert abs(old - new).max() < 1e-4


def place(obj):
    bpy.context.view_layer.update()
    return np.array(obj.matrix_world.translation)


def loose_meshes(solids_by_name):
    """In the scene's own collection, with their origins at the world's."""
    scene = bpy.context.scene
    shop = Workshop(scene, "Paint", PAINTS)
    for name, solids in solids_by_name.items():
        shop.part(name, solids, into=[scene.collection])
    bpy.data.batch_remove([shop.vehicle.collection, *shop.levels])
    bpy.context.view_layer.update()
    return shop.parts


def _frame(y):
    side = box((0.92, 1.04), (y - 1.2, y + 1.2), (0.36, 0.62), "black")
    return [*both("x", [side]), box((-1, 1), (y - 0.25, y + 0.25), (0.55, 1.0), "black")]


def loose_wagon():
    """A van on two bogies, with a sliding door on each side."""
    door = box((1.4, 1.46), (-1, 1), (1.25, 3.3), "door")
    body = [
        box((-1.4, 1.4), (-5.6, 5.6), (1.2, 3.5), "body"),
        box((-1.48, 1.48), (-5.7, 5.7), (3.5, 3.62), "iron"),
        box((-1.3, 1.3), (-5.6, 5.6), (1.0, 1.2), "black"),
        *both("x", both("y", [rod((0.87, 5.6, 1.08), (0.87, 6.1, 1.08), 0.13, "iron", 16)])),
    ]
    return loose_meshes(
        {"Body": body, "Frame": _frame(-3.5), "Frame.001": _frame(3.5)}
        | {f"Cylinder.00{n}": wheelset(AXLES[at], RADIUS) for n, at in enumerate((2, 0, 3, 1), 1)}
        | {"Cube": [door], "Cube.001": [door.mirrored("x")]}
    )
