"""Sizes taken from a rig's geometry, unless the artist has stated them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .arrays import Floats
from .brakes import Brakes
from .equipment.components import Equipment, Fitting
from .roles.openrails import BOGIE, WHEELS
from .roles.role import Motion
from .roles.scan import scan
from .stock import USUAL_MASSES, Stock
from .transforms import apply
from .vehicle import Rig

USUAL_RADIUS, USUAL_DRIVING_RADIUS = 0.4572, 0.762  # what Open Rails assumes
BRAKING, HANDBRAKING = 1.0, 0.5  # newtons for each kilogram, where no force is given


def axles(rig: Rig) -> dict[int, Motion]:
    """The parts that Open Rails takes for axles: SPUN carrying wheels, or keyed GEAR ones."""
    bindings = enumerate(scan(rig))
    return {part: one.motion for part, one in bindings if one.role is WHEELS and one.leader == part}


def _radius(rig: Rig, motion: Motion) -> float:
    """An axle's height is its tread's radius. The mesh itself would add the flange."""
    heights = [rig.rest_pose[part][2, 3] for part, kind in axles(rig).items() if kind is motion]
    return max(float(np.median(heights)), 0) if heights else 0.0


def wheel_radius(rig: Rig) -> float:
    measured = _radius(rig, Motion.SPUN) or _radius(rig, Motion.GEAR)
    return rig.component(Stock).wheel_radius or measured or USUAL_RADIUS


def driving_wheel_radius(rig: Rig) -> float:
    measured = _radius(rig, Motion.GEAR) or _radius(rig, Motion.SPUN)
    return rig.component(Stock).driving_wheel_radius or measured or USUAL_DRIVING_RADIUS


def points_in_parent(child: Rig) -> Floats:
    poses, points = child.placement @ child.rest_pose, child.points_by_part
    return np.concatenate([np.zeros((0, 3)), *(apply(poses[n], points[n]) for n in points)])


def distance_outside(rig: Rig, point: Sequence[float]) -> float:
    """From the rig's box; 0 inside it."""
    return float(np.linalg.norm(np.clip(point, *rig.box) - point))


def length(rig: Rig) -> float:
    """What spaces vehicles in a train, about their origins. Closed couplers count."""
    if stated := rig.component(Stock).length:
        return stated
    uses = ((child, child.component(Fitting).use) for child in rig.children)
    couplers = (points_in_parent(child) for child, use in uses if use and use is use.coupler)
    references = rig.component(Equipment).references
    faces = ([one.position] for one in references if one.use is one.use.coupler)
    return 2 * float(abs(np.concatenate([rig.box, *couplers, *faces])[:, 1]).max())


def size(rig: Rig) -> tuple[float, float, float]:
    """Width, height above the rail, and length."""
    stock, (low, high) = rig.component(Stock), rig.box.tolist()
    return stock.width or high[0] - low[0], stock.height or high[2], length(rig)


def carrying_axles(rig: Rig) -> int:
    return sum(motion is Motion.SPUN for motion in axles(rig).values())


def bogies(rig: Rig) -> int:
    return sum(one.role is BOGIE and one.leader == part for part, one in enumerate(scan(rig)))


def mass(rig: Rig) -> float:
    stock = rig.component(Stock)
    return stock.mass or USUAL_MASSES[stock.kind or "wagon"]


def brakes(rig: Rig) -> Brakes:
    """With the forces that the artist left to the vehicle's mass."""
    stated = rig.component(Brakes)
    unsaid = {name for name in ("most_force", "handbrake_force") if not getattr(stated, name)}
    return replace(
        stated,
        most_force=stated.most_force or BRAKING * mass(rig),
        handbrake_force=stated.handbrake_force or HANDBRAKING * mass(rig) * stated.has_handbrake,
        chosen=stated.chosen - unsaid,
    )
