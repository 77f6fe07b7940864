"""Whether a level can be won, and whether a player can get stuck."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from gridaudit._errors import GridError
from gridaudit._native import reachable
from gridaudit.maps.cells import Cell, Mask, array_of, cells_of, steps_of
from gridaudit.reports.game import Game
from gridaudit.reports.losses import Losses, conflict
from gridaudit.reports.margins import Margins
from gridaudit.reports.pictures.looks import Mark
from gridaudit.reports.pictures.picture import Picture, picture_of
from gridaudit.reports.story import Walk, tell_loss, tell_win
from gridaudit.reports.verdict import Verdict

_Answer = TypeVar("_Answer")
_NOTHING_TO_WIN = "the map has no chest and no goal; name them with --targets or --goal"
_TOO_MANY_STATES = "more states than --max-states allows"


def unless_too_complex(question: Callable[[], _Answer]) -> _Answer | None:
    """An answer, or None if it takes too many states to find."""
    try:
        return question()
    except GridError as error:
        if error.code != "too_complex":
            raise
        return None


class SolvingVerdict(Verdict):
    """The audit of `gridaudit solve`. If it `allows_stuck`, a level that can be won passes."""

    def __init__(self, game: Game, *, allows_stuck: bool = False) -> None:
        super().__init__(game)
        start, goal = game.plan.start, game.plan.goal
        if goal is None and not game.targets:
            raise GridError(_NOTHING_TO_WIN, "nothing_to_win")
        self._solution = solution = game.solve(game.targets, goal)
        self._reach = game.reach()
        self.winnable = solution.winnable
        self.can_get_stuck = not self.winnable or unless_too_complex(
            lambda: solution.stuck is not None
        )
        self.answer = f"{'can' if self.winnable else 'cannot'} be won from {self.namer.at(start)}"
        if self.winnable:
            self.answer += {
                False: ", and nobody can get stuck",
                True: ", but a player can get stuck",
                None: ", but whether a player can get stuck is undecided",
            }[self.can_get_stuck]
        self.is_failure = not self.winnable or (
            self.can_get_stuck is not False and not allows_stuck
        )
        self.totals = {"won": self.winnable, "trap": self.winnable and self.can_get_stuck is True}
        self.totals["undecided"] = self.can_get_stuck is None

    @cached_property
    def _missed(self) -> list[Cell] | None:
        return unless_too_complex(lambda: [self.game.targets[n] for n in self._solution.missed])

    @cached_property
    def _misses_goal(self) -> bool | None:
        if self.winnable or (goal := self.plan.goal) is None:
            return False
        return not self.game.targets or unless_too_complex(lambda: not self._reach.cells[goal])

    @cached_property
    def _losses(self) -> Losses:
        goal = self.plan.goal if self._misses_goal else None
        return Losses(self.game, self._reach, self._missed or [], goal)

    def _walk(self, *, stuck: bool) -> Walk | None:
        found = self._solution
        if stuck:
            cells, events, kinds = found.stuck, found.stuck_events, found.stuck_kinds
        else:
            cells, events, kinds = found.path, found.path_events, found.path_kinds
        return None if cells is None else Walk(cells, events or (), kinds)

    def _tour(self) -> Walk | None:
        """In a world that cannot be won, a walk to all that is in reach, if there is one."""
        missed = set(self._missed or ())
        chests = [cell for cell in self.game.targets if cell not in missed]
        goal = None if self._misses_goal else self.plan.goal
        if self.plan.levels is None or not (chests or goal):
            return None
        found = self.game.solve(chests, goal)
        return None if found.path is None else Walk(found.path, (), found.path_kinds)

    def answers(self) -> dict[str, object]:
        missed = self.namer.missed_fields(self._missed or ())
        return {
            "start": self.namer.listed(self.plan.start),
            "winnable": self.winnable,
            "can_get_stuck": self.can_get_stuck,
            **(dict.fromkeys(missed) if self._missed is None else missed),
            "missed_goal": self._misses_goal,
        }

    def entered(self) -> Mask | None:
        return unless_too_complex(lambda: self._solution._in_reach)

    def remedy(self) -> str | None:
        if self.can_get_stuck is not None:
            return None
        return (
            f"deciding that takes {_TOO_MANY_STATES}; --allow-stuck checks only that it can be won"
        )

    def details(self) -> Iterator[str]:
        try:
            yield from self._how_won() if self.winnable else self._why_not_won()
        except GridError as error:
            if error.code != "too_complex":
                raise
            yield f"saying more would take {_TOO_MANY_STATES}"

    def _why_not_won(self) -> Iterator[str]:
        if self._solution.missed or self._misses_goal:
            yield from self._losses.lines()
        else:
            yield conflict(self.game)

    def _how_won(self) -> Iterator[str]:
        if won := self._walk(stuck=False):
            yield from tell_win(self.game, won)
        if self.plan.side_view:
            yield Margins(self.game, self.plan.side_view).to_win()
        if advice := self.remedy():
            yield advice
        elif lost := self._walk(stuck=True):
            yield from tell_loss(self.game, lost)
            yield self._what_is_lost(lost)

    def _lost_chests(self, walk: Walk, left: Mask) -> list[Cell]:
        """The chests that a walk has not taken, and that are not in the cells `left` in reach."""
        taken = {index for _, kind, _, index, _ in walk.events if kind == "target"}
        chests = [cell for index, cell in enumerate(self.game.targets) if index not in taken]
        if not (self.game.solid and chests):
            return [cell for cell in chests if not left[cell]]
        end, moves = cells_of(walk.cells[-1:])[0], self.plan.moves_with(None)
        return [chests[n] for n in reachable(left, end, chests, solid=True, moves=moves).missed]

    def _what_is_lost(self, walk: Walk) -> str:
        plan, left = self.plan, self._solution._in_reach_when_stuck
        left = plan.grid if left is None else left
        lost = {
            "chest": self._lost_chests(walk, left),
            "goal": [g for g in [plan.goal] if g and not left[g]],
        }
        if not any(lost.values()):
            return "then nothing is out of reach, but no one walk takes all that is left"
        met = {(kind, lock, index) for _, kind, lock, index, _ in walk.events}
        switches, lost["key"], lost["switch"] = dict(steps_of(plan.switches)), [], []
        for number, lock in enumerate(plan.lock_plans):
            is_needed = any(
                ("door", number, index) not in met and not left[tuple(door.T)].any()
                for index, door in enumerate(lock.doors)
            )
            keys = [
                (key, ("key", number, index) in met or left[key])
                for index, key in enumerate(cells_of(lock.keys))
            ]
            if is_needed and lock.written:
                lost["key"] += [key for key, is_had in keys if not is_had]
            elif is_needed and not any(is_had for _, is_had in keys):
                lost["switch"] += [switches[key] for key, _ in keys if key in switches]
        lists = (
            self.namer.the(noun, list(dict.fromkeys(cells)))
            for noun, cells in lost.items()
            if cells
        )
        return f"then out of reach: {'; '.join(lists)}"

    def draw(self) -> Picture:
        """The walk that gets stuck and what it leaves in reach, or else a walk that wins."""
        plan, is_stuck = self.plan, self.winnable and self.can_get_stuck is True
        walk = unless_too_complex(lambda: self._walk(stuck=is_stuck) or self._tour())
        reached = (
            unless_too_complex(lambda: self._solution._in_reach_when_stuck)
            if is_stuck
            else self.entered()
        )
        if reached is None:
            # Too complex to say which doors stay shut, so none is taken to.
            reached = self.game.reach(locks=()).cells
        lost = self._lost_chests(walk, reached) if walk and is_stuck else self._missed or []
        made = picture_of(plan, reached, plan.start, lost)
        made.put(array_of(filter(None, [plan.goal])), Mark.GOAL)
        if not self.winnable and (obstacles := unless_too_complex(lambda: self._losses.obstacles)):
            made.show(obstacles)
        if walk is not None:
            made.follow(walk.cells, walk.kinds, is_stuck=is_stuck)
        return made.standing_on(self._reach)
