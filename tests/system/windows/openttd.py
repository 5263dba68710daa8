"""The emitter and OpenTTD panels, and the live preview through the game's camera."""

import bpy
import numpy as np

from stockrig.addon.preview import session
from stockrig.addon.properties.openttd import openttd_settings
from stockrig.panels.emitters import STOCKRIG_PT_emitters
from stockrig.samples.catalogue import build
from support import window


def script():
    bpy.data.batch_remove(list(bpy.data.objects))
    vehicle = build("steam", bpy.context.scene)
    vehicle.settings.target = "openttd"
    bpy.utils.unregister_class(STOCKRIG_PT_emitters)
    STOCKRIG_PT_emitters.bl_options = set()  # unfolded
    bpy.utils.register_class(STOCKRIG_PT_emitters)
    yield from window.open_sidebar()
    with window.in_view():
        bpy.ops.stockrig.select_emitter(emitter="Chimney")
        session.start(vehicle)
        bpy.ops.stockrig.game_camera()
    yield from window.screenshot("openttd-panels", window.area())
    view = window.area().spaces.active.region_3d
    assert view.view_perspective == "ORTHO"
    assert np.allclose(np.degrees(view.view_rotation.to_euler()), (60, 0, 135), atol=0.01)
    session.stop()
    openttd_settings(vehicle.collection).kind = "SHIP"
    with window.in_view():
        bpy.ops.stockrig.add_emitter(effect="OTHER")
    yield from window.screenshot("openttd-ship", window.area())


window.play(script)
