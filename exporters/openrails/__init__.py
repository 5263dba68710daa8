"""Everything that goes into an Open Rails vehicle's folder."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..outputs import Output, Request
from . import descriptor, equipment, loads, shapes, sounds, stock_file

WRITERS = (
    shapes.files,
    descriptor.files,
    stock_file.files,
    loads.files,
    equipment.files,
    sounds.files,
)


def export(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    rig = equipment.as_fitted(rig)
    for writer in WRITERS:
        yield from writer(rig, request)
