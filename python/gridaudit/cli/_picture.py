"""What a picture of an audit shows in each cell, be it in the terminal or in a PNG."""

from argparse import Namespace
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

import gridaudit as ga

Cell = tuple[int, int]

# Each way round the blockers is a search of the whole map, so only so many are looked for.
_SEARCHED_CELLS = 1 << 25
_FEWEST_FOR_A_PNG = 4
_MOST_SEARCHES = 2000


class Mark(IntEnum):
    """What a cell is. Where marks compete for a pixel, the later one wins."""

    WALL = 0
    REACHED = 1
    CUT_OFF = 2
    BLOCKER = 3
    CHEST = 4
    IN_THE_WAY = 5
    START = 6
    MISSED = 7


@dataclass(frozen=True)
class Ways:
    """For each goal that blockers alone cut off, the fewest of them to remove."""

    blockers: dict[Cell, NDArray[np.integer]]
    # Goals that blockers alone cut off, but that came after the last search.
    skipped: frozenset[Cell]


def cells_of(cells: NDArray[np.integer]) -> list[Cell]:
    """An `(n, 2)` array as tuples."""
    return [(row, col) for row, col in cells.tolist()]


def first_cells(labels: NDArray[np.integer], count: int) -> NDArray[np.intp]:
    """The first cell of each region. Regions are numbered in that order, so the maximum steps."""
    highest = np.maximum.accumulate(labels.ravel())
    firsts = np.searchsorted(highest, np.arange(1, count + 1, dtype=labels.dtype))
    return np.stack(np.divmod(firsts, labels.shape[1]), axis=1)


def find_ways(
    level: ga.Map, start: Cell, goals: NDArray[np.intp], options: Namespace, *, solid: bool = False
) -> Ways:
    """Which blockers stand between the start and each goal. Solid goals are only to be touched."""
    if not len(goals) or not level.blocked.any():
        return Ways({}, frozenset())
    connectivity = options.connectivity
    floor, blocked = level.grid.copy(), level.blocked.copy()
    if solid:
        rows, cols = level.targets.T
        floor[rows, cols] &= blocked[rows, cols]
        near = ga.region(floor, start, connectivity=connectivity).mask
        groups = [[goal] for goal in cells_of(goals) if _touches(near, goal, connectivity)]
    else:
        hopeful = goals[list(ga.reachable(floor, start, goals, connectivity=connectivity).reached)]
        groups = _by_region(level, hopeful, connectivity)

    searches = min(_SEARCHED_CELLS // floor.size, _MOST_SEARCHES)
    if options.png is not None:
        searches = max(searches, _FEWEST_FOR_A_PNG)
    ways: dict[Cell, NDArray[np.integer]] = {}
    for group in groups[:searches]:
        goal = group[0]
        before = floor[goal], blocked[goal]
        if solid:
            floor[goal], blocked[goal] = True, False
        way = ga.barriers(floor, start, goal, blocked=blocked, connectivity=connectivity)
        floor[goal], blocked[goal] = before
        if way is not None and len(way):
            ways.update(dict.fromkeys(group, way))
    return Ways(ways, frozenset(goal for group in groups[searches:] for goal in group))


def _by_region(level: ga.Map, goals: NDArray[np.intp], connectivity: int) -> list[list[Cell]]:
    """Goals in one region share a way. A goal under a blocker is in none."""
    if len(goals) < 2:
        return [[goal] for goal in cells_of(goals)]
    labels = ga.components(level.grid, blocked=level.blocked, connectivity=connectivity).labels
    groups: defaultdict[int | Cell, list[Cell]] = defaultdict(list)
    for goal in cells_of(goals):
        groups[int(labels[goal]) or goal].append(goal)
    return list(groups.values())


def _touches(mask: NDArray[np.bool_], cell: Cell, connectivity: int) -> bool:
    row, col = cell
    rows, cols = slice(max(row - 1, 0), row + 2), slice(max(col - 1, 0), col + 2)
    if connectivity == 8:
        return bool(mask[rows, cols].any())
    return bool(mask[rows, col].any() or mask[row, cols].any())


def ways_to_regions(
    level: ga.Map, start: Cell, reached: NDArray[np.bool_], options: Namespace
) -> Ways:
    """Which blockers stand between the start and each region that is not reached."""
    if not level.blocked.any():
        return Ways({}, frozenset())
    cut_off = level.grid & ~level.blocked & ~reached
    regions = ga.components(cut_off, connectivity=options.connectivity)
    return find_ways(level, start, first_cells(regions.labels, regions.count), options)


@dataclass(frozen=True)
class Picture:
    """The mark of every cell. `complete` is false if some blockers in the way are not marked."""

    marks: NDArray[np.uint8]
    complete: bool


def picture(
    level: ga.Map,
    reached: NDArray[np.bool_],
    ways: Ways,
    start: Cell | None = None,
    missed: NDArray[np.intp] | None = None,
) -> Picture:
    """Mark a map. Its chests are shown if `missed` is given."""
    marks = level.grid.astype(np.uint8) * np.uint8(Mark.CUT_OFF)
    marks[reached] = Mark.REACHED
    marks[level.blocked & level.grid] = Mark.BLOCKER
    if missed is not None:
        marks[tuple(level.targets.T)] = Mark.CHEST
    for way in {id(way): way for way in ways.blockers.values()}.values():
        marks[tuple(way.T)] = Mark.IN_THE_WAY
    if start is not None:
        marks[start] = Mark.START
    if missed is not None:
        marks[tuple(missed.T)] = Mark.MISSED
    return Picture(marks, not ways.skipped)
