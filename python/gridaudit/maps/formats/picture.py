"""PNG, PGM and BMP pictures, with a pixel for each cell."""

import importlib
import io
import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._extras import needs_extra
from gridaudit.maps.layers.symbols import GREY, TRANSPARENT, Pixels
from gridaudit.maps.source.file import HEAD, File

SUFFIXES = ()

# By the name of the plugin of Pillow's that reads each.
_MAGIC = {
    "Png": re.compile(rb"\x89PNG"),
    "Bmp": re.compile(rb"BM.{12}[\x0c-\x7c]\0\0\0", re.DOTALL),
    "Ppm": re.compile(
        rb"P(?:[4-6](?:(?:\s|#.*+)++[0-9]++){2}\s|[1-3](?:(?:\s|#.*+)++[0-9]++){3,}+(?:\s|#.*+)*+\Z)"
    ),
}
_OTHER_PICTURES = re.compile(rb"\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL)
# At one bit to a pixel, under deflate's best ratio.
_MOST_PIXELS_IN_A_BYTE = 8 * 1032
# For each of PNG's colour types.
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


def recognises(file: File) -> bool:
    return _plugin(file) is not None or _OTHER_PICTURES.match(file.data) is not None


def _plugin(file: File) -> str | None:
    if file.suffix in (".pbm", ".pgm", ".ppm") and re.match(rb"P[1-6]\s", file.data):
        return "Ppm"
    return next((name for name, magic in _MAGIC.items() if magic.match(file.data, 0, HEAD)), None)


def read(file: File) -> Iterator[Pixels]:
    """The one map in a picture."""
    yield Pixels(*_pixels(file), file.source)


def _pixels(file: File) -> tuple[NDArray[np.uint8], NDArray[np.uint32] | None]:
    plugin = _plugin(file)
    if plugin is None:
        problem = "not a PNG, PGM or BMP picture; save it as one, which keeps every pixel exact"
        raise GridError(f"{file.source}: {problem}", "bad_file")
    with needs_extra("maps"):
        module = importlib.import_module(f"PIL.{plugin}ImagePlugin")
    # Image.open would try every format that Pillow knows, and set a limit below ours.
    opener = getattr(module, f"{plugin}ImageFile")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = opener(io.BytesIO(file.data))
            file.allowance.take(file.source, image.height, image.width)
            if image.height * image.width > _MOST_PIXELS_IN_A_BYTE * len(file.data):
                raise OSError(f"it is too short for {image.width} by {image.height} pixels")
            if getattr(image, "n_frames", 1) > 1:
                problem = f"it is animated, in {image.n_frames} frames; save each as a picture"
                raise GridError(f"{file.source}: {problem}", "bad_file")
            image.verify()
            if plugin == "Png" and not _has_every_row(file.data):
                raise OSError("its last rows are missing")
            image = opener(io.BytesIO(file.data))
            if plugin == "Png" and "transparency" in image.info:
                image.info["transparency"] = _scaled(image.info["transparency"], file.data)
            if plugin == "Png" and file.data[24:26] == b"\x10\x04":
                return _deep_grey_and_alpha(image)
            if plugin == "Bmp" and image.mode in ("1", "L"):
                image = _with_palette(opener, file.data, image.mode)
            return _decode(image)
    except (GridError, MemoryError):
        raise
    except Exception as error:  # Pillow's decoders raise whatever they trip on.
        raise GridError(f"{file.source}: the picture is damaged: {error}", "bad_file") from error


def _has_every_row(png: bytes) -> bool:
    """Pillow leaves black, without a word, whatever a PNG's data stops short of."""
    width, height, depth, kind = struct.unpack_from(">IIBB", png, 16)
    # Each row begins with its filter. Interlacing only adds to this.
    missing = height * (1 + (width * depth * _CHANNELS[kind] + 7) // 8)
    unpacker, offset = zlib.decompressobj(), 8
    while missing > 0 and offset < len(png) and not unpacker.eof:
        size, name = struct.unpack_from(">I4s", png, offset)
        packed = png[offset + 8 : offset + 8 + size] if name == b"IDAT" else b""
        while missing > 0 and (rows := unpacker.decompress(packed, 1 << 24)):
            missing, packed = missing - len(rows), unpacker.unconsumed_tail
        offset += size + 12
    return bool(missing <= 0)


def _scaled(clear: Any, png: bytes) -> Any:
    """Pillow scales some pixels to eight bits, but not the colour that is to be transparent."""
    depth, kind = png[24:26]
    if kind == 0 and depth in (2, 4):
        return clear % 2**depth * (255 // (2**depth - 1))
    return tuple(part >> 8 for part in clear) if (kind, depth) == (2, 16) else clear


def _deep_grey_and_alpha(image: Any) -> tuple[NDArray[np.uint8], NDArray[np.uint32] | None]:
    """Pillow keeps only the high bytes of these. As RGBA of eight bits, it gives all four."""
    image.tile = [(*tile[:3], "RGBA") for tile in image.tile]
    deep = np.asarray(image).view(">u2")
    grey, alpha = (
        (part >> 8 if part.max() > 255 else part).astype(np.uint8)
        for part in np.moveaxis(deep, 2, 0)
    )
    return grey, np.where(alpha < 128, np.uint32(TRANSPARENT), grey * np.uint32(GREY))


def _with_palette(opener: Any, bmp: bytes, mode: str) -> Any:
    """Pillow takes a palette of greys to mean pixels of one bit or eight, whatever they have.

    So the first colour is tinted while it opens the file, and then the greys are put back.
    """
    palette = 14 + int.from_bytes(bmp[14:18], "little")
    image = opener(io.BytesIO(bmp[:palette] + b"\x01" + bmp[palette + 1 :]))
    image.load()
    image.putpalette([grey for grey in ((0, 255) if mode == "1" else range(256)) for _ in "RGB"])
    return image


def _decode(image: Any) -> tuple[NDArray[np.uint8], NDArray[np.uint32] | None]:
    if image.mode.startswith("I"):
        # Pillow's own conversion would make white of all but the darkest 256 of 65,536 greys.
        deep = np.asarray(image)
        greys = (deep >> 8 if deep.max() > 255 else deep).astype(np.uint8)
        if "transparency" not in image.info:
            return greys, None
        clear = deep == image.info["transparency"]
        return greys, np.where(clear, np.uint32(TRANSPARENT), greys * np.uint32(GREY))
    if image.mode in ("1", "L") and "transparency" not in image.info:
        return np.asarray(image.convert("L")), None
    image = image.convert("RGBA")
    packed = np.asarray(image).view(">u4")[..., 0]
    colours = np.where(packed & 0x80, packed >> 8, TRANSPARENT).astype(np.uint32, copy=False)
    return np.asarray(image.convert("L")), colours
