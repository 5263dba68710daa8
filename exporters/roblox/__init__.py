"""A train for Roblox: its tree, its meshes, and the script that joins the two in Studio."""

from collections.abc import Iterator
from dataclasses import replace

from ...formats import rbxmx
from ...rig.materials import BLANK
from ...rig.names import safe_file_name
from ...rig.roblox.layout import train_of
from ...rig.roblox.setup import Setup
from ...rig.vehicle import Rig
from ...rules.findings import Finding
from ..outputs import Output, Request
from ..textures import UNREADABLE_IMAGE
from .pieces import markers, pieces_of
from .script import script
from .tree import tree


def export(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    train, stem = train_of(rig), safe_file_name(rig.name)
    pieces = pieces_of(train)
    yield Output(f"{stem}.rbxmx", rbxmx.encode(tree(train, pieces)))
    for texture in (piece.material.texture for piece in pieces):
        if texture.is_found and texture.pixels() is None:
            yield UNREADABLE_IMAGE.found(texture.name)
    if encode_fbx := rig.component(Setup).encode_fbx:
        meshes = [piece.mesh for piece in pieces]
        if request.textures == "none":
            meshes = [
                replace(mesh, materials=(replace(mesh.materials[0], texture=BLANK),))
                for mesh in meshes
            ]
        yield Output(f"{stem}.fbx", encode_fbx([*meshes, *markers(train)]))
        yield Output(f"{stem}.luau", script(train, pieces).encode())
