"""What a bus's .osc scripts and variable lists hold, as far as the model depends on them."""

import re
from collections.abc import Iterable

from .text import Text

TOKEN = re.compile(r'"[^"\r\n]*"|\{[^{}\r\n]*\}|\([^()\r\n]*\)')
OPENER = re.compile(r"\{(init|frame|frame_ai|(?:macro|trigger):.*)\}")


def declared(varlist: Text) -> set[str]:
    """In lower case."""
    return {line.strip().lower() for line in varlist.lines} - {""}


class Scripts:
    """Blocks go by their headings in lower case: "frame", "macro:doors", "trigger:horn"."""

    def __init__(self, files: Iterable[Text]) -> None:
        self.blocks: dict[str, list[str]] = {}
        for text in files:
            code = (line for line in text.lines if not line.lstrip().startswith("'"))
            tokens: list[str] = []
            for token in TOKEN.findall("".join(code).lower()):
                if opener := OPENER.fullmatch(token):
                    tokens = self.blocks.setdefault(opener[1], [])
                elif token == "{end}":
                    tokens = []
                else:
                    tokens.append(token)

    def set_by(self, *headings: str) -> set[str]:
        """The variables that these blocks store, or the macros that they call."""
        seen, waiting, stored = set(headings), list(headings), set()
        while waiting:
            tokens = self.blocks.get(waiting.pop(), [])
            stored |= {token[5:-1] for token in tokens if token.startswith("(s.l.")}
            called = {f"macro:{token[5:-1]}" for token in tokens if token.startswith("(m.l.")}
            waiting += called - seen
            seen |= called
        return stored

    def set_anywhere(self) -> set[str]:
        """By whatever the game can run for the player's bus."""
        started = (h for h in self.blocks if not h.startswith("macro:") and h != "frame_ai")
        return self.set_by(*started)
