"""Everything that goes into an Open Rails vehicle's folder."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..outputs import Output, Request
from . import consist, descriptor, equipment, lights, loads, shapes, sounds, stock_file

WRITERS = (
    shapes.files,
    descriptor.files,
    stock_file.files,
    lights.files,
    loads.files,
    equipment.files,
    sounds.files,
)


def export(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    rig = equipment.as_fitted(rig)
    results = [result for writer in WRITERS for result in writer(rig, request)]
    yield from results
    yield from consist.beside(rig, request, (one for one in results if isinstance(one, Output)))
