"""The searches, by a queue over a set of open cells."""

from collections.abc import Container, Iterable
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from gridaudit._typing import Cell, Cells, GridLike, Ints
from gridaudit.reference._cells import find_targets
from gridaudit.reference._graphs import cheapest_way, spread
from gridaudit.reference._inputs import Pair, read_switch
from gridaudit.reference._jumping import Jumper
from gridaudit.reference._level import AnyLevel, GridOptions, Level, Options, steps_from
from gridaudit.reference._results import Components, Reachability, Region, as_array


def _reached(level: Level, starts: Iterable[Pair]) -> dict[Pair, int]:
    return steps_from(level.admitted(starts), level.steps_into(level.open))


def _region(level: Level, starts: list[Pair]) -> frozenset[Pair]:
    if level.scenery is None:
        return frozenset(_reached(level, starts))
    jumper, lenient = Jumper(level.scenery, level.open), level.allow_blocked_start
    firsts = [
        pose
        for start in level.admitted(starts)
        for pose in jumper.admitted(start, (), lenient=lenient)
    ]
    return frozenset().union(*{jumper.cells(pose) for pose, _ in spread(firsts, jumper.steps)})


def _way(
    level: Level, starts: list[Pair], goals: set[Pair], allowed: Container[Pair]
) -> list[Pair] | None:
    return cheapest_way(starts[0], goals, level.steps_into(allowed), level.open) if starts else None


def region(grid: GridLike, start: Cell, **options: Unpack[Options]) -> Region:
    """The cells that can be reached from `start`, itself included."""
    level = AnyLevel(grid, **options)
    return Region(level.floor.shape, _region(level, level.find(start, "start")))


def region_size(grid: GridLike, start: Cell, **options: Unpack[Options]) -> int:
    """How many cells can be reached from `start`, itself included."""
    return region(grid, start, **options).size


def reachable(
    grid: GridLike, start: Cell, targets: Cells, *, solid: bool = False, **options: Unpack[Options]
) -> Reachability:
    """Which of `targets` can be reached from `start`, or if `solid`, touched."""
    level = AnyLevel(grid, **options)
    cells, starts = find_targets(level.floor, targets, "targets"), level.find(start, "start")
    if read_switch(solid, "solid"):
        level.open -= set(cells)
    counted = set(_region(level, starts))
    if solid:
        counted = {near for cell in counted for near in level.rules.steps(cell, level.open)}
    reached = tuple(index for index, cell in enumerate(cells) if cell in counted)
    missed = tuple(index for index, cell in enumerate(cells) if cell not in counted)
    return Reachability(len(reached), len(cells), not missed, reached, missed)


def components(grid: GridLike, **options: Unpack[GridOptions]) -> Components:
    """All the regions of the grid: the sets of cells that can all reach each other."""
    level = Level(grid, **options)
    return Components(level.floor.shape, tuple(level.regions()))


def distances(
    grid: GridLike, starts: Cell | Cells, **options: Unpack[Options]
) -> NDArray[np.int32]:
    """Each cell's steps from the nearest of `starts`; -1 where unreached."""
    level = Level(grid, **options)
    result = np.full(level.floor.shape, -1, np.int32)
    for cell, steps in _reached(level, level.starts(starts)).items():
        result[cell] = steps
    return result


def shortest_path(
    grid: GridLike, start: Cell, goal: Cell, *, solid: bool = False, **options: Unpack[Options]
) -> Ints | None:
    """A shortest path as an `(n, 2)` array with both ends, or None."""
    level = Level(grid, **options)
    starts, goals = level.ends(start, goal, solid=solid)
    path = _way(level, starts, goals, level.open | goals if solid else level.open)
    return None if path is None else as_array(path)


def path_length(
    grid: GridLike, start: Cell, goal: Cell, *, solid: bool = False, **options: Unpack[Options]
) -> int:
    """The fewest steps from `start` to `goal`; -1 if there is no way."""
    path = shortest_path(grid, start, goal, solid=solid, **options)
    return -1 if path is None else len(path) - 1


def barriers(
    grid: GridLike, start: Cell, goal: Cell, *, dig: bool = False, **options: Unpack[Options]
) -> Ints | None:
    """The fewest blockers, and with `dig` walls too, to clear on the way; None if no way."""
    level = Level(grid, **options)
    allowed = level.floor.cells if read_switch(dig, "dig") else level.floor.open
    path = _way(level, *level.ends(start, goal, solid=False), allowed)
    return None if path is None else as_array(cell for cell in path if cell not in level.open)
