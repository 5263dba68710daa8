"""Checking and exporting the vehicles of the open file."""

from dataclasses import replace
from pathlib import Path

import bpy

from ..exporters.export import CANNOT_EXPORT, prepare
from ..exporters.folder import Folder
from ..exporters.outputs import Export, Request
from ..exporters.writer import Written, write
from ..rig.errors import StockrigError
from ..rig.progress import Progress, between, unheard
from ..rig.shape_settings import ShapeSettings
from ..rules.check import check
from ..rules.findings import Finding
from .capture.vehicle import capture
from .vehicles import Vehicle, vehicles_in


def export_vehicle(
    vehicle: Vehicle,
    folder: Path,
    target: str | None = None,
    text: bool = False,
    textures: str | None = None,
    shape_name: str = "",
    progress: Progress = unheard,
) -> Written:
    """Nothing is written if there is an error among the findings."""
    rig = capture(vehicle, target, between(progress, 0, 0.4))
    progress(0.4)
    if shape_name:
        rig = rig.with_component(replace(rig.component(ShapeSettings), name=shape_name))
    export = prepare(rig, Request(Folder(folder), text, textures, between(progress, 0.5, 1)))
    written = write(folder, export.outputs) if export.outputs else Written()
    return Written(written.paths, export.findings + written.findings)


def prepare_all(scene: bpy.types.Scene, target: str | None, request: Request) -> list[Export]:
    exports = []
    for vehicle in vehicles_in(scene):
        try:
            rig = capture(vehicle, target)
        except StockrigError as refusal:
            exports.append(Export([], [CANNOT_EXPORT.found(vehicle.name, str(refusal))]))
        else:
            exports.append(prepare(rig, request))
    return exports


def check_all(scene: bpy.types.Scene, target: str | None) -> list[Finding]:
    findings = []
    for vehicle in vehicles_in(scene):
        try:
            findings += check(capture(vehicle, target))
        except StockrigError as refusal:
            findings.append(CANNOT_EXPORT.found(vehicle.name, str(refusal)))
    return findings
