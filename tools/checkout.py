"""Imports this checkout as `stockrig`, whatever its folder is called. Run, it is the command."""

import runpy
import sys
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def load() -> None:
    runpy.run_path(str(ROOT / "cli" / "bootstrap.py"))["load_package"]()


if __name__ == "__main__":
    load()
    if sys.argv[1:] == ["--find-blender"]:
        print(import_module("stockrig.cli.blender").find_program() or "")
    else:
        sys.exit(import_module("stockrig.cli.main").main())
