"""Drops a shape on the 3D view, and opens File > Import."""

import os
import tempfile
from pathlib import Path

import bpy

from support import window
from support.shape_text import write_wagon


def script():
    bpy.data.batch_remove(bpy.data.objects)
    shape = Path(os.environ.get("STOCKRIG_SHAPE") or write_wagon(Path(tempfile.mkdtemp())))
    with window.in_view():
        bpy.ops.wm.drop_import_file(directory=str(shape.parent), files=[{"name": shape.name}])
    yield from window.redrawn()
    assert shape.stem in bpy.data.collections
    window.area().spaces.active.shading.color_type = "TEXTURE"
    with window.in_view():
        bpy.ops.view3d.view_all()
    yield 0.5
    yield from window.screenshot("import-dropped")
    with window.in_view():
        bpy.ops.wm.call_menu(name="TOPBAR_MT_file_import")
    yield from window.screenshot("import-menu")


window.play(script)
