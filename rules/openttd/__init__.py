"""Mistakes in a rig that OpenTTD would show."""

from collections.abc import Iterator

from ...physics.openttd.plan import plan
from ...rig.vehicle import Rig
from ..findings import Finding
from . import emitters, vehicle


def check(rig: Rig) -> Iterator[Finding]:
    planned = plan(rig)
    yield from vehicle.check(rig, planned)
    yield from emitters.check(rig, planned)
