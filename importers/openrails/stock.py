"""A vehicle's kind, figures and brakes, as the simulator reads them from its .eng or .wag."""

from pathlib import Path
from typing import Any

from ...formats.stf import figures, units, vehicles
from ...formats.stf.reader import Document, Files
from ...formats.stf.tokens import Token
from ...rig.brakes import SYSTEMS, Brakes
from ...rig.names import as_on_windows
from ...rig.stock import USUAL_MASSES, Stock
from ...rig.terms.stock import LOCOMOTIVES

ON_DISK = Files(as_on_windows)


def open_vehicle(path: Path) -> Document:
    """With its includes, and by way of its override. `path` may be either of the two."""
    return vehicles.read_vehicle(vehicles.base_of(path.absolute(), ON_DISK), ON_DISK)


def _text(document: Document, path: str) -> str:
    return block.text() if (block := vehicles.entry(document, path)) else ""


def _figure_tokens(document: Document) -> dict[str, Token]:
    size = vehicles.entry(document, "Wagon/Size")
    found = dict(zip(figures.SIZE, size.values if size else (), strict=False))
    for name, figure in figures.FIGURES.items():
        if (block := vehicles.entry(document, figure.path)) and block.values:
            found[name] = block.values[0]
    return found


def stock_in(document: Document) -> Stock:
    vehicles.require_wagon(document)
    path, kind = document.root.source.path, figures.kind_in(document)
    is_engine = path.suffix.lower() == ".eng"
    values: dict[str, Any] = {}
    spelt_in = []
    for name, token in _figure_tokens(document).items():
        measure = figures.MEASURES[name]
        values[name] = max(token.integer() if name == "cylinders" else token.number(measure), 0)
        _, unit = units.split(token.text) or (0, "")
        if unit and measure.factor(unit) and "*" not in unit:
            spelt_in.append((name, unit))
    tender = vehicles.entry(document, "Engine/IsTenderRequired")
    return Stock(
        kind=kind if kind in USUAL_MASSES and (kind in LOCOMOTIVES) == is_engine else "",
        file_name=path.name,
        title=_text(document, "Engine/Name" if is_engine else "Wagon/Name"),
        is_tank=not tender.flag() if tender else None,
        cab_view=_text(document, "Engine/CabView"),
        units=tuple(spelt_in),
        **values,
    )


def brakes_in(document: Document) -> Brakes:
    """`chosen` names what the file states."""
    system = _text(document, vehicles.BRAKE_SYSTEM).lower()
    values: dict[str, Any] = {"has_handbrake": figures.has_handbrake(document)}
    if system in SYSTEMS:
        values["system"] = system
    for name, figure in figures.brake_figures(system).items():
        if block := vehicles.entry(document, figure.path_in(document)):
            is_count = name == "cylinder_count"
            values[name] = block.integer() if is_count else block.number(figure.measure)
    return Brakes(**values, chosen=frozenset(values))
