"""Storing a kind, figures and brakes on a vehicle, so that capture gives them back."""

import bpy

from ..formats.stf.figures import FIGURES, MEASURES
from ..formats.stf.units import spell
from ..rig.brakes import Brakes
from ..rig.stock import Stock
from .properties.brakes import brake_settings
from .properties.imported import as_lines, imported_file
from .properties.stock import NO_KIND, stock_settings
from .vehicles import Vehicle


def _clear(settings: bpy.types.PropertyGroup) -> None:
    for name in type(settings).__annotations__:
        settings.property_unset(name)


def store_original(vehicle: Vehicle, suffix: str, text: str) -> None:
    """Once the settings that it gave are stored."""
    stored, groups = imported_file(vehicle.collection), (stock_settings, brake_settings)
    lines = (line for group in groups for line in as_lines(group(vehicle.collection)))
    stored.suffix, stored.content, stored.untouched = suffix, text, "\n".join(lines)


def store_stock(vehicle: Vehicle, stock: Stock) -> None:
    settings = stock_settings(vehicle.collection)
    _clear(settings)
    settings.kind = stock.kind or NO_KIND
    for name in ("file_name", "title", "cab_view"):
        setattr(settings, name, getattr(stock, name))
    for name, measure in MEASURES.items():
        if value := getattr(stock, name):
            unit = stock.unit(name) or (FIGURES[name].unit if name in FIGURES else "m")
            setattr(settings, name, spell(value, measure, unit))
    if stock.is_tank is not None:
        settings.is_tank = stock.is_tank


def store_brakes(vehicle: Vehicle, brakes: Brakes) -> None:
    """A value past a setting's range stays unset, since clamping it would change its file."""
    settings = brake_settings(vehicle.collection)
    _clear(settings)
    for name in sorted(brakes.chosen):
        value, setting = getattr(brakes, name), settings.bl_rna.properties[name]
        is_ranged = isinstance(setting, bpy.types.FloatProperty | bpy.types.IntProperty)
        if not is_ranged or setting.hard_min <= value <= setting.hard_max:
            setattr(settings, name, value)
