"""Simple closed shapes, in the vehicle's frame. Each is a skin over rings of points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...rig.arrays import Floats, unit

Point = Sequence[float]
AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}


@dataclass(frozen=True, eq=False)
class Solid:
    rings: Floats  # (rings, points in each, 3); the first and the last are capped
    paint: str
    is_round: bool = False

    def moved(self, offset: Point) -> "Solid":
        return replace(self, rings=self.rings + offset)

    def mirrored(self, axis: str) -> "Solid":
        return replace(self, rings=self.rings * (1 - 2 * np.array(AXES[axis])))


def prism(outline: Sequence[Point], axis: str, low: float, high: float, paint: str) -> Solid:
    """An outline in the two other coordinates, drawn out along an axis."""
    column = "xyz".index(axis)
    return Solid(
        np.array([np.insert(np.array(outline, float), column, at, 1) for at in (low, high)]), paint
    )


def box(x: Point, y: Point, z: Point, paint: str) -> Solid:
    """From its range on each axis."""
    outline = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
    return prism(outline, "z", z[0], z[1], paint)


def lathe(
    start: Point, axis: str | Point, profile: Sequence[Point], paint: str, sides: int = 20
) -> Solid:
    """A profile of (distance along the axis, radius), turned round."""
    along = unit(np.array(AXES[axis] if isinstance(axis, str) else axis, float))
    across = unit(np.cross(along, AXES["x"] if abs(along[2]) > 0.9 else AXES["z"]))
    angles = (np.arange(sides)[:, None] + 0.5) * 2 * np.pi / sides
    circle = np.cos(angles) * across + np.sin(angles) * np.cross(along, across)
    distances, radii = np.array(profile, float).T[..., None, None]
    return Solid(np.add(start, distances * along + radii * circle), paint, is_round=sides > 5)


def hoop(start: Point, axis: str, section: Sequence[Point], paint: str, sides: int = 24) -> Solid:
    """As `lathe`, but the profile is a closed section, so the middle stays open."""
    sections = lathe(start, axis, section, paint, sides).rings.swapaxes(0, 1)
    return Solid(np.concatenate([sections, sections[:1]]), paint, is_round=True)


def bar(start: Point, end: Point, depth: float, x: Point, paint: str) -> Solid:
    """A flat bar between two points of (y, z), such as a lever or a coupling rod."""
    along = unit(np.subtract(end, start, dtype=float))
    across = np.array([-along[1], along[0]]) * depth / 2
    outline = np.array([start, end, end, start]) + np.outer([1, 1, -1, -1], across)
    return prism(outline.tolist(), "x", x[0], x[1], paint)


def rod(start: Point, end: Point, radius: float, paint: str, sides: int = 8) -> Solid:
    span = np.subtract(end, start)
    return lathe(
        start, span.tolist(), [(0, radius), (float(np.linalg.norm(span)), radius)], paint, sides
    )


def rail(points: Sequence[Point], radius: float, paint: str) -> list[Solid]:
    """A bent bar, such as a handrail."""
    return [rod(start, end, radius, paint, 6) for start, end in pairwise(points)]


def both(axis: str, solids: Iterable[Solid]) -> list[Solid]:
    """The solids and their mirror images: "x" for both sides, "y" for both ends."""
    return [twin for solid in solids for twin in (solid, solid.mirrored(axis))]
