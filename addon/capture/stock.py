from typing import Any

from ...formats.stf.figures import MEASURES
from ...rig.names import without_place
from ...rig.stock import Original, Stock, figure_names
from ...rig.terms.stock import LOCOMOTIVES
from ..properties.imported import imported_file, untouched
from ..properties.stock import NO_KIND, stock_settings
from ..quantities import Quantities
from .reading import Reading


def read_original(reading: Reading) -> Original | None:
    if not imported_file.is_used(reading.vehicle.collection):
        return None
    stored = imported_file(reading.vehicle.collection)
    return Original(stored.suffix, stored.content, frozenset(untouched(reading.vehicle.collection)))


def read(reading: Reading) -> Stock | None:
    if not stock_settings.is_used(reading.vehicle.collection):
        return None
    settings = stock_settings(reading.vehicle.collection)
    kind = "" if settings.kind == NO_KIND else settings.kind
    quantities = Quantities(settings)
    figures: dict[str, Any] = {
        name: quantities.read(name, MEASURES[name]) for name in figure_names(kind)
    }
    return Stock(
        kind=kind,
        file_name=without_place(settings.file_name),
        title=settings.title if kind else "",
        is_tank=settings.is_tank if settings.is_property_set("is_tank") else None,
        cab_view=without_place(settings.cab_view) if kind in LOCOMOTIVES else "",
        units=tuple(quantities.units.items()),
        faults=tuple(quantities.faults),
        **figures,
    )
