"""Reading shapes against simisa, and importing one against Blender's glTF importer."""

import tempfile
from functools import partial
from pathlib import Path

import bpy
from simisa import s

from stockrig.addon.exporting import export_vehicle
from stockrig.addon.files import start_empty
from stockrig.addon.importing import import_file
from stockrig.addon.vehicles import vehicles_in
from stockrig.formats.shape.contents import contents_of
from stockrig.formats.shape.reading import read_file
from tools.bench import best_of, locomotive, open_blend, row

READ_TRIANGLES, IMPORT_TRIANGLES = 50_000, 500_000


def export(triangles: int, folder: Path, text: bool = False) -> Path:
    open_blend(locomotive(triangles))
    return export_vehicle(vehicles_in(bpy.context.scene)[0], folder, text=text).paths[0]


def read(shape: Path) -> None:
    contents_of(read_file(shape).shape)


def reading(folder: Path) -> None:
    for form in ("binary", "text"):
        shape = export(READ_TRIANGLES, folder / form, text=form == "text")
        ours, theirs = best_of(partial(read, shape)), best_of(partial(s.load, str(shape)), tries=1)
        figure = f"{ours:.3f} s; simisa {theirs:.2f} s, {theirs / ours:.0f} times as long"
        row(f"Read a {form} shape of {READ_TRIANGLES:,} triangles", figure)


def importing(folder: Path) -> None:
    shape, gltf = export(IMPORT_TRIANGLES, folder), str(folder / "bench.glb")
    bpy.ops.export_scene.gltf(filepath=gltf)
    ours = best_of(lambda: import_file(shape, bpy.context.scene), before=start_empty)
    theirs = best_of(lambda: bpy.ops.import_scene.gltf(filepath=gltf), before=start_empty)
    row(f"Import {IMPORT_TRIANGLES:,} triangles", f"{ours:.2f} s; glTF {theirs:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        reading(Path(folder))
        importing(Path(folder))
