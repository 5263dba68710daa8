"""The Rolling Stock panel: what goes into a vehicle's .eng or .wag."""

from collections.abc import Iterable

from bpy.types import Context, UILayout

from ..addon.properties.brakes import brake_settings
from ..addon.properties.stock import NO_KIND, stock_settings
from ..addon.vehicles import Vehicle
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


def _draw_size(layout: UILayout, context: Context, vehicle: Vehicle) -> None:
    from ..rig.stock import size_names

    _draw_figures(layout, context, vehicle, size_names(stock_settings(vehicle.collection).kind))


def _draw_power(layout: UILayout, context: Context, vehicle: Vehicle) -> None:
    from ..rig.stock import USUAL_FIGURES

    settings = stock_settings(vehicle.collection)
    _draw_figures(layout, context, vehicle, USUAL_FIGURES[settings.kind])
    if settings.kind == "steam":
        layout.prop(settings, "is_tank")
    layout.prop(settings, "cab_view")


def _draw_brakes(layout: UILayout, _context: Context, vehicle: Vehicle) -> None:
    from ..rig.brakes import AIR_SYSTEMS

    settings = brake_settings(vehicle.collection)
    groups = [["system"], ["most_force"], ["has_handbrake"]]
    groups += [["handbrake_force"]] if settings.has_handbrake else []
    groups += [["application_rate", "release_rate"]]
    if settings.system in AIR_SYSTEMS:
        groups += [["spring_pressure", "reference_pressure"]]
        groups += [["cylinder_diameter", "piston_travel", "cylinder_count"]]
    for names in groups:
        column = layout.column(align=True)
        for name in names:
            column.prop(settings, name)


class STOCKRIG_PT_stock(SidebarPanel):
    bl_label = "Rolling Stock"
    bl_options = {"DEFAULT_CLOSED"}
    targets = ("openrails",)

    def fill(self, layout: UILayout, context: Context, vehicle: Vehicle) -> None:
        from ..rig.stock import LOCOMOTIVES

        settings = stock_settings(vehicle.collection)
        layout.prop(settings, "kind")
        layout.prop(settings, "file_name", placeholder=vehicle.name)
        if settings.kind != NO_KIND:
            layout.prop(settings, "title", placeholder=vehicle.name)
            _draw_figures(layout, context, vehicle, ["mass"])
        power = {"Power": _draw_power} if settings.kind in LOCOMOTIVES else {}
        is_folded = "DEFAULT_CLOSED" in self.bl_options
        for title, draw in {"Size": _draw_size, **power, "Brakes": _draw_brakes}.items():
            header, body = layout.panel(f"stockrig_stock_{title}", default_closed=is_folded)
            header.label(text=title)
            if body:
                draw(body, context, vehicle)


REGISTERED = (STOCKRIG_PT_stock,)
