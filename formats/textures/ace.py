"""ACE files, stored channel by channel with no loss."""

import struct

import numpy as np

from .. import simisa
from .pictures import OPAQUE_FROM, Alpha, Pixels, mipmaps

HEADER = struct.Struct("<6I4x16s108s")
CHANNEL = struct.Struct("<2Q")  # bits, kind
MASK, RED, GREEN, BLUE, ALPHA = range(2, 7)
COLOURS = ((8, RED), (8, GREEN), (8, BLUE))
LAYOUTS = {  # format number, channels
    Alpha.NONE: (0x0E, COLOURS),
    Alpha.MASK: (0x10, (*COLOURS, (1, MASK))),
    Alpha.FULL: (0x11, (*COLOURS, (1, MASK), (8, ALPHA))),
}
WITH_MIPMAPS = 0x05


def _rows(pixels: Pixels, alpha: Alpha) -> Pixels:
    runs = [pixels[..., 0], pixels[..., 1], pixels[..., 2]]
    if alpha >= Alpha.MASK:
        runs.append(np.packbits(pixels[..., 3] >= OPAQUE_FROM, axis=1))
    if alpha is Alpha.FULL:
        runs.append(pixels[..., 3])
    return np.concatenate(runs, axis=1)


def encode(pixels: Pixels, alpha: Alpha) -> bytes:
    """Only a square whose side is a power of two may have mipmaps."""
    height, width = pixels.shape[:2]
    mipmapped = height == width and width.bit_count() == 1
    levels = [_rows(level, alpha) for level in (mipmaps(pixels) if mipmapped else [pixels])]
    number, channels = LAYOUTS[alpha]
    options = WITH_MIPMAPS if mipmapped else 0
    head = HEADER.pack(1, options, width, height, number, len(channels), b"Unknown", b"Stockrig")
    head += b"".join(CHANNEL.pack(*channel) for channel in channels)
    sizes = np.concatenate([np.full(len(rows), rows.shape[1]) for rows in levels])
    offsets = len(head) + 4 * len(sizes) + np.cumsum(sizes) - sizes
    return simisa.compress([head, offsets.astype("<u4").tobytes(), *(r.tobytes() for r in levels)])
