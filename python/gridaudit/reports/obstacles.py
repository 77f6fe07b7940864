"""Why a cell would not be reached even with every door open: blockers, a ledge, or walls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gridaudit._native import Moves, barriers, components, reachable, region, shortest_path
from gridaudit.maps.cells import Cell, Cells, Mask, array_of, cells_at, cells_of
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.game import Game
from gridaudit.reports.naming import Namer

# Looking for the thinnest wall searches the walls too, so it is done for only a few places.
_MOST_WALLS_SOUGHT = 16


@dataclass(frozen=True)
class Obstacles:
    """What stands between the start and some goals, gravity aside."""

    # For each goal that blockers alone cut off, the fewest of them to remove.
    blockers: dict[Cell, Cells] = field(default_factory=dict)
    # Goals that blockers alone cut off, but that came after the last search.
    skipped: frozenset[Cell] = frozenset()
    # For each goal that only a step against a ledge leads to, that ledge if it was looked for.
    ledges: dict[Cell, Cell | None] = field(default_factory=dict)
    # For some goals in a world, the fewest walls that lie before them.
    walls: dict[Cell, Cells] = field(default_factory=dict)

    def why(self, goal: Cell, namer: Namer) -> str:
        """Why a goal is missed."""
        if goal in self.blockers:
            return f"remove {namer.the('blocker', self.blockers[goal])}"
        if goal in self.ledges:
            ledge = self.ledges[goal]
            return (
                f"on the wrong side of {f'the ledge at {namer.at(ledge)}' if ledge else 'a ledge'}"
            )
        if goal in self.walls:
            return f"walled off, most thinly by {namer.the('wall', self.walls[goal])}"
        return "behind blockers" if goal in self.skipped else "walled off"


def find_obstacles(game: Game, start: Cell, missed: Sequence[Cell]) -> Obstacles:
    """What stands between a start and each of some goals that it does not reach."""
    plan = game.plan
    if not (missed and (plan.blocked.any() or len(plan.ledges) or plan.levels)):
        return Obstacles()
    goals, search = array_of(missed), _Search(game, start)
    hopeful = search.within_reach(goals, search.moves)
    blockers: dict[Cell, Cells] = {}
    for group in search.groups(goals[hopeful])[: game.searches]:
        if (way := search.blockers_before(group[0])) is not None and len(way):
            blockers.update(dict.fromkeys(group, way))
    skipped = frozenset(cells_of(goals[hopeful])).difference(blockers)

    ledges: dict[Cell, Cell | None] = {}
    if len(plan.ledges) and not hopeful.all():
        beyond = goals[~hopeful & search.within_reach(goals, search.without_ledges)]
        for number, group in enumerate(search.groups(beyond)):
            ledge = search.ledge_before(group[0]) if number < game.searches else None
            ledges.update(dict.fromkeys(group, ledge))

    walls: dict[Cell, Cells] = {}
    walled = array_of(goal for goal in cells_of(goals[~hopeful]) if goal not in ledges)
    for group in (
        search.groups(walled)[: min(game.searches, _MOST_WALLS_SOUGHT)] if plan.levels else ()
    ):
        if (way := search.walls_before(group[0])) is not None and len(way):
            walls.update(dict.fromkeys(group, way))
    return Obstacles(blockers, skipped, ledges, walls)


def obstacles_to_regions(game: Game, start: Cell, reached: Mask) -> Obstacles:
    """Which blockers stand between a start and each region that is not reached."""
    plan = game.plan
    if not plan.blocked.any():
        return Obstacles()
    # A ledge can lead out of the start's own region.
    moves = plan.moves_with(None)
    reached = reached | region(plan.grid, start, blocked=plan.blocked, moves=moves).mask
    regions = components(plan.grid & ~plan.blocked & ~reached, moves=moves)
    return find_obstacles(game, start, cells_of(first_cells(regions.labels, regions.count)))


def first_cells(labels: NDArray[np.integer], count: int) -> Cells:
    """The first cell of each region. Regions are numbered in that order, so the maximum steps."""
    highest = np.maximum.accumulate(labels.ravel())
    return cells_at(
        np.searchsorted(highest, np.arange(1, count + 1, dtype=labels.dtype)), labels.shape[1]
    )


def ledge_among(plan: Plan, cells: Cells) -> Cell | None:
    """The first of some cells that is a ledge."""
    ledges = plan.ledges[:, :2]
    return next((cell for cell in cells_of(cells) if (ledges == cell).all(axis=1).any()), None)


class _Search:
    """Searches of a map as it would be with its blockers removed."""

    def __init__(self, game: Game, start: Cell) -> None:
        self._plan = plan = game.plan
        self._start = start
        self._solid = game.solid
        self._floor = plan.grid.copy() if plan.terrain is None else plan.grid & ~plan.terrain.deadly
        if game.solid:
            rows, cols = plan.targets.T
            self._floor[rows, cols] &= plan.blocked[rows, cols]
        self._floor[start] = True
        self.moves = plan.moves_with(None)
        self.without_ledges = plan.moves_with(None, ledges=False)

    def within_reach(self, goals: Cells, moves: Moves) -> Mask:
        found = region(self._floor, self._start, moves=moves).mask[tuple(goals.T)]
        if self._solid:
            closed = np.flatnonzero(~self._floor[tuple(goals.T)])
            touched = reachable(self._floor, self._start, goals[closed], solid=True, moves=moves)
            found[closed[list(touched.reached)]] = True
        return np.asarray(found)

    def groups(self, goals: Cells) -> list[list[Cell]]:
        """Goals in one region share a way. A solid one, or one under a blocker, is in none."""
        if len(goals) < 2 or self._solid:
            return [[goal] for goal in cells_of(goals)]
        labels = components(self._floor, blocked=self._plan.blocked, moves=self.moves).labels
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
        blocked = self._with(goal, self._plan.blocked, False)
        return barriers(floor, self._start, goal, blocked=blocked, moves=self.moves)

    def walls_before(self, goal: Cell) -> Cells | None:
        plan = self._plan
        inside = plan.grid if plan.levels is None else plan.levels.numbers > 0
        return barriers(inside, self._start, goal, blocked=~plan.grid, moves=self.moves)

    def ledge_before(self, goal: Cell) -> Cell | None:
        """The ledge at which a way that heeds none last leaves the cells within reach."""
        floor = self._with(goal, self._floor, True)
        path = shortest_path(floor, self._start, goal, moves=self.without_ledges)
        if path is None:
            return None
        reached = region(self._floor, self._start, moves=self.moves).mask
        last = np.flatnonzero(reached[tuple(path.T)])[-1]
        return ledge_among(self._plan, path[last : last + 2][::-1])
