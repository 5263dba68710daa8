"""Reading the binary form."""

import struct

import numpy as np

from .blocks import Array, Block, Flags, Rows, as_array
from .source import DTYPES, Source
from .tokens import TOKEN_IDS

TOKENS = {number: token for token, number in TOKEN_IDS.items()}
BLOCK_HEADER = struct.Struct("<HHIB")  # token, flags, the size of all that follows, label length
VALUES = {"i": struct.Struct("<i"), "h": struct.Struct("<I"), "f": struct.Struct("<f")}


def _lay_out(model: Block, start: int, slots: list[tuple[int, np.dtype, int | None]]) -> int:
    """Lists each number's place and type, and its value if that is fixed. Gives the end."""
    end = start + BLOCK_HEADER.size
    for item in model.items:
        assert not isinstance(item, str | Rows)
        if isinstance(item, Block):
            end = _lay_out(item, end, slots)
        else:
            for value in as_array(item):
                slots.append((end, value.dtype, None))
                end += value.itemsize
    token_and_size = TOKEN_IDS[model.token] | (end - start - 8) << 32
    slots += [(start, np.dtype("<u8"), token_and_size), (start + 8, np.dtype("u1"), 0)]
    return end


class BinarySource(Source):
    def __init__(self, data: bytes, start: int) -> None:
        super().__init__(data)
        self.place = start
        self._ends = [len(data)]

    def _take(self, length: int) -> int:
        """Step over some bytes, and give their start."""
        start = self.place
        if start + length > self._ends[-1]:
            raise self.error(f"The file is cut short or damaged at byte {start:,} of its data.")
        self.place += length
        return start

    def _string(self, length: int) -> str:
        return self.data[self._take(2 * length) : self.place].decode("utf-16-le", "replace")

    def open(self) -> tuple[str, str]:
        number, _, size, length = BLOCK_HEADER.unpack_from(self.data, self._take(BLOCK_HEADER.size))
        self.place = self._take(max(size - 1, 0))
        self._ends.append(self.place + size - 1)
        return TOKENS.get(number, f"number {number}"), self._string(length)

    def is_at_end(self) -> bool:
        return self.place >= self._ends[-1]

    def close(self) -> None:
        self.place = self._ends.pop()

    def value(self, kind: str) -> int | float | str:
        if kind == "s":
            length = int.from_bytes(self.data[self._take(2) : self.place], "little")
            if not length:
                self.remark("A name is empty, which makes the game misread what follows it.")
            return self._string(length)
        (value,) = VALUES[kind].unpack_from(self.data, self._take(4))
        return Flags(value) if kind == "h" else value

    def values(self, kind: str, count: int) -> Array | None:
        if self.place + 4 * count > self._ends[-1]:
            return None
        return np.frombuffer(self.data, DTYPES[kind], count, self._take(4 * count))

    def columns(self, model: Block, count: int) -> list[Array] | None:
        slots: list[tuple[int, np.dtype, int | None]] = []
        stride = _lay_out(model, 0, slots)
        if self.place + count * stride > self._ends[-1]:
            return None
        columns = []
        for offset, kind, fixed in slots:
            column = np.ndarray(count, kind, self.data, self.place + offset, (stride,))
            if fixed is None:
                columns.append(column)
            elif (column != fixed).any():
                return None
        self.place += count * stride
        return columns
