"""A vehicle's brake settings. Each has the name of its field in rig/brakes.py."""

import bpy

from .declare import Slot, choice, flag, integer, number
from .imported import note_edit

SYSTEMS = (
    ("air_single_pipe", "Air, Single Pipe", "", 0),
    ("air_twin_pipe", "Air, Twin Pipe", "", 1),
    ("ep", "Electro-Pneumatic", "", 2),
    ("ecp", "Electronically Controlled Pneumatic", "", 3),
    ("vacuum_single_pipe", "Vacuum, Single Pipe", "", 4),
    ("vacuum_twin_pipe", "Vacuum, Twin Pipe", "", 5),
    ("straight_vacuum_single_pipe", "Straight Vacuum", "", 6),
    ("manual_braking", "Manual", "", 7),
)
WHOLE = {"precision": 0, "step": 100}


def _amount(name: str, tooltip: str, default: float, least: float = 0, **more: object) -> float:
    return number(name, tooltip, default, min=least, update=note_edit, **more)


class BrakeSettings(bpy.types.PropertyGroup):
    system = choice(
        "System", "Only air brakes move their parts with the pressure", SYSTEMS, update=note_edit
    )
    has_handbrake = flag("Handbrake", "The vehicle has a handbrake", True, update=note_edit)
    cylinder_diameter = _amount(
        "Cylinder Bore",
        "With a diameter the piston follows the pressure. With 0 it is either home or at key 10",
        0,
        unit="LENGTH",
        precision=3,
    )
    piston_travel = _amount(
        "Piston Travel",
        "The stroke at 50 psi, which is key 10",
        0.1905,
        0.001,
        unit="LENGTH",
        precision=3,
    )
    cylinder_count = integer("Cylinders", "How many the vehicle has", 1, min=1, update=note_edit)
    spring_pressure = _amount("Spring (psi)", "The pressure at which the shoes touch", 5, 0.1)
    reference_pressure = _amount(
        "Full Force (psi)", "The pressure that gives the full brake force", 64, 10
    )
    application_rate = _amount("Apply (psi/s)", "How fast the cylinder fills", 0.9, 0.01)
    release_rate = _amount("Release (psi/s)", "How fast the cylinder empties", 1.86, 0.01)
    most_force = _amount(
        "Brake Force (N)", "At the full pressure. 0 takes it from the mass", 0, **WHOLE
    )
    handbrake_force = _amount("Handbrake (N)", "Its force. 0 takes it from the mass", 0, **WHOLE)


brake_settings = Slot(bpy.types.Collection, "stockrig_brakes", BrakeSettings)
REGISTERED = (BrakeSettings, brake_settings)
