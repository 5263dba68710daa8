"""What a vehicle's run along the track depends on, besides its wheels."""

from dataclasses import dataclass

from .paths import Polyline


@dataclass(frozen=True)
class DrawnTrack:
    """The Blender curve that the artist chose to preview on."""

    line: Polyline | None = None


@dataclass(frozen=True)
class Articulation:
    """Whether an end rests on its neighbour. None leaves it to where the axles are."""

    front: bool | None = None
    rear: bool | None = None
