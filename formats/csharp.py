"""Just enough of C# to tell which classes a script declares, where, and derived from what."""

import re
from typing import NamedTuple

# Comments and literals come first, so that nothing inside them counts.
ELEMENT = re.compile(
    r"""//[^\r\n]*+ | /\*.*?(?:\*/|\Z) | \#[^\r\n]*+
    | @\$?"(?:[^"]|"")*+"? | "(?:[^"\\\r\n]|\\.)*+"? | '(?:[^'\\\r\n]|\\.)*+'?
    | \bnamespace\s++(?P<namespace>[\w.]++)
    | \bclass\s++(?P<name>\w++)(?:\s*+:\s*+(?:global::)?(?P<base>[\w.]++))?
    | (?P<mark>[{};])""",
    re.VERBOSE | re.DOTALL,
)


class Declared(NamedTuple):
    namespace: str
    name: str
    base: str  # without its namespace; empty if it has none


def classes(code: str) -> list[Declared]:
    """Those that stand in no other class."""
    found: list[Declared] = []
    namespaces: list[str] = []
    opening, depth = "", 0  # a namespace that waits for its brace; braces open inside namespaces
    for element in ELEMENT.finditer(code):
        mark = element["mark"]
        if element["namespace"]:
            opening = element["namespace"]
        elif element["name"] and not depth:
            base = (element["base"] or "").rpartition(".")[2]
            found.append(Declared(".".join(namespaces), element["name"], base))
        elif mark and opening:
            namespaces.append(opening)
            opening = ""
        elif mark == "}" and not depth:
            del namespaces[-1:]
        else:
            depth += (mark == "{") - (mark == "}")
    return found
