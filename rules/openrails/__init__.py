"""Mistakes in a rig that Open Rails would show."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ..findings import Finding
from . import file_names

CHECKS = (file_names.check,)


def check(rig: Rig) -> Iterator[Finding]:
    for one in CHECKS:
        yield from one(rig)
