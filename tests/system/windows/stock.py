"""The Rolling Stock panel for each kind, and with a mistyped figure."""

import bpy

from stockrig.addon.properties.stock import KINDS, stock_settings
from stockrig.samples.catalogue import build
from support.window import play, redrawn, region, screenshot, show_panels


def script():
    settings = stock_settings(build("diesel", bpy.context.scene).collection)
    yield from show_panels("Rolling Stock")
    yield from screenshot("stock-diesel", region("UI"))
    for kind, *_ in KINDS:
        settings.kind = kind
        yield from redrawn()
    settings.mass = "1,5t"
    yield from screenshot("stock-mistyped", region("UI"))


play(script)
