"""Blender meshes for a rig's meshes and for sketches."""

import zlib
from typing import Any

import bpy
import numpy as np

from ...physics.drawings import SQUARE, Sketch
from ...rig.arrays import Floats, Integers
from ...rig.mesh import Mesh
from .looks import COLOURS, NORMALS, Looks


def _set(data: bpy.types.Mesh, name: str, kind: str, domain: str, field: str, values: Any) -> None:
    attribute: Any = data.attributes.get(name) or data.attributes.new(name, kind, domain)  # pyright: ignore[reportArgumentType]
    attribute.data.foreach_set(
        field, np.ascontiguousarray(values, "i4" if kind == "INT" else "f4").ravel()
    )


def _fill(data: bpy.types.Mesh, points: Floats, faces: Integers, uvs: Floats) -> None:
    data.clear_geometry()
    data.vertices.add(len(points))
    data.loops.add(faces.size)
    data.polygons.add(len(faces))
    _set(data, "position", "FLOAT_VECTOR", "POINT", "vector", points)
    _set(data, ".corner_vert", "INT", "CORNER", "value", faces)
    data.polygons.foreach_set("loop_start", np.arange(0, faces.size, faces.shape[1], np.int32))
    data.update(calc_edges=True)
    data.uv_layers.new(do_init=False).uv.foreach_set("vector", uvs.astype(np.float32).ravel())


def fingerprint(mesh: Mesh) -> int:
    """Equal for meshes that look the same, so that a recapture rebuilds only what changed."""
    checksum = 0
    for array in (mesh.points, mesh.triangle_points, mesh.normals, mesh.uvs, mesh.slots):
        checksum = zlib.crc32(np.ascontiguousarray(array).data, checksum)
    return checksum


def fill_with_mesh(data: bpy.types.Mesh, mesh: Mesh) -> None:
    _fill(data, mesh.points, mesh.triangle_points, mesh.uvs.take(mesh.triangles, axis=0))
    _set(
        data, NORMALS, "FLOAT_VECTOR", "CORNER", "vector", mesh.normals.take(mesh.triangles, axis=0)
    )


def paint(data: bpy.types.Mesh, mesh: Mesh, looks: Looks) -> None:
    wanted = [looks.of_material(material) for material in mesh.materials]
    if list(data.materials) != wanted:
        data.materials.clear()
        for material in wanted:
            data.materials.append(material)
        _set(data, "material_index", "INT", "FACE", "value", mesh.slots)


def fill_with_sketch(data: bpy.types.Mesh, sketch: Sketch, looks: Looks) -> None:
    if not len(sketch.faces):
        data.clear_geometry()
        return
    colours = np.broadcast_to(sketch.colours, (len(sketch.points), 4))
    uvs = np.tile((SQUARE[: sketch.faces.shape[1]] + 1) / 2, (len(sketch.faces), 1))
    _fill(data, sketch.points, sketch.faces, uvs)
    _set(data, COLOURS, "FLOAT_COLOR", "POINT", "color_srgb", colours)
    material = looks.of_sketch(sketch, is_blended=bool(colours[:, 3].min() < 1))
    if list(data.materials) != [material]:
        data.materials.clear()
        data.materials.append(material)
