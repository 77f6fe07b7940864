"""Reading cells and lists of cells, and finding the cells that a tile names."""

from typing import Any

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import Tile
from gridaudit.reference._inputs import (
    IS_OF_KIND,
    Floor,
    Pair,
    is_mask,
    is_number,
    is_sequence,
    is_whole,
    plain,
    read_grid,
)

# The codes for a tile that stands as one cell, and has no match or several.
_CODES = {"start": ("no_start", "many_starts"), "goal": ("no_goal", "many_goals")}


def _refuse_tile(value: Any, name: str) -> None:
    if isinstance(value, Tile):
        raise GridError(f"{name} is {value!r}, but there are no values to look in", "bad_cell")


def read_cell(cell: Any, name: str) -> Pair:
    _refuse_tile(cell, name)
    cell = plain(cell)
    if not is_sequence(cell):
        raise TypeError(f"{name} must be a (row, col) pair, not {cell!r}")
    if len(cell) != 2:
        raise GridError(f"{name} is {cell!r}; it must be a (row, col) pair", "bad_cell")
    for value in map(plain, cell):
        if not is_number(value):
            raise TypeError(f"{name} must hold integers, not {value!r}")
        if not is_whole(value):
            raise GridError(f"{name} has the coordinate {value}", "bad_cell")
    return int(cell[0]), int(cell[1])


def check_cell_list(cells: Any, name: str) -> None:
    if isinstance(cells, np.ndarray) and cells.dtype == np.bool_ and cells.size:
        raise TypeError(f"{name} must hold integers; np.argwhere turns a mask into cells")
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iuf":
        if cells.shape != (0,) and cells.shape[1:] != (2,):
            raise GridError(f"{name} has shape {cells.shape}, not (n, 2)", "bad_cell")
    elif isinstance(cells, str | bytes):
        raise TypeError(f"{name} must be a list of cells, not text")
    elif isinstance(cells, tuple) and [getattr(part, "ndim", 0) for part in cells] == [1, 1]:
        raise GridError(f"{name} is a tuple of two arrays; use np.argwhere", "bad_cell")


def read_cells(cells: Any, name: str) -> list[Pair]:
    _refuse_tile(cells, name)
    check_cell_list(cells, name)
    return [read_cell(cell, f"{name}[{index}]") for index, cell in enumerate(plain(cells))]


def _matches(floor: Floor, tile: Tile, name: str) -> list[Pair]:
    if floor.values is None:
        _refuse_tile(tile, name)
    if not all(map(IS_OF_KIND[floor.kind], tile.values)):
        raise GridError(f"{name} is {tile!r}, but the grid holds {floor.kind}", "bad_legend")
    return [cell for cell, value in (floor.values or {}).items() if value in tile.values]


def find_cell(floor: Floor, cell: Any, name: str, *, lenient: bool = False) -> list[Pair]:
    """A list of the one cell. If `lenient`, a tile gives its first match, or an empty list."""
    if not isinstance(cell, Tile):
        return [floor.check(read_cell(cell, name), name)]
    cells = _matches(floor, cell, name)
    if len(cells) != 1 and not lenient:
        code = _CODES.get(name, ("no_match", "many_matches"))[bool(cells)]
        raise GridError(f"{name} is {cell!r}, which {len(cells)} cells hold", code)
    return cells[:1]


def find_goals(floor: Floor, goal: Any, *, lenient: bool) -> list[Pair]:
    """The one cell, or all of a tile's. Only if `lenient` may there be none."""
    cells = _matches(floor, goal, "goal") if isinstance(goal, Tile) else []
    return cells or find_cell(floor, goal, "goal", lenient=lenient)


def listed_cells(floor: Floor, cells: Any, name: str) -> list[Pair]:
    """A tile as the whole list is every match, and as an entry of the list is one cell."""
    if isinstance(cells, Tile):
        return _matches(floor, cells, name)
    check_cell_list(cells, name)
    entries = ((cell, f"{name}[{index}]") for index, cell in enumerate(plain(cells)))
    return [
        find_cell(floor, cell, place)[0] if isinstance(cell, Tile) else read_cell(cell, place)
        for cell, place in entries
    ]


def find_cells(floor: Floor, cells: Any, name: str) -> list[Pair]:
    """The listed cells, which must all lie in the grid."""
    entries = enumerate(listed_cells(floor, cells, name))
    return [floor.check(cell, f"{name}[{index}]") for index, cell in entries]


def find_targets(floor: Floor, cells: Any, name: str) -> list[Pair]:
    """The listed cells, or those of a mask in row-major order."""
    return (
        sorted(find_area(floor, cells, name)) if is_mask(cells) else find_cells(floor, cells, name)
    )


def find_area(floor: Floor, cells: Any, name: str) -> frozenset[Pair]:
    """The cells of a mask, or of a list."""
    if not is_mask(cells):
        return frozenset(find_cells(floor, cells, name))
    mask = read_grid(cells)
    if mask.shape != floor.shape:
        raise GridError(f"{name} has shape {mask.shape}, not {floor.shape}", "bad_shape")
    return mask.open
