"""What couplers, hoses, doors, viewpoints, emitters and scripts add to an .eng or .wag."""

from ...rig.vehicle import Rig
from .vehicle_file import VehicleFile


def contribute(rig: Rig, file: VehicleFile) -> None:
    return None
