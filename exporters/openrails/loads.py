"""What a vehicle's loads and containers add to its .eng or .wag."""

from collections.abc import Iterator

from ...rig.vehicle import Rig
from ..outputs import Output, Request
from .vehicle_file import VehicleFile


def contribute(rig: Rig, file: VehicleFile) -> None:
    return None


def files(rig: Rig, request: Request) -> Iterator[Output]:
    yield from ()
