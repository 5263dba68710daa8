"""Adding a bus's lamps, which are the same light objects as on any other vehicle."""

import numpy as np
from bpy.types import Object
from mathutils import Vector
from numpy.typing import ArrayLike

from ...rig.lights import Light, LightState
from ...rig.transforms import apply, invert
from ..lights.building import build_lights, to_scene
from ..properties.omsi import bus_part_settings
from ..vehicles import Vehicle
from . import LAMPS


def add_lamp(vehicle: Vehicle, kind: str, position: ArrayLike) -> Object:
    """The position is in the vehicle's frame. It faces out of the end that it is nearer to."""
    (x, y, z), preset = np.asarray(position, float).tolist(), LAMPS[kind]
    side = "L" if x < 0 else "R"
    state = LightState((*preset.colour, 1), preset.size, (x, y, z), azimuth=180 * (y < 0))
    (lamp,) = build_lights(vehicle, [Light(f"{preset.title} {side}", states=(state,))])
    bus_part_settings(lamp).variable = preset.variable.format(side=side.lower())
    return lamp


def add_lamp_in_scene(vehicle: Vehicle, kind: str, position: Vector) -> Object:
    return add_lamp(vehicle, kind, apply(invert(to_scene(vehicle)), np.array(position)))
