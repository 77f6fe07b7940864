"""A map with one symbol in each cell, before the symbols have a meaning."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit._maps._marks import Locator
from gridaudit._maps._source import MAX_SYMBOLS, at, check_limit

# A code for each cell, and the symbol for each code.
Codes = tuple[NDArray[np.integer[Any]], tuple[str, ...]]

BYTE_VALUES = tuple(map(str, range(256)))
NUMBER = r"[-+]?(?:[0-9]{1,40}(?:[.,][0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,3})?"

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


CHARACTERS = Notation("characters", ".", "#", "S@", "C", "O")
DIGITS = Notation("digits", "1", "0", "S@", "C", "O")
VALUES = Notation("values", "1.", "0#", "S@", "C", "O")


@dataclass(frozen=True)
class Tiles:
    """The cell (row, col) holds `symbols[codes[row, col]]`."""

    codes: NDArray[np.integer[Any]]
    symbols: tuple[str, ...]
    notation: Notation
    locate: Locator
    name: str | None = None

    @cached_property
    def used(self) -> frozenset[str]:
        """The symbols that occur in the map; `symbols` may list others."""
        codes: Iterable[int]
        if self.codes.dtype != np.uint8:
            occurs = np.zeros(len(self.symbols), np.bool_)
            occurs[self.codes] = True
            codes = np.flatnonzero(occurs).tolist()
        elif len(written := self.codes.tobytes()) <= 1024:
            codes = set(written)
        else:
            span = range(int(self.codes.min()), int(self.codes.max()) + 1)
            codes = filter(written.__contains__, span)
        return frozenset(self.symbols[code] for code in codes)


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
        len(row) != cols * stride - 1 or not row.isascii() for row in rows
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


def encode_values(
    rows: Iterable[Iterable[Any]], shape: tuple[int, int], place: str
) -> tuple[NDArray[np.integer[Any]], list[Any]]:
    """The codes of the first `shape[1]` values of each row, and the distinct values."""
    codes = np.empty(shape, np.uint32)
    # A value met for the first time takes the next code, all without leaving C.
    seen: defaultdict[Any, int] = defaultdict(count().__next__)
    for index, row in enumerate(rows):
        codes[index] = np.fromiter(map(seen.__getitem__, row), np.uint32, shape[1])
        check_limit(place, len(seen), MAX_SYMBOLS, "distinct values in a map")
    return codes.astype(np.min_scalar_type(len(seen) - 1), copy=False), list(seen)
