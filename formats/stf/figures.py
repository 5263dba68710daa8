"""Where a vehicle's figures stand in its .eng or .wag, for writing them and for reading them."""

from typing import NamedTuple

from . import units
from .entries import Number
from .reader import Document
from .units import Measure
from .vehicles import entry


class Figure(NamedTuple):
    path: str
    measure: Measure = units.PLAIN
    unit: str = ""  # the one to write it in
    older_path: str = ""  # read where the first is absent

    def path_in(self, document: Document) -> str:
        is_old = self.older_path and not entry(document, self.path)
        return self.older_path if is_old and entry(document, self.older_path) else self.path

    def number(self, value: float, unit: str = "") -> Number:
        return Number(value, self.measure, unit or self.unit)


WAGON_TYPES = {"wagon": "Freight", "coach": "Carriage", "tender": "Tender"}
WAGON_KINDS = {word: kind for kind, word in WAGON_TYPES.items()} | {"Passenger": "coach"}
SIZE: tuple[str, ...] = ("width", "height", "length")
FIGURES = {
    "mass": Figure("Wagon/Mass", units.MASS, "t"),
    "wheel_radius": Figure("Wagon/WheelRadius", units.DISTANCE, "m"),
    "driving_wheel_radius": Figure("Engine/WheelRadius", units.DISTANCE, "m"),
    "power": Figure("Engine/MaxPower", units.POWER, "kW"),
    "force": Figure("Engine/MaxForce", units.FORCE, "kN"),
    "continuous_force": Figure("Engine/MaxContinuousForce", units.FORCE, "kN"),
    "top_speed": Figure("Engine/MaxVelocity", units.SPEED, "km/h"),
    "idle_rpm": Figure("Engine/DieselEngineIdleRPM"),
    "top_rpm": Figure("Engine/DieselEngineMaxRPM"),
    "cylinders": Figure("Engine/NumCylinders"),
    "bore": Figure("Engine/CylinderDiameter", units.DISTANCE, "in"),
    "stroke": Figure("Engine/CylinderStroke", units.DISTANCE, "in"),
    "boiler_pressure": Figure("Engine/MaxBoilerPressure", units.PRESSURE, "psi"),
    "boiler_volume": Figure("Engine/BoilerVolume", units.VOLUME_FT3, "ft^3"),
}
BELL_RATES = ("ESD_ORTSBellAnimationFPS", "ESD_ORTSCustomAnimationFPS")  # in an .sd; the last wins
MEASURES = dict.fromkeys(SIZE, units.DISTANCE) | {name: f.measure for name, f in FIGURES.items()}


def brake_figures(system: str) -> dict[str, Figure]:
    is_vacuum = "vacuum" in system.lower()
    rate = (units.VACUUM_RATE, "inHg/s") if is_vacuum else (units.PRESSURE_RATE, "psi/s")
    cap = "Wagon/BrakeCylinderPressureForMaxBrakeBrakeForce"
    reference = Figure("Wagon/ORTSBrakeForceReferencePressure", units.PRESSURE, "psi", cap)
    return {
        "most_force": Figure("Wagon/MaxBrakeForce", units.FORCE, "kN"),
        "handbrake_force": Figure("Wagon/MaxHandbrakeForce", units.FORCE, "kN"),
        "cylinder_diameter": Figure(
            "Wagon/ORTSBrakeCylinderDiameter", units.DISTANCE, "m", "Wagon/ORTSBrakeCylinderSize"
        ),
        "piston_travel": Figure("Wagon/ORTSBrakeCylinderPistonTravel", units.DISTANCE, "m"),
        "cylinder_count": Figure("Wagon/ORTSNumberBrakeCylinders"),
        "spring_pressure": Figure("Wagon/ORTSCylinderSpringPressure", units.PRESSURE, "psi"),
        "reference_pressure": Figure(cap, units.VACUUM, "inHg") if is_vacuum else reference,
        "application_rate": Figure("Wagon/MaxApplicationRate", *rate),
        "release_rate": Figure("Wagon/MaxReleaseRate", *rate),
    }


def kind_in(document: Document) -> str:
    """In lower case; empty where the file does not say."""
    if engine := entry(document, "Engine/Type"):
        return engine.text().lower()
    return WAGON_KINDS.get(wagon.text(), "") if (wagon := entry(document, "Wagon/Type")) else ""


def has_handbrake(document: Document) -> bool:
    equipment = entry(document, "Wagon/BrakeEquipmentType")
    return equipment is not None and "handbrake" in equipment.text().lower()
