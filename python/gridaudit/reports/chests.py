"""Which chests the start reaches."""

from collections.abc import Iterator
from functools import cached_property

from gridaudit.maps.cells import Mask
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game
from gridaudit.reports.losses import Losses
from gridaudit.reports.pictures.picture import Picture, picture_of
from gridaudit.reports.verdict import Verdict

_NO_CHEST = "no cell is a chest; --targets names their symbols"


class ChestsVerdict(Verdict):
    """The audit of `gridaudit chests`. Each chest may take a walk of its own."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._reach = game.reach()
        total, missed = len(game.plan.targets), len(self._reach.missed)
        start = self.namer.at(game.plan.start)
        self.answer = f"{total - missed} of {counted(total, 'chest')} reachable from {start}"
        self.is_failure = bool(missed)
        self.totals = {"count": total - missed, "total": total}
        self.vacuous = None if total else _NO_CHEST

    @cached_property
    def _losses(self) -> Losses:
        return Losses(self.game, self._reach, self._reach.missed, None)

    def answers(self) -> dict[str, object]:
        start = self.namer.listed(self.plan.start)
        return {"start": start, **self.totals, **self.namer.missed_fields(self._reach.missed)}

    def details(self) -> Iterator[str]:
        if self.vacuous:
            yield self.vacuous
        yield from self._losses.lines(most=None)

    def entered(self) -> Mask:
        return self._reach.cells

    def draw(self) -> Picture:
        made = picture_of(self.plan, self._reach.cells, self.plan.start, self._reach.missed)
        if self._reach.missed:
            made.show(self._losses.obstacles)
        return made.standing_on(self._reach)
