from collections.abc import Iterator

from ...rig.vehicle import Rig
from ..outputs import Output, Request


def export(rig: Rig, request: Request) -> Iterator[Output]:
    yield from ()
