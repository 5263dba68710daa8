"""DXT1 and DXT5 blocks: each 4x4 block's colours lie on a line, fitted along its principal axis.

Arrays here are (channel, texel, block), so that every step runs along a long last axis.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .pictures import OPAQUE_FROM, Alpha, Pixels

Floats = NDArray[np.float32]
BLOCKS_AT_ONCE = 4096  # fits the processor's cache
STEPS_565 = np.array([31, 63, 31], np.float32)[:, None]
COLOUR_BLOCK = np.dtype([("first", "<u2"), ("second", "<u2"), ("codes", "<u4")])
TEXELS = np.arange(16)[:, None]


def _principal_axis(offsets: Floats) -> Floats:
    covariance = np.einsum("itb,jtb->ijb", offsets, offsets)
    widest = np.einsum("iib->ib", covariance).argmax(axis=0)
    axis = np.take_along_axis(covariance, widest[None, None], axis=0)[0]
    for _ in range(2):
        axis = np.einsum("ijb,jb->ib", covariance, axis)
        axis /= np.sqrt(np.einsum("ib,ib->b", axis, axis)) + np.float32(1e-12)
    return axis


def _line(colours: Floats, weights: Floats | None, steps: Floats) -> tuple[Floats, Floats]:
    """The two ends that best fit the texels that count, with `steps` even steps between them."""
    count = np.float32(16) if weights is None else np.maximum(weights.sum(axis=0), 1)
    mean = (colours if weights is None else colours * weights).sum(axis=1) / count
    offsets = colours - mean[:, None]
    if weights is not None:
        offsets *= weights
    along = np.einsum("ctb,cb->tb", offsets, _principal_axis(offsets))
    low = along.min(axis=0)
    rungs = np.rint((along - low) * (steps / (along.max(axis=0) - low + np.float32(1e-6))))
    # Least squares, given each texel's rung.
    centre = (rungs if weights is None else rungs * weights).sum(axis=0) / count
    rungs -= centre
    if weights is not None:
        rungs *= weights
    spread = np.einsum("tb,tb->b", rungs, rungs) + np.float32(1e-6)
    slope = np.einsum("ctb,tb->cb", offsets, rungs) / spread
    start, end = mean - slope * centre, mean + slope * (steps - centre)
    return _straddled(start, end, mean, steps)


def _straddled(start: Floats, end: Floats, mean: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """Spread the ends of a flat block, so that its first inner rung is finer than 5:6:5 allows."""
    flat = np.abs(end - start).max(axis=0) < 3
    grid = np.float32(255) / STEPS_565
    fine = np.rint(mean / grid * steps)
    near = np.rint(fine / steps)
    far = np.clip(fine - (steps - 1) * near, 0, STEPS_565)
    return np.where(flat, near * grid, start), np.where(flat, far * grid, end)


def _quantised(colours: Floats) -> tuple[NDArray[np.uint16], Floats]:
    """As 5:6:5, and as a graphics card reads that back."""
    levels = np.rint(np.clip(colours, 0, 255) * (STEPS_565 / 255)).astype(np.uint16)
    red, green, blue = levels
    shown = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    return red << 11 | green << 5 | blue, np.array(shown, np.float32)


def _colour_blocks(colours: Floats, clear: NDArray[np.bool_] | None) -> NDArray[np.void]:
    # A block with a hole has three colours, and says so by storing its lower end first.
    holed = np.zeros(colours.shape[2], bool) if clear is None else clear.any(axis=0)
    steps = np.where(holed, np.float32(2), np.float32(3))
    weights = (~clear).astype(np.float32) if clear is not None and holed.any() else None
    (first, start), (second, end) = map(_quantised, _line(colours, weights, steps))
    swap = (first < second) != holed
    first, second = np.where(swap, second, first), np.where(swap, first, second)
    start, end = np.where(swap, end, start), np.where(swap, start, end)
    direction = end - start
    direction *= steps / np.maximum(np.einsum("cb,cb->b", direction, direction), 1)
    along = np.einsum("ctb,cb->tb", colours, direction)
    along += np.float32(0.5) - np.einsum("cb,cb->b", start, direction)
    rungs = np.clip(along, 0, steps).astype(np.uint8)
    # The ends are codes 0 and 1, and the rungs between them follow.
    codes = np.where(rungs == steps.astype(np.uint8), np.uint8(1), rungs + (rungs > 0))
    if clear is not None:
        codes[clear] = 3
    blocks = np.empty(len(first), COLOUR_BLOCK)
    blocks["first"], blocks["second"] = first, second
    blocks["codes"] = np.bitwise_or.reduce(codes << (2 * TEXELS).astype(np.uint32), axis=0)
    return blocks


def _alpha_blocks(alphas: Pixels) -> NDArray[np.uint64]:
    high, low = alphas.max(axis=0), alphas.min(axis=0)
    scale = np.float32(7) / np.maximum(high - low, 1)
    rungs = ((high - alphas) * scale + np.float32(0.5)).astype(np.uint8)
    codes = np.where(rungs == 7, np.uint8(1), rungs + (rungs > 0))
    packed = np.bitwise_or.reduce(codes << (16 + 3 * TEXELS).astype(np.uint64), axis=0)
    return packed | low.astype(np.uint64) << np.uint64(8) | high


def _encode_strip(alpha: Alpha, strip: Pixels) -> bytes:
    grid = strip.reshape(len(strip) // 4, 4, -1, 4, 4)
    texels = np.ascontiguousarray(grid.transpose(4, 1, 3, 0, 2)).reshape(4, 16, -1)
    clear = texels[3] < OPAQUE_FROM if alpha is Alpha.MASK else None
    blocks = _colour_blocks(texels[:3].astype(np.float32), clear)
    if alpha is Alpha.FULL:
        return np.stack([_alpha_blocks(texels[3]), blocks.view(np.uint64)], axis=1).tobytes()
    return blocks.tobytes()


def encode(pixels: Pixels, alpha: Alpha) -> bytes:
    """DXT5 for full alpha, otherwise DXT1."""
    height, width = pixels.shape[:2]
    if height % 4 or width % 4:
        pixels = np.pad(pixels, [(0, -height % 4), (0, -width % 4), (0, 0)], mode="edge")
    rows = 4 * max(4 * BLOCKS_AT_ONCE // pixels.shape[1], 1)
    strips = (pixels[top : top + rows] for top in range(0, len(pixels), rows))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return b"".join(pool.map(partial(_encode_strip, alpha), strips))
