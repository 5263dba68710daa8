"""Stepping 200 lights on the diesel: the presets over and over, at night with the horn on."""

from itertools import cycle, islice

import bpy
import numpy as np

from stockrig.addon.capture.vehicle import capture
from stockrig.physics.driver import Driver
from stockrig.physics.openrails.lights import Lighting
from stockrig.rig.light_presets import PRESETS, placed
from stockrig.rig.lights import Lights
from stockrig.samples.catalogue import build
from tools.bench import best_of, row

COUNT, STEPS = 200, 200

presets = [light for name in PRESETS for light in placed(name, np.array([1.0, 7, 2]))]
lights = Lights(tuple(islice(cycle(presets), COUNT)))
driver = Driver(capture(build("diesel", bpy.context.scene)).with_component(lights))
state = driver.settle({"headlight": "bright", "time": "night", "horn": True})
lighting = driver.system(Lighting)


def run(switches: list[str]) -> None:
    for switch in islice(cycle(switches), STEPS):
        state.values["headlight"] = switch
        lighting.follow(state, 1 / 60)
        lighting.show(state)


for label, switches in (("", ["bright"]), (", switched every step", ["dim", "bright"])):
    seconds = best_of(lambda switches=switches: run(switches), tries=5) / STEPS
    row(f"Step and draw {COUNT} lights{label}", f"{seconds * 1000:.2f} ms")
