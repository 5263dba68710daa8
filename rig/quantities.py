"""A quantity such as `22t` that the artist mistyped. A component carries it to the rules."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BadQuantity:
    subject: str  # the collection or object that holds the setting
    message: str
