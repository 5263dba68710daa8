"""Things that hang from one another."""

from collections.abc import Mapping
from typing import TypeVar

Member = TypeVar("Member")


def depth_first(parents: Mapping[Member, object], root: object) -> list[Member]:
    """All that are below the root, each before its children."""
    children: dict[object, list[Member]] = {}
    for member, parent in parents.items():
        children.setdefault(parent, []).append(member)
    order, waiting = [], children.get(root, [])[::-1]
    while waiting:
        order.append(waiting.pop())
        waiting += children.get(order[-1], [])[::-1]
    return order
