"""What every audit of a map says, whatever its question."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from gridaudit._harmless import harmless
from gridaudit.maps.cells import Mask
from gridaudit.maps.wording import counted
from gridaudit.reports.game import Game
from gridaudit.reports.pictures.picture import Picture
from gridaudit.reports.pictures.terminal import draw, fits_terminal

_MOST_LISTED = 40


class Verdict(ABC):
    """The audit of one map. The answer is found at once, and what only people need on request."""

    # What it is, in a line.
    answer: str
    # Whether it is what `--check` looks for.
    is_failure: bool
    # Figures that a run adds up over its maps.
    totals: Mapping[str, int]
    # Why `--check` would pass without having tested anything.
    vacuous: str | None = None

    def __init__(self, game: Game) -> None:
        self.game = game
        self.plan = game.plan
        self.namer = game.namer

    @abstractmethod
    def answers(self) -> Mapping[str, object]:
        """The answer for JSON."""

    @abstractmethod
    def draw(self) -> Picture:
        """The answer on the map."""

    def details(self) -> Iterable[str]:
        """The lines under the answer."""
        return ()

    def remedy(self) -> str | None:
        """The one of the details that goes with a failure when they are not shown."""
        return None

    def entered(self) -> Mask | None:
        """The cells that some walk enters, if there is a start and that could be worked out."""
        return None

    @property
    def rules(self) -> str:
        """The rules that it was judged by."""
        if (jump := self.plan.side_view) is None:
            return "seen from above"
        return f"seen from the side, jumping {jump.height:g} high and {jump.distance:g} far"

    @property
    def fails_check(self) -> bool:
        """Whether the answer is a failure, or a portal is broken."""
        return self.is_failure or bool(self.plan.broken_portals)

    @property
    def headline(self) -> str:
        """The map, its answer and its rules."""
        broken = len(self.plan.broken_portals)
        faults = f"; {counted(broken, 'broken portal')}" * bool(broken)
        return f"{self.plan.label}: {self.answer} ({self.rules}){faults}"

    @cached_property
    def picture(self) -> Picture:
        """What `draw` makes."""
        return self.draw()

    @cached_property
    def levels_not_entered(self) -> list[str] | None:
        """The names of a world's levels that no walk enters, if that is known."""
        if (levels := self.plan.levels) is None or (entered := self.entered()) is None:
            return None
        counts = np.bincount(levels.numbers[entered], minlength=len(levels.placements) + 1)
        return [level.name for level, n in zip(levels.placements, counts[1:], strict=True) if not n]

    def to_dict(self) -> dict[str, object]:
        """What `--json` prints, less the file and the index."""
        plan, fields = self.plan, {"name": self.plan.name, **self.answers(), "rules": self.rules}
        if plan.levels is not None:
            fields["levels_not_entered"] = self.levels_not_entered
        if plan.levels is not None or plan.broken_portals or len(plan.portals):
            fields["broken_portals"] = [
                {
                    "cell": self.namer.listed(cell),
                    "name": title,
                    "value": written,
                    "problem": problem,
                }
                for cell, title, written, problem in plan.broken_portals
            ]
        return fields

    def faults(self) -> Iterator[str]:
        """A line for each broken portal."""
        for cell, title, written, problem in self.plan.broken_portals[:_MOST_LISTED]:
            values = f" ({written})" * bool(written)
            yield f"broken portal at {self.namer.place(cell)} [{title}]: it {problem}{values}"
        if (more := len(self.plan.broken_portals) - _MOST_LISTED) > 0:
            yield f"and {more:,} more; --json lists every broken portal"

    def text(self, *, draws: bool = True, in_colour: bool = False) -> str:
        """What the command prints. The map is drawn only if it fits the terminal."""
        details = [*self.faults(), *self.details()]
        if names := self.levels_not_entered:
            more = f" and {len(names) - _MOST_LISTED:,} more" * (len(names) > _MOST_LISTED)
            details.append(f"no walk enters {', '.join(names[:_MOST_LISTED])}{more}")
        origins = [(f" of {level.name}", level.origin) for level in self.plan.placements]
        for level, (row, col) in [("", self.plan.origin), *origins[:_MOST_LISTED]]:
            details += [f"cell (0, 0){level} is the editor's x={col}, y={row}"] * bool(row or col)
        lines = [self.headline, *(f"  {detail}" for detail in details)]
        drawing = (
            draw(self.picture, in_colour) if draws and fits_terminal(self.plan.grid.shape) else []
        )
        return "\n".join([*map(harmless, lines), *drawing])
