"""How many cells the start reaches."""

import numpy as np

from gridaudit.maps.cells import Mask
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game
from gridaudit.reports.obstacles import obstacles_to_regions
from gridaudit.reports.pictures.picture import Picture, picture_of
from gridaudit.reports.verdict import Verdict


class RegionVerdict(Verdict):
    """The audit of `gridaudit region`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        plan = game.plan
        self._reach = game.reach()
        self._size = int(np.count_nonzero(self._reach.cells))
        closed = plan.blocked if plan.terrain is None else plan.blocked | plan.terrain.deadly
        total = int(np.count_nonzero(plan.grid & ~closed))
        start = self.namer.at(plan.start)
        self.answer = f"{self._size} of {counted(total, 'open cell')} reachable from {start}"
        self.is_failure = self._size < total
        self.totals = {"size": self._size, "open": total}

    def answers(self) -> dict[str, object]:
        return {"start": self.namer.listed(self.plan.start), "size": self._size}

    def entered(self) -> Mask:
        return self._reach.cells

    def draw(self) -> Picture:
        start, reached = self.plan.start, self._reach.cells
        made = picture_of(self.plan, reached, start)
        made.show(obstacles_to_regions(self.game, start, reached))
        return made.standing_on(self._reach)
