"""The compressed wrapper that binary shapes and ACE textures share."""

import struct
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from .errors import FormatError

PLAIN = b"SIMISA@@@@@@@@@@"
COMPRESSED = b"SIMISA@F"
ZLIB_HEADER = b"\x78\x9c"
SLICE = 1 << 20  # fixed, so that the bytes do not depend on the number of cores
FAST_ABOVE = 4 << 20  # bytes; below this the better compression costs no time that matters
LARGEST = 512 << 20  # bytes, unpacked
LARGEST_UNANNOUNCED = 64 << 20  # the game ignores the stated length, so a wrong one is no fault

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


def inflate(stream: Chunk, stated: int) -> bytes:
    """A zlib stream's data. Like the game, this does not look at the checksum."""
    if stream[:1] != ZLIB_HEADER[:1]:
        raise FormatError("Its header says that it is compressed, but no compressed data follows.")
    limit = max(stated if stated <= LARGEST else 0, LARGEST_UNANNOUNCED)
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = inflater.decompress(stream[len(ZLIB_HEADER) :], limit + 1)
    except zlib.error as failure:
        raise FormatError("Its compressed data is damaged.") from failure
    if len(data) > limit:
        raise FormatError(
            f"It unpacks to far more than its header says, or than the limit of {LARGEST >> 20} MB."
        )
    if not inflater.eof and len(data) != stated:
        raise FormatError("The file is cut short: its compressed data stops midway.")
    return data


def unwrap(data: bytes) -> bytes:
    """What follows the first 16 bytes, unpacked if need be."""
    if data.startswith(COMPRESSED):
        return inflate(memoryview(data)[len(PLAIN) :], int.from_bytes(data[8:12], "little"))
    if data.startswith(PLAIN[:8]):
        return data[len(PLAIN) :]
    raise FormatError("It does not start with SIMISA@, as every shape and ACE texture must.")
