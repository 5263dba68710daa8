"""The readers of a rig's components. Each returns one, a list, or None where there is no need."""

from collections.abc import Iterator

from . import (
    brakes,
    emitters,
    equipment,
    lights,
    loads,
    omsi,
    openttd,
    roblox,
    shape_settings,
    sounds,
    stock,
    track,
    trial,
)
from .reading import Reading

READERS = (
    shape_settings.read,
    brakes.read,
    track.read,
    stock.read,
    stock.read_original,
    lights.read,
    emitters.read,
    loads.read,
    equipment.read,
    sounds.read,
    trial.read,
    roblox.read,
    omsi.read,
    openttd.read,
)


def components_of(reading: Reading) -> Iterator[object]:
    for found in (read(reading) for read in READERS):
        yield from found if isinstance(found, list) else [] if found is None else [found]
