"""The samples by name. Each is a module with a build(scene) that returns its Workshop."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import bpy

    from ..addon.vehicles import Vehicle

SAMPLES = {
    "diesel": "A road switcher with bogies, doors, wipers and a bell",
    "steam": "A tank engine with coupling rods, connecting rods and crossheads",
    "hopper": "A wagon with a brake cylinder, rigging, shoes, a handbrake, doors and coal",
    "coach": "A carriage with doors and windows",
    "container-wagon": "A well wagon with containers stacked two high",
    "crane": "A container gantry crane with its stacks",
    "coaster": "A roller coaster train for Roblox, with a track to run on",
    "trolleybus": "A trolleybus for OMSI",
}
# Modules in `fittings` that add to a bare sample. Each has a table FITTINGS, by sample name.
FITTERS = ("stock", "lights", "emitters", "loads", "equipment", "sounds")


def build(name: str, scene: bpy.types.Scene) -> Vehicle:
    shop = import_module(f".{name.replace('-', '_')}", __package__).build(scene)
    for fitter in FITTERS:
        if fit := import_module(f".fittings.{fitter}", __package__).FITTINGS.get(name):
            fit(shop)
    shop.finish()
    return shop.vehicle
