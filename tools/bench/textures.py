"""DXT with mipmaps, beside Pillow's C encoder on the top level alone."""

import io

import numpy as np
from PIL import Image, ImageFilter

from stockrig.formats.textures import dds
from stockrig.formats.textures.pictures import Alpha
from tools.bench import best_of, row

SIDE = 4096


def weathered_paint() -> Image.Image:
    """Panels of colour with lines between them, under grime at several scales."""
    random = np.random.default_rng(0)

    def noise(cells: int, channels: int, resampling: Image.Resampling) -> np.ndarray:
        values = random.integers(0, 256, (cells, cells, channels), np.uint8)
        picture = Image.fromarray(values.squeeze()).resize((SIDE, SIDE), resampling)
        return np.atleast_3d(np.array(picture, np.float32))

    paint = noise(90, 3, Image.Resampling.NEAREST)
    paint *= np.where(noise(1500, 1, Image.Resampling.NEAREST) < 12, 0.3, 1)
    for cells, channels, strength in ((200, 3, 0.15), (1300, 1, 0.2)):
        paint += (noise(cells, channels, Image.Resampling.BICUBIC) - 128) * strength
    picture = Image.fromarray(paint.clip(0, 255).astype(np.uint8))
    return picture.filter(ImageFilter.GaussianBlur(0.5)).convert("RGBA")


def by_pillow(picture: Image.Image, code: str) -> bytes:
    file = io.BytesIO()
    picture.save(file, "DDS", pixel_format=code)
    return file.getvalue()


def decibels(data: bytes, pixels: np.ndarray) -> float:
    errors = np.array(Image.open(io.BytesIO(data)).convert("RGB"), np.float32) - pixels[..., :3]
    return 10 * np.log10(255**2 / np.mean(errors**2))


picture = weathered_paint()
pixels = np.array(picture)
for code, alpha in (("DXT1", Alpha.NONE), ("DXT5", Alpha.FULL)):
    calls = (lambda: dds.encode(pixels, alpha), lambda: by_pillow(picture, code))  # noqa: B023
    ours, theirs = map(best_of, calls)
    quality, pillows = (decibels(call(), pixels) for call in calls)
    row(f"4096 x 4096 {code}", f"{ours:.2f} s, {ours / theirs:.1f} times Pillow's {theirs:.2f} s")
    row("  its quality", f"{quality:.1f} dB, {quality - pillows:+.1f} on Pillow's")
