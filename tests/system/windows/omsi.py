import bpy

from stockrig.addon.preview import knobs, session
from stockrig.samples.catalogue import build
from support import window


def script():
    bpy.data.batch_remove(list(bpy.data.objects))
    vehicle = build("trolleybus", bpy.context.scene)
    window.area().spaces.active.shading.color_type = "TEXTURE"
    with window.in_view():
        bpy.ops.view3d.view_all()
    yield from window.show_panels("OMSI")
    for name in ("Headlight R", "POLE_LEFT", "DOOR_A3"):
        bpy.context.view_layer.objects.active = bpy.data.objects[name]
        yield from window.screenshot(f"omsi_{name}", window.area())
    yield from window.show_panels("Preview")
    preview = session.start(vehicle)
    knobs.values.update(offset=3.0, reach=True, speed=10.0)
    yield 1.0
    yield from window.screenshot("omsi_preview", window.area())
    assert {readout.label: readout.text for readout in preview.readouts}["Power"] == "On"


window.play(script)
