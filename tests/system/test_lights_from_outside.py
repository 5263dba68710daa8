"""The diesel's lights in the real window, and from the command line."""

import numpy as np
from PIL import Image

from support.command import stockrig
from support.ui import run_in_window


def test_the_panels_draw(tmp_path):
    assert (run_in_window("lights.py", tmp_path) / "lights-table.png").is_file()


def test_the_headlight_shines_at_night(tmp_path):
    stockrig("sample", "diesel", "--out", tmp_path / "diesel.blend")
    pictures = []
    for switch in ("off", "bright"):
        settings = ["--set", f"headlight={switch}", "--set", "time=night"]
        stockrig("preview", tmp_path / "diesel.blend", *settings, "--out", tmp_path / "a.png")
        pictures.append(np.array(Image.open(tmp_path / "a.png").convert("L"), int))
    gain = pictures[1] - pictures[0]
    assert gain.max() > 150 and (gain > 15).sum() > 2000
