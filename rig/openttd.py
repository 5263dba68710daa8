"""A vehicle's OpenTTD settings. The enum numbers are stored in .blend files."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from .emitters import Emitter

MOST_EFFECTS = 3  # the count has two bits, so four would give none
FULL_LENGTH = 8
HEAVIEST, FASTEST, STRONGEST = 1279, 4000, 0xFFFF  # tonnes, km/h, hp


class Kind(IntEnum):
    AUTO = 0
    STEAM = 1
    DIESEL = 2
    ELECTRIC = 3
    WAGON = 4
    ROAD = 5
    SHIP = 6

    @property
    def is_engine(self) -> bool:
        return self in (Kind.STEAM, Kind.DIESEL, Kind.ELECTRIC)

    @property
    def is_train(self) -> bool:
        return self not in (Kind.ROAD, Kind.SHIP)


class SpawnModel(IntEnum):
    """When puffs appear, by the game's own numbers."""

    AUTO = 0
    NONE = 0x40
    STEAM = 0x41
    DIESEL = 0x42
    ELECTRIC = 0x43


class Cargo(IntEnum):
    """Named as NML names its cargo classes."""

    AUTO = 0
    PASSENGERS = 1
    MAIL = 2
    EXPRESS = 3
    BULK = 4
    PIECE_GOODS = 5
    LIQUID = 6


@dataclass(frozen=True)
class OpenTTD:
    """As the artist left them: physics/openttd/plan.py works out what is 0 or AUTO here."""

    kind: Kind = Kind.AUTO
    spawn_model: SpawnModel = SpawnModel.AUTO
    wagon_power: bool = True
    length: int = 0  # eighths
    scale: float = 0.0  # metres to an eighth
    bulk: float = 1.4  # undoes the side view's stretch, and fills the game's broad track
    stretch_width: bool = False
    title: str = ""
    grf_id: str = ""
    year: int = 1930
    speed: int = 0  # km/h
    power: int = 0  # hp
    weight: int = 0  # tonnes
    adhesion: float = 0.3
    cost: int = 20
    running_cost: int = 100
    cargo: Cargo = Cargo.AUTO
    capacity: int = 30
    collection: str = ""  # the one that stores them, for fixes; empty for a scene's own


def going_out(emitters: Sequence[Emitter]) -> tuple[list[Emitter], list[Emitter]]:
    """Those that are exported, and the automatic ones that found no room."""
    chosen = [one for one in emitters if one.in_openttd]
    willing = [one for one in emitters if one.in_openttd is None and one.is_steady]
    room = max(MOST_EFFECTS - len(chosen), 0)
    return chosen + willing[:room], willing[room:]


def grf_id(settings: OpenTTD, vehicle_name: str) -> bytes | None:
    """From eight hexadecimal digits, or four characters with NML's escapes. None if neither."""
    text = settings.grf_id.strip().strip('"')
    if not text:
        return b"S" + hashlib.sha256(vehicle_name.encode(errors="replace")).digest()[:3]
    if re.fullmatch(r"[0-9A-Fa-f]{8}", text):
        return bytes.fromhex(text)
    pieces = re.findall(r"\\[0-9A-Fa-f]{2}|[ -\[\]-~]", text)
    if len(pieces) != 4 or "".join(pieces) != text:
        return None
    return bytes(int(piece[1:], 16) if piece[1:] else ord(piece) for piece in pieces)
