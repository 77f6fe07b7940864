"""A map with its legend applied, ready for an audit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._maps._legend import BLOCKER, OPEN, START, TARGET, Legend
from gridaudit._maps._source import counted, quoted
from gridaudit._maps._tiles import Tiles
from gridaudit._pickles import Versioned


@dataclass(frozen=True, eq=False, repr=False)
class Map(Versioned):
    """One map from `read_maps`. Its attributes are the arguments that the audits take.

    Attributes:
        name: The title above the map, or None.
        grid: Bool array, true for every cell but a wall.
        blocked: Bool array of the same shape, true for the blockers.
        targets: The targets' cells as an `(n, 2)` array, in row-major order.
    """

    __module__ = "gridaudit"

    name: str | None
    grid: NDArray[np.bool_]
    blocked: NDArray[np.bool_]
    targets: NDArray[np.intp]
    # The start, or the arguments of the error that says why there is not exactly one.
    _start: tuple[int, int] | None
    _no_start: tuple[str, str]

    def __post_init__(self) -> None:
        for array in (self.grid, self.blocked, self.targets):
            array.setflags(write=False)

    @property
    def start(self) -> tuple[int, int]:
        """The start's `(row, col)`. Raises `GridError` if the map marks none, or several."""
        if self._start is None:
            raise GridError(*self._no_start)
        return self._start

    def to_dict(self) -> dict[str, Any]:
        """The map as JSON-ready lists. `start` is None unless there is exactly one."""
        return {
            "name": self.name,
            "grid": self.grid.astype(np.uint8).tolist(),
            "blocked": np.argwhere(self.blocked).tolist(),
            "start": None if self._start is None else list(self._start),
            "targets": self.targets.tolist(),
        }

    def _key(self) -> tuple[object, ...]:
        arrays = (self.grid, self.blocked, self.targets)
        return (self.name, self._start, self.grid.shape, *(array.tobytes() for array in arrays))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Map) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return (
            f"<Map name={self.name!r} shape={self.grid.shape} start={self._start} "
            f"targets={len(self.targets)} blocked={np.count_nonzero(self.blocked)}>"
        )


def apply_legend(tiles: Tiles, legend: Legend) -> Map:
    """Give each of a map's symbols its meaning."""
    roles = legend.roles(tiles)
    start, no_start = legend.start_cell, ("", "")
    if start is None:
        starts = _cells(_having(roles, START))
        if len(starts) == 1:
            start = (int(starts[0, 0]), int(starts[0, 1]))
        else:
            no_start = _why_no_start(tiles, starts, legend)
    targets = _cells(_having(roles, TARGET))
    return Map(tiles.name, _having(roles, OPEN), _having(roles, BLOCKER), targets, start, no_start)


def _having(roles: NDArray[np.uint8], role: int) -> NDArray[np.bool_]:
    return (roles & np.uint8(role)).astype(np.bool_)


def _cells(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    # The same as np.argwhere, which is ten times slower on a large, sparse mask.
    return np.stack(np.divmod(np.flatnonzero(mask), mask.shape[1]), axis=1)


def _why_no_start(tiles: Tiles, starts: NDArray[np.intp], legend: Legend) -> tuple[str, str]:
    if len(starts) == 0:
        symbols = " or ".join(map(quoted, sorted(legend.meanings(tiles.notation).start)))
        return (
            f"{tiles.locate(0, 0)}: the map has no start{f' ({symbols})' if symbols else ''}; "
            f"give its row and column, as in {legend.option('start', '3,4')}, or its symbol",
            "no_start",
        )
    first, second = starts[:2].tolist()
    choices = " or ".join(legend.option("start", f"{row},{col}") for row, col in (first, second))
    return (
        f"{tiles.locate(*second)}: a second start (the map has {counted(len(starts), 'start')}); "
        f"choose one, as in {choices}",
        "many_starts",
    )
