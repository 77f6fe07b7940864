"""Why a cell is not reached: blockers, a ledge, or walls."""

from argparse import Namespace
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

import gridaudit as ga
from gridaudit._maps._marks import Cell, Mask
from gridaudit.cli._cells import Cells, Objects, at_cell, cells_of, first_cells, the

# Each way is a search of the whole map, so only so many are looked for.
_SEARCHED_CELLS = 1 << 25
_FEWEST_FOR_A_PNG = 4
_MOST_SEARCHES = 2000


@dataclass(frozen=True)
class Ways:
    """What stands between the start and some goals."""

    # For each goal that blockers alone cut off, the fewest of them to remove.
    blockers: dict[Cell, Cells] = field(default_factory=dict)
    # Goals that blockers alone cut off, but that came after the last search.
    skipped: frozenset[Cell] = frozenset()
    # For each goal that only a step against a ledge leads to, that ledge if it was looked for.
    ledges: dict[Cell, Cell | None] = field(default_factory=dict)

    def why(self, goal: Cell, objects: Objects) -> str:
        """Why a goal is missed."""
        if goal in self.blockers:
            return f"remove {the('blocker', self.blockers[goal], objects)}"
        if goal in self.ledges:
            ledge = self.ledges[goal]
            which = f"the ledge at {at_cell(ledge, objects)}" if ledge else "a ledge"
            return f"on the wrong side of {which}"
        return "behind blockers" if goal in self.skipped else "walled off"


def searches_allowed(level: ga.Map, options: Namespace) -> int:
    """How many searches of a map an explanation may take."""
    searches = min(_SEARCHED_CELLS // level.grid.size, _MOST_SEARCHES)
    return searches if options.png is None else max(searches, _FEWEST_FOR_A_PNG)


def find_ways(
    level: ga.Map, start: Cell, goals: Cells, options: Namespace, *, solid: bool = False
) -> Ways:
    """What stands between the start and each missed goal. Solid goals are only to be touched."""
    if not (len(goals) and (level.blocked.any() or len(level._ledges))):
        return Ways()
    search = _Search(level, start, solid)
    searches = searches_allowed(level, options)
    hopeful = search.within_reach(goals, level.moves)
    ways: dict[Cell, Cells] = {}
    for group in search.groups(goals[hopeful])[:searches]:
        if (way := search.blockers_before(group[0])) is not None and len(way):
            ways.update(dict.fromkeys(group, way))
    skipped = frozenset(cells_of(goals[hopeful])).difference(ways)

    ledges: dict[Cell, Cell | None] = {}
    if len(level._ledges) and not hopeful.all():
        beyond = goals[~hopeful & search.within_reach(goals, search.two_way)]
        for number, group in enumerate(search.groups(beyond)):
            ledge = search.ledge_before(group[0]) if number < searches else None
            ledges.update(dict.fromkeys(group, ledge))
    return Ways(ways, skipped, ledges)


def ways_to_regions(level: ga.Map, start: Cell, reached: Mask, options: Namespace) -> Ways:
    """Which blockers stand between the start and each region that is not reached."""
    if not level.blocked.any():
        return Ways()
    # A ledge can lead out of the start's own region.
    reached = reached | ga.region(level.grid, start, blocked=level.blocked, moves=level.moves).mask
    regions = ga.components(level.grid & ~level.blocked & ~reached, moves=level.moves)
    return find_ways(level, start, first_cells(regions.labels, regions.count), options)


class _Search:
    """Searches of a map as it would be with its blockers removed."""

    def __init__(self, level: ga.Map, start: Cell, solid: bool) -> None:
        self._level = level
        self._start = start
        self._solid = solid
        self._floor = level.grid.copy()
        if solid:
            rows, cols = level.targets.T
            self._floor[rows, cols] &= level.blocked[rows, cols]
            self._floor[start] = True
        moves = level.moves
        self.two_way = ga.Moves(
            connectivity=moves.connectivity,
            open_sides=moves.open_sides,
            wrap=moves.wrap,
            links=moves.links,
        )

    def within_reach(self, goals: Cells, moves: ga.Moves) -> Mask:
        found = ga.region(self._floor, self._start, moves=moves).mask[tuple(goals.T)]
        if self._solid:
            closed = np.flatnonzero(~self._floor[tuple(goals.T)])
            touched = ga.reachable(self._floor, self._start, goals[closed], solid=True, moves=moves)
            found[closed[list(touched.reached)]] = True
        return np.asarray(found)

    def groups(self, goals: Cells) -> list[list[Cell]]:
        """Goals in one region share a way. A solid one, or one under a blocker, is in none."""
        if len(goals) < 2 or self._solid:
            return [[goal] for goal in cells_of(goals)]
        level = self._level
        labels = ga.components(level.grid, blocked=level.blocked, moves=level.moves).labels
        groups: defaultdict[int | Cell, list[Cell]] = defaultdict(list)
        for goal in cells_of(goals):
            groups[int(labels[goal]) or goal].append(goal)
        return list(groups.values())

    def _with(self, goal: Cell, mask: Mask, value: bool) -> Mask:
        """A mask in which a solid goal is a cell like any other."""
        if self._solid:
            mask = mask.copy()
            mask[goal] = value
        return mask

    def blockers_before(self, goal: Cell) -> Cells | None:
        floor = self._with(goal, self._floor, True)
        blocked = self._with(goal, self._level.blocked, False)
        return ga.barriers(floor, self._start, goal, blocked=blocked, moves=self._level.moves)

    def ledge_before(self, goal: Cell) -> Cell | None:
        """The ledge at which a way that heeds none last leaves the cells within reach."""
        floor = self._with(goal, self._floor, True)
        path = ga.shortest_path(floor, self._start, goal, moves=self.two_way)
        if path is None:
            return None
        reached = ga.region(self._floor, self._start, moves=self._level.moves).mask
        last = np.flatnonzero(reached[tuple(path.T)])[-1]
        return ledge_among(self._level, path[last : last + 2][::-1])


def ledge_among(level: ga.Map, cells: Cells) -> Cell | None:
    """The first of some cells that is a ledge."""
    ledges = level._ledges[:, :2]
    return next((cell for cell in cells_of(cells) if (ledges == cell).all(axis=1).any()), None)
