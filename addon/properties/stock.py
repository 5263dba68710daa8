"""A vehicle's kind and figures. Each has the name of its field in rig/stock.py."""

import bpy

from .declare import Slot, choice, flag, text
from .imported import note_edit

NO_KIND = "none"
KINDS = (
    (NO_KIND, "Shape Only", "Write no .eng or .wag, unless lights or the like need one", 0),
    ("wagon", "Wagon", "A freight vehicle, in a .wag", 1),
    ("coach", "Coach", "A passenger vehicle, in a .wag", 2),
    ("tender", "Tender", "A steam locomotive's tender, in a .wag", 3),
    ("diesel", "Diesel Locomotive", "In an .eng", 4),
    ("electric", "Electric Locomotive", "In an .eng", 5),
    ("steam", "Steam Locomotive", "In an .eng", 6),
)


def _figure(name: str, tooltip: str) -> str:
    return text(name, f"{tooltip}. Empty keeps what a hand-edited file says", update=note_edit)


class StockSettings(bpy.types.PropertyGroup):
    kind = choice("Kind", "What the vehicle is, which decides its file", KINDS, update=note_edit)
    file_name = text(
        "File Name", "The .eng or .wag's name. Empty for the vehicle's", update=note_edit
    )
    title = _figure("Display Name", "The name in the simulator's menus")
    mass = _figure("Mass", "Such as 22t or 31300lb")
    length = _figure("Length", "Over the couplers, such as 14.4m or 47ft. It spaces the train")
    width = _figure("Width", "Such as 3m or 10ft")
    height = _figure("Height", "Above the rail, such as 4.2m or 14ft")
    wheel_radius = _figure("Wheel Radius", "Of the carrying wheels, such as 0.46m or 36in/2")
    driving_wheel_radius = _figure("Driver Radius", "Of the driving wheels, such as 0.65m")
    power = _figure("Power", "The most at the rail, such as 1300kW or 1750hp")
    force = _figure("Starting Force", "The most tractive force, such as 270kN or 61000lbf")
    continuous_force = _figure("Steady Force", "The continuous tractive force, such as 200kN")
    top_speed = _figure("Top Speed", "Such as 105km/h or 65mph")
    idle_rpm = _figure("Idle RPM", "The engine's revolutions a minute when idling")
    top_rpm = _figure("Top RPM", "The engine's revolutions a minute at full power")
    cylinders = _figure("Cylinders", "How many the engine has")
    bore = _figure("Bore", "The cylinders' diameter, such as 18in or 457mm")
    stroke = _figure("Stroke", "The pistons' stroke, such as 24in or 610mm")
    boiler_pressure = _figure("Pressure", "The boiler's highest, such as 180psi or 12bar")
    boiler_volume = _figure("Boiler Volume", "Such as 150ft^3 or 4.2m^3")
    is_tank = flag("Tank Engine", "It needs no tender", update=note_edit)
    cab_view = _figure("Cab View", "The .cvf file in the vehicle's CABVIEW folder, for players")


stock_settings = Slot(bpy.types.Collection, "stockrig_stock", StockSettings)
REGISTERED = (StockSettings, stock_settings)
