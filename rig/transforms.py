"""4x4 matrices that act on column vectors, and quaternions (w, x, y, z), in stacks of any shape."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, unit


def compose(positions: ArrayLike, rotations: Floats | None = None) -> Floats:
    """Matrices from positions and 3x3 rotations."""
    origins = np.asarray(positions, float)
    axes = np.eye(3) if rotations is None else rotations
    matrices = np.zeros((*np.broadcast_shapes(origins.shape[:-1], axes.shape[:-2]), 4, 4))
    matrices[..., :3, :3], matrices[..., :3, 3], matrices[..., 3, 3] = axes, origins, 1
    return matrices


def apply(matrix: Floats, points: Floats) -> Floats:
    """Points moved by one matrix, in the points' own precision."""
    matrix = matrix.astype(points.dtype)
    return points @ np.ascontiguousarray(matrix[:3, :3].T) + matrix[:3, 3]


def invert(matrices: Floats) -> Floats:
    """Inverses that stay finite for an object scaled flat."""
    axes = np.linalg.pinv(matrices[..., :3, :3], rcond=1e-7)
    return compose(-np.einsum("...ij,...j", axes, matrices[..., :3, 3]), axes)


def rigid(matrices: Floats) -> Floats:
    """The nearest matrices without scale, shear or mirroring."""
    left, _, right = np.linalg.svd(matrices[..., :3, :3])
    left[..., 2] *= np.sign(np.linalg.det(left @ right))[..., None]
    return compose(matrices[..., :3, 3], left @ right)


def unmirrored(matrix: Floats) -> Floats:
    """A mirrored matrix with the axis reversed that leaves it least turned."""
    if np.linalg.det(matrix[:3, :3]) >= 0:
        return matrix
    mended = matrix.copy()
    mended[:3, np.argmin(np.diagonal(unit(matrix[:3, :3].T)))] *= -1
    return mended


def rotations_of(quaternions: Floats) -> Floats:
    w, x, y, z = np.moveaxis(quaternions, -1, 0)
    entries = [
        *(0.5 - y * y - z * z, x * y - w * z, x * z + w * y),
        *(x * y + w * z, 0.5 - x * x - z * z, y * z - w * x),
        *(x * z - w * y, y * z + w * x, 0.5 - x * x - y * y),
    ]
    return 2 * np.stack(entries, axis=-1).reshape(*quaternions.shape[:-1], 3, 3)


def quaternions_of(rotations: Floats) -> Floats:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(rotations[..., :3, :3], (-2, -1), (0, 1))
    # Each row is a multiple of the quaternion; the one with the largest diagonal is the most exact.
    rows = [
        *(1 + xx + yy + zz, zy - yz, xz - zx, yx - xy),
        *(zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx),
        *(xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy),
        *(yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz),
    ]
    table = np.stack(rows, axis=-1).reshape(*rotations.shape[:-2], 4, 4)
    best = np.argmax(np.diagonal(table, axis1=-2, axis2=-1), axis=-1)
    return unit(np.take_along_axis(table, best[..., None, None], axis=-2)[..., 0, :])


def turn(axis: ArrayLike, angles: ArrayLike) -> Floats:
    """3x3 right-handed rotations about an axis, in radians."""
    half = np.asarray(angles, float)[..., None] / 2
    vector = np.sin(half) * unit(np.asarray(axis, float))
    scalar = np.broadcast_to(np.cos(half), (*vector.shape[:-1], 1))
    return rotations_of(np.concatenate([scalar, vector], axis=-1))


def _same_side(quaternions: Floats, reference: Floats) -> Floats:
    opposed = np.sum(quaternions * reference, axis=-1, keepdims=True) < 0
    return np.where(opposed, -quaternions, quaternions)


def angles_between(first: Floats, second: Floats) -> Floats:
    """The shorter turn from one quaternion to another, in radians."""
    chords = np.linalg.norm(first - _same_side(second, first), axis=-1)
    return 4 * np.arcsin(np.minimum(chords / 2, 1))


def slerp(first: Floats, second: Floats, shares: Floats) -> Floats:
    """Even turning along the shorter arc."""
    arcs = np.maximum(angles_between(first, second) / 2, 1e-9)[..., None]
    shares = shares[..., None]
    blend = np.sin((1 - shares) * arcs) * first + np.sin(shares * arcs) * _same_side(second, first)
    return unit(blend)
