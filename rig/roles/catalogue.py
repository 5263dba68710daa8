"""All targets' roles in one table, and the look-up from a name."""

import re
from collections.abc import Sequence
from functools import cache

from ..names import safe_label, without_copy_number
from . import omsi, openrails, roblox
from .role import Role

ROLES = (*openrails.ROLES, *roblox.ROLES, *omsi.ROLES)
BY_ID = {role.id: role for role in ROLES}


@cache
def _any_of(roles: tuple[Role, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{role.id}>{role.accepted})" for role in roles), re.IGNORECASE)


def role_of(name: str, roles: tuple[Role, ...] = openrails.ROLES) -> Role | None:
    """The first that accepts the name."""
    match = _any_of(roles).fullmatch(safe_label(without_copy_number(name)))
    return BY_ID[match.lastgroup] if match and match.lastgroup else None


def roles_in_force(names: Sequence[str], target: str) -> tuple[Role, ...]:
    """The target's own roles, then those of Open Rails, which every target understands.

    A CABLE or a GRABBER is a role on a crane alone.
    """
    is_crane = any(role_of(name, openrails.CRANE_AXES) for name in names if "AXIS" in name.upper())
    own = [role for role in ROLES if role.target == target != "openrails"]
    shared = [role for role in openrails.ROLES if is_crane or role not in openrails.CRANE_ROLES]
    return (*own, *shared)
