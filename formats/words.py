"""Text values as the simulator's tokenizer needs them, in shapes and STF files alike."""

import codecs
import re

BARE = re.compile(r"(?!(skip|comment|include)$)[A-Za-z0-9][\w.-]*", re.ASCII | re.IGNORECASE)
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": ""})


def quoted(text: str) -> str:
    spaced = f"{text} " if text in ("(", ")") else text  # alone, it is a bracket even in quotes
    return f'"{spaced.translate(ESCAPES)}"'


def word(text: str) -> str:
    """Bare where that is safe, since some older tools know no quotes."""
    return text if BARE.fullmatch(text) else quoted(text)


def utf16(text: str) -> bytes:
    return codecs.BOM_UTF16_LE + text.encode("utf-16-le")
