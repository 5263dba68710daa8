from dataclasses import fields

from ...rig.brakes import Brakes
from ..properties.brakes import brake_settings
from .reading import Reading


def read(reading: Reading) -> Brakes:
    settings = brake_settings(reading.vehicle.collection)
    names = [field.name for field in fields(Brakes) if field.name != "chosen"]
    chosen = {name: getattr(settings, name) for name in names if settings.is_property_set(name)}
    return Brakes(**chosen, chosen=frozenset(chosen))
