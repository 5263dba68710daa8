"""What a file holds that its author is unlikely to have meant."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Odd(StrEnum):
    FIRST_LINE = "first-line"
    NO_FINAL_NEWLINE = "no-final-newline"
    NOT_UTF8 = "not-utf8"
    SURPLUS_BRACKET = "surplus-bracket"
    MISSING_BRACKET = "missing-bracket"
    OPEN_QUOTE = "open-quote"
    HARD_SPACE = "hard-space"
    STRAY_PLUS = "stray-plus"
    SINGLE_BACKSLASH = "single-backslash"
    COMMENT_TAKES_ENTRY = "comment-takes-entry"
    MISSING_INCLUDE = "missing-include"
    INCLUDE_IN_LIGHTS = "include-in-lights"
    OVERRIDE_WITHOUT_BASE = "override-without-base"
    MISSING_COUNT = "missing-count"
    WRONG_COUNT = "wrong-count"
    DECIMAL_COMMA = "decimal-comma"
    THOUSANDS_COMMA = "thousands-comma"
    SPACE_BEFORE_UNIT = "space-before-unit"
    EMPTY_NUMBER = "empty-number"
    # The rest depend on what a value is read as, so they show once it has been asked for.
    NOT_A_NUMBER = "not-a-number"
    UNKNOWN_UNIT = "unknown-unit"
    UNIT_NOT_ALLOWED = "unit-not-allowed"
    BARE_AREA = "bare-area"
    SHORT_VECTOR = "short-vector"
    SURPLUS_WORDS = "surplus-words"


@dataclass(frozen=True)
class Oddity:
    kind: Odd
    path: Path
    line: int
    message: str  # says what the simulator will do

    @property
    def place(self) -> str:
        return f"{self.path.name}:{self.line}"
