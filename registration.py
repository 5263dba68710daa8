"""All that the add-on registers, in order.

Each module lists its classes, slots and hooks in REGISTERED. These modules load whenever Blender
starts, so they import numpy and a rig's dataclasses, and whatever needs those, inside their
functions. The words that they need at once are in rig/terms.
"""

from importlib import import_module
from typing import Any

import bpy

from .addon.properties.declare import annotate

MODULES = (
    "addon.properties.vehicle",
    "addon.properties.part",
    "addon.properties.material",
    "addon.properties.brakes",
    "addon.properties.stock",
    "addon.properties.lights",
    "addon.properties.emitters",
    "addon.properties.containers",
    "addon.properties.loads",
    "addon.properties.equipment",
    "addon.properties.sounds",
    "addon.properties.preferences",
    "addon.properties.trial",
    "addon.properties.roblox",
    "addon.properties.omsi",
    "addon.properties.openttd",
    "addon.properties.preview",
    "addon.preview.session",
    "operators.export",
    "operators.vehicle",
    "operators.rigging",
    "operators.check",
    "operators.preview",
    "operators.lights",
    "operators.emitters",
    "operators.loads",
    "operators.equipment",
    "operators.sounds",
    "operators.trial",
    "operators.importing",
    "operators.roblox",
    "operators.omsi",
    "operators.openttd",
    "panels.material",
    "panels.vehicle",
    "panels.parts",
    "panels.stock",
    "panels.lights",
    "panels.emitters",
    "panels.loads",
    "panels.containers",
    "panels.equipment",
    "panels.sounds",
    "panels.roblox",
    "panels.omsi",
    "panels.openttd",
    "panels.preview",
    "panels.check",
    "panels.trial",
    "cli.command",
)


def _entries() -> list[Any]:
    modules = (import_module(f".{name}", __package__) for name in MODULES)
    return [entry for module in modules for entry in module.REGISTERED]


def register() -> None:
    for entry in _entries():
        if isinstance(entry, type):
            annotate(entry)
            bpy.utils.register_class(entry)
        else:
            entry.register()


def unregister() -> None:
    for entry in reversed(_entries()):
        if isinstance(entry, type):
            bpy.utils.unregister_class(entry)
        else:
            entry.unregister()
