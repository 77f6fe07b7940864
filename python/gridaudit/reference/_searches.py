"""The searches, by a queue over a set of open cells."""

from collections.abc import Container, Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from gridaudit._typing import Cell, Cells, GridLike, Ints
from gridaudit.reference._cells import find_targets
from gridaudit.reference._graphs import cheapest_way, spread, trail
from gridaudit.reference._inputs import Pair, read_switch
from gridaudit.reference._jumping import Jumper
from gridaudit.reference._level import AnyLevel, GridOptions, Level, Options, SteppingLevel
from gridaudit.reference._results import Components, Reachability, Region, as_array


def _places(
    level: SteppingLevel, starts: Iterable[Pair], solid_goals: Container[Pair] = ()
) -> dict[Any, Any]:
    """The places that `starts` lead to, the nearest first, each with the one it was found from."""
    firsts = map(level.first_place, level.admitted(starts))
    return dict(spread(firsts, lambda place: (end for end, _ in level.onward(place, solid_goals))))


def _reached(level: SteppingLevel, starts: Iterable[Pair]) -> dict[Pair, int]:
    steps: dict[Any, int] = {}
    for place, before in _places(level, starts).items():
        steps[place] = steps.get(before, -1) + 1
    return {place[:2]: steps[place] for place in reversed(steps) if level.counts(place)}


def _region(level: AnyLevel, starts: list[Pair]) -> frozenset[Pair]:
    if level.scenery is None:
        return frozenset(_reached(level, starts))
    jumper, lenient = Jumper(level.scenery, level.open), level.allow_blocked_start
    firsts = [
        pose
        for start in level.admitted(starts)
        for pose in jumper.admitted(start, (), lenient=lenient)
    ]
    return frozenset().union(*{jumper.cells(pose) for pose, _ in spread(firsts, jumper.steps)})


def region(grid: GridLike, start: Cell, **options: Unpack[Options]) -> Region:
    """The cells that can be reached from `start`, itself included.

    See its native twin, `gridaudit.region`.
    """
    level = AnyLevel(grid, **options)
    return Region(level.floor.shape, _region(level, level.find(start, "start")))


def region_size(grid: GridLike, start: Cell, **options: Unpack[Options]) -> int:
    """How many cells can be reached from `start`, itself included.

    See its native twin, `gridaudit.region_size`.
    """
    return region(grid, start, **options).size


def reachable(
    grid: GridLike, start: Cell, targets: Cells, *, solid: bool = False, **options: Unpack[Options]
) -> Reachability:
    """Which of `targets` can be reached from `start`, or if `solid`, touched.

    See its native twin, `gridaudit.reachable`.
    """
    level = AnyLevel(grid, **options)
    cells, starts = find_targets(level.floor, targets, "targets"), level.find(start, "start")
    if read_switch(solid, "solid"):
        level.open -= set(cells)
    counted = set(_region(level, starts))
    if solid and level.stepper is not None:
        states = _places(level, starts)
        counted = {near for state in states for near in level.stepper.touched(state, level.open)}
    elif solid:
        counted = {near for cell in counted for near in level.rules.steps(cell, level.open)}
    reached = tuple(index for index, cell in enumerate(cells) if cell in counted)
    missed = tuple(index for index, cell in enumerate(cells) if cell not in counted)
    return Reachability(len(reached), len(cells), not missed, reached, missed)


def components(grid: GridLike, **options: Unpack[GridOptions]) -> Components:
    """All the regions of the grid: the sets of cells that can all reach each other.

    See its native twin, `gridaudit.components`.
    """
    level = Level(grid, **options)
    return Components(level.floor.shape, tuple(level.regions()))


def distances(
    grid: GridLike, starts: Cell | Cells, **options: Unpack[Options]
) -> NDArray[np.int32]:
    """Each cell's steps from the nearest of `starts`; -1 where unreached.

    See its native twin, `gridaudit.distances`.
    """
    level = SteppingLevel(grid, **options)
    result = np.full(level.floor.shape, -1, np.int32)
    for cell, steps in _reached(level, level.starts(starts)).items():
        result[cell] = steps
    return result


def shortest_path(
    grid: GridLike, start: Cell, goal: Cell, *, solid: bool = False, **options: Unpack[Options]
) -> Ints | None:
    """A shortest path as an `(n, 2)` array with both ends, or None.

    See its native twin, `gridaudit.shortest_path`.
    """
    level = SteppingLevel(grid, **options)
    starts, goals = level.ends(start, goal, solid=solid)
    # A queue meets the shortest ways first, and those in the order of their steps.
    found_from = _places(level, starts, goals if solid else ())
    end = next((place for place in found_from if place[:2] in goals and level.counts(place)), None)
    return None if end is None else as_array(place[:2] for place in trail(found_from, end))


def path_length(
    grid: GridLike, start: Cell, goal: Cell, *, solid: bool = False, **options: Unpack[Options]
) -> int:
    """The fewest steps from `start` to `goal`; -1 if there is no way.

    See its native twin, `gridaudit.path_length`.
    """
    path = shortest_path(grid, start, goal, solid=solid, **options)
    return -1 if path is None else len(path) - 1


def barriers(
    grid: GridLike, start: Cell, goal: Cell, *, dig: bool = False, **options: Unpack[Options]
) -> Ints | None:
    """The fewest blockers, and with `dig` walls too, to clear on the way; None if no way.

    See its native twin, `gridaudit.barriers`.
    """
    level = Level(grid, **options)
    allowed = level.floor.cells if read_switch(dig, "dig") else level.floor.open
    starts, goals = level.ends(start, goal, solid=False)
    path = cheapest_way(starts[0], goals, level.steps_into(allowed), level.open) if starts else None
    return None if path is None else as_array(cell for cell in path if cell not in level.open)
