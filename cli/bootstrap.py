"""The script that a child Blender starts with: loads Stockrig from here and serves its parent."""

import importlib
import importlib.util
import sys
from pathlib import Path


def load_package() -> None:
    """Import this tree as `stockrig`, with no install and no change to sys.path."""
    if "stockrig" in sys.modules:
        return
    root = Path(__file__).resolve().parent.parent
    spec = importlib.util.spec_from_file_location(
        "stockrig", root / "__init__.py", submodule_search_locations=[str(root)]
    )
    assert spec and spec.loader
    sys.modules["stockrig"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["stockrig"])


if __name__ == "__main__":
    load_package()
    sys.modules["stockrig"].register()
    importlib.import_module("stockrig.cli.workers").serve()
