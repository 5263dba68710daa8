"""A vehicle's OpenTTD settings. Each type is shown only those that it uses."""

import bpy
from bpy.types import UILayout

from ..addon.properties.openttd import openttd_settings
from ..addon.vehicles import Vehicle, active_vehicle
from ..rig.openttd import Kind
from .base import SidebarPanel, paragraph

ENGINE_FIGURES = ("power", "adhesion", "running_cost")
WAGON_FIGURES = ("cargo", "capacity")


def _kind(vehicle: Vehicle) -> Kind:
    return Kind[openttd_settings(vehicle.collection).kind]


class STOCKRIG_PT_openttd(SidebarPanel):
    bl_label = "OpenTTD"
    targets = ("openttd",)

    def fill(self, layout: UILayout, context: bpy.types.Context, vehicle: Vehicle) -> None:
        settings, kind = openttd_settings(vehicle.collection), _kind(vehicle)
        layout.prop(settings, "kind")
        layout.prop(settings, "spawn_model")
        if kind is not Kind.SHIP:
            row = layout.row(align=True)
            row.prop(settings, "length")
            row.operator("stockrig.propose_length", text="", icon="DRIVER_DISTANCE")
        layout.prop(settings, "scale")
        layout.prop(settings, "bulk")
        if kind.is_train:
            layout.prop(settings, "stretch_width")
            layout.prop(settings, "wagon_power")
        else:
            layout.prop(settings, "speed")
            paragraph(layout, context, "Exports the effects alone, to include in your own NML.")
        layout.operator("stockrig.game_camera", icon="VIEW_CAMERA")


class STOCKRIG_PT_openttd_figures(SidebarPanel):
    bl_label = "In the Game"
    bl_parent_id = STOCKRIG_PT_openttd.__name__
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return _kind(active_vehicle(context)).is_train

    def fill(self, layout: UILayout, context: bpy.types.Context, vehicle: Vehicle) -> None:
        settings, kind = openttd_settings(vehicle.collection), _kind(vehicle)
        layout.prop(settings, "title", placeholder=vehicle.name)
        layout.prop(settings, "grf_id", placeholder="Automatic")
        groups = (
            ("year", "speed", "weight", "cost"),
            () if kind is Kind.WAGON else ENGINE_FIGURES,
            () if kind.is_engine else WAGON_FIGURES,
        )
        for names in filter(None, groups):
            column = layout.column()
            for name in names:
                column.prop(settings, name)


REGISTERED = (STOCKRIG_PT_openttd, STOCKRIG_PT_openttd_figures)
