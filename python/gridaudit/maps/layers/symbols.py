"""A map with one symbol in each cell, before the symbols have a meaning."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, count, repeat
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.cells import Locator, Mask
from gridaudit.maps.source.limits import MAX_SYMBOLS, check_limit
from gridaudit.maps.wording import at

# A code for each cell, and the symbol for each code.
Codes = tuple[NDArray[np.integer[Any]], tuple[str, ...]]

BYTE_VALUES = tuple(map(str, range(256)))
TRANSPARENT = 1 << 24
# A grey's colour is its brightness times this.
GREY = 0x010101
NUMBER = r"[-+]?(?:[0-9]{1,40}(?:[.,][0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,3})?"

# Two different letters side by side: `XXXX` is a wall, not a word.
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")

_NUMBER = re.compile(NUMBER)
_WHOLE = re.compile(r"([-+]?[0-9]{1,40})(?:[.,]0*)?")
_TRUTH = {"true": "1", "false": "0"}
_ASCII = tuple(map(chr, range(128)))


class Notation(NamedTuple):
    """What a map's cells are, which decides how a flag is split, and its default legend."""

    cells: Literal["characters", "digits", "values", "pixels"]
    passable: Sequence[str]
    walls: Sequence[str]
    start: str = ""
    targets: str = ""
    blockers: str = ""
    # Whether the blockers are boxes that the player pushes.
    pushes: bool = False


CHARACTERS = Notation("characters", ".", "#", "S@", "C", "O")
DIGITS = Notation("digits", "1", "0", "S@", "C", "O")
VALUES = Notation("values", "1.", "0#", "S@", "C", "O")


# The symbols that a drawing or a table may hold under no legend at all.
USUAL = frozenset(".#S@CO")


class Doubt(NamedTuple):
    """A reading of a file that some legends contradict.

    A format splits a file without the legend. Where the file could be split another way, it says
    which `symbols` would show that, and what to refuse it with: `when` the legend has "named" them
    all, "allowed" them all by name or as every other symbol, or left them all "unnamed".
    """

    when: Literal["named", "allowed", "unnamed"]
    symbols: frozenset[str]
    notation: Notation
    error: GridError


@dataclass(frozen=True)
class Symbols:
    """The cell (row, col) holds `symbols[codes[row, col]]`. A blank cell holds a space."""

    codes: NDArray[np.integer[Any]]
    symbols: tuple[str, ...]
    notation: Notation
    locate: Locator
    name: str | None = None
    doubts: tuple[Doubt, ...] = ()
    # How many cells each row has before its trailing blanks, if the map has any.
    widths: Sequence[int] = ()
    # The place of the gap above it, if that could be a slip inside one map.
    gap: str | None = None
    # Whether it is a drawing among a file's other lines, and whether no option says so.
    may_have_strays: bool = False
    may_be_a_table: bool = False

    @cached_property
    def used(self) -> frozenset[str]:
        """The symbols that occur in the map; `symbols` may list others."""
        return self.symbols_in(self.codes)

    def symbols_in(self, part: NDArray[np.integer[Any]]) -> frozenset[str]:
        """The symbols that occur in some of the codes."""
        codes: Iterable[int]
        if part.dtype != np.uint8:
            occurs = np.zeros(len(self.symbols), np.bool_)
            occurs[part] = True
            codes = np.flatnonzero(occurs).tolist()
        elif len(written := part.tobytes()) <= 1024:
            codes = set(written)
        else:
            codes = filter(written.__contains__, range(int(part.min()), int(part.max()) + 1))
        return frozenset(self.symbols[code] for code in codes)

    def looked_up(self, table: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Each cell's entry in a table of codes."""
        if self.codes.dtype != np.uint8:
            return np.ascontiguousarray(table[self.codes])
        # Several times quicker than indexing, which widens every code to 8 bytes first.
        found = self.codes.tobytes().translate(table[:256].tobytes().ljust(256))
        return np.frombuffer(found, np.uint8).reshape(self.codes.shape)

    def holding(self, *symbols: str) -> Mask:
        """The cells that hold any of some symbols."""
        table = bytes(map(frozenset(symbols).__contains__, self.symbols))
        return self.looked_up(np.frombuffer(table, np.uint8)).view(np.bool_)

    def place_of(self, symbols: Iterable[str]) -> str:
        """Where the first cell that holds any of some symbols is written."""
        return self.locate(*divmod(int(self.holding(*symbols).argmax()), self.codes.shape[1]))


class Pixels(NamedTuple):
    """A picture: the brightness of each pixel and, unless all are opaque and grey, its colour."""

    greys: NDArray[np.uint8]
    # 0xRRGGBB, or TRANSPARENT.
    colours: NDArray[np.uint32] | None
    source: str
    name: None = None


def locate_in_lines(source: str, first_line: int, first_column: int, row: int, col: int) -> str:
    """The place of a cell in a map whose rows are lines of the file."""
    return at(source, first_line + row, first_column + col)


def is_whole(symbol: str) -> bool:
    """Whether a symbol is a whole number."""
    return _WHOLE.fullmatch(symbol) is not None


def is_number(symbol: str) -> bool:
    """Whether a symbol is a number of any kind."""
    return _NUMBER.fullmatch(symbol) is not None


def symbol_of(value: str) -> str:
    """One spelling for each value: `1.0`, `1e0`, `01` and `True` are `1`; nothing is a space."""
    value = value.strip()
    if whole := _WHOLE.fullmatch(value):
        return str(int(whole[1]))
    if is_number(value) and (number := float(value.replace(",", "."))).is_integer():
        return str(int(number))
    return _TRUTH.get(value.lower(), value or " ")


def encode_characters(rows: Sequence[str]) -> Codes:
    """The codes and symbols of equally long strings."""
    text = "".join(rows)
    shape = (len(rows), len(rows[0]))
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8).reshape(shape), _ASCII
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").reshape(shape)
    used = np.zeros(int(points.max()) + 1, np.bool_)
    used[points] = True
    found = np.flatnonzero(used)
    code_of = np.zeros(len(used), np.min_scalar_type(len(found)))
    code_of[found] = np.arange(len(found))
    return code_of[points], tuple(map(chr, found.tolist()))


def encode_fixed_width(rows: Sequence[str], separator: str, cols: int) -> Codes | None:
    """The usual table, whose cells differ in one character (`0` and `1`, or `0.0` and `1.0`).

    None for any other table. This one needs no splitting: that character is the code.
    """
    if separator != " ":
        rows = [row.replace(separator + " ", separator) if " " in row else row for row in rows]
    first = rows[0].partition(separator)[0]
    stride = len(first) + 1
    if not 0 < len(first) < 64 or any(
        len(row) != cols * stride - 1 or not row.isascii() or '"' in row for row in rows
    ):
        return None
    written = np.frombuffer(separator.join([*rows, ""]).encode(), np.uint8).reshape(-1, stride)
    template = (first + separator).encode()
    varying = [i for i, byte in enumerate(template) if (written[:, i] != byte).any()] or [0]
    digit = varying[0]
    if len(varying) > 1 or digit == len(first) or (written[:, digit] == ord(separator)).any():
        return None
    return np.ascontiguousarray(written[:, digit]).reshape(-1, cols), _variants(first, digit)


@lru_cache(maxsize=16)
def _variants(cell: str, digit: int) -> tuple[str, ...]:
    return tuple(symbol_of(cell[:digit] + char + cell[digit + 1 :]) for char in _ASCII)


def are_walls_alone(rows: Sequence[str]) -> bool:
    """Whether rows hold one symbol at most, besides the usual marks, and so no floor but blanks."""
    if any(floor in row for row in rows for floor in ".01"):
        return False
    return len(set().union(*rows) - set('S@CO \t,;"')) <= 1


def encode_values(rows: Iterable[Iterable[str]], shape: tuple[int, int], place: str) -> Codes:
    """The codes and symbols of rows of values. Short rows are padded with blanks."""
    codes = np.empty(shape, np.uint32)
    # A value met for the first time takes the next code, all without leaving C.
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    for index, row in enumerate(rows):
        codes[index] = np.fromiter(
            map(seen.__getitem__, chain(row, repeat(""))), np.uint32, shape[1]
        )
        check_limit(place, len(seen), MAX_SYMBOLS, "distinct values in a map")
    return codes.astype(np.min_scalar_type(len(seen) - 1)), tuple(map(symbol_of, seen))
