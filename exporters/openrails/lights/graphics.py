"""The pictures that glows are drawn with."""

from collections.abc import Iterator

import numpy as np

from ....rig.lights import Graphic, Lights
from ....rig.materials import Material, Texture
from ....rig.mesh import Mesh
from ....rig.terms.materials import Transparency
from ....rig.vehicle import Level, Rig
from ....rules.findings import Finding
from ...outputs import Output, Request
from ...textures import texture_files


def _suffix(texture: Texture) -> str:
    """Only Open Rails reads ORTSGraphic, so DDS always serves. A finished ACE stays one."""
    return "ace" if texture.file and texture.file.suffix.lower() == ".ace" else "dds"


def file_name(graphic: Graphic) -> str:
    if isinstance(graphic, str):
        return graphic.replace("\\", "/")
    return f"{graphic.name}.{_suffix(graphic)}"


def _blended(rig: Rig, texture: Texture) -> Rig:
    """A glow is a blended face, and its texture is exported as any such face's is."""
    points, corners = np.eye(3, dtype=np.float32), np.arange(3)
    material = Material(texture=texture, transparency=Transparency.BLEND)
    face = Mesh(points, corners, points, points[:, :2], corners[None], corners[:1], (material,))
    return Rig(rig.name, rig.parts[:1], (Level(0, (face,)),))


def files(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    lights = rig.component(Lights)
    for graphic in dict.fromkeys([lights.graphic, *(light.graphic for light in lights.lights)]):
        if isinstance(graphic, Texture) and request.textures != "none":
            yield from texture_files([_blended(rig, graphic)], _suffix(graphic), request)
