"""A simulator's file as a vehicle. The menu, a drop and the command line all come here."""

from collections.abc import Callable
from pathlib import Path

from bpy.types import Scene

from ..formats.errors import FormatError
from ..importers.openrails.checks import file_findings
from ..importers.openrails.shapes import read_shape
from ..rig.errors import StockrigError
from ..rules.findings import Finding, gravest_first
from ..rules.openrails.shape_files import importing
from .build.vehicle import build
from .vehicles import Vehicle

Imported = tuple[Vehicle, list[Finding]]


def _import_shape(path: Path, scene: Scene) -> Imported:
    shape = read_shape(path)
    if not shape.rig.levels:
        raise FormatError("It has no triangles to show.")
    is_first = not scene.objects
    vehicle = build(shape.rig, scene).vehicle
    if is_first:
        scene.frame_start, scene.frame_end = 0, shape.rig.last_key or scene.frame_end
        scene.frame_set(0)
    changes = importing.check(shape.contents, shape.rig)
    findings = [*file_findings(path, path.parent, shape), *(f.in_file(path.name) for f in changes)]
    return vehicle, findings


# An importer reads and checks all that it needs before it makes anything in the scene.
IMPORTERS: dict[str, Callable[[Path, Scene], Imported]] = {".s": _import_shape}


def import_file(path: Path, scene: Scene) -> Imported:
    """Raises StockrigError to refuse."""
    if path.suffix.lower() not in IMPORTERS:
        raise StockrigError(f"{path.name} is none of these kinds: {', '.join(IMPORTERS)}.")
    try:
        vehicle, findings = IMPORTERS[path.suffix.lower()](path, scene)
    except FormatError as refusal:
        raise StockrigError(f"{path.name}: {refusal}") from refusal
    except OSError as failure:
        raise StockrigError(f"{path.name}: {failure.strerror}.") from failure
    return vehicle, gravest_first(findings)
