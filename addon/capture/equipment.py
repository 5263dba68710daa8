from bpy.types import Object

from ...formats.stf.equipment import FIGURES
from ...rig.arrays import unit
from ...rig.equipment.components import Equipment, Fitting, Reference
from ...rig.equipment.scripts import NamedFile, Script
from ...rig.equipment.uses import Use
from ...rig.equipment.viewpoints import Viewpoint
from ...rig.names import unquoted, without_place
from ...rig.terms.scripts import SCRIPTABLE_BY_ID, SCRIPTABLES
from ...rig.track import Articulation
from ..equipment.finding import shared, use_of, viewpoints
from ..properties.equipment import (
    RESTS,
    ScriptSettings,
    equipment_settings,
    shared_shape,
    viewpoint_settings,
)
from ..quantities import Quantities
from .images import locate
from .reading import Reading


def _reference(use: Use, obj: Object, reading: Reading) -> Reference:
    file = unquoted(shared_shape(obj).file).replace("\\", "/")
    return Reference(use, file, tuple(reading.world(obj)[:3, 3].tolist()), obj.name)


def _viewpoint(inside: Use, obj: Object, reading: Reading) -> Viewpoint:
    settings, matrix = viewpoint_settings(obj), reading.world(obj)
    x, y, z = settings.limits
    return Viewpoint(
        inside,
        position=tuple(matrix[:3, 3].tolist()),
        direction=tuple(unit(-matrix[:3, 2]).tolist()),
        limits=(x, y, z) if settings.is_property_set("limits") else None,
        source=obj.name,
    )


def _script(settings: ScriptSettings) -> Script:
    def named(typed: str) -> NamedFile:
        stored = unquoted(typed)
        is_picked = NamedFile(stored).is_picked
        return NamedFile(stored, locate(stored, settings.id_data.library) if is_picked else None)

    system = SCRIPTABLE_BY_ID[settings.system]
    parameters = named(settings.parameters if system.parameters_path else "")
    return Script(system, named(settings.code), parameters, without_place(settings.sound))


def _stored(reading: Reading, placed: Equipment) -> list[object]:
    settings = equipment_settings(reading.vehicle.collection)
    scripts, quantities = tuple(map(_script, settings.scripts)), Quantities(settings)
    unscripted = (one for one in SCRIPTABLES if all(s.system is not one for s in scripts))
    left_over = {name for system in unscripted for name in system.figures}
    figures = {
        name: amount
        for name, figure in FIGURES.items()
        if name not in left_over and (amount := quantities.amount(name, figure.measure))
    }
    imported, faults = frozenset(settings.imported.split()), tuple(quantities.faults)
    return [
        Equipment(placed.references, placed.viewpoints, scripts, figures, imported, faults),
        Articulation(RESTS[settings.front], RESTS[settings.rear]),
    ]


def read(reading: Reading) -> object:
    vehicle = reading.vehicle
    if vehicle.settings.is_attachment:
        use = use_of(vehicle)
        return Fitting(use, vehicle.settings.origin in vehicle.objects()) if use else None
    placed = Equipment(
        references=tuple(_reference(use, obj, reading) for use, obj in shared(vehicle)),
        viewpoints=tuple(_viewpoint(use, obj, reading) for use, obj in viewpoints(vehicle)),
    )
    if equipment_settings.is_used(vehicle.collection):
        return _stored(reading, placed)
    return placed if placed.references or placed.viewpoints else None
