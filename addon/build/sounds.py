"""An imported vehicle keeps the names of its .sms files. The files themselves stay as they are."""

from collections.abc import Iterator

from ...formats.stf.reader import Document
from ...formats.stf.vehicles import entry
from ...rig.sounds import CAB_ENTRY, OUTSIDE_ENTRY, SALOON_ENTRY
from ...rules.findings import Finding
from ..properties.sounds import sound_settings
from .materials import MaterialBuilder
from .vehicle import Built


def adopt(document: Document, built: Built, materials: MaterialBuilder) -> Iterator[Finding]:
    is_engine = document.root.source.path.suffix.lower() == ".eng"
    paths = {"outside_file": OUTSIDE_ENTRY, "inside_file": CAB_ENTRY if is_engine else SALOON_ENTRY}
    for setting, path in paths.items():
        if (block := entry(document, path)) and block.text():
            setattr(sound_settings(built.vehicle.collection), setting, block.text())
    yield from ()
