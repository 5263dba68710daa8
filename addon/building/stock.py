"""What an .eng or .wag adds to the vehicle that was built from its shape."""

from collections.abc import Iterator
from dataclasses import replace

from ...formats.stf.reader import Document
from ...formats.stf.splicing import spliced
from ...rig.brakes import Brakes
from ...rig.lights import Lights
from ...rig.stock import Stock
from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..lights.building import add_lights
from ..stock import store_brakes, store_original, store_stock
from . import equipment, loads, sounds
from .materials import MaterialBuilder
from .vehicle import Built

FEATURES = (loads.adopt, equipment.adopt, sounds.adopt)


def fit_out(
    document: Document, rig: Rig, built: Built, materials: MaterialBuilder
) -> Iterator[Finding]:
    store_stock(built.vehicle, rig.component(Stock))
    store_brakes(built.vehicle, rig.component(Brakes))
    store_original(built.vehicle, rig.component(Stock).suffix, spliced(document))
    pairs = zip(rig.parts, built.objects, strict=True)
    parts = tuple(replace(part, source=obj.name) for part, obj in pairs)
    add_lights(built.vehicle, rig.component(Lights), replace(rig, parts=parts))
    for adopt in FEATURES:
        yield from adopt(document, built, materials)
