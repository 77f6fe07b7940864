"""`Report`: what `Map.solve` returns."""

from dataclasses import FrozenInstanceError
from typing import Any

from gridaudit._errors import GridError
from gridaudit.maps.map.plan import Plan, restored
from gridaudit.reports.game import Game
from gridaudit.reports.pictures.sheet import png_of
from gridaudit.reports.pushing import PushingVerdict
from gridaudit.reports.solving import SolvingVerdict

_FORMAT = 1


def solved(game: Game, *, allows_stuck: bool = False) -> SolvingVerdict | PushingVerdict:
    """The verdict of `solve` on a map, by the rules that it is played by."""
    return (
        PushingVerdict(game)
        if game.plan.pushes
        else SolvingVerdict(game, allows_stuck=allows_stuck)
    )


class Report:
    """Whether a map can be won and why, as `gridaudit solve` says it. `Map.solve` makes one.

    `str(report)` is what the command prints, and in a notebook it draws itself. It is frozen,
    compares by value and pickles. `bool(report)` raises, since it could mean either answer.

    Examples:
        >>> import gridaudit as ga, pathlib
        >>> _ = pathlib.Path("level.txt").write_text("SDkC")
        >>> report = ga.read_maps("level.txt", lock="k=D")[0].solve()
        >>> print(str(report).splitlines()[1])
          missed (0, 3): behind the door at (0, 1)
    """

    __module__ = "gridaudit"

    _verdict: SolvingVerdict | PushingVerdict

    def __init__(self, plan: Plan, solid: bool, max_states: int | None) -> None:
        object.__setattr__(self, "_verdict", solved(Game(plan, bool(solid), max_states)))

    @property
    def winnable(self) -> bool:
        """Whether one walk reaches every target, and then the goal."""
        return self._verdict.winnable

    @property
    def can_get_stuck(self) -> bool | None:
        """Whether a player can end up unable to win, or None if that could not be decided."""
        return self._verdict.can_get_stuck

    @property
    def png(self) -> bytes:
        """The picture that `--png` saves, as the bytes of a PNG file."""
        return png_of(self._verdict.picture)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints, less `file` and `index`.

        Returns:
            A dict with `name`, `start`, `winnable`, `can_get_stuck`, `missed_cells`, `missed_goal`
            and `rules`. A world adds `levels_not_entered` and `broken_portals`.

        Examples:
            >>> import gridaudit as ga, pathlib
            >>> _ = pathlib.Path("level.txt").write_text("S#C")
            >>> ga.read_maps("level.txt")[0].solve().to_dict()["missed_cells"]
            [[0, 2]]
        """
        return self._verdict.to_dict()

    def __str__(self) -> str:
        return self._verdict.text()

    def __repr__(self) -> str:
        return f"<Report {self._verdict.headline}>"

    def _repr_png_(self) -> bytes:
        return self.png

    def __bool__(self) -> bool:
        raise TypeError("a Report has two answers; test .winnable or .can_get_stuck")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def _key(self) -> tuple[object, ...]:
        game = self._verdict.game
        return game.plan.key(), game.solid, game.max_states

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Report) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> tuple[Any, ...]:
        """The question is stored, and is asked again when it is opened."""
        game = self._verdict.game
        return _FORMAT, game.plan.stored(), game.solid, game.max_states

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _FORMAT:
            raise GridError(
                f"this Report was pickled in format {state[0]}; upgrade gridaudit", "newer_format"
            )
        Report.__init__(self, restored(state[1]), *state[2:])
