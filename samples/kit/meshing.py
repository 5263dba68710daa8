"""Solids as one Blender mesh."""

from collections.abc import Sequence

import bpy
import numpy as np

from ...rig.arrays import Floats, Integers
from .paints import in_swatch
from .solids import Point, Solid

SHARP_FROM = np.radians(50)
PLATE = (0.035, 0.2)  # metres: a plate is thinner than the first, and wider than the second


def _faces(solid: Solid) -> list[Integers]:
    """The sides, then the two caps, all facing out."""
    grid = np.arange(solid.rings[..., 0].size).reshape(solid.rings.shape[:2])
    ahead = np.roll(grid, -1, axis=1)
    sides = np.stack([grid[:-1], ahead[:-1], ahead[1:], grid[1:]], axis=-1).reshape(-1, 4)
    faces = [sides, np.array([grid[0, ::-1], grid[-1]])]
    points = solid.rings.reshape(-1, 3)
    volume = sum(np.sum(_areas(points[some]) * points[some[:, 0]]) for some in faces)
    return faces if volume > 0 else [some[:, ::-1] for some in faces]


def _areas(corners: Floats) -> Floats:
    return np.cross(corners, np.roll(corners, -1, axis=1)).sum(axis=1)


def _projected(points: Floats, faces: Integers) -> Floats:
    """Each face shows the swatch upright, across the solid as seen from that side."""
    x, y, z = np.moveaxis(
        ((points - points.min(0)) / (np.ptp(points, axis=0) + 1e-9))[faces], -1, 0
    )
    normals = _areas(points[faces])
    facing = abs(normals).argmax(axis=1)[:, None]
    rightwards = np.where(normals[:, :1] > 0, y, 1 - y), np.where(normals[:, 1:2] > 0, 1 - x, x)
    u, v = np.choose(facing, [*rightwards, x]), np.choose(facing, [z, z, y])
    sizes = np.ptp(points, axis=0)
    is_plate = sizes.min() < PLATE[0] and np.median(sizes) > PLATE[1]
    is_rim = is_plate & (facing != sizes.argmin())  # it would show the pattern as a sliver
    return np.stack([np.where(is_rim, 0, u), np.where(is_rim, 1, v)], axis=-1).reshape(-1, 2)


def mesh_of(
    name: str, solids: Sequence[Solid], origin: Point, swatches: dict[str, tuple[int, int]]
) -> bpy.types.Mesh:
    """`swatches` has each paint's place in the atlas, and its material slot."""
    all_points, polygons, uvs, slots, smooth = [], [], [], [], []
    for solid in solids:
        points, (swatch, slot) = solid.rings.reshape(-1, 3), swatches[solid.paint]
        for faces in _faces(solid):
            polygons += (faces + len(all_points)).tolist()
            uvs.append(in_swatch(swatch, _projected(points, faces)))
            slots += [slot] * len(faces)
            smooth += [solid.is_round] * len(faces)
        all_points += (points - origin).tolist()
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(all_points, [], polygons)
    mesh.uv_layers.new(name="UVMap").uv.foreach_set("vector", np.concatenate(uvs).ravel())
    mesh.polygons.foreach_set("material_index", slots)
    mesh.set_sharp_from_angle(angle=SHARP_FROM)
    mesh.polygons.foreach_set("use_smooth", smooth)
    return mesh
