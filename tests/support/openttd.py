"""Compiles with the real nmlc, and plays the result in the real game: single-player, no display."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from .places import program

SETTINGS = """
[misc]
savegame_format = none
[gui]
autosave_on_exit = true
[difficulty]
terrain_type = 5
quantity_sea_lakes = 0
number_towns = 0
industry_density = 0
vehicle_breakdowns = 0
max_loan = 2000000
competitor_speed = 4
[game_creation]
map_x = 6
map_y = 6
custom_terrain_type = 1
water_borders = 0
amount_of_rivers = 0
tree_placer = 0
starting_year = 1950
[newgrf]
"""


def compiled(nml, *options):
    """The .grf, beside the NML. A warning fails the test."""
    grf = nml.with_suffix(".grf")
    command = [program("nmlc"), "--no-cache", "--verbosity=1", "--grf", grf, *options, nml.name]
    result = subprocess.run(command, cwd=nml.parent, capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
    return grf


class Game:
    """A new game in `folder`, where an AI buys what the NewGRFs add and drives it round a loop."""

    def __init__(self, folder, grfs):
        self.folder, self.names = folder, [grf.name for grf in grfs]
        shutil.copytree(Path(__file__).with_name("openttd_ai"), folder / "ai" / "driver")
        for name in ("newgrf", "scripts"):
            (folder / name).mkdir()
        for grf in grfs:
            shutil.copy(grf, folder / "newgrf")
        (folder / "openttd.cfg").write_text(SETTINGS + "".join(f"{n} =\n" for n in self.names))

    def run(self, console, *arguments):
        """Returns its log. It exits with 0 whatever becomes of the NewGRFs."""
        (self.folder / "scripts" / "game_start.scr").write_text(console)
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        quiet = ["-c", self.folder / "openttd.cfg", "-x", "-s", "null", "-m", "null"]
        result = subprocess.run(
            [program("openttd"), *quiet, *arguments],
            cwd=self.folder,
            env=os.environ | homes | {"SDL_VIDEODRIVER": "dummy"},
            capture_output=True,
            errors="replace",
            timeout=120,
        )
        assert result.returncode == 0, result.stderr
        return result.stderr

    def play(self, ticks):
        start = ["-v", f"null:ticks={ticks}", "-g", "-G", "1", "-d", "grf=1,script=4"]
        return self.run("start_ai Driver\n", *start)

    def complaints(self, log):
        """The game starts each with the file's name and a sprite's number."""
        return [line for line in log.splitlines() if any(f"[{n}:" in line for n in self.names)]


def loaded_ids(log):
    return set(re.findall(r"Loaded GRFv\d+ set ([0-9A-F]{8})", log, re.IGNORECASE))


def reports(log):
    """What the AI says of each vehicle, by name."""
    found = re.findall(r"Report\|(.*)\|(.*)", log)
    return {
        name: {key: int(value) for key, value in re.findall(r"(\w+)=(-?\d+)", figures)}
        for name, figures in found
    }
