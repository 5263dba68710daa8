"""Mistakes in a rig that Open Rails would show."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ..findings import Finding
from . import file_names, lights, parts, stock

CHECKS = (file_names.check, parts.check, stock.check, lights.check)


def check(rig: Rig) -> Iterator[Finding]:
    for one in CHECKS:
        yield from one(rig)
