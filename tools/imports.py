"""Checks that each layer imports only from those below it, and always relatively."""

import ast
from collections.abc import Iterator
from pathlib import Path

CORE = {"rig", "formats", "physics", "rules", "exporters", "importers"}
BLENDER = {"bpy", "bpy_extras", "mathutils", "bmesh", "gpu", "gpu_extras", "blf", "aud"}
ABOVE_CORE = CORE | BLENDER | {"addon", "samples"}
ALLOWED = {
    "rig": set(),
    "formats": set(),
    "physics": {"rig"},
    "rules": {"rig", "formats", "physics"},
    "exporters": {"rig", "formats", "physics", "rules"},
    "importers": {"rig", "formats", "physics", "rules"},
    "addon": CORE | BLENDER,
    "samples": {"rig", "addon"} | BLENDER,
    "operators": ABOVE_CORE,
    "panels": ABOVE_CORE | {"operators"},
    "cli": ABOVE_CORE,
}


def _imported(path: Path, root: Path) -> Iterator[tuple[int, str, bool]]:
    """The line, the top-level name, and whether the import is relative."""
    package = path.relative_to(root).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.split(".")[0], False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                yield node.lineno, (*start, *name.split("."))[0], bool(node.level)


def violations(root: Path) -> Iterator[str]:
    for layer, allowed in ALLOWED.items():
        for path in sorted((root / layer).rglob("*.py")):
            for line, name, is_relative in _imported(path, root):
                if not is_relative and name in {"stockrig", *ALLOWED}:
                    yield f"{path}:{line}: an extension must import its own modules relatively"
                elif (is_relative or name in BLENDER) and name not in {layer, *allowed}:
                    yield f"{path}:{line}: {layer} may not import {name}"
