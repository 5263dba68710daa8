"""An imported vehicle keeps its .sms files as they are, as ready-made ones."""

from base64 import b64encode
from collections.abc import Iterator
from pathlib import PurePosixPath

from ...formats.stf.reader import Document
from ...formats.stf.vehicles import base_of, entry
from ...importers.openrails.sounds import sound_set
from ...importers.openrails.stock import ON_DISK
from ...rig.sounds import CAB_ENTRY, OUTSIDE_ENTRY, SALOON_ENTRY
from ...rules.findings import Finding
from ..properties.sounds import SoundSettings, sound_settings
from ..sounds import packed_clip
from .materials import MaterialBuilder
from .vehicle import Built


def _carry(settings: SoundSettings, owner: str, path: str, content: bytes) -> None:
    twin = next((one.sound for one in settings.carried if one.name == path), None)
    carried = settings.carried.add()
    carried.name, carried.owner = path, owner
    if path.lower().endswith(".wav") and content:
        carried.sound = twin or packed_clip(PurePosixPath(path).name, content)
    else:
        carried.content = b64encode(content).decode()


def adopt(document: Document, built: Built, materials: MaterialBuilder) -> Iterator[Finding]:
    file = base_of(document.root.source.path, ON_DISK)
    inside = CAB_ENTRY if file.suffix.lower() == ".eng" else SALOON_ENTRY
    for setting, place in (("outside_file", OUTSIDE_ENTRY), ("inside_file", inside)):
        if (block := entry(document, place)) and (name := block.text()):
            settings = sound_settings(built.vehicle.collection)
            setattr(settings, setting, name)
            for path, content in sound_set(file.parent, name).items():
                _carry(settings, name, path, content)
    yield from ()
