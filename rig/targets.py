"""The simulators. Each id names a package in `rules` and one in `exporters`."""

from typing import NamedTuple


class Target(NamedTuple):
    id: str
    title: str
    description: str
    number: int  # stored in .blend files


TARGETS = (
    Target("openrails", "Open Rails", "A shape with its textures and vehicle files", 0),
    Target("roblox", "Roblox", "A TrainModel tree for the Track Ride Framework", 1),
    Target("omsi", "OMSI", "A bus folder, with trolley poles", 2),
    Target("openttd", "OpenTTD", "A NewGRF vehicle with sprites and effects", 3),
)
