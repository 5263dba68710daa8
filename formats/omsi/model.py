"""A model.cfg as the game understands it: meshes, each with the blocks that belong to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .cfg import Block, Document
from .text import number_in


@dataclass(eq=False)
class MeshEntry:
    block: Block
    level: int
    blocks: list[Block] = field(default_factory=list)
    parent: "MeshEntry | None" = None  # the earlier mesh that its [animparent] names

    @property
    def path(self) -> str:
        return self.block.values[0]

    def all(self, keyword: str) -> list[Block]:
        return [block for block in self.blocks if block.keyword == keyword]

    def lineage(self) -> Iterator["MeshEntry"]:
        entry: MeshEntry | None = self
        while entry:
            yield entry
            entry = entry.parent

    def animations(self) -> list[Block]:
        """Its own, then those that it inherits: the order in which they act."""
        return [block for entry in self.lineage() for block in entry.all("newanim")]


def variable_of(block: Block) -> str:
    """The one that a block reads, if any. In its place, a light may have a constant."""
    if block.keyword == "newanim":
        names = [values[0] for command, values in block.commands() if command.startswith("anim_")]
        return names[-1] if names else ""
    place = {"visible": 0, "light_enh_2": 17}.get(block.keyword)
    name = "" if place is None else block.values[place]
    return name if number_in(name) is None else ""


def meshes_in(document: Document) -> list[MeshEntry]:
    entries: list[MeshEntry] = []
    named: dict[str, MeshEntry] = {}
    levels = 0
    for block in document.blocks:
        if block.keyword == "LOD":
            levels += 1
        elif block.keyword == "mesh":
            entries.append(MeshEntry(block, max(levels - 1, 0)))
        elif entries:
            entry = entries[-1]
            entry.blocks.append(block)
            if block.keyword == "mesh_ident":
                named[block.values[0].lower()] = entry
            elif block.keyword == "animparent":
                parent = named.get(block.values[0].lower())
                entry.parent = None if parent is entry else parent
    return entries
