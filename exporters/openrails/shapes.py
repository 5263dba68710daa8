"""The .s files of a vehicle and its child rigs, with their textures."""

from collections.abc import Iterator

from ...formats.shape import binary, text
from ...rig.shape_settings import ShapeSettings, shape_path
from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..outputs import Output, Request
from ..textures import ENCODERS, texture_files
from .document import shape_document


def texture_suffix(rig: Rig, request: Request) -> str:
    chosen = request.textures or ""
    return chosen if chosen in ENCODERS else rig.component(ShapeSettings).texture_suffix


def files(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    suffix = texture_suffix(rig, request)
    keeps = rig.component(ShapeSettings).keeps_formats and request.textures not in ENCODERS
    form = text if request.text or rig.component(ShapeSettings).text else binary
    by_folder: dict[str, list[Rig]] = {}
    for member in rig.family():
        yield Output(shape_path(member), form.encode(shape_document(member, suffix, keeps)))
        by_folder.setdefault(member.component(ShapeSettings).folder, []).append(member)
    if request.textures != "none":
        for subfolder, members in by_folder.items():
            yield from texture_files(members, suffix, request, subfolder, keeps)
