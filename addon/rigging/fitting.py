"""Finding axles and eyes in a mesh's side view. Points are (y, z), in metres."""

from typing import NamedTuple

import numpy as np

from ...rig.arrays import Floats, unit

DIRECTIONS = np.linspace(0, 2 * np.pi, 32, endpoint=False) + 0.01  # never square to a flat side
FEWEST_CORNERS = 6  # the corners of any box lie on a circle too
OUT_OF_ROUND = 0.04  # as a share of the radius


class Circle(NamedTuple):
    centre: Floats
    radius: float

    def holds(self, points: Floats) -> bool:
        return bool(np.linalg.norm(points - self.centre, axis=-1).max() <= self.radius * 1.01)


def rim(points: Floats) -> Circle | None:
    """The circle through the outline, if it is one. Crank pins and counterweights have no say."""
    outermost = {int(np.argmax(points @ (np.cos(a), np.sin(a)))) for a in DIRECTIONS}
    outline = np.unique(points[list(outermost)].round(5), axis=0)
    if len(outline) < FEWEST_CORNERS:
        return None
    terms = np.column_stack([2 * outline, np.ones(len(outline))])
    centre = np.linalg.lstsq(terms, np.sum(outline**2, axis=1), rcond=None)[0][:2]
    radii = np.linalg.norm(outline - centre, axis=1)
    radius = float(radii.mean())
    is_whole = np.ptp(outline, axis=0).min() > 1.7 * radius
    return Circle(centre, radius) if is_whole and np.ptp(radii) < OUT_OF_ROUND * radius else None


def far_eye(points: Floats, pin: Floats) -> Floats:
    """The centre of a rod's other end, taken to be as long as it is wide."""
    offsets = points - pin
    distances = np.linalg.norm(offsets, axis=1)
    end = offsets[distances > 0.85 * distances.max()]
    along = unit((end.min(axis=0) + end.max(axis=0)) / 2)
    half_width = np.ptp(end @ (-along[1], along[0])) / 2
    return pin + along * ((end @ along).max() - half_width)
