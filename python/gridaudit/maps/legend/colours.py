"""A picture's pixels as symbols. A colour that the legend names is itself, any other a grey."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import BYTE_VALUES, GREY, TRANSPARENT, Notation, Pixels, Symbols
from gridaudit.maps.legend.marks import GOAL, PASSABLE, START, WALLS
from gridaudit.maps.legend.meanings import RANGE, pieces_of, symbols_in
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.usage import Usage
from gridaudit.maps.wording import quoted

_NOTATION = Notation("pixels", passable=("255",), walls=("0",))
_COLOUR = re.compile("#[0-9a-f]{6}")
_MOST_LISTED = 12


def as_symbols(picture: Pixels, legend: Legend, usage: Usage) -> Symbols:
    """The map in a picture."""
    greys, colours, source, _ = picture
    given = {
        role: symbols_in(value, _NOTATION, BYTE_VALUES) for role, value in legend.given.items()
    }
    names = sorted({name for names in given.values() for name in names if _COLOUR.fullmatch(name)})
    symbols = (*BYTE_VALUES, "transparent", *names)
    codes: NDArray[Any] = greys
    if colours is not None or names:
        codes = greys.astype(np.min_scalar_type(len(symbols)))
        pixels = greys * np.uint32(GREY) if colours is None else colours
        for code, colour in enumerate([TRANSPARENT, *(int(n[1:], 16) for n in names)], 256):
            codes[pixels == colour] = code
    map_ = Symbols(codes, symbols, _NOTATION, partial(_locate, source))
    if PASSABLE not in given and WALLS not in given:
        is_plain = colours is None or (colours[codes < 256] % GREY == 0).all()
        if not (is_plain and map_.used <= {"0", "255"}.union(*given.values())):
            raise GridError(
                f"{source}: the picture is not just black and white; say what is floor with "
                f"{legend.spelling.sides('or')}, as in {legend.option(WALLS, '0-127')}. "
                f"{_offer(picture)}",
                "bad_legend",
            )
    for role, value in legend.given.items():
        for piece in pieces_of(value, _NOTATION):
            [name, *_] = symbols_in((piece,), _NOTATION, ())
            if not (RANGE.fullmatch(piece) or name in symbols):
                raise GridError(
                    f"{source}: {quoted(piece)} in {legend.option(role)} is not a grey from 0 to "
                    f"255, a range of them, or a colour such as #ff0000. {_offer(picture)}",
                    "bad_legend",
                )
            is_alone = len(given[role]) == 1 or role in (START, GOAL)
            if name in names or (is_alone and not RANGE.fullmatch(piece)):
                usage.look_for(
                    role, [piece], name in map_.used, source, partial(_offer, picture, name)
                )
    return map_


def _locate(source: str, row: int, col: int) -> str:
    return f"{source}, pixel ({row}, {col})"


def _offer(picture: Pixels, near: str = "") -> str:
    """The commonest colours of a picture, and the one nearest to a name."""
    greys, colours = picture[:2]
    found, counts = np.unique(greys if colours is None else colours, return_counts=True)
    found = found.astype(np.uint32) * np.uint32(GREY if colours is None else 1)
    listed = [f"{_name(found[i])} ({counts[i]:,})" for i in np.argsort(-counts)[:_MOST_LISTED]]
    more = f" and {len(found) - len(listed):,} more" if len(found) > len(listed) else ""
    text = f"Its pixels are {', '.join(listed)}{more}"
    if near in BYTE_VALUES or _COLOUR.fullmatch(near):
        wanted = int(near[1:], 16) if near[0] == "#" else int(near) * GREY
        apart = np.abs(_channels(found) - _channels([wanted])).sum(axis=1)
        text += f"; the nearest is {_name(found[apart.argmin()])}"
    return text


def _channels(colours: Sequence[int] | NDArray[Any]) -> NDArray[np.int16]:
    return np.asarray(colours, ">u4").view(np.uint8).reshape(-1, 4).astype(np.int16)


def _name(colour: int) -> str:
    if colour == TRANSPARENT:
        return "transparent"
    return f"#{colour:06x}" if colour % GREY else str(colour // GREY)
