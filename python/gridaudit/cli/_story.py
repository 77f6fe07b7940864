"""What `gridaudit solve` tells a designer: how a level is won or lost, or why it cannot be won."""

from argparse import Namespace
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

import gridaudit as ga
from gridaudit._maps._marks import Cell, Mask
from gridaudit._maps._source import counted
from gridaudit.cli._cells import Cells, at_cell, at_cells, cells_of, the
from gridaudit.cli._play import Event, Play, Rules
from gridaudit.cli._ways import Ways, find_ways, ledge_among, searches_allowed

_MOST_LINES = 40
_MOST_KEYS = 3
# Finding the chests that exclude each other solves the level once for each.
_MOST_COMPARED = 32


class Story:
    """The explanation of one level's solution."""

    def __init__(self, rules: Rules, solution: ga.Solution, options: Namespace) -> None:
        self._rules = rules
        self._level = level = rules.level
        self._solution = solution
        self._options = options
        self._objects = level.objects
        self._searches = min(searches_allowed(level, options), 4 * _MOST_LINES)
        self._goal = [] if level.goal is None else [level.goal]
        walk = np.array([level.start]) if solution.stuck is None else solution.stuck
        # The level where it can no longer be won, or else at its start.
        self.play = Play(rules, walk)

    @cached_property
    def ways(self) -> Ways:
        """What would keep a player from a chest, a key or the goal even if every door were open."""
        level = self._level
        if self._solution.winnable:
            return Ways()
        cells = np.array([*self.play.targets, *self._goal, *self.play.keys], np.intp).reshape(-1, 2)
        found = ga.reachable(
            level.grid, level.start, cells, blocked=level.blocked, moves=level.moves
        )
        return find_ways(level, level.start, cells[list(found.missed)], self._options)

    def lines(self) -> Iterator[str]:
        """The lines under the answer."""
        path, stuck = self._solution.path, self._solution.stuck
        try:
            if path is None:
                yield from self._why_unwinnable()
                return
            yield from self._steps("to win", Play(self._rules, path), self._arrival())
            if stuck is not None:
                yield from self._how_lost(stuck)
        except ga.GridError as error:
            if error.code != "too_complex":
                raise
            yield "saying more would take more states than --max-states allows"

    def _at(self, cell: Cell) -> str:
        return at_cell(cell, self._objects)

    def _noun(self, kind: str, lock: int) -> str:
        """`key`, or `r key` where there are several kinds."""
        written = self._level._locks[lock][0]
        name = written[: written.index("=", 1)] if "=" in written[1:] else written
        return f"{name} {kind}" if len(self._level.locks) > 1 and not self._objects else kind

    def _arrival(self) -> list[str]:
        return [f"reach the goal at {self._at(goal)}" for goal in self._goal]

    def _steps(self, heading: str, play: Play, last: list[str]) -> Iterator[str]:
        steps: list[str] = []
        chests: list[Cell] = []
        for event in [*play.events, None]:
            if event is not None and event.kind == "chest":
                chests.append(event.cell)
                continue
            if chests:
                steps.append(f"reach {the('chest', np.array(chests), self._objects)}")
                chests = []
            steps += [self._step(event)] if event else last
        yield f"{heading}:"
        yield from (f"  {step}" for step in _cut(steps))

    def _step(self, event: Event) -> str:
        key = self._noun("key", event.lock)
        if event.kind == "key":
            return f"take the {key} at {self._at(event.cell)}"
        step = f"open the door at {self._at(event.cell)}"
        if not self._level.locks[event.lock].spent:
            return step + f" with the {key}" * (key != "key")
        which = f"your only {key}" if event.held == 1 else f"one of your {counted(event.held, key)}"
        return f"{step} with {which}"

    def _how_lost(self, walk: Cells) -> Iterator[str]:
        play, last = self.play, []
        final = [event for event in play.events if event.step == len(walk) - 1]
        spends = any(e.kind == "door" and self._level.locks[e.lock].spent for e in final)
        if not spends:
            ledge = ledge_among(self._level, walk[-2:][::-1])
            last = [
                f"go over the ledge at {self._at(ledge)}"
                if ledge
                else f"step to {self._at(play.cell)}"
            ]
        yield from self._steps("to get stuck", play, last)
        chests, goal = play.lost(list(play.targets)), play.lost(self._goal)
        lost = [
            the(noun, cells, self._objects)
            for noun, cells in (("chest", chests), ("goal", goal))
            if len(cells)
        ]
        if not lost:
            yield "then nothing is out of reach, but no one walk takes all that is left"
            return
        needed = {door.lock for cell, door in play.doors.items() if play.shut[cell]}
        keys = play.lost([cell for lock in sorted(needed) for cell in play.keys_of(lock)])
        lost += [the("key", keys, self._objects)] * bool(len(keys))
        yield f"then out of reach: {'; '.join(lost)}"

    def _why_unwinnable(self) -> Iterator[str]:
        play = self.play
        missed = self._level.targets[list(self._solution.missed)]
        lost = [("", cell) for cell in cells_of(missed)]
        lost += [("the goal at ", cell) for cell in cells_of(play.lost(self._goal))]
        if not lost:
            yield self._conflict()
        doors: list[Cell] = []
        for noun, cell in lost[:_MOST_LINES]:
            yield f"missed {noun}{self._at(cell)}: {self._why_lost(cell, doors)}"
        if len(lost) > _MOST_LINES:
            yield f"and {len(lost) - _MOST_LINES:,} more; --json lists every missed chest"
        # A key that lies behind a further door adds that door to the list.
        for door in islice(doors, _MOST_LINES):
            yield f"the door at {self._at(door)} stays shut: {self._why_shut(door, doors)}"

    def _why_lost(self, cell: Cell, doors: list[Cell], asking: Cell | None = None) -> str:
        level, play = self._level, self.play
        if not self._with_doors_open[cell]:
            return self.ways.why(cell, self._objects)
        self._searches -= 1
        floor = level.grid & ~level.blocked
        way = None
        if self._searches >= 0:
            way = ga.barriers(floor, level.start, cell, blocked=play.shut, moves=level.moves)
        if way is None or not len(way):
            return "behind a locked door"
        near = next((each for each in cells_of(way) if self._touches_reach(each)), cells_of(way)[0])
        door = cells_of(play.doors[near].cells[:1])[0]
        if door not in doors:
            doors.append(door)
        return "behind that same door" if door == asking else f"behind the door at {self._at(door)}"

    def _touches_reach(self, door: Cell) -> bool:
        level, reach = self._level, self.play.in_reach
        return ga.reachable(reach, level.start, [door], solid=True, moves=level.moves).all

    @cached_property
    def _with_doors_open(self) -> Mask:
        level = self._level
        return ga.region(level.grid, level.start, blocked=level.blocked, moves=level.moves).mask

    def _why_shut(self, door: Cell, doors: list[Cell]) -> str:
        play, lock = self.play, self.play.doors[door].lock
        noun, keys = self._noun("key", lock), play.keys_of(lock)
        lost = cells_of(play.lost(keys))
        near = [self._level.start] * play.held[lock] + [key for key in keys if play.in_reach[key]]
        reasons = []
        if near:
            cause = "used up on the way" if self._level.locks[lock].spent else "past a ledge"
            if self._level.locks[lock].spent and len(self._level._ledges):
                cause += ", or past a ledge"
            verb = "is" if len(near) == 1 else "are"
            reasons.append(f"{the(noun, np.array(near), self._objects)} {verb} {cause}")
        for key in lost[:_MOST_KEYS]:
            why = self._why_lost(key, doors, door)
            why = f"needs you to {why}" if why.startswith("remove") else f"is {why}"
            reasons.append(f"the {noun} at {self._at(key)} {why}")
        if len(lost) > _MOST_KEYS:
            reasons.append(f"{counted(len(lost) - _MOST_KEYS, 'more key')} out of reach")
        return "; ".join(reasons) or f"the map has no {noun}"

    def _conflict(self) -> str:
        """Everything is in reach, so some chests exclude each other, or the goal."""
        level = self._level
        chests, goal = list(self.play.targets), level.goal

        def is_lost(chests: list[Cell], goal: Cell | None, locks: tuple[ga.Lock, ...]) -> bool:
            cells = np.array(chests, np.intp).reshape(-1, 2)
            return bool(chests) and not self._rules.solve(level.start, cells, goal, locks).winnable

        if len(chests) <= min(_MOST_COMPARED, self._searches):
            goal = None if is_lost(chests, None, level.locks) else goal
            for chest in reversed(list(chests)):
                rest = [each for each in chests if each != chest]
                chests = rest if is_lost(rest, goal, level.locks) else chests
        kept = tuple(ga.Lock(lock.keys, lock.doors) for lock in level.locks)
        cause = "a ledge bars the way back" if is_lost(chests, goal, kept) else "the keys run out"
        which = "both" if len(chests) == 2 else "all of" if len(chests) > 2 else "the chest at"
        ending = f" and then the goal at {self._at(goal)}" if goal else ""
        cells = at_cells(np.array(chests), self._objects)
        return f"no one walk reaches {which} {cells}{ending}: {cause}"


def _cut(lines: list[str]) -> list[str]:
    """A long list without its middle."""
    if len(lines) <= _MOST_LINES:
        return lines
    half = _MOST_LINES // 2
    return [*lines[:half], f"and {len(lines) - 2 * half:,} more, then", *lines[-half:]]
