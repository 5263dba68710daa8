"""Surfaces. The enum numbers are stored in .blend files, and match the old exporter's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .arrays import Pixels


class Transparency(IntEnum):
    OPAQUE = 0
    CUTOUT = 1
    BLEND = 2
    BLEND_SORTED = 3
    ADD = 4


class Lighting(IntEnum):
    NORMAL = 0
    LOW_SHINE = 1
    HIGH_SHINE = 2
    FULL_BRIGHT = 3
    HALF_BRIGHT = 4
    DARK = 5
    VEGETATION = 6
    EMISSIVE = 7


@dataclass(frozen=True, eq=False)
class Texture:
    name: str  # a file name without its suffix, unique in the vehicle
    file: Path | None = None  # a file that holds exactly this picture
    pixels: Callable[[], Pixels | None] = lambda: None  # None if it is missing or unreadable
    is_found: bool = False


BLANK = Texture("blank")


@dataclass(frozen=True)
class Material:
    name: str = ""
    texture: Texture = BLANK
    transparency: Transparency = Transparency.OPAQUE
    lighting: Lighting = Lighting.NORMAL
    mip_bias: float = 0.0
    double_sided: bool = False  # its meshes already hold the back faces
    colour: tuple[float, float, float, float] = (
        0.8,
        0.8,
        0.8,
        1.0,
    )  # linear; for want of a picture
