"""What kind of rolling stock a vehicle is, and the figures that its .eng or .wag states."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .names import safe_file_name
from .quantities import BadQuantity
from .terms.stock import LOCOMOTIVES

if TYPE_CHECKING:
    from .vehicle import Rig

SUFFIXES = (".eng", ".wag")
USUAL_MASSES = {"wagon": 20e3, "coach": 35e3, "tender": 40e3} | dict.fromkeys(LOCOMOTIVES, 80e3)
_TRACTION = {"power": 1500e3, "force": 240e3, "continuous_force": 180e3, "top_speed": 100 / 3.6}
# What each kind of locomotive needs, with a middling one's figures.
USUAL_FIGURES: dict[str, dict[str, float]] = {
    "diesel": _TRACTION | {"idle_rpm": 300, "top_rpm": 900},
    "electric": _TRACTION | {"power": 3000e3, "top_speed": 140 / 3.6},
    "steam": {
        "cylinders": 2,
        "bore": 0.4572,
        "stroke": 0.6604,
        "boiler_pressure": 180,
        "boiler_volume": 150 * 28.3168,
    },
}


@dataclass(frozen=True)
class Stock:
    """SI units, but for psi and litres. What the artist has not said is 0, empty or None."""

    kind: str = ""  # wagon, coach, tender, or a locomotive's; empty if the artist has not said
    wheel_radius: float = 0.0  # metres; 0 to measure it
    driving_wheel_radius: float = 0.0
    length: float = 0.0  # over the couplers; 0 to measure it
    width: float = 0.0
    height: float = 0.0
    mass: float = 0.0
    file_name: str = ""
    title: str = ""  # in the simulator's menus
    power: float = 0.0
    force: float = 0.0
    continuous_force: float = 0.0
    top_speed: float = 0.0
    idle_rpm: float = 0.0
    top_rpm: float = 0.0
    cylinders: float = 0.0
    bore: float = 0.0
    stroke: float = 0.0
    boiler_pressure: float = 0.0
    boiler_volume: float = 0.0
    is_tank: bool | None = None
    cab_view: str = ""
    units: tuple[tuple[str, str], ...] = ()  # each figure's name, with the unit it was given in
    faults: tuple[BadQuantity, ...] = ()

    @property
    def suffix(self) -> str:
        """The one that the file name was given with, if any."""
        return ending if (ending := self.file_name.strip()[-4:].lower()) in SUFFIXES else ""

    @property
    def burns_coal(self) -> bool:
        """Whether it carries the coal for a fire."""
        return self.kind == "tender" or (self.kind == "steam" and bool(self.is_tank))

    def unit(self, figure: str) -> str:
        return dict(self.units).get(figure, "")

    def usual(self, figure: str) -> float:
        """For a locomotive's figure that is not given. It keeps in step with the starting force."""
        if figure == "continuous_force" and self.force:
            return self.force * _TRACTION[figure] / _TRACTION["force"]
        return USUAL_FIGURES[self.kind][figure]


@dataclass(frozen=True)
class Original:
    """The file that a vehicle was imported from. A new file starts as a copy, tuning and all."""

    suffix: str = ""
    text: str = ""  # with its includes spliced in
    untouched: frozenset[str] = frozenset()  # fields of Stock and Brakes that are still the file's


def size_names(kind: str) -> tuple[str, ...]:
    drivers = ("driving_wheel_radius",) if kind in LOCOMOTIVES else ()
    return "length", "width", "height", "wheel_radius", *drivers


def figure_names(kind: str) -> tuple[str, ...]:
    """The figures that apply to a kind. Those left over from another kind are not in force."""
    return *size_names(kind), *(("mass",) if kind else ()), *USUAL_FIGURES.get(kind, ())


def file_stem(rig: Rig) -> str:
    stock = rig.component(Stock)
    name = stock.file_name.strip()
    return safe_file_name(name[: len(name) - len(stock.suffix)] or rig.name)
