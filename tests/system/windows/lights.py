"""Draws the Lights panels and the outlines for each kind of light."""

import bpy
from mathutils import Euler

from stockrig.addon.emitters import select_alone
from stockrig.panels.base import SidebarPanel
from stockrig.panels.lights import REGISTERED
from stockrig.samples.catalogue import build
from support import window


def unfolded():
    panels = [entry for entry in REGISTERED if hasattr(entry, "bl_category")]
    others = [
        cls for cls in SidebarPanel.__subclasses__() if cls.is_registered and cls not in panels
    ]
    for cls in [*reversed(others), *reversed(panels)]:
        bpy.utils.unregister_class(cls)
    for cls in panels:
        cls.bl_options = set()
        bpy.utils.register_class(cls)
    yield from window.open_sidebar()


def settled():
    """Panels slide into place over several redraws."""
    for _ in range(3):
        window.area().tag_redraw()
        yield 0.4


def script():
    bpy.data.batch_remove(list(bpy.data.objects))
    build("diesel", bpy.context.scene)
    view = window.area().spaces.active
    view.shading.color_type = "TEXTURE"
    view.region_3d.view_location, view.region_3d.view_distance = (0.6, 6.5, 2.6), 8
    view.region_3d.view_rotation = Euler((1.4, 0, 3.65)).to_quaternion()
    yield from unfolded()
    for name in (
        "Tail light front left",
        "Headlight cone dim front",
        "Ditch light flashing front left",
    ):
        select_alone(bpy.data.objects[name], bpy.context.view_layer)
        yield from settled()
        yield from window.screenshot(f"lights-{name.split()[0].lower()}", window.area())
    bpy.context.view_layer.objects.active = None
    yield from settled()
    yield from window.screenshot("lights-table", window.area())


window.play(script)
