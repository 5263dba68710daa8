"""Smoke and steam. Only the names that the rig has, or was imported with, are touched."""

import math

import numpy as np

from ....formats.stf.entries import Entry, Series
from ....formats.stf.equipment import vector_at
from ....formats.stf.tree import Block, Comment
from ....formats.stf.units import DISTANCE, PLAIN
from ....formats.stf.vehicles import in_force
from ....rig.arrays import unit
from ....rig.emitters import Emitter, Emitters
from ....rig.stock import Stock
from ....rig.terms.emitters import EffectList
from ....rig.vehicle import Rig
from ....rules.findings import warning
from ..vehicle_file import VehicleFile
from .entries import SAME_DIRECTION, is_governed, numbers

NOT_AN_ENGINE = warning(
    "emitter-needs-engine",
    "A locomotive's emitter was left out, because the vehicle's file is a .wag.",
    "Choose a locomotive as the Kind under Rolling Stock.",
)
LAST_COMMENT = warning(
    "emitter-list-comment",
    "Without a deleted emitter, its list ends in a comment, which Open Rails takes for another.",
    "Move the comment above an emitter, or delete it.",
)


def _entry(emitter: Emitter, old: list[Block]) -> Entry:
    """A direction may have any length, so the file's own is kept where it still holds."""
    stated = (vector_at(block, 3, PLAIN) for block in old)
    same = (
        one for one in stated if math.dist(unit(np.array(one)), emitter.direction) < SAME_DIRECTION
    )
    (x, y, z), (dx, dy, dz) = emitter.position, next(same, emitter.direction)
    values = [*numbers((x, z, y)), *numbers((dx, dz, dy), PLAIN), *numbers([emitter.width])]
    return Entry(emitter.name, values)


def _unlikeness(emitter: Emitter, block: Block) -> float:
    place, aim = vector_at(block, 0, DISTANCE), unit(np.array(vector_at(block, 3, PLAIN)))
    stated = (*place, *aim, vector_at(block, 6, DISTANCE)[0])
    return round(math.dist(stated, (*emitter.position, *emitter.direction, emitter.width)), 4)


def _in_file_order(emitters: list[Emitter], old: list[Block]) -> list[Emitter]:
    """Namesakes follow their objects' names, which say nothing of the order in the file."""
    if len(emitters) != len(old):
        return emitters
    return sorted(emitters, key=lambda one: int(np.argmin([_unlikeness(one, b) for b in old])))


def _ending_in_comment(file: VehicleFile, path: str) -> list[Block]:
    return [one for one in file.all(path) if one.items and isinstance(one.items[-1], Comment)]


def _write_list(rig: Rig, file: VehicleFile, path: str, emitters: list[Emitter]) -> None:
    listed = [block.key for outer in file.all(path) for block in outer.blocks()]
    governed = [name for name in listed if is_governed(rig, file, f"{path}/{name}")]
    was_sound = not _ending_in_comment(file, path)
    if listed and governed == listed and not emitters:
        file.remove(path)
        return
    for name in sorted({*(emitter.name.lower() for emitter in emitters), *governed}):
        old = in_force(file.replaces or file.document, f"{path}/{name}")
        own = _in_file_order([one for one in emitters if one.name.lower() == name], old)
        file.set_all(path, Series(name, [_entry(one, old[n:] + old) for n, one in enumerate(own)]))
    if was_sound:
        file.findings += [LAST_COMMENT.found(one.place) for one in _ending_in_comment(file, path)]


def contribute(rig: Rig, file: VehicleFile) -> None:
    for effect_list in EffectList:
        emitters = rig.component(Emitters).listed_in(effect_list)
        if file.is_engine or effect_list is EffectList.WAGON:
            _write_list(rig, file, "/".join(effect_list.path), emitters)
        elif not rig.component(Stock).kind:  # otherwise the rules have said so
            file.findings += [NOT_AN_ENGINE.found(emitter.source) for emitter in emitters]
