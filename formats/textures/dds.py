"""DDS files with the classic header, which every release of Open Rails reads."""

import struct

from . import dxt
from .pictures import Alpha, Pixels, mipmaps, resized

HEADER = struct.Struct("<4s7I44x2I4s5I2I12x")
HAS_SIZE_FORMAT_AND_MIPMAPS = 0xA1007
IS_MIPMAPPED_TEXTURE = 0x401008
FOUR_CC, RGB = 0x4, 0x40
LOADABLE = {b"DXT1", b"DXT2", b"DXT3", b"DXT4", b"DXT5"}


def encode(pixels: Pixels, alpha: Alpha) -> bytes:
    """With mipmaps. Sides are stretched to a multiple of four, as graphics cards require."""
    height, width = (side + -side % 4 for side in pixels.shape[:2])
    levels = [dxt.encode(level, alpha) for level in mipmaps(resized(pixels, height, width))]
    header = HEADER.pack(
        *(b"DDS ", 124, HAS_SIZE_FORMAT_AND_MIPMAPS, height, width, len(levels[0]), 0, len(levels)),
        *(32, FOUR_CC, b"DXT5" if alpha is Alpha.FULL else b"DXT1", 0, 0, 0, 0, 0),
        *(IS_MIPMAPPED_TEXTURE, 0),
    )
    return b"".join([header, *levels])


def is_loadable(data: bytes) -> bool:
    """Whether Open Rails takes this file as it is."""
    if len(data) < HEADER.size or not data.startswith(b"DDS "):
        return False
    flags, four_cc = HEADER.unpack_from(data)[9:11]
    return four_cc in LOADABLE if flags & FOUR_CC else bool(flags & RGB)
