"""Adding emitters."""

import bpy

from ..addon.emitters import add_at_cursor
from ..addon.pointing import select
from ..addon.properties.emitters import effect_choice
from ..addon.vehicles import Vehicle
from .tool import Tool


class STOCKRIG_OT_add_emitter(Tool):
    """Add an arrow at the 3D cursor, where smoke or steam comes out"""

    bl_idname = "stockrig.add_emitter"
    bl_label = "Add Emitter"
    effect = effect_choice()

    def work(self, context: bpy.types.Context, vehicle: Vehicle) -> None:
        select(context, [add_at_cursor(vehicle, self.effect)])


REGISTERED = (STOCKRIG_OT_add_emitter,)
