"""Bringing the lights of an .eng, .wag or .inc onto the open vehicle."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import bpy
from bpy.types import Object

from ...formats.errors import FormatError
from ...formats.stf.reader import Document
from ...importers.openrails.lights import check_text, lights_in, parts_wanted, read_document
from ...rig.errors import StockrigError
from ...rig.lights import Light
from ...rig.names import safe_label
from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..capture.vehicle import capture
from ..properties.lights import light_settings
from ..properties.part import part_settings
from ..vehicles import Vehicle
from . import is_light, light_objects
from .building import add_lights


def _document_with_lights(path: Path) -> Document:
    try:
        document = read_document(path)
    except (FormatError, OSError) as failure:
        raise StockrigError(str(failure)) from failure
    if not lights_in(document).lights:
        causes = "".join(f" {one.subject}: {one.message}" for one in check_text(document, None))
        refusal = document.refusal(f"Open Rails would find no lights in {path.name}.{causes}")
        raise StockrigError(str(refusal))
    return document


def _rig_with_parts(vehicle: Vehicle, labels: Collection[str]) -> Rig:
    """An object that a light names must be a part, even if it never moves."""
    rig = capture(vehicle, "openrails")
    missing = {label.upper() for label in labels} - {part.label.upper() for part in rig.parts}
    candidates = (obj for obj in vehicle.objects() if not is_light(obj) and not obj.library)
    wanted = [obj for obj in candidates if safe_label(obj.name).upper() in missing]
    for obj in wanted:
        part_settings(obj).keep_matrix = True
    return capture(vehicle, "openrails") if wanted else rig


def _new(lights: Sequence[Light], present: Counter[str]) -> tuple[Light, ...]:
    """Uses up `present`, which counts the vehicle's lights by the text that they came from."""
    fresh = []
    for light in lights:
        present[light.original] -= 1
        if present[light.original] < 0:
            fresh.append(light)
    return tuple(fresh)


def import_lights(
    vehicle: Vehicle, path: Path, replaces: bool = False
) -> tuple[list[Object], list[Finding]]:
    """Lights that were imported before are not doubled."""
    document = _document_with_lights(path)
    rig = _rig_with_parts(vehicle, parts_wanted(document))
    labels = [part.label for part in rig.parts]
    found, findings = lights_in(document, labels), list(check_text(document, labels))
    if replaces:
        bpy.data.batch_remove(light_objects(vehicle))
    present = Counter(light_settings(obj).original for obj in light_objects(vehicle))
    fresh = replace(found, lights=_new(found.lights, present), strays=_new(found.strays, present))
    return add_lights(vehicle, fresh, rig), findings
