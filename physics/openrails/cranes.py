"""A container crane's axes and arms."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...rig.roles.openrails import CRANE_ROLES
from ...rig.roles.scan import is_crane
from ...rig.shape_settings import ShapeSettings
from ...rig.vehicle import Part, Rig
from ..controls import Control
from ..drawings import Readout
from ..stepping import towards
from ..system import State, System

AXES = {"gantry": 1, "trolley": 0, "hoist": 2, "arm1": 1, "arm2": 1}  # the coordinate that counts
CONTAINER_LENGTHS = {"53": 16.15, "48": 14.6, "45": 13.7, "40": 12.19, "20": 6.095}
CREEP_WITHIN, CREEP = 0.03, 0.25  # keys from its goal, and its share of the speed there
CONTAINER = Control(
    "container",
    "Container (ft)",
    "The length that the arms open to",
    "53",
    options=tuple(CONTAINER_LENGTHS),
    section="Crane",
)
PICKUP_TIME = Control(
    "pickup_time",
    "Animation Time",
    "The second value of PickupAnimData in the route's world file. Higher is slower",
    25.0,
    low=0.1,
    high=600,
    unit="s",
    section="Crane",
)


def frame_count(rig: Rig) -> int:
    return rig.component(ShapeSettings).frame_count or (2 if is_crane(rig) else rig.last_key)


@dataclass(frozen=True)
class Travel:
    """All that the simulator reads of an axis: its first two keys."""

    start: float
    end: float
    end_key: int

    def key(self, position: float) -> float:
        return self.end_key * abs((position - self.start) / (self.end - self.start))


def _travel(part: Part, coordinate: int) -> Travel | None:
    if part.keys is None or len(part.keys.frames) < 2:
        return None
    start, end = (part.keys.positions[:2, coordinate].round(5) + 0.0).tolist()
    return Travel(start, end, int(part.keys.frames[1])) if abs(end - start) > 1e-6 else None


class Crane(System):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        by_role = {
            part.role.id: part for part in rig.parts if part.role in CRANE_ROLES and part.role
        }
        travels = {axis: _travel(by_role[axis], at) for axis, at in AXES.items() if axis in by_role}
        self.travels = {axis: travel for axis, travel in travels.items() if travel}
        self._arm_parts = sum(role.startswith("arm") for role in by_role)
        self._frame_count = frame_count(rig)
        self._goals = {
            axis: Control(
                axis,
                axis.title(),
                "Where to send it, in its parent's space",
                travel.start,
                low=min(travel.start, travel.end),
                high=max(travel.start, travel.end),
                unit="m",
                section="Crane",
            )
            for axis, travel in self.travels.items()
            if not axis.startswith("arm")
        }
        has_arms = len(self.travels) > len(self._goals)
        self.controls = [
            *self._goals.values(),
            *[CONTAINER] * has_arms,
            *[PICKUP_TIME] * bool(self.travels),
        ]

    def _goal(self, state: State, axis: str) -> float:
        travel = self.travels[axis]
        if axis in self._goals:
            return travel.key(state.number(self._goals[axis]))
        opening = CONTAINER_LENGTHS[state.choice(CONTAINER)] - CONTAINER_LENGTHS["20"]
        extension = min(opening / self._arm_parts / abs(travel.end - travel.start), 1)
        return travel.end_key * (1 - extension)

    def move(self, state: State, seconds: float) -> None:
        for axis in self.travels:
            key, goal = state.keys.get(axis, 0), self._goal(state, axis)
            keys = self._frame_count / state.number(PICKUP_TIME) * seconds
            at_full_speed = min(max(abs(goal - key) - CREEP_WITHIN, 0), keys)
            state.keys[axis] = towards(key, goal, at_full_speed + CREEP * (keys - at_full_speed))

    def speed(self, state: State, axis: str) -> float:
        """Metres a second."""
        travel = self.travels[axis]
        keys_a_second = self._frame_count / state.number(PICKUP_TIME)
        return abs(travel.end - travel.start) / travel.end_key * keys_a_second

    def readouts(self, state: State) -> Iterator[Readout]:
        for axis in self.travels:
            yield Readout(
                f"{axis.replace('arm', 'arm ').title()} speed", f"{self.speed(state, axis):.2f} m/s"
            )
