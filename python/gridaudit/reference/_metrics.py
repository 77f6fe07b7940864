"""The level metrics, each straight from its definition."""

from collections.abc import Iterable
from typing import Unpack

from gridaudit._errors import GridError
from gridaudit._typing import Blocked, GridLike, Ints, Mask
from gridaudit.reference._cells import find_area
from gridaudit.reference._graphs import cheapest_way
from gridaudit.reference._inputs import Pair, read_switch
from gridaudit.reference._level import GridOptions, Level, steps_from
from gridaudit.reference._results import Diameter, as_array, as_mask


def _two_way_level(grid: GridLike, options: GridOptions) -> Level:
    level = Level(grid, **options)
    if level.rules.one_way:
        raise GridError("moves has a one-way link or cut; each needs its reverse", "bad_option")
    return level


def diameter(grid: GridLike, *, exact: bool = True, **options: Unpack[GridOptions]) -> Diameter:
    """The longest of all shortest paths, or if not `exact`, the longest that two searches find.

    See its native twin, `gridaudit.diameter`.
    """
    level = _two_way_level(grid, options)
    successors = level.steps_into(level.open)

    def farthest(start: Pair) -> tuple[int, Pair]:
        steps = steps_from([start], successors)
        end = max(sorted(steps), key=steps.__getitem__)
        return steps[end], end

    starts: Iterable[Pair] = sorted(level.open)
    if not read_switch(exact, "exact"):
        starts = [farthest(min(region))[1] for region in level.regions()]
    longest = Diameter(0, None)
    for start in starts:
        steps, end = farthest(start)
        if longest.ends is None or steps > longest.steps:
            longest = Diameter(steps, (start, end))
    return longest


def chokepoints(grid: GridLike, **options: Unpack[GridOptions]) -> Mask:
    """True where closing the cell would leave the rest of its region in pieces.

    See its native twin, `gridaudit.chokepoints`.
    """
    level = _two_way_level(grid, options)
    found, all_open = [], level.open
    for region in level.regions():
        for cell in region:
            level.open, rest = all_open - {cell}, region - {cell}
            if rest and len(steps_from([min(rest)], level.steps_into(rest))) < len(rest):
                found.append(cell)
    return as_mask(level.floor.shape, found)


def connect(
    grid: GridLike, *, diggable: Blocked = None, **options: Unpack[GridOptions]
) -> Ints | None:
    """Walls to dig so that one region is left; None if that cannot be done.

    It digs the cheapest tunnel from the first region to any other, until there is no other. The
    engine may dig other walls.

    See its native twin, `gridaudit.connect`.
    """
    level = _two_way_level(grid, options)
    walls = level.floor.cells if diggable is None else find_area(level.floor, diggable, "diggable")
    tunnels = level.steps_into((level.open | walls) - level.blockers)
    joined, dug = set(sorted(level.open)[:1]), set[Pair]()
    while True:
        joined = set(steps_from(joined, level.steps_into(level.open)))
        if level.open <= joined:
            return as_array(sorted(dug))
        tunnel = cheapest_way(min(joined), level.open - joined, tunnels, level.open | dug)
        if tunnel is None:
            return None
        joined.update(tunnel)
        dug.update(set(tunnel) - level.open)
