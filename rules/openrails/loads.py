from collections.abc import Iterator

from ...rig.vehicle import Rig
from ..findings import Finding


def check(rig: Rig) -> Iterator[Finding]:
    yield from ()
