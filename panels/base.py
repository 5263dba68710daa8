"""What the panels in the sidebar's Stockrig tab share."""

import textwrap

import bpy

from ..addon.vehicles import Vehicle, active_vehicle


class SidebarPanel(bpy.types.Panel):
    """Subclasses give `fill`. They stand in the order of registration."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Stockrig"
    targets: tuple[str, ...] = ()  # those that it is shown for; empty for all

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not cls.targets or active_vehicle(context).settings.target in cls.targets

    def fill(
        self, layout: bpy.types.UILayout, context: bpy.types.Context, vehicle: Vehicle
    ) -> None:
        raise NotImplementedError

    def draw(self, context: bpy.types.Context) -> None:
        assert self.layout
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        self.fill(self.layout, context, active_vehicle(context))


def paragraph(layout: bpy.types.UILayout, context: bpy.types.Context, text: str) -> None:
    """Text wrapped to the panel's width, which a label is not."""
    pixels_a_letter = 6.4 * (context.preferences.system.ui_scale or 1)
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line in textwrap.wrap(text, max(int(context.region.width / pixels_a_letter) - 9, 12)):
        column.label(text=line)
