"""Names for the kinds of array that a rig holds."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint8]  # (height, width, RGBA), top row first, sRGB, straight alpha
LARGEST = 1e8


def is_sane(values: Floats) -> bool:
    """All are numbers, and small enough that their products stay finite."""
    return bool(values.min(initial=0) > -LARGEST and values.max(initial=0) < LARGEST)


def unit(vectors: Floats) -> Floats:
    """Vectors of length 1 along the last axis. Zero stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.maximum(lengths, 1e-30)


def farthest(points: Floats) -> float:
    """The greatest distance from the origin."""
    return float(np.sqrt(np.einsum("...i,...i", points, points).max()))
