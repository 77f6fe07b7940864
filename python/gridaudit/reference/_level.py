"""A grid under the keywords that every search shares."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import Any, TypedDict

from gridaudit._errors import GridError
from gridaudit._native import Moves, Tile
from gridaudit._typing import Blocked, Cell, Cells, GridLike, Legend
from gridaudit.reference._cells import find_area, find_cell, find_goals, find_targets, listed_cells
from gridaudit.reference._graphs import Successors, leading_to, spread
from gridaudit.reference._inputs import Pair, is_mask, is_one_cell, read_grid, read_switch
from gridaudit.reference._jumping import Scenery
from gridaudit.reference._moves import Rules, read_moves
from gridaudit.reference._steps import Stepper


class GridOptions(TypedDict, total=False):
    passable: Legend
    walls: Legend
    blocked: Blocked
    connectivity: int
    moves: Moves | None


class Options(GridOptions, total=False):
    allow_blocked_start: bool


class Level:
    takes_steps = False
    takes_jump = False

    def __init__(
        self,
        grid: GridLike,
        *,
        passable: Legend = None,
        walls: Legend = None,
        blocked: Blocked = None,
        connectivity: int = 4,
        moves: Moves | None = None,
        allow_blocked_start: bool = False,
    ) -> None:
        self.floor = read_grid(grid, passable, walls)
        moves = read_moves(connectivity, moves)
        self.open, self.scenery, self.stepper = self.floor.open, None, None
        if moves.steps is not None:
            if not self.takes_steps:
                raise GridError("moves has step rules, which this call does not take", "bad_option")
            self.stepper, moves = Stepper(self.floor, moves, moves.steps), Moves()
        self.rules = Rules(self.floor, moves)
        if moves.jump is not None:
            if not self.takes_jump:
                raise GridError("moves has a jump, which has no steps to count", "bad_option")
            self.scenery = Scenery(self.floor, moves, moves.jump)
            self.open |= self.scenery.ladders | self.scenery.deadly
        self.blockers = find_area(self.floor, () if blocked is None else blocked, "blocked")
        self.open -= self.blockers
        self.allow_blocked_start = read_switch(allow_blocked_start, "allow_blocked_start")

    def find(self, cell: Cell, name: str) -> list[Pair]:
        """A start or a goal, as a list: empty for a tile with no match, where that is allowed."""
        return find_cell(self.floor, cell, name, lenient=self.allow_blocked_start)

    def goals(self, goal: Cell) -> list[Pair]:
        """The cells at any of which a way may end."""
        return find_goals(self.floor, goal, lenient=self.allow_blocked_start)

    def ends(self, start: Cell, goal: Cell, *, solid: bool) -> tuple[list[Pair], set[Pair]]:
        """The start if it is admitted, and the goals, which it closes if they are `solid`."""
        starts, goals = self.admitted(self.find(start, "start")), set(self.goals(goal))
        if read_switch(solid, "solid"):
            self.open -= goals
        return self.admitted(starts), goals

    def starts(self, starts: Cell | Cells) -> list[Pair]:
        """One cell, a list of them, a mask, or a tile that has a match unless that is allowed."""
        if is_mask(starts) and not is_one_cell(starts):
            return find_targets(self.floor, starts, "starts")
        is_tile = isinstance(starts, Tile)
        listed = [starts] if is_one_cell(starts) and not is_tile else starts
        cells = listed_cells(self.floor, listed, "starts")
        if is_tile and not cells and not self.allow_blocked_start:
            raise GridError(f"starts is {starts!r}, which no cell holds", "no_start")
        return cells

    def admitted(self, starts: Iterable[Pair]) -> list[Pair]:
        """The starts that are open. Any other is an error, unless that is allowed."""
        kept = []
        for start in starts:
            if self.floor.check(start, "start") in self.open:
                kept.append(start)
            elif not self.allow_blocked_start:
                raise GridError(f"start {start} is on a wall or a blocker", "blocked_start")
        return kept

    def steps_into(self, allowed: Container[Pair]) -> Successors[Pair]:
        """The steps from a cell that end on one of `allowed`."""
        return cache(
            lambda cell: [near for near in self.rules.steps(cell, self.open) if near in allowed]
        )

    def regions(self) -> list[frozenset[Pair]]:
        """The sets of cells that can all reach each other, by their first cells."""
        regions, left = [], set(self.open)
        for first in sorted(self.open):
            if first in left:
                steps = self.steps_into(left)
                regions.append(frozenset(leading_to([first], steps_from([first], steps), steps)))
                left -= regions[-1]
        return regions


class SteppingLevel(Level):
    """One that may have step rules. A *place* is a cell, and under such rules then the mode."""

    takes_steps = True

    def first_place(self, start: Pair) -> Any:
        return start if self.stepper is None else (*start, 0)

    def counts(self, place: Any) -> bool:
        """Whether the cell of `place` counts as reached there. A solid goal always does."""
        return self.stepper is None or place[:2] not in self.open or self.stepper.counts(place)

    def onward(self, place: Any, solid_goals: Container[Pair] = ()) -> Iterator[tuple[Any, bool]]:
        """Where each step from `place` ends, in the order of ties, with whether it is diagonal."""
        if place[:2] not in self.open:
            return
        if self.stepper is None:
            steps = self.rules.steps_by_kind(place, self.open)
            yield from (step for step in steps if step[0] in self.open or step[0] in solid_goals)
            return
        for end in self.stepper.steps(place, self.open):
            if end[:2] in self.open:
                yield end, False
            elif end[:2] in solid_goals and self.stepper.counts(place):
                yield end[:2], False


class AnyLevel(SteppingLevel):
    """One that may be seen from the side."""

    takes_jump = True


def steps_from(starts: Iterable[Pair], successors: Successors[Pair]) -> dict[Pair, int]:
    """The cells that `starts` reach, each with its steps from the nearest."""
    steps: dict[Pair, int] = {}
    for cell, before in spread(starts, successors):
        steps[cell] = 0 if before is None else steps[before] + 1
    return steps
