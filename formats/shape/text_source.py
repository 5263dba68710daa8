"""Reading the text form. It is held as UTF-8, which splits and converts fastest."""

import re
import struct
from collections.abc import Iterator
from functools import partial

import numpy as np

from .blocks import Array, Block, Flags, Rows, as_array
from .source import DTYPES, Source

WORD = re.compile(rb'\s*+([()]|"(?:[^"\\]++|\\.)*+"|[^\s()"]++|"|)', re.DOTALL)
BRACKET = re.compile(rb'[()]|"(?:[^"\\]++|\\.)*+"|\Z', re.DOTALL)
COMMENT = re.compile(rb'[#_].*|"?(skip|comment)"?', re.IGNORECASE)
INCLUDE = re.compile(rb'"?include"?', re.IGNORECASE)
ESCAPE = re.compile(r"\\(.)", re.DOTALL)
CONTROLS = {"n": "\n", "t": "\t"}
PARSERS = {"i": int, "h": partial(int, base=16), "f": float}
KINDS = {dtype: kind for kind, dtype in DTYPES.items()}
PACKERS = {"i": struct.Struct("<i"), "h": struct.Struct("<I"), "f": struct.Struct("<f")}
NAMES = {"i": "a whole number", "h": "a hexadecimal number", "f": "a number"}
DEEPEST = 100  # brackets within something that is skipped
MOST_SKIPPED = 1_000_000  # comments, and brackets that are passed over one by one


def _array(kind: str, words: list[bytes]) -> Array:
    """Raises ValueError or OverflowError."""
    parse, dtype = PARSERS[kind], DTYPES[kind]
    if words and words[0] == words[-1] and words.count(words[0]) == len(words):
        words, repeats = words[:1], len(words)
    else:
        repeats = 1
    wide = np.fromiter(map(parse, words), float if kind == "f" else np.int64, len(words))
    with np.errstate(over="ignore"):
        narrow = wide.astype(dtype)
    if kind != "f" and (narrow != wide).any():
        raise OverflowError
    return narrow.repeat(repeats)


def _layout(model: Block) -> Iterator[bytes | str]:
    """Each fixed word as bytes, and each value as its kind."""
    yield from (model.token.encode(), b"(")
    for item in model.items:
        assert not isinstance(item, str | Rows)
        if isinstance(item, Block):
            yield from _layout(item)
        else:
            yield from (KINDS[value.dtype] for value in as_array(item))
    yield b")"


def _shown(word: bytes) -> str:
    return f"`{word[:40].decode(errors='replace')}`" if word else "the end of the file"


class TextSource(Source):
    def __init__(self, text: str, start: int) -> None:
        super().__init__(text.encode())
        self.place = len(text[:start].encode())
        codes = np.frombuffer(self.data, np.uint8)
        self._closers = np.flatnonzero(codes == ord(")"))
        self._line_ends = np.flatnonzero(codes == ord("\n"))
        self._skipped = 0

    def line(self) -> int:
        return int(self._line_ends.searchsorted(self.place)) + 1

    def _peek(self) -> bytes:
        match = WORD.match(self.data, self.place)
        assert match
        self.place = match.start(1)
        return match[1]

    def _word(self) -> bytes:
        word = self._peek()
        self.place += len(word)
        return word

    def _count_skip(self) -> None:
        self._skipped += 1
        if self._skipped > MOST_SKIPPED:
            raise self.error(f"It has more than {MOST_SKIPPED:,} comments and skipped brackets.")

    def _pass_comments(self) -> bytes:
        """Gives the word that comes after them, unread."""
        while COMMENT.fullmatch(word := self._peek()):
            self._count_skip()
            self.place += len(word)
            if self._peek() != b")" and self._word() == b"(":
                self.close()
        if INCLUDE.fullmatch(word):
            raise self.error("Stockrig does not follow an include in a shape. Paste its text in.")
        return word

    def _string(self, word: bytes) -> str:
        if word in (b"", b"(", b")", b'"'):
            raise self.error(f"A name should stand here, not {_shown(word)}.")
        if COMMENT.fullmatch(word) or INCLUDE.fullmatch(word):
            raise self.error(f"The game takes the name {_shown(word)} for a comment or directive.")
        text = word.decode().removeprefix('"').removesuffix('"')
        if "\\" not in text:
            return text
        read = ESCAPE.sub(lambda match: CONTROLS.get(match[1], match[1]), text)
        if any(escaped not in '\\"' for escaped in ESCAPE.findall(text)):
            self.remark(f"A backslash is an escape, so {_shown(word)} is read as {read!r}.")
        return read

    def open(self) -> tuple[str, str]:
        token = self._pass_comments()
        if token in (b"", b"(", b")"):
            raise self.error(f"A block should start here, not {_shown(token)}.")
        self.place += len(token)
        label = ""
        if (word := self._word()) != b"(":
            label = self._string(word)
            if self._word() != b"(":
                raise self.error(f"A bracket should follow {_shown(token)} {_shown(word)}.")
        return token.decode().lower(), label

    def is_at_end(self) -> bool:
        return self._pass_comments() in (b")", b"")

    def close(self) -> None:
        depth = 1
        while 0 < depth <= DEEPEST:
            match = BRACKET.search(self.data, self.place)
            if not (match and match[0]):
                raise self.error("The file is cut short: a bracket is never closed.")
            self.place = match.end()
            depth += (match[0] == b"(") - (match[0] == b")")
            if depth:
                self._count_skip()
        if depth:
            raise self.error(f"Brackets are nested more than {DEEPEST} deep.")

    def value(self, kind: str) -> int | float | str:
        if kind == "s":
            return self._string(self._word())
        word = self._pass_comments()
        self.place += len(word)
        try:
            (value,) = PACKERS[kind].unpack(PACKERS[kind].pack(PARSERS[kind](word)))
        except (ValueError, OverflowError, struct.error):
            raise self.error(f"{_shown(word)} stands where {NAMES[kind]} should.") from None
        return Flags(value) if kind == "h" else value

    def values(self, kind: str, count: int) -> Array | None:
        end = max(self.data.find(b")", self.place), self.place)
        words = self.data[self.place : end].split(maxsplit=count)
        if len(words) == count:
            try:
                values = _array(kind, words)
            except (ValueError, OverflowError):
                pass  # word by word, the fault gets its line
            else:
                self.place = end
                return values
        found = []
        while len(found) < count and not self.is_at_end():
            found.append(self.value(kind))
        return np.array(found, DTYPES[kind]) if len(found) == count else None

    def columns(self, model: Block, count: int) -> list[Array] | None:
        layout = list(_layout(model))
        last = int(self._closers.searchsorted(self.place)) + count * layout.count(b")") - 1
        if last >= len(self._closers):
            return None
        end = int(self._closers[last]) + 1
        text = self.data[self.place : end].lower()
        words = text.split(maxsplit=count * len(layout))
        if len(words) != count * len(layout):
            words = (
                text.replace(b"(", b" ( ").replace(b")", b" ) ").split(maxsplit=count * len(layout))
            )
        if len(words) != count * len(layout):
            return None
        columns = []
        for offset, slot in enumerate(layout):
            column = words[offset :: len(layout)]
            if isinstance(slot, str):
                try:
                    columns.append(_array(slot, column))
                except (ValueError, OverflowError):
                    return None
            elif column.count(slot) != count:
                return None
        self.place = end
        return columns
