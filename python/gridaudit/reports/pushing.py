"""Whether a Sokoban level can be solved, and how."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from textwrap import wrap
from typing import Any

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import Moves, push, region
from gridaudit._typing import Ints
from gridaudit.maps.cells import OFFSETS, Cell, cells_in, cells_of
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game
from gridaudit.reports.pictures.looks import Mark
from gridaudit.reports.pictures.picture import Picture, picture_of
from gridaudit.reports.solving import unless_too_complex
from gridaudit.reports.verdict import Verdict

_LETTERS = dict(zip(OFFSETS, "ulrd", strict=False))
_LINE = 72


class PushingVerdict(Verdict):
    """The audit of `gridaudit solve` where the blockers are boxes, and the targets goals."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        plan = game.plan
        if plan.moves != Moves() or plan.lock_plans or plan.goal is not None or game.solid:
            problem = "Sokoban is solved by its own rules, with no locks, goal or other moves"
            raise GridError(f"{problem}; --blockers '' lifts its boxes", "bad_option")
        self._boxes = cells_of(cells_in(plan.blocked))
        limit: dict[str, Any] = {} if game.max_states is None else {"max_states": game.max_states}
        self._pushes = push(plan.grid, plan.start, self._boxes, plan.targets, **limit)
        self.winnable = self._pushes.solvable
        # Nearly every level can be lost, so that is not asked.
        self.can_get_stuck = None if self.winnable else True
        self.answer = (
            f"{'can' if self.winnable else 'cannot'} be won from {self.namer.at(plan.start)}"
        )
        self.is_failure = not self.winnable
        self.totals = {"won": self.winnable}

    @property
    def rules(self) -> str:
        return f"{super().rules}, pushing boxes"

    @cached_property
    def _shortest(self) -> Ints | None:
        return unless_too_complex(lambda: self._pushes.path) if self.winnable else None

    @cached_property
    def _path(self) -> Ints | None:
        return self._pushes.any_path if self._shortest is None else self._shortest

    @cached_property
    def _letters(self) -> str | None:
        """The solution in `lurd`, where a capital is a push."""
        if self._path is None:
            return None
        boxes, letters = set(self._boxes), []
        for (row, col), there in pairwise(cells_of(self._path)):
            down, across = there[0] - row, there[1] - col
            letters.append(
                _LETTERS[down, across].upper() if there in boxes else _LETTERS[down, across]
            )
            boxes ^= {there, (there[0] + down, there[1] + across)} if there in boxes else set()
        return "".join(letters)

    def answers(self) -> dict[str, object]:
        return {
            "start": self.namer.listed(self.plan.start),
            "winnable": self.winnable,
            "can_get_stuck": self.can_get_stuck,
            "missed_cells": [],
            "missed_goal": False,
            "solution": self._letters,
            "steps": -1
            if not self.winnable
            else None
            if self._shortest is None
            else len(self._shortest) - 1,
        }

    def details(self) -> Iterator[str]:
        if self._letters is None:
            yield self._why_not()
            return
        moves = counted(len(self._letters), "move")
        yield f"to win in {moves}, {'perhaps not ' * (self._shortest is None)}the fewest:"
        yield from (f"  {line}" for line in wrap(self._letters, _LINE))

    def _why_not(self) -> str:
        plan, goals = self.plan, set(self.game.targets)
        if len(self._boxes) > len(goals):
            return f"there are {len(self._boxes)} boxes, and {counted(len(goals), 'goal')}"
        walls, area = (
            np.pad(~plan.grid, 1, constant_values=True),
            region(plan.grid, plan.start).mask,
        )

        def is_cornered(box: Cell) -> bool:
            up, left, right, down = (walls[box[0] + 1 + r, box[1] + 1 + c] for r, c in _LETTERS)
            return bool((up or down) and (left or right))

        for box in (box for box in self._boxes if box not in goals):
            if is_cornered(box) or not area[box]:
                where = "in a corner" if is_cornered(box) else "walled off"
                return f"the box at {self.namer.at(box)} is {where}, and not on a goal"
        return "no order of pushes puts every box on a goal"

    def draw(self) -> Picture:
        plan = self.plan
        made = picture_of(plan, region(plan.grid, plan.start).mask, plan.start)
        made.put(plan.targets, Mark.GOAL)
        made.rename(Mark.BLOCKER, "box")
        if self._path is not None:
            made.follow(self._path, None, is_stuck=False)
        return made
