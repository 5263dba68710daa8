"""Quantities such as `22t`, as the artist typed or mistyped them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Amount:
    value: float  # in its measure's own unit
    unit: str = ""  # the one to write it in


@dataclass(frozen=True)
class BadQuantity:
    """A component carries it to the rules."""

    subject: str  # the collection or object that holds the setting
    message: str
