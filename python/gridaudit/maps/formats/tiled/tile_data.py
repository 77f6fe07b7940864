"""The tiles of a layer, in each of the ways that Tiled writes them."""

import binascii
import importlib
import re
import sys
import zlib
from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np

from gridaudit._extras import needs_extra
from gridaudit.maps.formats.records import Fields
from gridaudit.maps.layers.levels import Patch, compact
from gridaudit.maps.wording import quoted

# A gid is a tile's number, a bit that only hexagonal maps use, and then three bits of flips.
NUMBER_BITS = (1 << 28) - 1
FLIP_SHIFT = 29

_CSV = re.compile(r"\s*+[0-9]{1,10}+(?:\s*+,\s*+[0-9]{1,10}+)*+[\s,]*+", re.ASCII)
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def rectangles(layer: Fields, size: tuple[int, int]) -> Iterator[tuple[Fields, int, int, int, int]]:
    """The records that hold a layer's tiles, each with its top, left, height and width.

    `size` is the map's height and width, or zeros if it is infinite.
    """
    if layer.text("type") != "tilelayer":
        return
    chunks = list(layer.records("chunks"))
    is_empty = not any(size) and not chunks and not str(layer.raw.get("data") or "")[:99].strip()
    for each in chunks or [layer] * (not is_empty):
        rows, cols = each.whole("height", size[0], least=1), each.whole("width", size[1], least=1)
        if any(size) and not chunks and (rows > size[0] or cols > size[1]):
            raise layer.fault(f"it is {cols:,} by {rows:,}, in a map of {size[1]:,} by {size[0]:,}")
        yield each, each.whole("y", 0), each.whole("x", 0), rows, cols


def read_patches(layer: Fields, size: tuple[int, int]) -> Iterator[Patch]:
    """A layer's tiles."""
    for record, top, left, rows, cols in rectangles(layer, size):
        gids = layer.cells(_gids(record.raw.get("data"), layer, rows * cols), rows, cols)
        flips = (gids >> FLIP_SHIFT).astype(np.uint8) if gids.max() >> FLIP_SHIFT else None
        yield Patch(top, left, compact(gids & NUMBER_BITS), flips)


def _gids(data: object, layer: Fields, cells: int) -> Any:
    encoding = layer.text("encoding")
    if isinstance(data, list | array):
        return data
    if not isinstance(data, str) or not data.strip():
        raise layer.fault("its tiles are missing")
    if encoding == "csv":
        if not _CSV.fullmatch(data):
            raise layer.fault("its tiles are not whole numbers between commas")
        return np.fromstring(data.rstrip(", \t\n\r\f\v"), np.int64, sep=",")
    if encoding != "base64":
        raise layer.fault(f"the encoding {quoted(encoding)} is not known")
    try:
        packed = binascii.a2b_base64(re.sub(r"\s+", "", data), strict_mode=True)
    except ValueError:
        raise layer.fault("its tiles are not valid base64") from None
    written = _unpacked(packed, layer, 4 * cells) if layer.text("compression") else packed
    if len(written) % 4:
        raise layer.fault("its data ends in the middle of a tile")
    return np.frombuffer(written, "<u4")


def _unpacked(packed: bytes, layer: Fields, size: int) -> bytes:
    compression = layer.text("compression")
    unpacker: Any
    if compression in ("zlib", "gzip"):
        unpacker, damage = zlib.decompressobj(_ZLIB_OR_GZIP), zlib.error
    elif compression == "zstd":
        with needs_extra("maps"):
            home = "compression" if sys.version_info >= (3, 14) else "backports"
            zstd = importlib.import_module(f"{home}.zstd")
        unpacker, damage = zstd.ZstdDecompressor(), zstd.ZstdError
    else:
        raise layer.fault(f"the compression {quoted(compression)} is not known")
    try:
        written: bytes = unpacker.decompress(packed, size + 1)
    except damage as error:
        raise layer.fault(f"its {compression} data is damaged") from error
    if len(written) > size:
        raise layer.fault(f"it unpacks to more than its {size // 4:,} cells")
    if not unpacker.eof or unpacker.unused_data:
        raise layer.fault(f"its {compression} data is cut short, or has more after it")
    return written
