"""Solving a level, by visiting every state that a player can be in."""

import operator
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, Unpack

from gridaudit._errors import GridError
from gridaudit._native import Lock, Tile
from gridaudit._typing import Cell, Cells, Event, GridLike, Mask
from gridaudit.reference._cells import find_cells, find_targets
from gridaudit.reference._graphs import leading_to, spread, trail
from gridaudit.reference._inputs import Pair, read_switch
from gridaudit.reference._level import Level, Options
from gridaudit.reference._results import Solution, as_mask

# A key or a door: its lock's place among the locks, and its own place in that lock.
_Part = tuple[int, int]


class _State(NamedTuple):
    cell: Pair
    keys: frozenset[_Part] = frozenset()
    # The doors that have used up a key.
    opened: frozenset[_Part] = frozenset()
    targets: frozenset[Pair] = frozenset()


class _Game:
    def __init__(
        self, level: Level, locks: Iterable[Lock], targets: list[Pair], solid: bool
    ) -> None:
        self.level, self.listed_targets, self.targets = level, targets, frozenset(targets)
        self.solid = solid
        if solid:
            level.open -= self.targets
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
        counted = self.level.rules.steps(cell, self.level.open) if self.solid else [cell]
        return _State(cell, keys, opened, state.targets | self.targets.intersection(counted))

    def successors(self, state: _State) -> Iterator[_State]:
        return filter(None, (self.enter(state, near) for near in self.steps(state.cell)))

    def events(self, play: list[_State]) -> Iterator[Event]:
        """The first step of a play onto each door, key and target."""
        held = [0] * len(self.spent)
        passed: set[_Part] = set()
        for step, (before, after) in enumerate(pairwise([_State((-1, -1)), *play])):
            if (door := self.doors.get(after.cell)) is not None and door not in passed:
                passed.add(door)
                held[door[0]] -= self.spent[door[0]]
                yield step, "door", *door, held[door[0]]
            for lock, index in sorted(after.keys - before.keys):
                held[lock] += 1
                yield step, "key", lock, index, held[lock]
            for index, cell in enumerate(self.listed_targets):
                if cell in after.targets - before.targets:
                    yield step, "target", -1, index, 0

    def in_reach(self, firsts: list[_State]) -> Mask:
        """The cells that some play from these states stands on, if a win does not end it."""

        def successors(state: _State) -> list[_State]:
            return [each._replace(targets=frozenset()) for each in self.successors(state)]

        cells = (state.cell for state, _ in spread(firsts, successors))
        return as_mask(self.level.floor.shape, cells)


def solve(
    grid: GridLike,
    start: Cell,
    targets: Cells | None = None,
    *,
    goal: Cell | None = None,
    locks: Iterable[Lock] | None = None,
    solid: bool = False,
    max_states: int = 4_000_000,
    **options: Unpack[Options],
) -> Solution:
    """Whether one walk enters every target and ends on the goal, and whether a walk can lose.

    `max_states` counts every state here, so it runs out much sooner than the engine's does.
    """
    if not 1 <= operator.index(max_states) < 2**63:
        raise GridError(f"max_states is {max_states}; it must be from 1 to 2**63 - 1", "bad_option")
    level = Level(grid, **options)
    starts = level.find(start, "start")
    cells = find_targets(level.floor, () if targets is None else targets, "targets")
    goals = None if goal is None else level.goals(goal)
    if not cells and goals is None:
        raise GridError("there is nothing to win: give a target or a goal", "no_goal")
    game = _Game(level, () if locks is None else locks, cells, read_switch(solid, "solid"))

    def has_won(state: _State) -> bool:
        return state.targets == game.targets and (goals is None or state.cell in goals)

    @cache
    def successors(state: _State) -> list[_State]:
        return [] if has_won(state) else list(game.successors(state))

    found_from: dict[_State, _State | None] = {}
    firsts = [*filter(None, (game.enter(_State(cell), cell) for cell in level.admitted(starts)))]
    for state, before in spread(firsts, successors):
        found_from[state] = before
        if len(found_from) > max_states:
            raise GridError(f"the level has over {max_states} states", "too_complex")

    def walk_to_first(states: list[_State]) -> tuple[Pair, ...] | None:
        return tuple(state.cell for state in trail(found_from, states[0])) if states else None

    def events_to_first(states: list[_State]) -> tuple[Event, ...] | None:
        return tuple(game.events(trail(found_from, states[0]))) if states else None

    won = list(filter(has_won, found_from))
    hopeful = leading_to(won, reversed(found_from), successors)
    lost = [state for state in found_from if state not in hopeful]
    entered = {cell for state in found_from for cell in state.targets}
    missed = tuple(index for index, cell in enumerate(cells) if cell not in entered)
    before_doors = spread([state.cell for state in firsts], level.steps_into(level.open))
    return Solution(
        missed,
        walk_to_first(won),
        walk_to_first(lost) if firsts else tuple(starts),
        events_to_first(won),
        events_to_first(lost) if firsts else (),
        game.in_reach(firsts),
        as_mask(level.floor.shape, (cell for cell, _ in before_doors)),
        None if won and not lost else game.in_reach(lost[:1]),
    )
