"""Coverage, by a set of visited cells."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np

from gridaudit._errors import GridError
from gridaudit._typing import ArrayLike, Cell, Cells, GridLike, Legend, Mask
from gridaudit.reference._cells import listed_cells, read_cell, read_cells
from gridaudit.reference._inputs import (
    Pair,
    is_number,
    plain,
    read_grid,
    shape_of,
)
from gridaudit.reference._moves import DIRECTIONS
from gridaudit.reference._results import Coverage, as_mask


def _read_directions(directions: Any) -> list[int]:
    if isinstance(directions, str | bytes):
        raise TypeError("directions must be integers, not text")
    if isinstance(directions, np.ndarray) and directions.ndim > 1:
        raise GridError(f"directions has shape {directions.shape}; it must be 1-D", "bad_direction")
    ways = [plain(way) for way in plain(directions)]
    for index, way in enumerate(ways):
        if not is_number(way):
            raise TypeError(f"directions[{index}] must be an integer, not {way!r}")
        if way not in range(4):
            raise GridError(f"directions[{index}] is {way}, not 0 to 3", "bad_direction")
    return [int(way) for way in ways]


def _needed(fraction: Any, walkable: int) -> int:
    """The ceiling of the product, unless the nearest count's share rounds to the very fraction."""
    given = np.asarray(fraction)
    number = given.dtype.type if given.dtype.kind == "f" and given.itemsize < 8 else float
    product = Fraction(float(given)) * walkable
    nearest = math.floor(product + Fraction(1, 2))
    return nearest if number(nearest / walkable) == number(given) else math.ceil(product)


class Ledger:
    """The coverage audit, one visit at a time.

    See its native twin, `gridaudit.Ledger`.
    """

    def __init__(
        self,
        grid: GridLike,
        fraction: SupportsFloat,
        *,
        passable: Legend = None,
        walls: Legend = None,
    ) -> None:
        self._floor = read_grid(grid, passable, walls)
        self._visited: set[Pair] = set()
        share = plain(fraction)
        if not is_number(share):
            raise TypeError(f"fraction must be a number, not {fraction!r}")
        if not 0 <= share <= 1:
            raise GridError(f"fraction is {fraction}; it must be from 0 to 1", "bad_fraction")
        walkable = len(self._floor.open)
        if not walkable:
            raise GridError("grid has no open cell", "no_open_cell")
        self._needed = _needed(fraction, walkable)

    def visit(self, cell: Cell) -> bool:
        """Record one visit, and return whether the cell was new."""
        before = len(self._visited)
        self.extend([cell])
        return len(self._visited) > before

    def extend(self, cells: Cells) -> None:
        """Record all of the visits, or none if one is refused."""
        visits = read_cells(cells, "visits")
        for index, cell in enumerate(visits):
            self._visitable(cell, f"visits[{index}]")
        self._visited.update(visits)

    def walk(
        self, start: Cell, directions: Iterable[SupportsIndex] | ArrayLike
    ) -> tuple[Pair, int]:
        """Visit `start`, and step up (0), left (1), right (2) or down (3) until the target is met.

        Returns the last cell, and how many directions were used.
        """
        cell = read_cell(start, "start")
        ways = _read_directions(directions)
        self._visited.add(self._visitable(cell, "start"))
        used = 0
        while used < len(ways) and not self.met:
            down, right = DIRECTIONS[ways[used]]
            if (near := (cell[0] + down, cell[1] + right)) in self._floor.open:
                cell = near
                self._visited.add(cell)
            used += 1
        return cell, used

    def _visitable(self, cell: Pair, name: str) -> Pair:
        if self._floor.check(cell, name) not in self._floor.open:
            raise GridError(f"{name} {cell} is on a wall", "visit_on_wall")
        return cell

    @property
    def met(self) -> bool:
        """Whether the target is met."""
        return len(self._visited) >= self._needed

    @property
    def coverage(self) -> Coverage:
        """The audit of all visits so far."""
        visited, walkable, needed = len(self._visited), len(self._floor.open), self._needed
        percent = 100 * visited / walkable
        return Coverage(visited, walkable, percent, needed, max(needed - visited, 0), self.met)

    @property
    def mask(self) -> Mask:
        """True at the visited cells."""
        return as_mask(self._floor.shape, self._visited)

    def __contains__(self, cell: Cell) -> bool:
        return read_cell(cell, "cell") in self._visited


def coverage(
    grid: GridLike,
    visits: Cells,
    fraction: SupportsFloat,
    *,
    passable: Legend = None,
    walls: Legend = None,
) -> Coverage:
    """How many distinct open cells `visits` covers, against a target `fraction` of them all.

    See its native twin, `gridaudit.coverage`.
    """
    ledger = Ledger(grid, fraction, passable=passable, walls=walls)
    ledger.extend(listed_cells(ledger._floor, visits, "visits"))
    return ledger.coverage


def _entries(value: Any, name: str, code: str, limit: int) -> Sequence[Any]:
    value = plain(value)
    if not isinstance(value, list | tuple):
        raise GridError(f"{name} is {value!r}; it must be a list", code)
    if len(value) > limit:
        raise GridError(f"{name} has over {limit} entries", "too_large")
    return [plain(entry) for entry in value]


def carve_percent_target(record: Mapping[str, object]) -> dict[str, Any]:
    """The coverage audit of a carve record: the contract's dict in, its dict out.

    See its native twin, `gridaudit.carve_percent_target`.
    """
    names = ("walkableCellBoard", "visitedCellCoordinates", "callerTargetCarveFraction")
    if not isinstance(record, Mapping):
        raise TypeError(f"record must be a dict, not {record!r}")
    if set(record) != set(names):
        raise GridError(f"the record's fields must be exactly {names}", "bad_record")
    rows = _entries(record[names[0]], names[0], "bad_shape", 32)
    board = [_entries(row, f"a row of {names[0]}", "bad_shape", 32) for row in rows]
    shape_of(board, names[0])
    for row, values in enumerate(board):
        for col, value in enumerate(values):
            if not is_number(value) or value not in (0, 1):
                raise GridError(f"{names[0]} cell {(row, col)} is {value!r}", "bad_value")
    visits = []
    for index, visit in enumerate(_entries(record[names[1]], names[1], "bad_cell", 10_000)):
        if not isinstance(visit, list | tuple) or not all(is_number(plain(at)) for at in visit):
            raise GridError(f"{names[1]}[{index}] is {visit!r}", "bad_cell")
        visits.append(read_cell(visit, f"{names[1]}[{index}]"))
    fraction: Any = record[names[2]]
    if not is_number(plain(fraction)):
        raise GridError(f"{names[2]} is {fraction!r}", "bad_fraction")
    result = coverage(board, visits, fraction)
    return {
        "distinctVisitedWalkableCells": result.visited,
        "totalDeclaredWalkableCells": result.walkable,
        "observedVisitedSharePercent": result.percent,
        "additionalUniqueCellsToCallerTarget": result.remaining,
        "callerTargetMet": result.met,
    }
