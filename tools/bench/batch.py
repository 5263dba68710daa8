"""Fifty files in one batch against a Blender start for each, and what an idle add-on costs."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import bpy

from support.places import CORPUS, ROOT
from tools.bench import best_of, row

COPIES = 50
MODULE = "bl_ext.user_default.stockrig"
SET_UP = "import bpy; bpy.ops.preferences.addon_{}(module={!r}); bpy.ops.wm.save_userpref()"

with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    (folder / "extensions" / "user_default").mkdir(parents=True)
    (folder / "extensions" / "user_default" / "stockrig").symlink_to(ROOT)
    environment = os.environ | {"BLENDER_USER_RESOURCES": scratch, "XDG_CACHE_HOME": scratch}

    def blender(*arguments: object) -> str:
        command = [bpy.app.binary_path, *map(str, arguments)]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True
        ).stdout

    def stockrig(*arguments: object) -> None:
        blender("-c", "stockrig", *arguments)

    def until_ready() -> float:
        launched = time.time()
        printed = blender("-b", "--python-expr", "import time; print('ready', time.time())")
        return float(printed.split("ready")[1].split()[0]) - launched

    def start_after(switch: str) -> float:
        blender("-b", "--python-expr", SET_UP.format(switch, MODULE))
        return min(until_ready() for _ in range(20))

    without, enabled = start_after("disable"), start_after("enable")
    row("Blender's start", f"{without * 1000:.0f} ms, and {(enabled - without) * 1000:.0f} ms more")

    source = CORPUS / "l1" / "L1.blend"
    if not source.exists():
        stockrig("sample", "diesel", "--out", source := folder / "sample" / "diesel.blend")
    files = [
        Path(shutil.copytree(source.parent, folder / "fleet" / str(number)), source.name)
        for number in range(COPIES)
    ]
    singly = best_of(lambda: [stockrig("export", f, "--out", f.parent / "out") for f in files], 1)
    together, again = (
        best_of(lambda: stockrig("export", folder / "fleet", "--out", folder / "out"), 1)
        for _ in "12"
    )
    row(f"{COPIES} copies of {source.name}, a Blender for each", f"{singly:.1f} s")
    row("  as one batch", f"{together:.1f} s, {singly / together:.1f} times as fast")
    row("  again, unchanged", f"{again:.1f} s")
