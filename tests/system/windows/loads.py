"""The Loads, Containers and Pickup panels, each with its sample and its preview."""

import bpy

from stockrig.addon.pointing import select
from stockrig.addon.preview import knobs, session
from stockrig.addon.properties.loads import load_settings
from stockrig.addon.vehicles import active_vehicle
from support.window import (
    area,
    click,
    in_view,
    play,
    screenshot,
    show_panels,
)


def sample(name, *panels, folded=()):
    session.stop()
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])
    with in_view():
        bpy.ops.stockrig.add_sample(sample=name)
    yield 0.5
    yield from show_panels(*panels, folded=folded)


def script():
    area().spaces.active.shading.color_type = "TEXTURE"
    yield from sample(
        "hopper", "Loads", "Preview", folded=("Physics When Empty", "Physics When Full")
    )
    with in_view():
        session.start(active_vehicle(bpy.context))
    knobs.values["load"] = 40.0
    yield 1
    yield from screenshot("loads-hopper", area())
    assert "42.2 t" in [getattr(one, "text", "") for one in session.current().readouts]

    yield from sample("container-wagon", "Loads", "Containers", folded=("Physics When Empty",))
    yield from screenshot("loads-containers", area())
    yield from click("remove_container", across=0.87)
    assert len(load_settings(active_vehicle(bpy.context).collection).cargo) == 2

    yield from sample("crane", "Pickup")
    select(bpy.context, [bpy.data.objects["Stack 3"]])
    yield from screenshot("loads-crane", area())
    with in_view():
        bpy.ops.stockrig.preview_start()
    yield 2
    yield from screenshot("loads-crane-preview", area())


play(script)
