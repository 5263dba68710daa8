"""Mistakes in a rig that Open Rails would show."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ..findings import Finding
from . import equipment, file_names, lights, loads, parts, sounds, stock

CHECKS = (
    file_names.check,
    parts.check,
    stock.check,
    lights.check,
    loads.check,
    equipment.check,
    sounds.check,
)


def check(rig: Rig) -> Iterator[Finding]:
    for one in CHECKS:
        yield from one(rig)
