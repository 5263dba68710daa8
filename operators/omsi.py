"""The buttons of the OMSI panel."""

from bpy.types import Context

from ..addon.omsi import LAMPS
from ..addon.properties.declare import choice
from ..addon.vehicles import active_vehicle, scene_of
from .base import Button

LAMP_CHOICES = [(id, lamp.title, "", number) for number, (id, lamp) in enumerate(LAMPS.items())]


class STOCKRIG_OT_rig_poles(Button):
    """Rig both trolley poles from the selected meshes, with any shoes, bases and stowed copies"""

    bl_idname = "stockrig.rig_poles"
    bl_label = "Rig Poles"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        if context.mode != "OBJECT":
            return "Switch to Object Mode"
        has_mesh = any(obj.type == "MESH" for obj in context.selected_objects)
        return None if has_mesh else "Select the meshes of both poles"

    def run(self, context: Context) -> None:
        from ..addon.omsi.poles import rig_poles

        rig_poles(active_vehicle(context), context.selected_objects)
        self.report({"INFO"}, "Rigged both poles. Check that each CONTACT lies in its shoe")


class STOCKRIG_OT_add_bus_lamp(Button):
    """Add a lamp at the 3D cursor, facing out of the nearer end of the bus"""

    bl_idname = "stockrig.add_bus_lamp"
    bl_label = "Add Lamp"

    kind = choice("Kind", "Its colour, size and variable to start with", LAMP_CHOICES)

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if context.mode == "OBJECT" else "Switch to Object Mode"

    def run(self, context: Context) -> None:
        from ..addon.omsi.lamps import add_lamp_in_scene

        lamp = add_lamp_in_scene(
            active_vehicle(context), self.kind, scene_of(context).cursor.location
        )
        context.view_layer.update()
        if lamp.name in context.view_layer.objects:
            for obj in {*context.selected_objects, lamp}:
                obj.select_set(obj == lamp)
            context.view_layer.objects.active = lamp


REGISTERED = (STOCKRIG_OT_rig_poles, STOCKRIG_OT_add_bus_lamp)
