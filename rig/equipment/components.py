"""What a rig holds of its equipment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..emitters import Vector
from ..quantities import Amount, BadQuantity
from .scripts import Script
from .uses import Use
from .viewpoints import Viewpoint


@dataclass(frozen=True)
class Fitting:
    """On a child rig: what it is fitted as."""

    use: Use | None = None
    has_origin: bool = False  # one of its own, rather than the vehicle's


@dataclass(frozen=True)
class Reference:
    """A shape that the vehicle's file names, but that is not exported with it."""

    use: Use
    file: str
    position: Vector = (0.0, 0.0, 0.0)
    source: str = ""


@dataclass(frozen=True)
class Equipment:
    references: tuple[Reference, ...] = ()
    viewpoints: tuple[Viewpoint, ...] = ()
    scripts: tuple[Script, ...] = ()
    figures: Mapping[str, Amount] = field(default_factory=dict)  # door delays and the like
    imported: frozenset[str] = frozenset()  # entries' paths; one that is gone leaves its file too
    faults: tuple[BadQuantity, ...] = ()

    def figure(self, name: str) -> float | None:
        return self.figures[name].value if name in self.figures else None

    def views_in(self, inside: Use) -> list[Viewpoint]:
        return [one for one in self.viewpoints if one.inside is inside]
