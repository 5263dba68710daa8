"""Draws every panel of the Stockrig tab, unfolded, for every sample and every target."""

import bpy

from stockrig.addon.inspection import last
from stockrig.panels.base import SidebarPanel
from stockrig.rig.targets import TARGETS
from stockrig.samples.catalogue import SAMPLES
from support import window
from support.loose import select, vehicle

drawn = set()


def note_drawing(draw=SidebarPanel.draw):
    def noted(self, context):
        draw(self, context)
        drawn.add(type(self))

    SidebarPanel.draw = noted


def draw_all():
    window.region("UI").tag_redraw()
    yield 0.01


def one_of_each_kind():
    """Panels show the active object, so each kind of object may draw something else."""
    roles = {row.source: row.motion for row in last().parts}

    def kind(obj):
        names = obj.bl_rna.properties.keys()
        used = [
            name for name in names if name.startswith("stockrig_") and obj.is_property_set(name)
        ]
        return obj.type, roles.get(obj.name), *used

    return {kind(obj): obj for obj in vehicle().objects()}.values()


def clear():
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])


def script():
    note_drawing()
    space = window.area().spaces.active
    space.shading.type, space.overlay.show_overlays = "WIREFRAME", False  # quickest to draw
    panels = window.sidebar_panels()
    yield from window.show_panels(*(panel.bl_label for panel in panels))
    for name in SAMPLES:
        clear()
        with window.in_view():
            bpy.ops.stockrig.add_sample(sample=name)
        for obj in one_of_each_kind():
            select(obj)
            yield from draw_all()
        assert not last().is_stale, name
        if name == "hopper":
            select("ORTSBRAKECYLINDER")
            yield from window.screenshot("sidebar", window.area())
    clear()
    for target in TARGETS:
        vehicle().settings.target = target.id
        with window.in_view():
            bpy.ops.stockrig.check()
        yield from draw_all()
    with window.in_view():
        missed = [panel for panel in panels if panel not in drawn]
    assert not missed, missed


window.play(script)
