"""Sizing pictures, and how much alpha a file keeps."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
OPAQUE_FROM = 128  # where a single bit of alpha turns on
LARGEST_SIDE = 16_384  # the most that graphics cards take


class Alpha(IntEnum):
    NONE = 0
    MASK = 1
    FULL = 8


def _resized_rows(pixels: NDArray[np.float32], count: int) -> NDArray[np.float32]:
    """Each new row is the mean of the stretch of old rows that it covers."""
    edges = np.linspace(0, len(pixels), count + 1)
    first = edges[:-1].astype(int)
    total = np.zeros((count, *pixels.shape[1:]), np.float32)
    for offset in range(-(-len(pixels) // count) + 1):
        rows = first + offset
        shares = np.clip(np.minimum(edges[1:], rows + 1) - np.maximum(edges[:-1], rows), 0, None)
        total += pixels.take(rows, axis=0, mode="clip") * shares.astype(np.float32)[:, None, None]
    return total * np.float32(count / len(pixels))


def resized(pixels: Pixels, height: int, width: int) -> Pixels:
    if pixels.shape[:2] == (height, width):
        return pixels
    if pixels.shape[:2] == (2 * height, 2 * width):
        rows = pixels[0::2].astype(np.uint16) + pixels[1::2]
        columns = rows.view(np.uint64)  # a pixel's four sums add as one number, with no carry
        return (((columns[:, 0::2] + columns[:, 1::2]).view(np.uint16) + 2) >> 2).astype(np.uint8)
    rows = _resized_rows(pixels.astype(np.float32), height)
    both = _resized_rows(rows.swapaxes(0, 1), width).swapaxes(0, 1)
    return np.ascontiguousarray(np.rint(both), np.uint8)


def mipmaps(pixels: Pixels) -> list[Pixels]:
    """The picture, then each half size down to one pixel."""
    levels = [np.ascontiguousarray(pixels)]
    while max(size := levels[-1].shape[:2]) > 1:
        levels.append(resized(levels[-1], max(size[0] // 2, 1), max(size[1] // 2, 1)))
    return levels
