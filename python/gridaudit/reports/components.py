"""The separate regions of a map."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import components, connect
from gridaudit.maps.cells import Cell, array_of, cells_of
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game
from gridaudit.reports.obstacles import first_cells, obstacles_to_regions
from gridaudit.reports.pictures.looks import Mark
from gridaudit.reports.pictures.picture import Picture, picture_of
from gridaudit.reports.verdict import Verdict

_MOST_LISTED = 20


class ComponentsVerdict(Verdict):
    """The audit of `gridaudit components`. It has no start, so nobody to carry a key."""

    def __init__(self, game: Game, *, suggests: bool) -> None:
        super().__init__(game)
        plan = game.plan
        if plan.side_view is not None:
            problem = (
                "a side view has no separate regions, since a fall is one way; use region or solve"
            )
            raise GridError(problem, "bad_option")
        self._regions = regions = components(plan.grid, blocked=plan.blocked, moves=plan.moves)
        self._firsts = first_cells(regions.labels, regions.count)
        self._suggests = suggests and regions.count > 1
        self._one_way = "ledges" if len(plan.ledges) else "portals" if len(plan.portals) else None
        self.answer = counted(regions.count, "region")
        self.is_failure = regions.count > 1
        self.totals = {"split": int(self.is_failure)}
        self.vacuous = None if regions.count else "no cell is open"

    @property
    def rules(self) -> str:
        return super().rules + ", with every door open" * bool(self.plan.lock_plans)

    @cached_property
    def _to_dig(self) -> list[Cell] | None:
        """Digging cannot undo a ledge, and there is nothing to dig between levels."""
        plan = self.plan
        if not self._suggests or self._one_way:
            return None
        blocked = plan.blocked if plan.levels is None else plan.blocked | (plan.levels.numbers == 0)
        walls = connect(plan.grid, blocked=blocked, moves=plan.moves)
        return None if walls is None else cells_of(walls)

    def answers(self) -> dict[str, object]:
        firsts = list(map(self.namer.listed, cells_of(self._firsts)))
        return {
            "count": self._regions.count,
            "sizes": self._regions.sizes.tolist(),
            "first_cells": firsts,
        }

    def remedy(self) -> str | None:
        return f"to join them, dig {self.namer.the('wall', self._to_dig)}" if self._to_dig else None

    def details(self) -> Iterator[str]:
        sizes, count = self._regions.sizes, self._regions.count
        largest = np.argsort(-sizes, kind="stable")[:_MOST_LISTED]
        for size, cell in zip(
            sizes[largest].tolist(), cells_of(self._firsts[largest]), strict=True
        ):
            yield f"{counted(size, 'cell')} from {self.namer.place(cell)}"
        if count > _MOST_LISTED:
            yield f"and {count - _MOST_LISTED} more, no larger; --json lists them all"
        if count > 1 and self._one_way:
            yield f"with {self._one_way}, a region is the cells that can all reach each other"
        if advice := self.remedy():
            yield advice
        elif self._suggests:
            others = "levels do not touch, or " * bool(self.plan.levels)
            others += "thin walls or " * bool(len(self.plan.thin_walls))
            cause = (
                f"{self._one_way} are one-way"
                if self._one_way
                else f"{others}blockers are in the way"
            )
            yield f"no walls are suggested to dig: {cause}"

    def draw(self) -> Picture:
        if not self._regions.count:
            return picture_of(self.plan, np.zeros_like(self.plan.grid))
        largest = int(self._regions.sizes.argmax())
        reached = self._regions.labels == largest + 1
        made = picture_of(self.plan, reached)
        made.show(obstacles_to_regions(self.game, cells_of(self._firsts[[largest]])[0], reached))
        made.put(array_of(self._to_dig or ()), Mark.DIG)
        return made
