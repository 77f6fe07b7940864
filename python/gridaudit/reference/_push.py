"""Pushing boxes, by visiting every arrangement of them with every cell of the player."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from gridaudit._errors import GridError
from gridaudit._typing import Blocked, Cell, Cells, GridLike, Ints, Legend
from gridaudit.reference._cells import find_area, find_cells
from gridaudit.reference._graphs import spread, trail
from gridaudit.reference._inputs import Pair, is_mask
from gridaudit.reference._level import Level
from gridaudit.reference._moves import DIRECTIONS
from gridaudit.reference._results import Result, as_array

# The player's cell, and the boxes'.
_State = tuple[Pair, frozenset[Pair]]


@dataclass(frozen=True, eq=False)
class Pushes(Result):
    _path: tuple[Pair, ...] | None

    @property
    def solvable(self) -> bool:
        return self._path is not None

    @property
    def steps(self) -> int:
        return len(self._path or ()) - 1

    @property
    def path(self) -> Ints | None:
        return None if self._path is None else as_array(self._path)

    any_path = path

    def to_dict(self) -> dict[str, Any]:
        path = self._path and [list(cell) for cell in self._path]
        return {"steps": self.steps, "solvable": self.solvable, "path": path}

    @staticmethod
    def _compared(result: Any) -> Any:
        """Many solutions are equally short, so only their length is compared."""
        return result.steps

    def __bool__(self) -> NoReturn:
        raise TypeError("a Pushes is neither true nor false; use .solvable")


def push(
    grid: GridLike,
    start: Cell,
    boxes: Cells,
    goals: Cells,
    *,
    max_states: int = 4_000_000,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    allow_blocked_start: bool = False,
) -> Pushes:
    """The fewest moves in which a player pushes every box onto a goal.

    It searches at once, and `max_states` counts every state, so it runs out much sooner than the
    engine's does.

    See its native twin, `gridaudit.push`.
    """
    if not 1 <= operator.index(max_states) < 2**63:
        raise GridError(f"max_states is {max_states}; it must be from 1 to 2**63 - 1", "bad_option")
    level = Level(
        grid,
        passable=passable,
        walls=walls,
        blocked=blocked,
        allow_blocked_start=allow_blocked_start,
    )
    starts = level.admitted(level.find(start, "start"))
    placed = list((find_area if is_mask(boxes) else find_cells)(level.floor, boxes, "boxes"))
    wanted = find_area(level.floor, goals, "goals")
    if len(level.open.intersection(placed)) < len(placed):
        fault = GridError("a box is on a wall, a blocker or another box", "bad_box")
    elif set(starts) & set(placed):
        fault = GridError(f"start {starts[0]} is on a box", "blocked_start")
    elif not placed:
        raise GridError("there is no box to push", "no_box")
    else:
        firsts = [(cell, frozenset(placed)) for cell in starts]
        return Pushes(_shortest(level.open, firsts, wanted, max_states))
    if not level.allow_blocked_start:
        raise fault
    return Pushes(None)


def _shortest(
    floor: frozenset[Pair], firsts: list[_State], goals: frozenset[Pair], max_states: int
) -> tuple[Pair, ...] | None:
    def successors(state: _State) -> Iterator[_State]:
        (row, col), boxes = state
        for down, right in DIRECTIONS[:4]:
            near, far = (row + down, col + right), (row + 2 * down, col + 2 * right)
            if near in floor and near not in boxes:
                yield near, boxes
            elif near in boxes and far in floor and far not in boxes:
                yield near, boxes - {near} | {far}

    found_from: dict[_State, _State | None] = {}
    for state, before in spread(firsts, successors):
        found_from[state] = before
        if state[1] <= goals:
            return tuple(cell for cell, _ in trail(found_from, state))
        if len(found_from) > max_states:
            raise GridError(f"the level has over {max_states} states", "too_complex")
    return None
