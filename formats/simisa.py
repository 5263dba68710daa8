"""The compressed wrapper that binary shapes and ACE textures share."""

import struct
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

PLAIN = b"SIMISA@@@@@@@@@@"
COMPRESSED = b"SIMISA@F"
ZLIB_HEADER = b"\x78\x9c"
SLICE = 1 << 20  # fixed, so that the bytes do not depend on the number of cores
FAST_ABOVE = 4 << 20  # bytes; below this the better compression costs no time that matters

Chunk = bytes | memoryview


def _deflate(data: memoryview, level: int) -> bytes:
    stream = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)


def compress(chunks: Sequence[Chunk]) -> bytes:
    """One zlib stream, made of slices that are deflated side by side."""
    data = memoryview(b"".join(chunks))
    level = 1 if len(data) > FAST_ABOVE else 6
    with ThreadPoolExecutor() as pool:
        checksum = pool.submit(zlib.adler32, data)
        slices = (data[start : start + SLICE] for start in range(0, len(data), SLICE))
        body = list(pool.map(lambda piece: _deflate(piece, level), slices))
    last_block = zlib.compressobj(wbits=-zlib.MAX_WBITS).flush()
    header = COMPRESSED + struct.pack("<I", len(data)) + b"@@@@" + ZLIB_HEADER
    return b"".join([header, *body, last_block, struct.pack(">I", checksum.result())])
