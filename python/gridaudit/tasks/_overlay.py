"""Drawing an instance's witness boxes on its picture, with nothing but numpy."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from gridaudit._native.tasks import encode_png
from gridaudit.tasks._instance import Instance

# Magenta on white stands out on light and dark ground, with or without colour vision. Each stroke
# is a colour and how many pixels it reaches outside and inside the box.
_STROKES = ((b"\xff\xff\xff", 4, 2), (b"\xe0\x00\x90", 3, 1))
_FILTER_UP = 2


def with_boxes(instance: Instance) -> bytes:
    """The instance's PNG with its witnesses outlined."""
    pixels, palette = _decode(instance.png)
    boxes = instance.trace["annotation_px"]
    for color, outside, inside in _STROKES:
        for x0, y0, x1, y1 in boxes:
            outer = pixels[y0 - outside : y1 + outside, x0 - outside : x1 + outside]
            width = outside + inside
            for side in (outer[:width], outer[-width:], outer[:, :width], outer[:, -width:]):
                side[...] = len(palette) // 3
        palette += color
    return encode_png(pixels.tobytes(), pixels.shape[1], pixels.shape[0], palette)


def _decode(png: bytes) -> tuple[NDArray[np.uint8], bytes]:
    """Undo `encode_png`, which writes one chunk of each kind and only two kinds of scanline."""
    chunks, at = {}, 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        chunks[kind] = png[at + 8 : at + 8 + length]
        at += length + 12
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    lines = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8).reshape(height, width + 1)
    pixels = lines[:, 1:].copy()
    for y in np.flatnonzero(lines[:, 0] == _FILTER_UP):
        pixels[y] += pixels[y - 1]
    return pixels, chunks[b"PLTE"]
