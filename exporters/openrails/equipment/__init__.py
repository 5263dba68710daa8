"""What couplers, hoses, doors, viewpoints, emitters and scripts add to an .eng or .wag."""

from ....rig.vehicle import Rig
from ..vehicle_file import VehicleFile
from . import couplers, emitters, figures, interiors, scripts
from .scripts import files
from .shapes import as_fitted

__all__ = ["as_fitted", "contribute", "files"]


def contribute(rig: Rig, file: VehicleFile) -> None:
    for subject in (couplers, interiors, emitters, scripts, figures):
        subject.contribute(rig, file)
