"""What a vehicle's loads add to its .eng or .wag, and the files of containers and pickups."""

from collections.abc import Iterator

from ....rig.vehicle import Rig
from ....rules.findings import Finding
from ...outputs import Output, Request
from ..vehicle_file import VehicleFile
from . import block, containers, msts, stations


def contribute(rig: Rig, file: VehicleFile) -> None:
    msts.contribute(rig, file)
    block.contribute(rig, file)


def files(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    yield from containers.files(rig, request.folder)
    yield from stations.files(rig, request.folder)
