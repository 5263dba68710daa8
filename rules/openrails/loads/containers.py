"""Containers, and how they stand on a wagon."""

from collections.abc import Iterable, Iterator

from ....rig.containers import Cargo, Container, stow
from ....rig.loads import Loads
from ....rig.terms.containers import WIDTH, nearest_type
from ....rig.vehicle import Rig
from ...findings import Finding, error, warning
from ...fixes import Fix, SetValue
from ..stock import bad_quantities

MOST_SIZE_ERROR = 0.15  # metres: half the step from a standard height to a high cube

WRONG_SIZE = warning(
    "container-size",
    "The model is not the size of its type, so stacked containers float or sink into each other.",
    "Choose the right Type, or resize the model. Its length must lie along Y.",
)
MASSES = warning(
    "container-masses",
    "The container weighs more when empty than when loaded.",
    "Correct its Empty Mass or its Loaded Mass, which includes the container itself.",
)
UNNAMED = warning(
    "container-unnamed",
    "An entry in a list of containers lacks its container or its folder, so the game skips it.",
    "Choose one of the vehicle's containers, or type a .load-or's name and its folder.",
)
NO_AREA = error(
    "container-no-area",
    "The wagon carries containers but has no loading area, so it fails to load.",
    "Add a Loading Area in the Containers panel.",
)
REFUSED = warning(
    "container-refused",
    "The container breaks a stacking rule, so the game leaves it out.",
    "Choose another position or container, or change the loading area.",
)


def _container(rig: Rig) -> Iterator[Finding]:
    container = rig.component(Container)
    yield from bad_quantities(container.faults)
    if not (kind := container.type):
        return
    width, length, height = (rig.box[1] - rig.box[0]).tolist()
    errors = {
        one: max(abs(length - one.length), abs(height - one.height), abs(width - WIDTH))
        for one in (kind, nearest_type(length, height))
    }
    if errors[kind] > MOST_SIZE_ERROR:
        fitting = (
            one for one, miss in errors.items() if miss <= MOST_SIZE_ERROR and container.source
        )
        fixes = (
            Fix(
                f"Make It {one.title}",
                (SetValue("collections", container.source, "stockrig_container.type", one.name),),
            )
            for one in fitting
        )
        message = (
            f"It is {length:.2f} m long, {width:.2f} wide and {height:.2f} high. "
            f"A {kind.title} container is {kind.length:g}, {WIDTH:g} and {kind.height:g}."
        )
        yield WRONG_SIZE.found(rig.name, message, next(fixes, None))
    empty, loaded = container.masses
    if empty > loaded:
        yield MASSES.found(rig.name, f"It weighs {empty:g} kg empty and {loaded:g} kg loaded.")


def unnamed(cargo: Iterable[Cargo]) -> Iterator[Finding]:
    lacking = (one for one in cargo if one.child is None and not (one.file and one.folder))
    return (UNNAMED.found(one.source) for one in lacking)


def check(rig: Rig) -> Iterator[Finding]:
    for member in rig.family():
        yield from _container(member)
    loads = rig.component(Loads)
    yield from unnamed(loads.cargo)
    if not loads.area:
        if any(one.is_named for one in loads.cargo):
            yield NO_AREA.found(rig.name)
        return
    for one in stow(loads.area, loads.cargo):
        if one.refusal:
            message = f"The game leaves out the one at {one.cargo.position}: {one.refusal}."
            yield REFUSED.found(one.cargo.source, message)
