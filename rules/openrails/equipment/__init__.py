"""Mistakes in a vehicle's couplers, doors, interiors, emitters and scripts."""

from collections.abc import Iterator

from ....rig.equipment.components import Equipment
from ....rig.vehicle import Rig
from ...findings import Finding
from ..stock import bad_quantities
from . import couplers, doors, emitters, fittings, interiors, scripts


def check(rig: Rig) -> Iterator[Finding]:
    yield from bad_quantities(rig.component(Equipment).faults)
    for subject in (fittings, couplers, doors, interiors, emitters, scripts):
        yield from subject.check(rig)
