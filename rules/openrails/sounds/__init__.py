"""Mistakes in a vehicle's list of sounds."""

from collections.abc import Iterator

from ....rig.sounds import Sounds
from ....rig.vehicle import Rig
from ...findings import Finding
from . import bell, sounds


def check(rig: Rig) -> Iterator[Finding]:
    yield from sounds.check_file_names(rig)
    for sound in rig.component(Sounds).all:
        yield from sounds.check(rig, sound)
        yield from bell.check(rig, sound)
