"""The tools for OMSI buses."""

from typing import NamedTuple


class LampPreset(NamedTuple):
    title: str
    variable: str
    colour: tuple[float, float, float]  # sRGB
    size: float


LAMPS = {
    "HEADLIGHT": LampPreset("Headlight", "lights_head", (1, 0.95, 0.82), 0.6),
    "TAIL": LampPreset("Tail Light", "lights_tail", (1, 0.08, 0.04), 0.25),
    "BRAKE": LampPreset("Brake Light", "lights_brake", (1, 0.08, 0.04), 0.4),
    "INDICATOR": LampPreset("Indicator", "lights_indicator_{side}", (1, 0.55, 0.05), 0.35),
}
