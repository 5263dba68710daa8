"""Everything that goes into an Open Rails vehicle's folder."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..outputs import Output, Request
from . import descriptor, loads, shapes, sounds, stock_file

WRITERS = (shapes.files, descriptor.files, stock_file.files, loads.files, sounds.files)


def export(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    for writer in WRITERS:
        yield from writer(rig, request)
