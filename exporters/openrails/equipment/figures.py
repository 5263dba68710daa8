"""Door delays, sound levels, hose lengths, and the figures of scripted systems."""

from ....formats.stf.equipment import FIGURES
from ....rig.equipment.components import Equipment
from ....rig.vehicle import Rig
from ..vehicle_file import VehicleFile


def contribute(rig: Rig, file: VehicleFile) -> None:
    for name, amount in rig.component(Equipment).figures.items():
        if file.is_engine or FIGURES[name].path.startswith("Wagon"):
            file.set(FIGURES[name].path, FIGURES[name].number(amount.value, amount.unit))
