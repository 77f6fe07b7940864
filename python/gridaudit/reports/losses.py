"""Why something is out of reach: which key lies behind which door, or what else is in the way."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from gridaudit._native import Lock, barriers, reachable, region
from gridaudit.maps.cells import Cell, Cells, Mask, cells_of, steps_of
from gridaudit.maps.map.plan import Plan
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game, Reach
from gridaudit.reports.margins import Margins
from gridaudit.reports.obstacles import Obstacles, find_obstacles

MOST_LINES = 40
_MOST_KEYS = 3
# Finding the chests that exclude each other solves the level once for each.
_MOST_COMPARED = 32


def key_noun(plan: Plan, lock: int) -> str:
    """`key`, or `r key` where several kinds have no other names, or `switch`."""
    written = plan.lock_plans[lock].written
    if not written:
        return "switch"
    name = written[: written.index("=", 1)] if "=" in written[1:] else written
    return f"{name} key" if len(plan.lock_plans) > 1 and not plan.objects else "key"


class Losses:
    """Explains what no walk from the start reaches."""

    def __init__(self, game: Game, reach: Reach, missed: Sequence[Cell], goal: Cell | None) -> None:
        self._game = game
        self._plan = plan = game.plan
        self._at = game.namer.at
        self._reach = reach
        self._missed = missed
        self._goal = goal
        self._searches = min(game.searches, 4 * MOST_LINES)
        self._margins = plan.side_view and Margins(game, plan.side_view)
        # The doors that have been named, in that order.
        self._named: list[Cell] = []

    @cached_property
    def obstacles(self) -> Obstacles:
        """What would keep a player from a chest, a key or the goal even if every door were open."""
        keys = (cell for lock in self._plan.lock_plans for cell in cells_of(lock.keys))
        sought = dict.fromkeys([*self._missed, *filter(None, [self._goal]), *keys])
        lost = [
            cell
            for cell in sought
            if not self._reach.has(cell) and not self._with_every_key.has(cell)
        ]
        return find_obstacles(self._game, self._plan.start, lost)

    @cached_property
    def _with_every_key(self) -> Reach:
        plan = self._plan
        doors = [door for lock in plan.lock_plans for door in lock.doors]
        return self._game.reach([Lock([plan.start], doors)]) if doors else self._reach

    @cached_property
    def _shut(self) -> dict[Cell, tuple[int, Cells]]:
        """For each cell of a door that no walk opens, the door's lock and its cells."""
        return {
            cell: (number, door)
            for number, lock in enumerate(self._plan.lock_plans)
            for door in lock.doors
            if not self._reach.cells[tuple(door.T)].any()
            for cell in cells_of(door)
        }

    def lines(self, most: int | None = MOST_LINES) -> Iterator[str]:
        """A line for each thing that is missed, and then for each door in the way of one."""
        lost = [("the goal at ", self._goal)] if self._goal else []
        lost = [*(("", cell) for cell in self._missed[:most]), *lost]
        for noun, cell in lost:
            yield f"missed {noun}{self._at(cell)}: {self._why_lost(cell).removeprefix('is ')}"
        if most is not None and len(self._missed) > most:
            yield f"and {len(self._missed) - most:,} more; --json lists every missed chest"
        # A key that lies behind a further door adds that door to the list.
        for door in islice(self._named, MOST_LINES):
            yield f"the door at {self._at(door)} stays shut: {self._why_shut(door)}"

    def _why_lost(self, cell: Cell, asking: Cell | None = None) -> str:
        """What follows the name of the thing in a cell, beginning with a verb."""
        if self._with_every_key.has(cell):
            return f"is {self._behind_which_door(cell, asking)}"
        if self._margins and self._is_open_to_flight(cell):
            return self._margins.to_reach(cell)
        why = self.obstacles.why(cell, self._game.namer)
        if why.startswith("walled off") and self._game.solid and self._over_chests[cell]:
            return "is behind a solid chest"
        if why.startswith("walled off") and self._plan.terrain and self._over_chests[cell]:
            return "is behind what is deadly"
        return f"needs you to {why}" if asking and why.startswith("remove") else f"is {why}"

    @cached_property
    def _over_chests(self) -> Mask:
        plan = self._plan
        return region(plan.grid, plan.start, blocked=plan.blocked, moves=plan.moves_with(None)).mask

    @cached_property
    def _in_flight(self) -> Mask:
        plan, blocked = self._plan, self._game.blocked
        blocked = blocked | plan.terrain.deadly if plan.terrain else blocked
        return region(plan.grid, plan.start, blocked=blocked, moves=plan.moves_with(None)).mask

    def _is_open_to_flight(self, cell: Cell) -> bool:
        row, col = cell
        near = self._in_flight[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        return bool(near.any() if self._game.solid else self._in_flight[cell])

    @cached_property
    def _shut_cells(self) -> Mask:
        shut = np.zeros_like(self._plan.grid)
        shut[tuple(np.array(list(self._shut), np.intp).reshape(-1, 2).T)] = True
        return shut

    def _behind_which_door(self, cell: Cell, asking: Cell | None) -> str:
        plan, moves = self._plan, self._plan.moves_with(None)
        self._searches -= 1
        if self._searches < 0:
            return "behind a locked door"
        # In a side view, the way must keep to where the player can jump.
        floor = self._with_every_key.cells.copy()
        floor[cell] = True
        way = barriers(floor, plan.start, cell, blocked=self._shut_cells, moves=moves)
        if way is None or not len(way):
            return "behind a locked door"
        touched = reachable(self._reach.cells, plan.start, way, solid=True, moves=moves).reached
        door = cells_of(self._shut[cells_of(way)[min(touched, default=0)]][1])[0]
        if door not in self._named:
            self._named.append(door)
        return "behind that same door" if door == asking else f"behind the door at {self._at(door)}"

    def _why_shut(self, door: Cell) -> str:
        plan, number = self._plan, self._shut[door][0]
        lock, noun = plan.lock_plans[number], key_noun(plan, number)
        # A switch in a wall has a key in each cell beside it.
        owners = dict(steps_of(plan.switches)) if not lock.written else {}
        near = [owners.get(key, key) for key in cells_of(lock.keys) if self._reach.cells[key]]
        lost = {
            owners.get(key, key): key
            for key in cells_of(lock.keys)
            if owners.get(key, key) not in near
        }
        reasons = []
        if near:
            causes = ["used up on the way"] * lock.is_spent
            causes += [f"past {_one_way(plan)}"] * (not lock.is_spent or _has_one_way_steps(plan))
            verb = "is" if len(near) == 1 else "are"
            reasons.append(f"{self._game.namer.the(noun, near)} {verb} {', or '.join(causes)}")
        for shown, key in islice(lost.items(), _MOST_KEYS):
            reasons.append(f"the {noun} at {self._at(shown)} {self._why_lost(key, door)}")
        if len(lost) > _MOST_KEYS:
            reasons.append(f"{counted(len(lost) - _MOST_KEYS, 'more key')} out of reach")
        return "; ".join(reasons) or f"the map has no {noun}" + " that can be used" * (
            not lock.written
        )


def conflict(game: Game) -> str:
    """Everything is in reach, so some chests exclude each other, or the goal."""
    plan, at = game.plan, game.namer
    chests, goal = game.targets, plan.goal

    def is_lost(chests: list[Cell], goal: Cell | None, locks: Sequence[Lock] | None = None) -> bool:
        return bool(chests) and not game.solve(chests, goal, locks).winnable

    if len(chests) <= min(_MOST_COMPARED, game.searches):
        goal = None if is_lost(chests, None) else goal
        for chest in reversed(list(chests)):
            rest = [each for each in chests if each != chest]
            chests = rest if is_lost(rest, goal) else chests
    kept = [Lock(lock.keys, lock.doors) for lock in plan.lock_plans]
    cause = (
        f"{_one_way(plan)} bars the way back" if is_lost(chests, goal, kept) else "the keys run out"
    )
    which = "both" if len(chests) == 2 else "all of" if len(chests) > 2 else "the chest at"
    ending = f" and then the goal at {at.at(goal)}" if goal else ""
    return f"no one walk reaches {which} {at.at_all(chests)}{ending}: {cause}"


def _has_one_way_steps(plan: Plan) -> bool:
    return bool(plan.side_view or len(plan.ledges) or len(plan.portals))


def _one_way(plan: Plan) -> str:
    kinds = ["a drop"] * bool(plan.side_view) + ["a ledge"] * bool(len(plan.ledges))
    return " or ".join(kinds + ["a one-way portal"] * bool(len(plan.portals))) or "a ledge"
