"""What a collection or an empty is fitted as, a camera's seat, and a vehicle's own equipment."""

import bpy

from ...rig.equipment.uses import USUAL_LIMITS, Use
from ...rig.terms.scripts import SCRIPTABLES
from .declare import Slot, choice, items, path, text, vector
from .vehicle import stamp

NONE = "NONE"
_WHEN = {False: "Shown next to another vehicle", True: "Shown at the end of the train"}
USES = (
    (NONE, "Nothing", "Not fitted", 0),
    *(
        (use.name, use.title, _WHEN[use.is_open] if use.end else "Drawn for those inside", use)
        for use in Use
    ),
)
SEATS = (
    (NONE, "Nobody", "An ordinary camera", 0),
    (Use.INTERIOR.name, "Passenger", "A passenger's view", Use.INTERIOR),
    (Use.CAB.name, "Driver", "A view in the 3D cab", Use.CAB),
)
SYSTEMS = [(one.id, one.title, f"Written as {one.path}", one.number) for one in SCRIPTABLES]
RESTING = (
    ("AUTO", "Automatic", "A wagon's end rests on its neighbour if it has no wheels", 0),
    ("YES", "Articulated", "This end rests on the next vehicle's bogie", 1),
    ("NO", "On Its Own", "This end never rests on its neighbour", 2),
)
RESTS = {"AUTO": None, "YES": True, "NO": False}
# The settings that come and go together, by the title of their panel.
SECTIONS = {
    "Door Delays": ("opening_delay", "closing_delay"),
    "Window Sound": ("outside_sound", "track_sound"),
    "Articulation": ("front", "rear"),
    "Hose Length": ("hose_length", "hose_reach"),
}


class FittingSettings(bpy.types.PropertyGroup):
    use = choice("Fitted As", "What the game shows this shape as", USES)
    file = text("File", "The shared shape, such as ../Common.Couplers/Knuckle.s")


class ViewpointSettings(bpy.types.PropertyGroup):
    seat = choice("Seat", "Who sees through this camera in the game", SEATS)
    limits = vector(
        "Turn Limit",
        "Degrees that the head may nod, turn and tilt. Open Rails is not known to heed them",
        USUAL_LIMITS,
        step=500,
        precision=0,
    )


class ScriptSettings(bpy.types.PropertyGroup):
    system = choice("System", "What the script takes over", SYSTEMS, update=stamp)
    code = path(
        "Script",
        "Pick a .cs file to have it copied, or type the name of one that is in the vehicle's "
        "Script folder, or of one that is built in",
        update=stamp,
    )
    parameters = path("Parameters", "An .ini file, picked or named as the script is", update=stamp)
    sound = text("Sounds", "An .sms file in the vehicle's Sound folder", update=stamp)


def _figure(name: str, tooltip: str) -> str:
    return text(name, f"{tooltip}. Empty keeps what a hand-edited file says", update=stamp)


class EquipmentSettings(bpy.types.PropertyGroup):
    opening_delay = _figure("Opening", "How long until the doors count as open, such as 1s")
    closing_delay = _figure("Closing", "How long until the doors count as closed, such as 5s")
    outside_sound = _figure("Outside %", "How much of the outside is heard with the windows shut")
    track_sound = _figure("Track %", "How much of the track is heard with the windows shut")
    hose_length = _figure("Length", "Along one hose, such as 26.25in")
    hose_reach = _figure("Reach", "The level distance that one hose spans, such as 0.39m")
    front = choice("Front", "What carries the front end", RESTING, update=stamp)
    rear = choice("Rear", "What carries the rear end", RESTING, update=stamp)
    scripts = items(ScriptSettings)
    breaker_delay = _figure("Closing Delay", "From the order to the closed breaker, such as 2s")
    relay_delay = _figure("Closing Delay", "From the order to the closed relay, such as 2s")
    power_delay = _figure("Power Delay", "Until there is power for traction, such as 5s")
    auxiliary_delay = _figure("Auxiliary Delay", "Until the auxiliaries have power, such as 10s")
    coach_delay = _figure("Power Delay", "Until the coach's systems have power, such as 5s")
    base_load = _figure("Base Load", "The power that is always drawn, such as 500W")
    heating = _figure("Heating", "The power that the heating draws, such as 2kW")
    cooling = _figure("Cooling", "The power that the air conditioning draws, such as 3kW")
    cooling_yield = _figure("Cooling Yield", "The heat moved for the power drawn, such as 0.9")
    temperature = _figure("Temperature", "The one to keep inside, such as 20degC")
    imported = text("Imported Entries", "The paths of those that came from the vehicle's file")


fitted_shape = Slot(bpy.types.Collection, "stockrig_fitting", FittingSettings)
shared_shape = Slot(bpy.types.Object, "stockrig_fitting", FittingSettings)
viewpoint_settings = Slot(bpy.types.Object, "stockrig_viewpoint", ViewpointSettings)
equipment_settings = Slot(bpy.types.Collection, "stockrig_equipment", EquipmentSettings)
REGISTERED = (
    *(FittingSettings, fitted_shape, shared_shape),
    *(ViewpointSettings, viewpoint_settings),
    *(ScriptSettings, EquipmentSettings, equipment_settings),
)
