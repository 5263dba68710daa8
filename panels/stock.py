"""The Rolling Stock panel: what goes into a vehicle's .eng or .wag."""

from collections.abc import Iterable

from bpy.types import Context, UILayout

from ..addon.properties.brakes import brake_settings
from ..addon.properties.stock import NO_KIND, stock_settings
from ..addon.vehicles import Vehicle, active_vehicle
from .base import SidebarPanel
from .quantities import draw_quantity


def _draw_figures(
    layout: UILayout, context: Context, vehicle: Vehicle, names: Iterable[str]
) -> None:
    """An empty one shows what a new file would get."""
    from ..formats.stf.figures import FIGURES, MEASURES
    from ..rig.stock import USUAL_FIGURES, USUAL_MASSES

    settings = stock_settings(vehicle.collection)
    usual = USUAL_FIGURES.get(settings.kind, {}) | {"mass": USUAL_MASSES.get(settings.kind, 0)}
    for name in names:
        hint = FIGURES[name].number(usual[name]).spelt if name in usual else "Measured"
        hint = "Automatic" if name == "continuous_force" and settings.force else hint
        draw_quantity(layout, context, settings, name, MEASURES[name], hint)


class STOCKRIG_PT_stock(SidebarPanel):
    bl_label = "Rolling Stock"
    bl_options = {"DEFAULT_CLOSED"}
    targets = ("openrails",)

    def fill(self, layout: UILayout, context: Context, vehicle: Vehicle) -> None:
        settings = stock_settings(vehicle.collection)
        layout.prop(settings, "kind")
        layout.prop(settings, "file_name", placeholder=vehicle.name)
        if settings.kind != NO_KIND:
            layout.prop(settings, "title", placeholder=vehicle.name)
            _draw_figures(layout, context, vehicle, ["mass"])


class _StockPart(SidebarPanel):
    bl_parent_id = STOCKRIG_PT_stock.__name__
    bl_options = {"DEFAULT_CLOSED"}


class STOCKRIG_PT_stock_size(_StockPart):
    bl_label = "Size"

    def fill(self, layout: UILayout, context: Context, vehicle: Vehicle) -> None:
        from ..rig.stock import size_names

        _draw_figures(layout, context, vehicle, size_names(stock_settings(vehicle.collection).kind))


class STOCKRIG_PT_stock_power(_StockPart):
    bl_label = "Power"

    @classmethod
    def poll(cls, context: Context) -> bool:
        from ..rig.terms.stock import LOCOMOTIVES

        return stock_settings(active_vehicle(context).collection).kind in LOCOMOTIVES

    def fill(self, layout: UILayout, context: Context, vehicle: Vehicle) -> None:
        from ..rig.stock import USUAL_FIGURES

        settings = stock_settings(vehicle.collection)
        _draw_figures(layout, context, vehicle, USUAL_FIGURES[settings.kind])
        if settings.kind == "steam":
            layout.prop(settings, "is_tank")
        layout.prop(settings, "cab_view")


class STOCKRIG_PT_stock_brakes(_StockPart):
    bl_label = "Brakes"

    def fill(self, layout: UILayout, context: Context, vehicle: Vehicle) -> None:
        from ..rig.brakes import AIR_SYSTEMS

        settings = brake_settings(vehicle.collection)
        for name in ("system", "most_force", "has_handbrake"):
            layout.prop(settings, name)
        if settings.has_handbrake:
            layout.prop(settings, "handbrake_force")
        rates = layout.column(align=True)
        for name in ("application_rate", "release_rate"):
            rates.prop(settings, name)
        if settings.system in AIR_SYSTEMS:
            pressures, cylinder = layout.column(align=True), layout.column(align=True)
            for name in ("spring_pressure", "reference_pressure"):
                pressures.prop(settings, name)
            for name in ("cylinder_diameter", "piston_travel", "cylinder_count"):
                cylinder.prop(settings, name)


REGISTERED = (
    STOCKRIG_PT_stock,
    STOCKRIG_PT_stock_size,
    STOCKRIG_PT_stock_power,
    STOCKRIG_PT_stock_brakes,
)
