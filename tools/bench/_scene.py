"""The benchmark locomotive, at any size.

The scene follows the MAIN / MAIN_<distance> collection convention, so the MSTS exporter and
Blender's own exporters take it too. The triangles are a rough total over the three levels.
Every mesh is different, so no exporter gains from spotting copies.
"""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np

LEVELS = {200: (400, 0.75), 700: (120, 0.20), 2000: (30, 0.05)}  # distance: (objects, share)
MATERIALS = 6
TEXTURE_SIZE = 512
rng = np.random.default_rng(1)


def make_material(index: int, folder: Path) -> bpy.types.Material:
    ramp = np.linspace(0, 1, TEXTURE_SIZE, dtype=np.float32)
    pixels = np.ones((TEXTURE_SIZE, TEXTURE_SIZE, 4), np.float32)
    pixels[..., 0], pixels[..., 1] = ramp[:, None], ramp[None, :]
    pixels[..., 2] = index / MATERIALS + 0.1 * rng.random((TEXTURE_SIZE, TEXTURE_SIZE))
    image = bpy.data.images.new(f"skin{index}", TEXTURE_SIZE, TEXTURE_SIZE)
    image.pixels.foreach_set(pixels.ravel())
    image.filepath_raw, image.file_format = str(folder / f"skin{index}.png"), "PNG"
    image.save()
    material = bpy.data.materials.new(f"skin{index}")
    material.use_nodes = True
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def make_ring(name: str, triangles: float, smooth: bool) -> bpy.types.Mesh:
    n = max(3, round(math.sqrt(triangles / 2)))
    i, j = (a.ravel() for a in np.meshgrid(np.arange(n), np.arange(n), indexing="ij"))
    u, v = i * math.tau / n, j * math.tau / n
    reach = rng.uniform(0.2, 0.4) + 0.08 * np.cos(v)
    points = np.stack([0.08 * np.sin(v), reach * np.cos(u), reach * np.sin(u)], axis=1)
    points += rng.normal(0, 0.02 / n, points.shape)
    ci, cj = i[:, None] + (0, 1, 1, 0), j[:, None] + (0, 0, 1, 1)
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points.tolist(), [], (ci % n * n + cj % n).tolist(), shade_flat=not smooth)
    uvs = np.stack([ci, cj], axis=-1) / n * 0.2 + rng.uniform(0, 0.8, 2)
    mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", uvs.astype(np.float32).ravel())
    return mesh


def main(path: Path, triangles: int) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = 0, 8
    materials = [make_material(k, path.parent) for k in range(MATERIALS)]
    root = bpy.data.collections.new("MAIN")
    scene.collection.children.link(root)
    levels = {distance: bpy.data.collections.new(f"MAIN_{distance:04}") for distance in LEVELS}
    for level in levels.values():
        root.children.link(level)

    def add(
        name: str, size: float, location: Any, into: Any, parent: Any = None, smooth: bool = True
    ) -> Any:
        part = bpy.data.objects.new(name, make_ring(name, size, smooth))
        part.data.materials.append(materials[rng.integers(MATERIALS)])
        part.location, part.parent = location, parent
        for collection in into:
            collection.objects.link(part)
        return part

    for distance, (count, share) in LEVELS.items():
        for k in range(count):
            where = rng.uniform((-1.4, -9, 1), (1.4, 9, 4))
            size = triangles * share / count
            detail = add(f"detail{distance}_{k}", size, where, [levels[distance]], smooth=k % 4 > 0)
            detail.rotation_euler = rng.uniform(0, math.tau, 3)
    for b, y in enumerate((6, -6), start=1):
        bogie = add(f"BOGIE{b}", 200, (0, y, 0.6), levels.values())
        for w, offset in enumerate((1.8, 0, -1.8), start=1):
            wheel = add(f"WHEELS{b}{w}", 200, (0, offset, -0.1), levels.values(), bogie)
            for frame in range(9):
                wheel.rotation_euler.x = -math.tau * frame / 8
                wheel.keyframe_insert("rotation_euler", frame=frame)
    scene.frame_set(0)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.file.make_paths_relative()
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_mainfile()
