"""What kind of rolling stock a vehicle is."""

from dataclasses import dataclass

LOCOMOTIVES = ("diesel", "electric", "steam")


@dataclass(frozen=True)
class Stock:
    kind: str = ""  # wagon, coach, tender, or a locomotive's; empty if the artist has not said
    wheel_radius: float = 0.0  # metres; 0 to measure it
    driving_wheel_radius: float = 0.0
    length: float = 0.0  # over the couplers; 0 to measure it
