"""Sizes taken from a rig's geometry, unless the artist has stated them."""

import numpy as np

from .roles.openrails import WHEELS
from .roles.role import Motion
from .roles.scan import scan
from .stock import Stock
from .vehicle import Rig

USUAL_RADIUS, USUAL_DRIVING_RADIUS = 0.4572, 0.762  # what Open Rails assumes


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


def length(rig: Rig) -> float:
    """What spaces vehicles in a train, about their origins."""
    return rig.component(Stock).length or 2 * float(abs(rig.box[:, 1]).max())
