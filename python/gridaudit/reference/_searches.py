"""The searches, by a deque over a set of open cells."""

import operator
from collections import deque
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._typing import Blocked, Cell, Cells, GridLike, Ints, Legend
from gridaudit.reference._inputs import (
    Pair,
    is_one_cell,
    read_blocked,
    read_cell,
    read_cells,
    read_grid,
)
from gridaudit.reference._results import Components, Reachability, Region, as_array

# In the order that breaks ties between paths.
_MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]


class _GridOptions(TypedDict, total=False):
    passable: Legend
    walls: Legend
    blocked: Blocked
    connectivity: int


class _Options(_GridOptions, total=False):
    allow_blocked_start: bool


class _Search:
    def __init__(
        self,
        grid: GridLike,
        *,
        passable: Legend = None,
        walls: Legend = None,
        blocked: Blocked = None,
        connectivity: int = 4,
        allow_blocked_start: bool = False,
    ) -> None:
        self.floor = read_grid(grid, passable, walls)
        if operator.index(connectivity) not in (4, 8):
            raise GridError(f"connectivity is {connectivity}; it must be 4 or 8", "bad_option")
        self.open = self.floor.open - read_blocked(self.floor, blocked)
        self.moves = _MOVES[:connectivity]
        self.allow_blocked_start = allow_blocked_start

    def neighbours(self, cell: Pair) -> list[Pair]:
        return [(cell[0] + down, cell[1] + right) for down, right in self.moves]

    def admitted(self, starts: Iterable[Pair]) -> list[Pair]:
        """The starts that are open. Any other is an error, unless that is allowed."""
        kept = []
        for start in starts:
            if self.floor.check(start, "start") in self.open:
                kept.append(start)
            elif not self.allow_blocked_start:
                raise GridError(f"start {start} is on a wall or a blocker", "blocked_start")
        return kept

    def steps_from(self, starts: Iterable[Pair]) -> dict[Pair, int]:
        steps = dict.fromkeys(self.admitted(starts), 0)
        queue = deque(steps)
        while queue:
            cell = queue.popleft()
            for near in self.neighbours(cell):
                if near in self.open and near not in steps:
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps

    def way(self, start: Cell, goal: Cell, allowed: Set[Pair]) -> list[Pair] | None:
        """The way over `allowed` cells with the fewest closed ones, and then the fewest steps."""
        first, last = read_cell(start, "start"), read_cell(goal, "goal")
        admitted = self.admitted([first])
        if self.floor.check(last, "goal") not in allowed or not admitted:
            return None
        costs = {last: (int(last not in self.open), 0)}
        queue = deque([last])
        while queue:
            cell = queue.popleft()
            for near in self.neighbours(cell):
                cost = (costs[cell][0] + (near not in self.open), costs[cell][1] + 1)
                if near in allowed and (near not in costs or cost < costs[near]):
                    costs[near] = cost
                    queue.append(near)
        return self._downhill(first, last, costs) if first in costs else None

    def _downhill(self, start: Pair, goal: Pair, costs: Mapping[Pair, Any]) -> list[Pair]:
        path = [start]
        while path[-1] != goal:
            choices = [near for near in self.neighbours(path[-1]) if near in costs]
            path.append(min(choices, key=costs.__getitem__))
        return path


def region(grid: GridLike, start: Cell, **options: Unpack[_Options]) -> Region:
    """The cells that can be reached from `start`, itself included."""
    search = _Search(grid, **options)
    return Region(search.floor.shape, frozenset(search.steps_from([read_cell(start, "start")])))


def region_size(grid: GridLike, start: Cell, **options: Unpack[_Options]) -> int:
    """How many cells can be reached from `start`, itself included."""
    return region(grid, start, **options).size


def reachable(
    grid: GridLike, start: Cell, targets: Cells, *, solid: bool = False, **options: Unpack[_Options]
) -> Reachability:
    """Which of `targets` can be reached from `start`, or if `solid`, touched."""
    search = _Search(grid, **options)
    first = read_cell(start, "start")
    cells = [search.floor.check(cell, "target") for cell in read_cells(targets, "targets")]
    if solid:
        search.open -= set(cells)
    steps = search.steps_from([first])
    reached, missed = [], []
    for index, cell in enumerate(cells):
        if any(near in steps for near in (search.neighbours(cell) if solid else [cell])):
            reached.append(index)
        else:
            missed.append(index)
    return Reachability(len(reached), len(cells), not missed, tuple(reached), tuple(missed))


def components(grid: GridLike, **options: Unpack[_GridOptions]) -> Components:
    """All the regions of the grid."""
    search = _Search(grid, **options)
    regions, seen = [], set[Pair]()
    for cell in sorted(search.open):
        if cell not in seen:
            regions.append(frozenset(search.steps_from([cell])))
            seen |= regions[-1]
    return Components(search.floor.shape, tuple(regions))


def distances(
    grid: GridLike, starts: Cell | Cells, **options: Unpack[_Options]
) -> NDArray[np.int32]:
    """Each cell's steps from the nearest of `starts`; -1 where unreached."""
    search = _Search(grid, **options)
    cells = read_cells([starts] if is_one_cell(starts) else starts, "starts")
    result = np.full(search.floor.shape, -1, np.int32)
    for cell, steps in search.steps_from(cells).items():
        result[cell] = steps
    return result


def shortest_path(
    grid: GridLike, start: Cell, goal: Cell, **options: Unpack[_Options]
) -> Ints | None:
    """A shortest path as an `(n, 2)` array with both ends, or None."""
    search = _Search(grid, **options)
    path = search.way(start, goal, search.open)
    return None if path is None else as_array(path)


def barriers(
    grid: GridLike, start: Cell, goal: Cell, *, dig: bool = False, **options: Unpack[_Options]
) -> Ints | None:
    """The fewest blockers, and with `dig` walls too, to clear on the way; None if no way."""
    search = _Search(grid, **options)
    rows, cols = search.floor.shape
    everywhere = {(row, col) for row in range(rows) for col in range(cols)}
    path = search.way(start, goal, everywhere if dig else search.floor.open)
    return None if path is None else as_array(cell for cell in path if cell not in search.open)
