"""A map's questions to the engine, each with all of the map's rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridaudit._errors import GridError
from gridaudit._native import Lock, Moves, Solution, reachable, region, solve
from gridaudit.maps.cells import Cell, Mask, cells_of
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.naming import Namer

# Each explanation is a search of the whole map, so only so many are made.
_SEARCHED_CELLS = 1 << 25
_FEWEST_SEARCHES, _MOST_SEARCHES = 2, 2000


@dataclass(frozen=True)
class Game:
    """A map, whether its targets are solid, and how far its searches may go."""

    plan: Plan
    solid: bool = False
    max_states: int | None = None

    @cached_property
    def namer(self) -> Namer:
        """Names its cells."""
        return Namer(self.plan)

    @cached_property
    def targets(self) -> list[Cell]:
        """The targets' cells."""
        return cells_of(self.plan.targets)

    @property
    def searches(self) -> int:
        """How many searches of the map an explanation may take."""
        return min(max(_SEARCHED_CELLS // self.plan.grid.size, _FEWEST_SEARCHES), _MOST_SEARCHES)

    @cached_property
    def blocked(self) -> Mask:
        """The blockers, and the targets if they are solid."""
        if not self.solid:
            return self.plan.blocked
        blocked = self.plan.blocked.copy()
        blocked[tuple(self.plan.targets.T)] = True
        blocked[self.plan.start] = self.plan.blocked[self.plan.start]
        return blocked

    def solve(
        self,
        targets: Sequence[Cell],
        goal: Cell | None,
        locks: Sequence[Lock] | None = None,
        moves: Moves | None = None,
    ) -> Solution:
        """Solve the map for some of its targets, perhaps with other locks or moves."""
        plan, blocked = self.plan, self.plan.blocked
        if self.solid and len(targets) < len(self.targets):
            blocked = self.blocked.copy()
            for cell in targets:
                blocked[cell] = plan.blocked[cell]
        limit: dict[str, Any] = {} if self.max_states is None else {"max_states": self.max_states}
        start, locks = plan.start, plan.locks if locks is None else locks
        try:
            return solve(
                plan.grid,
                start,
                targets,
                goal=goal,
                locks=locks,
                solid=self.solid,
                blocked=blocked,
                moves=moves or plan.moves,
                **limit,
            )
        except GridError as error:
            raise self.namer.translated(error) from None

    def reach(self, locks: Sequence[Lock] | None = None, moves: Moves | None = None) -> "Reach":
        """What some walk from the start reaches, perhaps with other locks or moves."""
        return Reach(self, self.plan.locks if locks is None else locks, moves or self.plan.moves)


@dataclass(frozen=True)
class Reach:
    """The cells and the targets that some walk from the start reaches."""

    game: Game
    locks: Sequence[Lock]
    moves: Moves

    @cached_property
    def solution(self) -> Solution:
        """One that is won at once, and so costs no search for a way to win."""
        return self.game.solve([], self.game.plan.start, self.locks, self.moves)

    @cached_property
    def cells(self) -> Mask:
        """The cells that some walk enters."""
        if self.locks:
            return self.solution._in_reach
        game, start = self.game, self.game.plan.start
        try:
            return region(game.plan.grid, start, blocked=game.blocked, moves=self.moves).mask
        except GridError as error:
            raise game.namer.translated(error) from None

    @cached_property
    def missed(self) -> list[Cell]:
        """The targets that no walk reaches."""
        game, plan = self.game, self.game.plan
        if not game.solid or not game.targets:
            return cells_of(plan.targets[~self.cells[tuple(plan.targets.T)]])
        if self.locks or plan.levels:
            missed = game.solve(game.targets, None, self.locks, self.moves).missed
        else:
            rules: dict[str, Any] = {"blocked": plan.blocked, "moves": self.moves}
            missed = reachable(plan.grid, plan.start, plan.targets, solid=True, **rules).missed
        return [game.targets[index] for index in missed]

    @cached_property
    def _solid_targets(self) -> dict[Cell, bool]:
        if not self.game.solid:
            return {}
        return dict.fromkeys(self.game.targets, True) | dict.fromkeys(self.missed, False)

    def has(self, cell: Cell) -> bool:
        """Whether a cell is entered, or if it is a solid target, touched."""
        return self._solid_targets.get(cell, bool(self.cells[cell]))
