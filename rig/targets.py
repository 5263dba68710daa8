"""The simulators. Each id names a package in `rules` and one in `exporters`."""

from typing import NamedTuple


class Target(NamedTuple):
    id: str
    title: str
    description: str
    number: int  # stored in .blend files


TARGETS = (Target("openrails", "Open Rails", "A shape with its textures and vehicle files", 0),)
