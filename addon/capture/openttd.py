from dataclasses import fields

from ...rig.openttd import OpenTTD
from ...rig.terms.openttd import Cargo, Kind, SpawnModel
from ..properties.openttd import openttd_settings
from .reading import Reading

ENUMS = {"kind": Kind, "spawn_model": SpawnModel, "cargo": Cargo}


def read(reading: Reading) -> OpenTTD | None:
    if reading.rig.target != "openttd":
        return None
    collection = reading.vehicle.collection
    settings = openttd_settings(collection)
    names = [field.name for field in fields(OpenTTD) if field.name != "collection"]
    values = {name: getattr(settings, name) for name in names}
    values |= {name: kind[values[name]] for name, kind in ENUMS.items()}
    return OpenTTD(**values, collection="" if collection.is_embedded_data else collection.name)
