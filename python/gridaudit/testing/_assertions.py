"""Assertions about a level, whose failures draw it."""

from typing import Any

import numpy as np

import gridaudit as ga
from gridaudit._typing import Blocked, Cell, Cells, GridLike, Legend, Mask
from gridaudit.testing._drawing import draw

_KEY = "x cut off, O blocker"
_MOST_LISTED = 10


def _unblocked(floor: ga.Grid, blocked: Blocked) -> Mask:
    return ga.components(floor, blocked=blocked).labels > 0


def _pairs(cells: Cells) -> list[tuple[int, int]]:
    """Cells that the engine has accepted, as tuples."""
    return [(int(row), int(col)) for row, col in np.asarray(cells).reshape(-1, 2)]


def _rereadable(cells: Cells) -> Cells:
    if isinstance(cells, tuple) or hasattr(cells, "__array__"):
        return cells
    return list(cells)


def _listing(cells: list[tuple[int, int]]) -> str:
    more = ", ..." if len(cells) > _MOST_LISTED else ""
    return ", ".join(map(str, cells[:_MOST_LISTED])) + more


def assert_reachable(
    grid: GridLike,
    start: Cell,
    targets: Cells,
    *,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: ga.Moves | None = None,
) -> None:
    """Fail, with the map drawn, unless `start` reaches every target. See `gridaudit.reachable`.

    >>> assert_reachable(["..#.."], (0, 0), [(0, 1), (0, 4)])
    Traceback (most recent call last):
    AssertionError: 1 of 2 targets cannot be reached from (0, 0): (0, 4)
        ST#x!
    S start, T reached target, ! missed target, x cut off, O blocker
    """
    __tracebackhide__ = True
    floor = ga.Grid(grid, passable=passable, walls=walls)
    targets = _rereadable(targets)
    blocked = None if blocked is None else _rereadable(blocked)
    rules: dict[str, Any] = {"connectivity": connectivity, "moves": moves}
    result = ga.reachable(floor, start, targets, solid=solid, blocked=blocked, **rules)
    if result.all:
        return
    cells, (first,) = _pairs(targets), _pairs([start])
    missed = [cells[index] for index in result.missed]
    free = _unblocked(floor, blocked)
    reached = ga.region(free, first, blocked=cells if solid else None, **rules)
    marks = {"O": floor.mask & ~free, "x": free & ~reached.mask}
    picture = draw(floor.mask, {**marks, "T": cells, "!": missed, "S": [first]}, around=missed[0])
    raise AssertionError(
        f"{len(missed)} of {result.total} targets cannot be reached from {first}: "
        f"{_listing(missed)}\n{picture}\nS start, T reached target, ! missed target, {_KEY}"
    )


def assert_connected(
    grid: GridLike,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: ga.Moves | None = None,
) -> None:
    """Fail, with the map drawn, unless the open cells form exactly one region.

    >>> assert_connected(["..#",
    ...                   "##."])
    Traceback (most recent call last):
    AssertionError: the grid has 2 regions; cut off from the largest: (1, 2)
        ..#
        ##x
    x cut off, O blocker
    """
    __tracebackhide__ = True
    floor = ga.Grid(grid, passable=passable, walls=walls)
    found = ga.components(floor, blocked=blocked, connectivity=connectivity, moves=moves)
    if found.count == 1:
        return
    if found.count == 0:
        raise AssertionError("the grid has no open cell")
    free = found.labels > 0
    cut_off = free & ~found.largest.mask
    cells = _pairs(np.argwhere(cut_off)[: _MOST_LISTED + 1])
    picture = draw(floor.mask, {"O": floor.mask & ~free, "x": cut_off}, around=cells[0])
    raise AssertionError(
        f"the grid has {found.count} regions; cut off from the largest: {_listing(cells)}\n"
        f"{picture}\n{_KEY}"
    )
