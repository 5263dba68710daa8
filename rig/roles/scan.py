"""What Open Rails makes of a rig's names: which control really moves each part."""

from dataclasses import dataclass

from ..vehicle import Part, Rig
from .openrails import BOGIE, CRANE_AXES, DEAD_DOOR, PANTOGRAPH, PICKUP, RUNNING_GEAR, WHEELS
from .role import Motion, Role

FAN_HEIGHT = 3.0  # metres: WHEELS this high up are no axle


@dataclass(frozen=True)
class Binding:
    role: Role | None = None  # the role that decides, which may be an ancestor's
    motion: Motion = Motion.STATIC
    group: str = ""  # the parts of a group share one key counter; empty where no keys play
    leader: int = -1  # the part whose name decided


GEAR_GROUP = RUNNING_GEAR.id


def _pantograph_group(rig: Rig, part: Part) -> str:
    number = next((digit for digit in "1234" if digit in part.label), None)
    any_first = any(other.role is PANTOGRAPH and "1" in other.label for other in rig.parts)
    return f"pantograph{number or ('1' if any_first else '2')}"


def _wheel_binding(rig: Rig, index: int) -> Binding:
    part = rig.parts[index]
    drives = len(part.label) == 7 or (len(part.label) == 8 and part.parent == 0)
    if rig.rest_pose[index][2, 3] >= FAN_HEIGHT:
        return Binding(RUNNING_GEAR, Motion.GEAR, GEAR_GROUP, index)
    if drives and part.keys:
        return Binding(WHEELS, Motion.GEAR, GEAR_GROUP, index)
    return Binding(WHEELS, Motion.SPUN, "", index)


def _vehicle_binding(rig: Rig, index: int, above: Binding) -> Binding:
    part, role = rig.parts[index], rig.parts[index].role
    if above.motion is Motion.SPUN or (above.role is WHEELS and not above.group):
        return Binding(WHEELS, Motion.STATIC, "", above.leader)
    if above.role and (above.role.takes_children or above.role in (WHEELS, DEAD_DOOR)):
        return above
    if role is WHEELS:
        return _wheel_binding(rig, index)
    if role in (BOGIE, DEAD_DOOR) and role:
        return Binding(role, role.motion, "", index)
    if above.motion is Motion.GEAR:
        return above  # the running gear is posed last, over whatever a name below it asked for
    if role and role.takes_children:
        group = _pantograph_group(rig, part) if role is PANTOGRAPH else role.id
        return Binding(role, role.motion, group, index)
    return Binding(RUNNING_GEAR, Motion.GEAR, GEAR_GROUP, index) if part.keys else Binding()


def is_crane(rig: Rig) -> bool:
    return any(part.role in CRANE_AXES for part in rig.parts)


def scan(rig: Rig) -> tuple[Binding, ...]:
    """A binding for each part."""
    is_pickup = any(part.role is PICKUP for part in rig.parts)
    crane = is_crane(rig)
    bindings = [Binding()]
    for index, part in enumerate(rig.parts[1:], start=1):
        if crane and part.role and part.role.motion is Motion.CRANE:
            bindings.append(Binding(part.role, Motion.CRANE, part.role.control, index))
        elif crane:
            bindings.append(Binding())
        elif is_pickup:
            bindings.append(Binding(PICKUP, Motion.PICKUP, PICKUP.id, index))
        else:
            bindings.append(_vehicle_binding(rig, index, bindings[part.parent]))
    return tuple(bindings)


def group_ends(rig: Rig, bindings: tuple[Binding, ...]) -> dict[str, int]:
    """The highest last key in each group."""
    ends: dict[str, int] = {}
    for part, binding in zip(rig.parts, bindings, strict=True):
        if binding.group:
            ends[binding.group] = max(ends.get(binding.group, 0), part.keys.end if part.keys else 0)
    return ends
