"""Blocks to a UTF-16 text shape."""

import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ..numerals import Cells, spell
from ..words import utf16, word
from .blocks import Array, Block, Flags, Rows

HEADER = "SIMISA@@@@@@@@@@JINX0s1t______\r\n"
ROWS_AT_ONCE = 16_384
VALUES_A_LINE = 192  # some editors give up on very long lines


def _constant(text: str) -> Cells:
    return np.frombuffer(text.encode(), np.uint8)[None]


def _spaced(values: Array) -> Cells:
    """Each row of values as a row of cells, with a space before every number."""
    cells = spell(values.ravel())
    spaced = np.full((len(cells), 1 + cells.shape[1]), ord(" "), np.uint8)
    spaced[:, 1:] = cells
    return spaced.reshape(len(values), -1)


def _joined(columns: list[Cells]) -> bytes:
    """As UTF-16, which for ASCII is each byte widened."""
    count = max(map(len, columns))
    cells = np.concatenate([np.broadcast_to(c, (count, c.shape[1])) for c in columns], axis=1)
    return cells[cells != 0].astype("<u2").tobytes()


def _scalar(value: int | float | str) -> str:
    if isinstance(value, str):
        return word(value)
    if isinstance(value, Flags):
        return f"{value:08x}"
    return str(value) if isinstance(value, int) else str(np.float32(value)).removesuffix(".0")


def _columns(pattern: Block, rows: slice) -> Iterator[Cells]:
    yield _constant(f"{pattern.token} (")
    for item in pattern.items:
        if isinstance(item, Block):
            yield _constant(" ")
            yield from _columns(item, rows)
        elif isinstance(item, np.ndarray):
            yield _spaced(item[rows])
        elif not isinstance(item, Rows):
            yield _constant(f" {_scalar(item)}")
    yield _constant(" )")


def _some_rows(rows: Rows, line: str, start: int) -> bytes:
    chosen = slice(start, min(start + ROWS_AT_ONCE, rows.count))
    starts = np.repeat(_constant(line), chosen.stop - start, axis=0)
    return _joined([starts, *_columns(rows.pattern, chosen)])


def _run(values: Array, line: str) -> bytes:
    values = values.ravel()
    in_full_lines = (len(values) - 1) // VALUES_A_LINE * VALUES_A_LINE
    lines = values[:in_full_lines].reshape(-1, VALUES_A_LINE)
    full = _joined([_spaced(lines), _constant(line)]) if len(lines) else b""
    return full + _joined([_spaced(values[None, in_full_lines:])])


def _pieces(block: Block, line: str, pool: ThreadPoolExecutor) -> Iterator[str | Future[bytes]]:
    yield f"{line}{block.token} {word(block.label)} (" if block.label else f"{line}{block.token} ("
    inner = line + "\t"
    nested = False
    for item in block.items:
        nested |= isinstance(item, Block | Rows)
        if isinstance(item, Block):
            yield from _pieces(item, inner, pool)
        elif isinstance(item, Rows):
            starts = range(0, item.count, ROWS_AT_ONCE)
            yield from (pool.submit(_some_rows, item, inner, start) for start in starts)
        elif not isinstance(item, np.ndarray):
            yield f" {_scalar(item)}"
        elif item.size:
            yield pool.submit(_run, item, inner)
    yield f"{line})" if nested else " )"


def encode(shape: Block) -> bytes:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pieces = [*_pieces(shape, "\r\n", pool), "\r\n"]
    wide = (p.encode("utf-16-le") if isinstance(p, str) else p.result() for p in pieces)
    return b"".join([utf16(HEADER), *wide])
