"""A level in the middle of a game: what a walk has taken and opened, and what is left in reach."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

import gridaudit as ga
from gridaudit._maps._marks import Cell, Mask
from gridaudit.cli._cells import Cells, cells_of


class Event(NamedTuple):
    """Taking a "key", opening a "door" or reaching a "chest", at a step of a walk."""

    step: int
    kind: str
    cell: Cell
    lock: int = 0
    # The keys of that lock in hand just before.
    held: int = 0


class Door(NamedTuple):
    """A door that is still shut."""

    lock: int
    cells: Cells


@dataclass(frozen=True)
class Rules:
    """A level, and how far its searches may go."""

    level: ga.Map
    # Empty, or `max_states`.
    limit: dict[str, int]

    def solve(
        self, start: Cell, targets: Cells, goal: Cell | None, locks: tuple[ga.Lock, ...]
    ) -> ga.Solution:
        level = self.level
        shared: dict[str, Any] = {"blocked": level.blocked, "moves": level.moves, **self.limit}
        return ga.solve(level.grid, start, targets, goal=goal, locks=locks, **shared)


class Play:
    """The state of a level after a walk."""

    def __init__(self, rules: Rules, walk: Cells) -> None:
        self._rules = rules
        self.level = level = rules.level
        self.cell = cells_of(walk[-1:])[0]
        self.held = [0] * len(level.locks)
        # The locks whose keys lie in each cell.
        self.keys: defaultdict[Cell, list[int]] = defaultdict(list)
        self.doors: dict[Cell, Door] = {}
        for number, (_, _, keys, doors) in enumerate(level._locks):
            for cell in cells_of(keys):
                self.keys[cell].append(number)
            for door in doors:
                self.doors.update(dict.fromkeys(cells_of(door), Door(number, door)))
        self.targets = dict.fromkeys(cells_of(level.targets))
        self.events = list(self._follow(walk))

    def _follow(self, walk: Cells) -> Iterator[Event]:
        for step, cell in enumerate(cells_of(walk)):
            if door := self.doors.get(cell):
                yield Event(step, "door", cell, door.lock, self.held[door.lock])
                self.held[door.lock] -= self.level.locks[door.lock].spent
                for each in cells_of(door.cells):
                    del self.doors[each]
            for lock in self.keys.pop(cell, ()):
                yield Event(step, "key", cell, lock, self.held[lock])
                self.held[lock] += 1
            if cell in self.targets:
                del self.targets[cell]
                yield Event(step, "chest", cell)

    def keys_of(self, lock: int) -> list[Cell]:
        """The keys of a lock that have not been taken."""
        return [cell for cell, locks in self.keys.items() for each in locks if each == lock]

    @cached_property
    def shut(self) -> Mask:
        """The cells of the doors that no walk from here opens."""
        cells = np.array(list(self.doors), np.intp).reshape(-1, 2)
        mask = np.zeros_like(self.level.grid)
        if len(cells):
            doors: defaultdict[int, dict[int, Cells]] = defaultdict(dict)
            for door in self.doors.values():
                doors[door.lock][id(door.cells)] = door.cells
            # A key under the start is in hand at once.
            locks = tuple(
                ga.Lock(
                    [self.cell] * self.held[lock] + self.keys_of(lock),
                    list(each.values()),
                    spent=self.level.locks[lock].spent,
                )
                for lock, each in doors.items()
            )
            missed = self._rules.solve(self.cell, cells, None, locks).missed
            mask[tuple(cells[list(missed)].T)] = True
        return mask

    @cached_property
    def in_reach(self) -> Mask:
        """The cells that some walk from here enters."""
        level = self.level
        blocked = level.blocked | self.shut
        return ga.region(level.grid, self.cell, blocked=blocked, moves=level.moves).mask

    def lost(self, cells: list[Cell]) -> Cells:
        """Those of some cells that no walk from here enters."""
        return np.array([cell for cell in cells if not self.in_reach[cell]], np.intp).reshape(-1, 2)
