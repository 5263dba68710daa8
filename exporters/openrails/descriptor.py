"""The .sd file beside each shape."""

from collections.abc import Iterator

from ...formats.words import utf16, word
from ...rig.shape_settings import ShapeSettings, shape_name
from ...rig.shape_space import swap_vectors
from ...rig.vehicle import Rig
from ..outputs import Output, Request


def _descriptor(rig: Rig) -> bytes:
    box = " ".join(f"{value:.4f}" for value in swap_vectors(rig.box).ravel())
    bell_rate = rig.component(ShapeSettings).bell_rate
    lines = [
        "SIMISA@@@@@@@@@@JINX0t1t______",
        "",
        f"Shape ( {word(shape_name(rig))}",
        "\tESD_Detail_Level ( 0 )",
        "\tESD_Alternative_Texture ( 0 )",
        f"\tESD_Bounding_Box ( {box} )",
        *([f"\tESD_ORTSBellAnimationFPS ( {bell_rate:g} )"] if bell_rate else []),
        ")",
        "",
    ]
    return utf16("\r\n".join(lines))


def files(rig: Rig, request: Request) -> Iterator[Output]:
    for member in rig.family():
        path = f"{shape_name(member)}d"
        old = request.folder.read(path)
        if old is None or request.folder.is_ours(path, old):
            yield Output(path, _descriptor(member))
        else:
            yield Output(path, old, is_edit=True)
