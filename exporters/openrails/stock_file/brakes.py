"""The brake settings that the preview uses, in the order that the simulator needs."""

import re

from ....formats.stf import figures
from ....formats.stf.entries import Text
from ....rig import measures
from ....rig.brakes import Brakes
from ....rig.stock import Original
from ....rig.vehicle import Rig
from ..vehicle_file import VehicleFile

SYSTEM, EQUIPMENT = "Wagon/BrakeSystemType", "Wagon/BrakeEquipmentType"
HANDBRAKE = "Handbrake"
WITHOUT_SYSTEM = {"has_handbrake", "most_force", "handbrake_force"}  # read wherever they stand
# The defaults of these suit air brakes alone.
CYLINDER = ("piston_travel", "cylinder_count", "spring_pressure", "reference_pressure")


def _needed_equipment(brakes: Brakes) -> list[str]:
    if not brakes.is_air:
        return ["Vacuum_brake", "Auxilary_reservoir"] if brakes.is_vacuum else ["Manual_brake"]
    electric = ["EP_brake"] if brakes.system in ("ep", "ecp") else []
    return ["Triple_valve", "Auxilary_reservoir", *electric]  # spelt so since MSTS


def _equipment(brakes: Brakes, file: VehicleFile, is_new_system: bool, is_chosen: bool) -> None:
    has_handbrake = figures.has_handbrake(file.document)
    wants_handbrake = brakes.has_handbrake if file.is_new or is_chosen else has_handbrake
    if not is_new_system and wants_handbrake == has_handbrake:
        return
    old = file.entry(EQUIPMENT)
    words = re.findall(r"[^\s,]+", " ".join(token.text for token in old.values) if old else "")
    words += _needed_equipment(brakes) if is_new_system else []
    unique = {word.lower(): word for word in words if word.lower() != HANDBRAKE.lower()}
    file.set(EQUIPMENT, Text(", ".join([*unique.values(), *[HANDBRAKE] * wants_handbrake])))


def contribute(rig: Rig, file: VehicleFile) -> None:
    brakes, old = measures.brakes(rig), file.entry(SYSTEM)
    if not brakes.chosen and not file.is_new:
        return
    own = brakes.chosen if file.is_ours else brakes.chosen - rig.component(Original).untouched
    system = old.text().lower() if old and "system" not in own else brakes.system
    needs_system = file.is_new or bool(own - WITHOUT_SYSTEM)
    is_new_system = system != old.text().lower() if old else needs_system
    if is_new_system:
        file.set(SYSTEM, Text(system.capitalize()))
    _equipment(brakes, file, is_new_system, "has_handbrake" in own)
    for name, figure in figures.brake_figures(system).items():
        value = getattr(brakes, name)
        if name in brakes.chosen or (file.is_new and (brakes.is_air or name not in CYLINDER)):
            # Another system may read the same number in another unit.
            write = file.set if name in own or is_new_system else file.offer
            write(figure.path_in(file.document), figure.number(value), is_implied=not value)
