"""Text for NML, the language that OpenTTD's NewGRFs are written in."""

import unicodedata
from collections.abc import Iterable, Mapping

ENGLISH = 0x01
ESCAPES = str.maketrans({"\\": "\\\\", "{": "{{}"})
# The game takes control characters, and those for private use, as commands.
NOT_TEXT = {"Cc", "Co", "Cs", "Zl", "Zp"}


def block(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{", *(f"    {line}" for line in lines), "}"]


def assignments(head: str, values: Mapping[str, object]) -> list[str]:
    return block(head, (f"{name}: {value};" for name, value in values.items()))


def label(data: bytes) -> str:
    letters = (chr(byte) if bytes([byte]).isalnum() else f"\\{byte:02X}" for byte in data)
    return f'"{"".join(letters)}"'


def source(*paragraphs: Iterable[str]) -> bytes:
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in paragraphs).encode()


def _plain(text: str) -> str:
    letters = (" " if unicodedata.category(letter) in NOT_TEXT else letter for letter in text)
    return "".join(letters).translate(ESCAPES)


def language_file(strings: Mapping[str, str]) -> bytes:
    lines = (f"{name} :{_plain(text)}" for name, text in strings.items())
    return source([f"##grflangid 0x{ENGLISH:02X}", *lines])
