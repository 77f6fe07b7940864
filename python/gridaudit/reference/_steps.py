"""Step rules, tried one by one on each cell and mode."""

from collections.abc import Container, Iterator
from typing import Any

from gridaudit._errors import GridError
from gridaudit._native import Moves, Step
from gridaudit.reference._cells import find_area
from gridaudit.reference._inputs import MAX_CELLS, Floor, Pair
from gridaudit.reference._moves import DIRECTIONS, Rules

# A row, a column and a mode.
State = tuple[int, int, int]


class Stepper:
    """A `Moves` with `steps` on one grid. It tells only where a step leads."""

    def __init__(self, floor: Floor, moves: Moves, steps: tuple[Step, ...]) -> None:
        modes = {0}.union(*(step.mode for step in steps))
        if floor.shape[0] * floor.shape[1] * len(modes) > MAX_CELLS:
            raise GridError(f"the grid has too many cells for {len(modes)} modes", "too_large")
        self._reached_in = moves.reached_in
        self._layout = Rules(floor, Moves(wrap=moves.wrap, links=moves.links))
        self._cuts: set[tuple[Pair, Pair]] = set()
        offsets = DIRECTIONS[:4] + [step.offset for step in steps]
        for index, ends in enumerate(moves.cuts.tolist()):
            cell, near = (floor.check(tuple(end), f"cuts[{index}]") for end in ends)
            if near not in (self._layout.beside(cell, *offset) for offset in offsets):
                message = f"cuts[{index}] is from {cell} to {near}, and no step is"
                raise GridError(message, "bad_option")
            self._cuts.add((cell, near))

        def found(conditions: dict[Pair, Any], name: str) -> dict[Pair, frozenset[Pair] | None]:
            """The cells of each pattern, or None for the open ones."""
            return {
                offset: None if isinstance(pattern, str) else find_area(floor, pattern, name)
                for offset, pattern in conditions.items()
            }

        self._rules = [
            (step, found(step.when, f"steps[{at}]"), found(step.unless, f"steps[{at}]"))
            for at, step in enumerate(steps)
        ]

    def counts(self, state: State) -> bool:
        """Whether the cell counts as reached in this mode."""
        return self._reached_in is None or state[2] in self._reached_in

    def steps(
        self, state: State, open_cells: Container[Pair], enterable: Container[Pair] | None = None
    ) -> Iterator[State]:
        """Where each step from `state` ends among the `enterable` cells, in the order of ties.

        With None for those, it is where each would end if that one cell were open.
        """
        cell, mode = state[:2], state[2]

        def matches(offset: Pair, cells: Container[Pair] | None, end: Pair) -> bool:
            near = self._layout.beside(cell, *offset)
            if cells is None:
                return near in open_cells or (enterable is None and near == end)
            return near in cells

        for step, when, unless in self._rules:
            end = self._layout.beside(cell, *step.offset)
            if (
                step.mode[0] == mode
                and (enterable is None or end in enterable)
                and (cell, end) not in self._cuts
                and all(matches(*condition, end) for condition in when.items())
                and not any(matches(*condition, end) for condition in unless.items())
            ):
                yield *end, step.mode[1]
        for far in self._layout.links.get(cell, ()):
            if enterable is None or far in enterable:
                yield *far, mode

    def touched(self, state: State, open_cells: Container[Pair]) -> list[Pair]:
        """The cells that count as touched from `state`, if they are solid targets."""
        ends = self.steps(state, open_cells) if self.counts(state) else ()
        return [end[:2] for end in ends]
