"""Adding and picking emitters."""

import bpy

from ..addon.emitters import add_at_cursor, select_alone
from ..addon.properties.declare import text
from ..addon.properties.emitters import effect_choice
from ..addon.vehicles import active_vehicle, scene_of
from ..rig.errors import StockrigError
from .base import Button


class InObjectMode(Button):
    @classmethod
    def obstacle(cls, context: bpy.types.Context) -> str | None:
        return None if context.mode == "OBJECT" else "Switch to Object Mode first"


class STOCKRIG_OT_add_emitter(InObjectMode):
    """Add an arrow at the 3D cursor, where smoke or steam comes out"""

    bl_idname = "stockrig.add_emitter"
    bl_label = "Add Emitter"
    effect = effect_choice()

    def run(self, context: bpy.types.Context) -> None:
        assert context.view_layer
        select_alone(add_at_cursor(active_vehicle(context), self.effect), context.view_layer)


class STOCKRIG_OT_select_emitter(InObjectMode):
    """Select this emitter, to move it or change its settings"""

    bl_idname = "stockrig.select_emitter"
    bl_label = "Select Emitter"
    bl_options = {"UNDO", "INTERNAL"}
    emitter = text("Emitter", "The object's name")

    def run(self, context: bpy.types.Context) -> None:
        assert context.view_layer
        if self.emitter not in context.view_layer.objects:
            raise StockrigError(f"{self.emitter} is not in this view layer.")
        select_alone(scene_of(context).objects[self.emitter], context.view_layer)


REGISTERED = (STOCKRIG_OT_add_emitter, STOCKRIG_OT_select_emitter)
