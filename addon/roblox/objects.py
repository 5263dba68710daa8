"""Finding a train's objects in the scene, and measuring them."""

from collections.abc import Iterable

import bpy
from bpy.types import Object
from mathutils import Vector

from ...rig.roles.catalogue import role_of
from ...rig.roles.roblox import ROLES
from ...rig.roles.role import Role

SOLID_TYPES = ("MESH", "CURVE", "FONT", "SURFACE", "META")


def role(obj: Object) -> Role | None:
    return role_of(obj.name, ROLES)


def holder(obj: Object | None, *roles: Role) -> Object | None:
    """The object or its nearest ancestor with one of these roles."""
    while obj and role(obj) not in roles:
        obj = obj.parent
    return obj


def find(car: Object, wanted: Role) -> Object | None:
    return next((obj for obj in car.children_recursive if role(obj) is wanted), None)


def with_descendants(objects: Iterable[Object]) -> list[Object]:
    return list({found: None for obj in objects for found in (obj, *obj.children_recursive)})


def bounds(objects: Iterable[Object]) -> tuple[Vector, Vector] | None:
    """The lowest and the highest corner in the world, of those that have a surface."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    solids = (obj.evaluated_get(depsgraph) for obj in objects if obj.type in SOLID_TYPES)
    corners = [obj.matrix_world @ Vector(corner) for obj in solids for corner in obj.bound_box]
    axes = list(zip(*corners, strict=True))
    return (Vector([*map(min, axes)]), Vector([*map(max, axes)])) if corners else None


def middle_of(objects: Iterable[Object]) -> Vector | None:
    box = bounds(objects)
    return (box[0] + box[1]) / 2 if box else None
