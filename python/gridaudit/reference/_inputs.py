"""Telling what kind of thing an argument is, and reading a grid into a set of open cells."""

import math
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, product
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import Grid, Tile
from gridaudit._typing import GridLike, Legend

Pair = tuple[int, int]

MAX_CELLS = 2**28
MAX_LEGEND = 2**24
LINE_ENDS = ("\n", "\r\n", "\r")


def plain(value: Any) -> Any:
    """Arrays as nested lists, and numpy scalars as Python's."""
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError("a masked array must be filled first")
    is_array = hasattr(value, "__array__") or hasattr(value, "__array_interface__")
    return np.asarray(value).tolist() if is_array else value


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_whole(value: Any) -> bool:
    if isinstance(value, Integral):
        return True
    return isinstance(value, Real) and math.isfinite(value) and value == math.floor(value)


def is_symbol(value: Any) -> bool:
    return isinstance(value, str) and len(value) == 1


def is_word(value: Any) -> bool:
    return isinstance(value, str) and len(value) > 1


def is_sequence(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


Kind = Literal["numbers", "characters", "words"]
IS_OF_KIND: dict[Kind, Callable[[Any], bool]] = {
    "numbers": is_whole,
    "characters": is_symbol,
    "words": lambda value: isinstance(value, str),
}


def nesting(value: Any) -> tuple[int, Any]:
    """How deep the first entry lies, and that entry: `...` if the innermost list is empty."""
    if isinstance(value, Tile):
        return 1, value
    if isinstance(value, np.ndarray):
        return value.ndim, plain(value.flat[0]) if value.size else ...
    value = plain(value)
    if not is_sequence(value):
        return 2 * (isinstance(value, Iterable) and not isinstance(value, str | bytes)), value
    depth, first = nesting(value[0]) if value else (0, ...)
    return depth + 1, first


def is_mask(value: Any) -> bool:
    return isinstance(nesting(value)[1], bool)


def is_one_cell(value: Any) -> bool:
    depth, first = nesting(value)
    return depth <= 1 and first is not ...


def read_switch(value: Any, name: str) -> bool:
    if is_sequence(plain(value)):
        raise TypeError(f"{name} must be True or False, not a {type(value).__name__}")
    return bool(value)


def refuse_path(value: Any) -> None:
    if isinstance(value, os.PathLike):
        raise TypeError(f"{value!r} is a path, not a grid; read the file with read_maps")


@dataclass(frozen=True)
class Floor:
    """A grid's shape, its open cells, and what each cell holds, which a `Grid` does not keep."""

    shape: Pair
    open: frozenset[Pair]
    kind: Kind
    values: dict[Pair, Any] | None

    @property
    def cells(self) -> frozenset[Pair]:
        return frozenset(product(range(self.shape[0]), range(self.shape[1])))

    def check(self, cell: Pair, name: str) -> Pair:
        if cell[0] not in range(self.shape[0]) or cell[1] not in range(self.shape[1]):
            message = f"{name} {cell} is outside the grid of shape {self.shape}"
            raise GridError(f"{message}; cells are (row, col)", "outside_grid")
        return cell


def _legend(passable: Legend, walls: Legend) -> set[Any] | None:
    if passable is not None and walls is not None:
        raise GridError("give passable= or walls=, not both", "bad_legend")
    given: Any = walls if passable is None else passable
    if given is None:
        return None
    if isinstance(given, dict):
        raise TypeError("a legend is a collection of values, not a dict")
    if isinstance(plain(given), Real):
        given = [given]
    if not isinstance(given, Collection):
        given = list(islice(given, MAX_LEGEND + 1))
    if given[MAX_LEGEND:] if isinstance(given, range) else len(given) > MAX_LEGEND:
        raise GridError(f"the legend has over {MAX_LEGEND} entries", "too_large")
    values = [plain(value) for value in given]
    for value in values:
        if not is_whole(value) and not is_symbol(value) and not is_word(value):
            raise GridError(f"the legend lists {value!r}", "bad_legend")
    return set(values)


def check_shape(rows: int, cols: int, name: str) -> Pair:
    if not 0 < rows * cols <= MAX_CELLS:
        code = "too_large" if rows * cols else "empty_grid"
        raise GridError(f"{name} has shape {(rows, cols)}", code)
    return rows, cols


def shape_of(rows: Sequence[Sequence[Any]], name: str) -> Pair:
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise GridError(f"{name} row {index} differs in length from row 0", "ragged_rows")
    return check_shape(len(rows), len(rows[0]) if rows else 0, name)


def _rows(grid: Any) -> list[Sequence[Any]]:
    refuse_path(grid)
    if isinstance(grid, np.ndarray):
        if grid.dtype.kind in "biuf" and grid.ndim not in (0, 2):
            raise GridError(f"grid has shape {grid.shape}; it must be 2-D", "bad_shape")
        if grid.ndim == 2:
            check_shape(grid.shape[0], grid.shape[1], "grid")
        if grid.dtype == "S1":
            grid = np.char.decode(grid, "latin-1")
    grid = plain(grid)
    if isinstance(grid, str):
        return [*grid.replace("\r\n", "\n").strip("\n").split("\n")]
    if not isinstance(grid, list | tuple):
        raise TypeError(f"a {type(grid).__name__} is not a grid")
    rows = [plain(row) for row in grid]
    for index, row in enumerate(rows):
        if not isinstance(row, list | tuple | str):
            raise GridError(f"grid row {index} is {row!r}", "bad_shape")
    while rows and rows[-1] in LINE_ENDS:
        rows.pop()
    return [
        row.removesuffix("\n").removesuffix("\r") if isinstance(row, str) else row for row in rows
    ]


def _kind(grid: Any, rows: list[Sequence[Any]], listed: Collection[Any]) -> Kind:
    """What the cells are. Only a legend that lists a word makes them words."""
    first = plain(rows[0][0])
    kind: Kind = "characters" if is_symbol(first) else "numbers"
    if any(map(is_word, listed)):
        spelled = any(isinstance(row, str) for row in rows)
        if isinstance(grid, np.ndarray) and grid.dtype.str[1:] in ("U1", "S1"):
            spelled = True
        if isinstance(first, str) and not spelled:
            kind = "words"
    if kind == "numbers" and not isinstance(first, Real):
        raise GridError(f"grid cell (0, 0) is {first!r}; see passable= and walls=", "bad_value")
    if not all(map(IS_OF_KIND[kind], listed)):
        raise GridError(f"the grid holds {kind}, and the legend something else", "bad_legend")
    return kind


def read_grid(grid: GridLike, passable: Legend = None, walls: Legend = None) -> Floor:
    listed = _legend(passable, walls)
    keeps_values = not isinstance(grid, Grid)
    if isinstance(grid, Grid):
        if listed is not None:
            raise GridError("a Grid has its legend already", "bad_legend")
        grid = grid.mask
    rows = _rows(grid)
    shape = shape_of(rows, "grid")
    kind = _kind(grid, rows, listed or ())
    cells, held = set(), {}
    for row, values in enumerate(rows):
        for col, value in enumerate(map(plain, values)):
            readable = IS_OF_KIND[kind](value)
            # A line end is never floor merely because walls= leaves it out.
            if value in LINE_ENDS and walls is not None and value not in (listed or ()):
                readable = False
            if not readable or (listed is None and value not in (0, 1, "#", ".")):
                advice = "see passable= and walls="
                if is_number(value) and not is_whole(value):
                    advice = "make every cell a whole number, or pass a mask of the open cells"
                raise GridError(f"grid cell {(row, col)} is {value!r}; {advice}", "bad_value")
            held[row, col] = value
            if value in (1, ".") if listed is None else (value in listed) == (walls is None):
                cells.add((row, col))
    return Floor(shape, frozenset(cells), kind, held if keeps_values else None)
