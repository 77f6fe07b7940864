"""Solving a level, by visiting every state that a player can be in."""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, Unpack

from gridaudit._errors import GridError
from gridaudit._native import Lock, Tile
from gridaudit._typing import Cell, Cells, Event, Footing, GridLike, Mask
from gridaudit.reference._cells import find_cells, find_targets
from gridaudit.reference._graphs import leading_to, spread, trail
from gridaudit.reference._inputs import Pair, read_switch
from gridaudit.reference._jumping import Jumper
from gridaudit.reference._level import AnyLevel, Options
from gridaudit.reference._results import Solution, Walk, as_mask

# A key or a door: its lock's place among the locks, and its own place in that lock.
_Part = tuple[int, int]


class _Mover(Protocol):
    """How a player goes from place to place, if every door is open."""

    def steps(self, place: Any, /) -> Iterable[Any]: ...

    def cells(self, place: Any, /) -> Collection[Pair]:
        """The cells that the player is in."""

    def can_rest(self, place: Any, /) -> bool:
        """Whether the player can be stuck there."""

    def feet(self, before: Any, place: Any, /) -> Iterable[tuple[Pair, Footing]]:
        """The cells that a step adds to a walk."""


class _Walker(NamedTuple):
    """A place is a cell, and under step rules then the mode."""

    steps: Callable[[Any], Iterable[Any]]

    def cells(self, place: Any) -> list[Pair]:
        return [place[:2]]

    def can_rest(self, place: Any) -> bool:
        return True

    def feet(self, before: Any, place: Any) -> list[tuple[Pair, Footing]]:
        return [(place[:2], "ground")]


class _State(NamedTuple):
    place: Any
    keys: frozenset[_Part] = frozenset()
    # The doors that have used up a key.
    opened: frozenset[_Part] = frozenset()
    targets: frozenset[Pair] = frozenset()


class _Game:
    def __init__(
        self,
        level: AnyLevel,
        locks: Iterable[Lock],
        targets: list[Pair],
        goals: list[Pair] | None,
        solid: bool,
    ) -> None:
        self.level, self.listed_targets, self.targets = level, targets, frozenset(targets)
        self.goals, self.solid = goals, solid
        self.spent: list[bool] = []
        self.keys: dict[Pair, set[_Part]] = {}
        self.doors: dict[Pair, _Part] = {}
        for number, lock in enumerate(locks):
            self._add_lock(number, lock)
        # Doors are closed to a start and beside a diagonal step, but a step may end on one.
        enterable = level.open - self.targets if solid else level.open
        level.open = enterable - self.doors.keys()
        self.mover: _Mover = _Walker(level.steps_into(enterable))
        if (stepper := level.stepper) is not None:
            self.mover = _Walker(lambda state: stepper.steps(state, level.open, enterable))
        if level.scenery is not None:
            landmarks = frozenset(filter(self._counted_on, enterable))
            landmarks = landmarks.union(self.keys, self.doors, goals or ())
            tops = frozenset(door for door in self.doors if self._is_top(door, enterable))
            self.mover = Jumper(level.scenery, enterable, landmarks, tops)
        self._steps = cache(lambda place: list(self.mover.steps(place)))

    def _add_lock(self, number: int, lock: Lock) -> None:
        if not isinstance(lock, Lock):
            raise TypeError(f"locks[{number}] must be a Lock, not {lock!r}")
        floor, name = self.level.floor, f"locks[{number}]"
        self.spent.append(lock.spent)
        for index, cell in enumerate(find_cells(floor, lock.keys, f"{name}.keys")):
            self.keys.setdefault(cell, set()).add((number, index))
        doors: Any = lock.doors
        if isinstance(doors, Tile):
            doors = [[cell] for cell in find_cells(floor, doors, f"{name}.doors")]
        for index, door in enumerate(doors):
            for cell in find_cells(floor, door, f"{name}.doors[{index}]"):
                if cell in self.doors:
                    message = f"{name}.doors[{index}] has {cell}, which is a door already"
                    raise GridError(message, "bad_lock")
                self.doors[cell] = number, index

    def _is_top(self, cell: Pair, enterable: frozenset[Pair]) -> bool:
        """Whether the cell above this door can be open while the door is shut."""
        door, above = self.doors[cell], (cell[0] - 1, cell[1])
        other = self.doors.get(above) if above in enterable else None
        return other is None or (other != door if self.spent[door[0]] else other[0] != door[0])

    def _counted_on(self, cell: Pair) -> frozenset[Pair]:
        """The targets that count on `cell`."""
        near = self.level.rules.steps(cell, self.level.open) if self.solid else [cell]
        return self.targets.intersection(near)

    def _reached_at(self, place: Any) -> Collection[Pair]:
        """The cells that count as reached at `place`."""
        counts = self.level.stepper is None or self.level.stepper.counts(place)
        return self.mover.cells(place) if counts else ()

    def _doors_at(self, place: Any) -> list[_Part]:
        return sorted({self.doors[cell] for cell in self.mover.cells(place) if cell in self.doors})

    def firsts(self, starts: list[Pair]) -> list[_State]:
        """The state at the start, unless that reaches nothing."""
        places: list[Any] = [*map(self.level.first_place, self.level.admitted(starts))]
        if places and isinstance(self.mover, Jumper):
            lenient = self.level.allow_blocked_start
            places = self.mover.admitted(places[0], self.doors, lenient=lenient)
        return [*filter(None, (self.enter(_State(place), place) for place in places))]

    def enter(self, state: _State, place: Any) -> _State | None:
        """The state after a step to `place`, or None if a door there has no key to hand."""
        _, keys, opened, targets = state
        for door in self._doors_at(place):
            if door not in opened:
                taken = sum(lock == door[0] for lock, _ in keys)
                used = sum(lock == door[0] for lock, _ in opened)
                if taken == used:
                    return None
                if self.spent[door[0]]:
                    opened |= {door}
        for cell in self._reached_at(place):
            keys = keys.union(self.keys.get(cell, ()))
            if self.solid and self.level.stepper is not None:
                targets |= self.targets.intersection(
                    self.level.stepper.touched(place, self.level.open)
                )
            else:
                targets |= self._counted_on(cell)
        return _State(place, keys, opened, targets)

    def successors(self, state: _State) -> Iterator[_State]:
        cells = self.mover.cells(state.place)
        for place in self._steps(state.place):
            if self.level.stepper is None and self.mover.cells(place) == cells:
                yield _State(place, *state[1:])
            elif (after := self.enter(state, place)) is not None:
                yield after

    def has_won(self, state: _State) -> bool:
        return state.targets == self.targets and (
            self.goals is None or any(cell in self.goals for cell in self._reached_at(state.place))
        )

    def walk(self, play: list[_State]) -> Walk:
        """A play's cells, and its first step onto each door, key and target."""
        steps: list[tuple[Pair, Footing]] = []
        events: list[Event] = []
        held, passed = [0] * len(self.spent), set[_Part]()
        for before, after in pairwise([_State(play[0].place), *play]):
            for feet in self.mover.feet(before.place, after.place):
                steps += [feet] * (self.level.scenery is None or steps[-1:] != [feet])
            step = len(steps) - 1
            for lock, index in self._doors_at(after.place):
                if (lock, index) not in passed:
                    passed.add((lock, index))
                    held[lock] -= self.spent[lock]
                    events.append((step, "door", lock, index, held[lock]))
            for lock, index in sorted(after.keys - before.keys):
                held[lock] += 1
                events.append((step, "key", lock, index, held[lock]))
            for index, cell in enumerate(self.listed_targets):
                if cell in after.targets - before.targets:
                    events.append((step, "target", -1, index, 0))
        cells, kinds = zip(*steps, strict=True)
        return Walk(cells, tuple(events), None if self.level.scenery is None else kinds)

    def places_after(self, firsts: list[_State], *, past_doors: bool = True) -> set[Any]:
        """The places that some play from these states comes to, if a win does not end it."""

        def successors(state: _State) -> list[_State]:
            states = self.successors(state._replace(targets=frozenset()))
            return [each for each in states if past_doors or not self._doors_at(each.place)]

        return {state.place for state, _ in spread(firsts, successors)}

    def mask(self, places: set[Any]) -> Mask:
        cells = {cell for place in places for cell in self._reached_at(place)}
        return as_mask(self.level.floor.shape, cells)

    def footholds(self, places: set[Any]) -> Mask | None:
        if not isinstance(self.mover, Jumper):
            return None
        rests = filter(self.mover.can_rest, places)
        cells = {cell for pose in rests for cell in self.mover.footholds(pose.band, pose.x)}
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

    See its native twin, `gridaudit.solve`.
    """
    if not 1 <= operator.index(max_states) < 2**63:
        raise GridError(f"max_states is {max_states}; it must be from 1 to 2**63 - 1", "bad_option")
    level = AnyLevel(grid, **options)
    starts = level.find(start, "start")
    cells = find_targets(level.floor, () if targets is None else targets, "targets")
    goals = None if goal is None else list(level.goals(goal))
    if not cells and goals is None:
        raise GridError("there is nothing to win: give a target or a goal", "no_goal")
    game = _Game(level, () if locks is None else locks, cells, goals, read_switch(solid, "solid"))

    @cache
    def successors(state: _State) -> list[_State]:
        return [] if game.has_won(state) else list(game.successors(state))

    found_from: dict[_State, _State | None] = {}
    firsts = game.firsts(starts)
    for state, before in spread(firsts, successors):
        found_from[state] = before
        if len(found_from) > max_states:
            raise GridError(f"the level has over {max_states} states", "too_complex")

    won = list(filter(game.has_won, found_from))
    hopeful = leading_to(won, reversed(found_from), successors)
    lost = [state for state in found_from if state not in hopeful]
    lost = [state for state in lost if game.mover.can_rest(state.place)] if won else firsts
    path, stuck = (game.walk(trail(found_from, ends[0])) if ends else None for ends in (won, lost))
    if not firsts:
        kinds: tuple[Footing, ...] = ("air",) if starts else ()
        stuck = Walk(tuple(starts), (), None if level.scenery is None else kinds)
    entered = {cell for state in found_from for cell in state.targets}
    places = game.places_after(firsts)
    return Solution(
        tuple(index for index, cell in enumerate(cells) if cell not in entered),
        path,
        stuck,
        game.mask(places),
        game.mask(game.places_after(firsts, past_doors=False)),
        None if stuck is None else game.mask(game.places_after(lost[:1])),
        game.footholds(places),
    )
