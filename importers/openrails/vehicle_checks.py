"""A vehicle's file against its shapes, and the rules for rigs on the two together."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...formats.errors import FormatError
from ...formats.stf import units, vehicles
from ...formats.stf.reader import Document
from ...formats.stf.tokens import Token
from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ...rules.openrails import parts, stock
from ...rules.openrails.shape_files import surfaces
from ...rules.openrails.text_files import vehicles as vehicle_rules
from ...rules.openrails.text_files.references import Pack, locate
from ...rules.openrails.text_files.syntax import first_loss
from . import lights
from .shapes import Shape, read_shape
from .stock import brakes_in, stock_in

# Where a rule for rigs has its cause in a file.
CAUSES = {
    stock.LENGTH_DIFFERS.code: ("Wagon/Size",),
    stock.NO_CAB_VIEW.code: ("Engine",),
    stock.RPM_ORDER.code: ("Engine/DieselEngineMaxRPM", "Engine/DieselEngineIdleRPM"),
    stock.NO_PISTON_TRAVEL.code: ("Wagon/ORTSBrakeCylinderPistonTravel",),
    stock.SPRING_TOO_STRONG.code: (
        "Wagon/ORTSCylinderSpringPressure",
        "Wagon/ORTSBrakeForceReferencePressure",
        "Wagon/BrakeCylinderPressureForMaxBrakeBrakeForce",
    ),
    parts.brakes.NO_HANDBRAKE.code: ("Wagon/BrakeEquipmentType",),
}


@lru_cache(maxsize=4)  # a fleet's files follow each other, and share their shapes
def _read(path: Path, home: Path, _changed: int) -> Shape | None:
    with suppress(FormatError):  # the shape's own check says why
        return read_shape(path, home)
    return None


def shape_named(name: Token | None, pack: Pack) -> Shape | None:
    path = locate(pack.home, name.text) if name else None
    return _read(path, pack.home, path.stat().st_mtime_ns) if path and path.is_file() else None


def _textures(shape: Shape, name: Token, pack: Pack) -> Iterator[Finding]:
    """A shape beside the vehicle finds the same ones in its own check."""
    if shape.rig.source and shape.rig.source.parent != pack.home:
        for image, found in shape.textures.items():
            if not found.texture.is_found:
                effect = f"{name.shown} is drawn with a placeholder on this vehicle"
                yield pack.lack(name.place, locate(pack.home, image), effect, surfaces.MISSING)


def _is_whole_model(document: Document) -> bool:
    """A body may be a load on a shape of bare bogies, and the centre of gravity shifts it all."""
    gravity = vehicles.entry(document, "Wagon/CentreOfGravity")
    has_loads = document.root.all("Wagon/FreightAnim") or document.root.all(
        "Wagon/ORTSFreightAnims"
    )
    return not has_loads and not (gravity and gravity.numbers(3, units.DISTANCE)[2])


def _place(document: Document, *paths: str) -> str:
    """Of the first of these entries that is there."""
    entries = (vehicles.entry(document, path) for path in (*paths, "Wagon/WagonShape", "Wagon"))
    return next(filter(None, entries), document.root).place


def _at_causes(document: Document, findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        yield replace(finding, subject=_place(document, *CAUSES.get(finding.code, ())), fix=None)


def _with_model(document: Document, bare: Rig, *components: object) -> Iterator[Finding]:
    """What the shape's own check cannot know."""
    rig = replace(bare, components=(*bare.components, *components))
    known = set(parts.check(bare))
    news = (one for one in parts.check(rig) if one not in known)
    yield from _at_causes(document, (replace(f, message=f"{f.subject}: {f.message}") for f in news))
    carrying, driving = (_place(document, f"{one}/WheelRadius") for one in ("Wagon", "Engine"))
    yield from stock.check_radii(rig, carrying, driving)
    if _is_whole_model(document):
        yield from _at_causes(document, stock.check_length(rig))


def _rig_findings(document: Document, shape: Shape | None) -> Iterator[Finding]:
    figures, brakes = stock_in(document), brakes_in(document)
    yield from _at_causes(document, stock.check_brakes(brakes, ""))
    if first_loss(document):  # what seems unsaid may stand in the text that was lost
        brakes = replace(brakes, has_handbrake=True)
    else:
        yield from _at_causes(document, stock.check_engine(figures, ""))
    if shape:
        yield from _with_model(document, shape.rig, figures, brakes)


def check_fragment(document: Document) -> Iterator[Finding]:
    yield from vehicle_rules.check_entries(document)
    yield from lights.check_file(document)


def check_vehicle(document: Document, pack: Pack) -> Iterator[Finding]:
    entry = vehicles.entry(document, "Wagon/WagonShape")
    name = entry.text_token() if entry else None
    shape = shape_named(name, pack)
    labels = [matrix.label or "" for matrix in shape.contents.matrices] if shape else None
    yield from vehicle_rules.check_entries(document)
    yield from vehicle_rules.check(document, pack)
    yield from lights.check_file(document, labels)
    if shape and name:
        yield from _textures(shape, name, pack)
    if document.root.blocks("Wagon"):
        yield from _rig_findings(document, shape)
