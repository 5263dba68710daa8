"""A vehicle's textures as DDS or ACE files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..formats.textures import ace, dds
from ..formats.textures.pictures import OPAQUE_FROM, Alpha
from ..rig.arrays import Mask, Pixels
from ..rig.materials import BLANK, Texture
from ..rig.mesh import Mesh, joined
from ..rig.terms.materials import Transparency
from ..rig.vehicle import Rig
from ..rules.findings import Finding, warning
from .folder import Folder, digest
from .outputs import Output, Request

ENCODERS = {"dds": dds.encode, "ace": ace.encode}
ENCODER_VERSION = 1  # raise it when the same picture would give other bytes
NEEDS = {Transparency.OPAQUE: Alpha.NONE, Transparency.CUTOUT: Alpha.MASK}
BYTES_REMEMBERED = 64 << 20
BLANK_PIXELS = np.full((16, 16, 4), (200, 200, 200, 255), np.uint8)

UNREADABLE_IMAGE = warning(
    "unreadable-image",
    "Blender cannot read this image. Its name is exported, but no texture.",
    "Save it again as PNG or TGA, or put the finished texture beside the export.",
)

_latest: dict[tuple[str, Alpha, str], bytes] = {}


def _may_show(mesh: Mesh, texels: Mask) -> bool:
    """Whether the box round any triangle's UVs holds one of the marked texels."""
    size = np.array(texels.shape[::-1])
    uvs = mesh.uvs.take(mesh.triangles, axis=0)
    tile = np.floor(uvs.min(axis=1))
    low = np.minimum((uvs.min(axis=1) - tile) * size, size - 1).astype(int)
    high = np.maximum(np.ceil((uvs.max(axis=1) - tile) * size), low + 1)
    wraps = high > size
    left, bottom = np.where(wraps, 0, low).T
    right, top = np.where(wraps, size, high).astype(int).T
    sums = np.pad(texels[::-1].cumsum(0, np.int32).cumsum(1, np.int32), [(1, 0), (1, 0)])
    return bool(
        (sums[top, right] - sums[top, left] - sums[bottom, right] + sums[bottom, left]).any()
    )


def _alpha(rigs: Sequence[Rig], texture: Texture, pixels: Pixels, suffix: str) -> Alpha:
    """The deepest that any material needs."""
    users = [
        material
        for rig in rigs
        for material in rig.materials
        if material.texture.name == texture.name
    ]
    alpha = max(NEEDS.get(material.transparency, Alpha.FULL) for material in users)
    opaque = {material for material in users if material.transparency is Transparency.OPAQUE}
    if alpha is Alpha.MASK and opaque and suffix == "dds":
        # DXT1 stores a hole as black, which an opaque material would show.
        meshes = (m for rig in rigs for m in rig.meshes() if opaque.intersection(m.materials))
        solid = [piece for m in meshes for kind, piece in m.by_material() if kind in opaque]
        if _may_show(joined(solid), pixels[..., 3] < OPAQUE_FROM):
            return Alpha.FULL
    return alpha


def _encoded(suffix: str, pixels: Pixels, alpha: Alpha, recipe: str) -> bytes:
    """A fleet's vehicles share textures, so the latest are remembered."""
    key = (suffix, alpha, recipe)
    content = _latest[key] = _latest.pop(key, None) or ENCODERS[suffix](pixels, alpha)
    while sum(map(len, _latest.values())) > BYTES_REMEMBERED:
        del _latest[next(iter(_latest))]
    return content


def _deepest(needs: dict[str, int], suffix: str) -> Alpha:
    """One vehicle may show, as opaque, the very texels that another cuts out."""
    is_at_odds = suffix == "dds" and {Alpha.NONE, Alpha.MASK} <= set(needs.values())
    return Alpha.FULL if is_at_odds else Alpha(max(needs.values(), default=Alpha.NONE))


def _shared(
    user: str, raw: bytes, shape: tuple[int, ...], output: Output, folder: Folder
) -> Output:
    """With the alpha that every vehicle in the folder needs, or one would lose its windows."""
    suffix, known = output.path.rpartition(".")[2], folder.needs(output.path)
    needs = known | {user: output.needs[user]}
    alpha = _deepest(needs, suffix)
    content = output.content if alpha is _deepest(output.needs, suffix) else None
    if not content and alpha is _deepest(known, suffix):
        content = folder.made_from(output.path, output.recipe)
    pixels = np.frombuffer(raw, np.uint8).reshape(shape)
    content = content or _encoded(suffix, pixels, alpha, output.recipe)
    return replace(output, content=content, needs=needs)


def _file(rigs: Sequence[Rig], texture: Texture, path: str, folder: Folder) -> Output | None:
    stem, _, suffix = path.rpartition(".")
    if texture is BLANK:
        artists_own = any(folder.read(f"{stem}.{other}") for other in ENCODERS)
        return None if artists_own else Output(path, ENCODERS[suffix](BLANK_PIXELS, Alpha.NONE))
    source = texture.file and folder.consult(texture.file)
    is_finished = texture.file and texture.file.suffix.lower() == f".{suffix}"
    if source and is_finished and (suffix == "ace" or dds.is_loadable(source)):
        return Output(path, source)
    if (pixels := texture.pixels()) is None:
        return None
    user, raw = rigs[0].name, pixels.tobytes()  # a batch's processes may differ in their numpy
    needs = {user: int(_alpha(rigs, texture, pixels, suffix))}
    recipe = f"{ENCODER_VERSION} {pixels.shape} {digest(raw)}"
    share = partial(_shared, user, raw, pixels.shape)
    return share(Output(path, None, recipe=recipe, needs=needs, share=share), folder)


def _by_name(rigs: Sequence[Rig]) -> dict[str, Texture]:
    """A missing picture may share its name with one that was found."""
    textures = (material.texture for rig in rigs for material in rig.materials)
    return {texture.name: texture for texture in sorted(textures, key=lambda t: t.is_found)}


def suffixes(rigs: Sequence[Rig], suffix: str, keeps_formats: bool) -> dict[str, str]:
    """By texture name."""
    files = {name: one.file for name, one in _by_name(rigs).items()}
    own = {name: file.suffix[1:].lower() if file else "" for name, file in files.items()}
    return {name: one if keeps_formats and one in ENCODERS else suffix for name, one in own.items()}


def texture_files(
    rigs: Sequence[Rig],
    suffix: str,
    request: Request,
    subfolder: str = "",
    keeps_formats: bool = False,
) -> Iterator[Output | Finding]:
    """`subfolder` is empty or ends in a slash."""
    folder, chosen = request.folder, suffixes(rigs, suffix, keeps_formats)
    for done, (name, texture) in enumerate(_by_name(rigs).items()):
        request.progress(done / len(chosen))
        stem = subfolder + name
        if output := _file(rigs, texture, f"{stem}.{chosen[name]}", folder):
            yield output
            rival = folder.locate(f"{stem}.dds")  # Open Rails prefers it, whatever the shape names
            if chosen[name] == "ace" and rival.is_file() and rival.resolve() != texture.file:
                yield Output(f"{stem}.dds", None)
        elif texture.is_found:
            yield UNREADABLE_IMAGE.found(texture.name)
