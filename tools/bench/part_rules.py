"""What the rules about parts add to an export."""

import bpy

from stockrig.addon.capture.vehicle import capture
from stockrig.addon.vehicles import vehicles_in
from stockrig.rules.openrails.parts import check
from tools.bench import best_of, locomotive, open_blend, row

open_blend(locomotive(500_000))
rig = capture(vehicles_in(bpy.context.scene)[0])
# The best run leaves out the rig's box and materials, which are cached and which export needs too.
row("Part rules, 500,000 triangles", f"{1000 * best_of(lambda: list(check(rig))):.1f} ms")
