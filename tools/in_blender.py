"""Runs inside Blender: `-- pytest ARGUMENTS` or `-- FILE.py ARGUMENTS`, with Stockrig loaded."""

import os
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    sys.path += [
        *os.environ.get("STOCKRIG_TEST_PACKAGES", "").split(os.pathsep),
        str(ROOT / "tests"),
        str(ROOT),
    ]
    sys.argv = sys.argv[sys.argv.index("--") + 1 :]
    runpy.run_path(str(ROOT / "tools" / "checkout.py"))["load"]()
    sys.modules["stockrig"].register()
    if sys.argv[0] == "pytest":
        import pytest

        code = pytest.main(sys.argv[1:])
        sys.stdout.flush()
        os._exit(code)  # bpy as a module can hang on the way out
    runpy.run_path(sys.argv[0], run_name="__main__")
