"""PNG, PGM and BMP pictures, with a pixel for each cell."""

import importlib
import io
import re
import struct
import warnings
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._extras import needs_extra
from gridaudit._maps._file import HEAD, File
from gridaudit._maps._marks import PASSABLE, WALLS, Marked
from gridaudit._maps._meanings import pieces_of, range_of, symbols_in
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import BYTE_VALUES, Notation, Tiles

_NOTATION = Notation("pixels", passable=("255",), walls=("0",))

# By the name of the plugin of Pillow's that reads each.
_MAGIC = {
    "Png": re.compile(rb"\x89PNG"),
    "Bmp": re.compile(rb"BM.{12}[\x0c-\x7c]\0\0\0", re.DOTALL),
    "Ppm": re.compile(
        rb"P(?:[4-6](?:(?:\s|#.*+)++[0-9]++){2}\s|[1-3](?:(?:\s|#.*+)++[0-9]++){3,}+(?:\s|#.*+)*+\Z)"
    ),
}
_OTHER_PICTURES = re.compile(rb"\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL)
_COLOUR = re.compile("#[0-9a-f]{6}")
# A pixel is its colour as 0xRRGGBB, or this.
_TRANSPARENT = 1 << 24
_GREY = 0x010101
# At one bit to a pixel, under deflate's best ratio.
_MOST_PIXELS_IN_A_BYTE = 8 * 1032
# For each of PNG's colour types.
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_MOST_LISTED = 12


def recognises(file: File) -> bool:
    return _plugin(file) is not None or _OTHER_PICTURES.match(file.data) is not None


def _plugin(file: File) -> str | None:
    if file.suffix in (".pbm", ".pgm", ".ppm") and re.match(rb"P[1-6]\s", file.data):
        return "Ppm"
    return next((name for name, magic in _MAGIC.items() if magic.match(file.data, 0, HEAD)), None)


def read(file: File) -> Iterator[Marked]:
    """The one map in a picture."""
    greys, colours = _pixels(file)
    legend = file.legend
    given = {role: symbols_in(value, _NOTATION, ()) for role, value in legend.given.items()}
    names = sorted({name for names in given.values() for name in names if _COLOUR.fullmatch(name)})
    # A colour that the legend names is itself. Any other is as grey as it is bright.
    symbols = (*BYTE_VALUES, "transparent", *names)
    codes: NDArray[Any] = greys
    if colours is not None or names:
        codes = greys.astype(np.min_scalar_type(len(symbols)))
        pixels = greys * np.uint32(_GREY) if colours is None else colours
        for code, colour in enumerate([_TRANSPARENT, *(int(n[1:], 16) for n in names)], 256):
            codes[pixels == colour] = code

    held = np.zeros(len(symbols), np.bool_)
    held[codes] = True
    present = {symbols[code] for code in np.flatnonzero(held)}
    offer = partial(_offer, greys, colours)
    if PASSABLE not in given and WALLS not in given:
        is_plain = colours is None or (colours[codes < 256] % _GREY == 0).all()
        named = frozenset().union(
            *(symbols_in(v, _NOTATION, present) for v in legend.given.values())
        )
        if not (is_plain and present <= {"0", "255", *named}):
            raise GridError(
                f"{file.source}: the picture is not just black and white; say what is floor with "
                f"{legend.sides('or')}, as in {legend.option(WALLS, '0-127')}. {offer()}",
                "bad_legend",
            )
    _check_names(file, present, offer)
    return file.marked([Tiles(codes, symbols, _NOTATION, partial(_locate, file.source))])


def _locate(source: str, row: int, col: int) -> str:
    return f"{source}, pixel ({row}, {col})"


def _pixels(file: File) -> tuple[NDArray[np.uint8], NDArray[np.uint32] | None]:
    """The brightness of each pixel and, unless all are opaque and grey, its colour."""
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
                file.legend.doubts.warn(f"{file.source}: only its first frame is read")
            image.verify()
            if plugin == "Png" and not _has_every_row(file.data):
                raise OSError("its last rows are missing")
            image = opener(io.BytesIO(file.data))
            if plugin == "Png" and "transparency" in image.info:
                image.info["transparency"] = _scaled(image.info["transparency"], file.data)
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


def _decode(image: Any) -> tuple[NDArray[np.uint8], NDArray[np.uint32] | None]:
    if image.mode.startswith("I"):
        # Pillow's own conversion would make white of all but the darkest 256 of 65,536 greys.
        deep = np.asarray(image)
        greys = (deep >> 8 if deep.max() > 255 else deep).astype(np.uint8)
        if "transparency" not in image.info:
            return greys, None
        clear = deep == image.info["transparency"]
        return greys, np.where(clear, np.uint32(_TRANSPARENT), greys * np.uint32(_GREY))
    if image.mode in ("1", "L") and "transparency" not in image.info:
        return np.asarray(image.convert("L")), None
    image = image.convert("RGBA")
    packed = np.asarray(image).view(">u4")[..., 0]
    colours = np.where(packed & 0x80, packed >> 8, _TRANSPARENT).astype(np.uint32, copy=False)
    return np.asarray(image.convert("L")), colours


def _check_names(file: File, present: set[str], offer: partial[str]) -> None:
    legend = file.legend
    for role, given in legend.given.items():
        pieces = pieces_of(given, _NOTATION)
        matches = [bool(present & symbols_in((piece,), _NOTATION, present)) for piece in pieces]
        for piece, held in zip(pieces, matches, strict=True):
            is_grey = piece in BYTE_VALUES or range_of(piece) is not None
            if held or (is_grey and any(matches)):
                legend.look_for(role, piece, held=True)
                continue
            [name, *_] = symbols_in((piece,), _NOTATION, ())
            if not (is_grey or _COLOUR.fullmatch(name) or name == "transparent"):
                problem = (
                    "is not a grey from 0 to 255, a range of them, or a colour such as #ff0000"
                )
            elif legend.may_lack(role) or range_of(piece):
                legend.look_for(role, piece, held=False)
                continue
            else:
                problem = "matches no pixel"
            raise GridError(
                f"{file.source}: {quoted(piece)} in {legend.option(role)} {problem}. {offer(name)}",
                "bad_legend",
            )


def _offer(greys: NDArray[np.uint8], colours: NDArray[np.uint32] | None, near: str = "") -> str:
    """The commonest colours of a picture, and the one nearest to a name."""
    found, counts = np.unique(greys if colours is None else colours, return_counts=True)
    found = found.astype(np.uint32) * np.uint32(_GREY if colours is None else 1)
    listed = [f"{_name(found[i])} ({counts[i]:,})" for i in np.argsort(-counts)[:_MOST_LISTED]]
    more = f" and {len(found) - len(listed):,} more" if len(found) > len(listed) else ""
    text = f"Its pixels are {', '.join(listed)}{more}"
    if near in BYTE_VALUES or _COLOUR.fullmatch(near):
        wanted = int(near[1:], 16) if near[0] == "#" else int(near) * _GREY
        apart = np.abs(_channels(found) - _channels([wanted])).sum(axis=1)
        text += f"; the nearest is {_name(found[apart.argmin()])}"
    return text


def _channels(colours: Sequence[int] | NDArray[Any]) -> NDArray[np.int16]:
    return np.asarray(colours, ">u4").view(np.uint8).reshape(-1, 4).astype(np.int16)


def _name(colour: int) -> str:
    if colour == _TRANSPARENT:
        return "transparent"
    return f"#{colour:06x}" if colour % _GREY else str(colour // _GREY)
