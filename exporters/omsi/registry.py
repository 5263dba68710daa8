"""The bus's section of TrolleyWireVehicles.ini.

The game reads one such file and no other, so a mod that shipped its own under plugins would hide
the player's other trolleybuses. The section goes into the bus's folder, and into the list under
plugins only where that folder is already there.
"""

from collections.abc import Iterator

from ...formats.omsi import ini
from ...formats.omsi.text import Text, path_key
from ...rig.names import safe_label, unused
from ...rig.omsi.linkage import Linkage
from ...rig.omsi.poles import coordinates, factor_keys
from ...rules.findings import Finding, note
from ...rules.omsi.entry import SHADOWED
from ..outputs import Output
from .places import Places

CARRIER = "pole_carrier_bus_file"
TO_MERGE = note(
    "omsi-entry-to-merge",
    "The game's list of trolleybuses is not in the output folder.",
    f"Copy the section into plugins\\{ini.VEHICLES_FILE}, or export into the game's own folder.",
)


def _with_entry(linkage: Linkage, places: Places, path: str) -> Output | Finding:
    text, bus_file, section = (
        places.read(path, Text.decode),
        places.from_game(0),
        linkage.pole_section,
    )
    sections = ini.parse(text)
    carrier = {CARRIER: places.from_game(section)} if section else {}
    values = carrier | coordinates(linkage.poles, linkage.origin_of(section))
    first = next((one for one in sections if one.drives(bus_file)), None)
    own = [one for one in sections if path_key(one.text("bus_file")) == path_key(bus_file)]
    if not own:  # ahead of any entry whose bare file name would catch this bus too
        name = unused(f"vehicle:{safe_label(places.name).lower()}", {one.name for one in sections})
        values = {"enabled": 1, "bus_file": bus_file} | values
        return places.edited(path, ini.with_section(text, name, values, first))
    if first and first not in own:
        message = f"[{first.name}] matches {bus_file} before the bus's own [{own[0].name}] does."
        return SHADOWED.found(f"{ini.VEHICLES_FILE}:{first.line}", message)
    entry = first or own[0]
    # The model's blocks count on factors of 1.
    factors = {
        key: 1 for side in linkage.poles for key in factor_keys(side) if key in entry.entries
    }
    return places.edited(path, ini.with_values(text, entry, {CARRIER: None} | values | factors))


def files(linkage: Linkage, places: Places) -> Iterator[Output | Finding]:
    folder, own = places.folder, places.inside(ini.VEHICLES_FILE)
    lists = [f"plugins/{ini.VEHICLES_FILE}"] * folder.locate("plugins").is_dir()
    lists += [ini.VEHICLES_FILE] * (
        own != ini.VEHICLES_FILE and bool(folder.read(ini.VEHICLES_FILE))
    )
    yield _with_entry(linkage, places, own)
    for path in lists:
        result = _with_entry(linkage, places, path)
        # Left out when unchanged, so that it does not clash with another bus's edit in a batch.
        if isinstance(result, Finding) or result.content != folder.read(path):
            yield result
    if not lists:
        yield TO_MERGE.found(ini.VEHICLES_FILE, f"The bus's section is in {own}.")
