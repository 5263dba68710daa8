"""Corners become vertices: one for each distinct point, normal and UV."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Integers
from .mesh import Mesh, joined, renumbered

NORMAL_STEPS = 2**14  # normals closer than this weld, and the spare bits compress away
CORNERS_AT_ONCE = 200_000  # the hash tables of more would outgrow the processor's cache
SCATTER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Welded:
    points: Floats
    normals: Floats
    uvs: Floats
    vertices: Integers  # (V, 3) into points, normals and uvs
    triangles: Integers  # (T, 3) into vertices

    def subset(self, chosen: Integers) -> "Welded":
        used, triangles = renumbered(self.triangles.take(chosen, axis=0))
        tables, columns = [], []
        for table, column in zip(
            (self.points, self.normals, self.uvs), self.vertices.take(used, axis=0).T, strict=True
        ):
            rows, indices = renumbered(column)
            tables.append(table.take(rows, axis=0))
            columns.append(indices)
        return Welded(tables[0], tables[1], tables[2], np.stack(columns, axis=1), triangles)


def distinct(keys: NDArray[np.uint64]) -> tuple[Integers, Integers]:
    """The first place of each distinct key, and every key's number among those.

    A hash table filled a whole array at a time: several times faster than np.unique's sort.
    """
    leaders = np.empty(len(keys), np.int32)
    waiting = places = np.arange(len(keys), dtype=np.int32)
    while len(waiting):
        keys = keys ^ (keys >> np.uint64(29))
        keys *= SCATTER  # both steps are one to one, so keys stay distinct
        bits = len(waiting).bit_length() + 1
        buckets = (keys >> np.uint64(64 - bits)).view(np.int64)
        table = np.empty(1 << bits, np.int32)
        table[buckets[::-1]] = places[: len(waiting)][::-1]
        winners = table.take(buckets)
        leaders[waiting] = waiting.take(winners)
        collided = np.flatnonzero(keys.take(winners) != keys)
        waiting, keys = waiting.take(collided), keys.take(collided)
    firsts = np.flatnonzero(leaders == places)
    places[firsts] = np.arange(len(firsts), dtype=np.int32)
    return firsts, places.take(leaders)


def _paired(high: Integers, low: Integers, low_count: int) -> NDArray[np.uint64]:
    return high.astype(np.uint64) * np.uint64(low_count) + low.astype(np.uint64)


def distinct_directions(directions: Floats, steps: int) -> tuple[Integers, Integers]:
    """Like distinct(), for unit vectors rounded to a grid."""
    cells = np.zeros((len(directions), 4), np.int16)
    cells[:, :3] = np.rint(directions * np.float32(steps))
    return distinct(cells.view(np.uint64).ravel())


def weld(mesh: Mesh) -> Welded:
    uvs = np.ascontiguousarray(mesh.uvs + np.float32(0))  # adding zero turns -0.0 into 0.0
    first_uvs, uv_numbers = distinct(uvs.view(np.uint64).ravel())
    first_normals, normal_numbers = distinct_directions(mesh.normals, NORMAL_STEPS)
    keys = _paired(mesh.corner_points, uv_numbers, len(first_uvs))
    if len(mesh.points) * len(first_uvs) * len(first_normals) >= 2**64:
        _, keys = distinct(keys)
    corners, vertex_numbers = distinct(_paired(keys, normal_numbers, len(first_normals)))
    columns = (mesh.corner_points, normal_numbers, uv_numbers)
    return Welded(
        points=mesh.points,
        normals=np.rint(mesh.normals.take(first_normals, axis=0) * NORMAL_STEPS) / NORMAL_STEPS,
        uvs=uvs.take(first_uvs, axis=0),
        vertices=np.stack([column.take(corners) for column in columns], axis=1),
        triangles=vertex_numbers.take(mesh.triangles),
    )


def weld_all(meshes: Sequence[Mesh]) -> Welded:
    """As one mesh. Objects share no points, so welding a few at a time costs no vertex."""
    lump_numbers = (end // CORNERS_AT_ONCE for end in accumulate(len(m.uvs) for m in meshes))
    grouped = groupby(zip(lump_numbers, meshes, strict=True), lambda pair: pair[0])
    lumps = [weld(joined([mesh for _, mesh in lump])) for _, lump in grouped]
    sizes = [(len(w.points), len(w.normals), len(w.uvs), len(w.vertices)) for w in lumps]
    starts = np.cumsum([(0, 0, 0, 0), *sizes[:-1]], axis=0, dtype=np.int32)
    placed = list(zip(lumps, starts, strict=True))
    return Welded(
        points=np.concatenate([lump.points for lump in lumps]),
        normals=np.concatenate([lump.normals for lump in lumps]),
        uvs=np.concatenate([lump.uvs for lump in lumps]),
        vertices=np.concatenate([lump.vertices + start[:3] for lump, start in placed]),
        triangles=np.concatenate([lump.triangles + start[3] for lump, start in placed]),
    )
