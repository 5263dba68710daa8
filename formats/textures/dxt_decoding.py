"""DXT blocks to pixels. Open Rails reads DXT2 and DXT4 as DXT3 and DXT5, and so does this."""

import numpy as np
from numpy.typing import NDArray

from .pictures import Pixels

BLOCK_BYTES = {b"DXT1": 8, b"DXT2": 16, b"DXT3": 16, b"DXT4": 16, b"DXT5": 16}
BLOCKS_AT_ONCE = 16_384
Words = NDArray[np.uint64]


def size(kind: bytes, width: int, height: int) -> int:
    return -(-width // 4) * -(-height // 4) * BLOCK_BYTES[kind]


def _fields(words: Words, start: int, bits: int, count: int) -> NDArray[np.intp]:
    shifts = (start + bits * np.arange(count)).astype(np.uint64)
    return (words[:, None] >> shifts & np.uint64(2**bits - 1)).astype(np.intp)


def _colours(words: Words, may_have_holes: bool) -> Pixels:
    ends = _fields(words, 0, 16, 2).T
    red, green, blue = ends >> 11, ends >> 5 & 63, ends & 31
    shown = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    first, second = np.stack([*shown, np.full_like(red, 255)], axis=-1)
    holed = ((ends[0] <= ends[1]) & may_have_holes)[:, None]
    third = np.where(holed, (first + second) // 2, (2 * first + second) // 3)
    fourth = np.where(holed, 0, (first + 2 * second) // 3)
    palettes = np.stack([first, second, third, fourth], axis=1).astype(np.uint8).view(np.uint32)
    texels = np.take_along_axis(palettes[..., 0], _fields(words, 32, 2, 16), axis=1)
    return texels.view(np.uint8).reshape(-1, 16, 4)


def _graded_alphas(words: Words) -> NDArray[np.intp]:
    first, second = np.hsplit(_fields(words, 0, 8, 2), 2)
    steps = np.where(first > second, 7, 5)
    rungs = np.arange(1, 7)
    between = ((steps - rungs) * first + rungs * second) // steps
    between[:, 4:] = np.where(first > second, between[:, 4:], (0, 255))
    return np.take_along_axis(np.hstack([first, second, between]), _fields(words, 16, 3, 16), 1)


def _texels(kind: bytes, blocks: Words) -> Pixels:
    texels = _colours(blocks[:, -1], may_have_holes=kind == b"DXT1")
    if kind in (b"DXT2", b"DXT3"):
        texels[..., 3] = 17 * _fields(blocks[:, 0], 0, 4, 16)
    elif kind != b"DXT1":
        texels[..., 3] = _graded_alphas(blocks[:, 0])
    return texels


def decode(kind: bytes, data: bytes, width: int, height: int) -> Pixels:
    words = np.frombuffer(data, "<u8", size(kind, width, height) // 8)
    blocks = words.reshape(-1, BLOCK_BYTES[kind] // 8)
    starts = range(0, len(blocks), BLOCKS_AT_ONCE)
    texels = np.concatenate([_texels(kind, blocks[at : at + BLOCKS_AT_ONCE]) for at in starts])
    down = -(-height // 4)
    pixels = texels.reshape(down, -1, 4, 4, 4).swapaxes(1, 2).reshape(4 * down, -1, 4)
    return np.ascontiguousarray(pixels[:height, :width])
