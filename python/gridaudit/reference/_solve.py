"""Solving a level, by visiting every state that a player can be in."""

import operator
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, Unpack

from gridaudit._errors import GridError
from gridaudit._native import Lock, Tile
from gridaudit._typing import Cell, Cells, GridLike
from gridaudit.reference._cells import find_cells
from gridaudit.reference._graphs import leading_to, spread, trail
from gridaudit.reference._inputs import Pair
from gridaudit.reference._level import Level, Options
from gridaudit.reference._results import Solution

# A key or a door: its lock's place among the locks, and its own place in that lock.
_Part = tuple[int, int]


class _State(NamedTuple):
    cell: Pair
    keys: frozenset[_Part] = frozenset()
    # The doors that have used up a key.
    opened: frozenset[_Part] = frozenset()
    targets: frozenset[Pair] = frozenset()


class _Game:
    def __init__(self, level: Level, locks: Iterable[Lock], targets: Iterable[Pair]) -> None:
        self.level, self.targets = level, frozenset(targets)
        self.spent: list[bool] = []
        self.keys: dict[Pair, set[_Part]] = {}
        self.doors: dict[Pair, _Part] = {}
        for number, lock in enumerate(locks):
            if not isinstance(lock, Lock):
                raise TypeError(f"locks[{number}] must be a Lock, not {lock!r}")
            self.spent.append(lock.spent)
            for index, cell in enumerate(
                find_cells(level.floor, lock.keys, f"locks[{number}].keys")
            ):
                self.keys.setdefault(cell, set()).add((number, index))
            doors: Any = lock.doors
            if isinstance(doors, Tile):
                doors = [
                    [cell] for cell in find_cells(level.floor, doors, f"locks[{number}].doors")
                ]
            for index, door in enumerate(doors):
                name = f"locks[{number}].doors[{index}]"
                for cell in find_cells(level.floor, door, name):
                    if cell in self.doors:
                        raise GridError(f"{name} has {cell}, which is a door already", "bad_lock")
                    self.doors[cell] = number, index
        # Doors are closed to a start and beside a diagonal step, but a step may end on one.
        self.steps = level.steps_into(level.open)
        level.open -= self.doors.keys()

    def enter(self, state: _State, cell: Pair) -> _State | None:
        """The state after a step onto `cell`, or None if that is a door with no key to hand."""
        opened = state.opened
        if (door := self.doors.get(cell)) is not None and door not in opened:
            taken = sum(lock == door[0] for lock, _ in state.keys)
            used = sum(lock == door[0] for lock, _ in opened)
            if taken == used:
                return None
            if self.spent[door[0]]:
                opened |= {door}
        keys = state.keys.union(self.keys.get(cell, ()))
        return _State(cell, keys, opened, state.targets | (self.targets & {cell}))

    def successors(self, state: _State) -> Iterator[_State]:
        return filter(None, (self.enter(state, near) for near in self.steps(state.cell)))


def solve(
    grid: GridLike,
    start: Cell,
    targets: Cells,
    *,
    goal: Cell | None = None,
    locks: Iterable[Lock] | None = None,
    max_states: int = 4_000_000,
    **options: Unpack[Options],
) -> Solution:
    """Whether one walk enters every target and ends on the goal, and whether a walk can lose.

    `max_states` counts every state here, so it runs out much sooner than the engine's does.
    """
    if not 1 <= operator.index(max_states) < 2**63:
        raise GridError(f"max_states is {max_states}; it must be from 1 to 2**63 - 1", "bad_option")
    level = Level(grid, **options)
    starts, cells = level.find(start, "start"), find_cells(level.floor, targets, "targets")
    goals = None if goal is None else level.find(goal, "goal")
    if not cells and goals is None:
        raise GridError("there is nothing to win: give a target or a goal", "no_goal")
    game = _Game(level, () if locks is None else locks, cells)

    def has_won(state: _State) -> bool:
        return state.targets == game.targets and (goals is None or state.cell in goals)

    @cache
    def successors(state: _State) -> list[_State]:
        return [] if has_won(state) else list(game.successors(state))

    found_from: dict[_State, _State | None] = {}
    firsts = filter(None, (game.enter(_State(cell), cell) for cell in level.admitted(starts)))
    for state, before in spread(firsts, successors):
        found_from[state] = before
        if len(found_from) > max_states:
            raise GridError(f"the level has over {max_states} states", "too_complex")

    def walk_to_first(states: list[_State]) -> tuple[Pair, ...] | None:
        return tuple(state.cell for state in trail(found_from, states[0])) if states else None

    won = list(filter(has_won, found_from))
    hopeful = leading_to(won, reversed(found_from), successors)
    lost = [state for state in found_from if state not in hopeful]
    entered = {state.cell for state in found_from}
    missed = tuple(index for index, cell in enumerate(cells) if cell not in entered)
    return Solution(missed, walk_to_first(won), walk_to_first(lost) if won else tuple(starts))
