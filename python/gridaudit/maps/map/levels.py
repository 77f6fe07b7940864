"""Where each level of a world lies in the world's one grid."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.cells import Cell
from gridaudit.maps.legend.matching import nearest
from gridaudit.maps.wording import quoted


class Placement(NamedTuple):
    """One level. `origin` is its editor's own (row, col) for its first cell."""

    name: str
    top: int
    left: int
    rows: int
    cols: int
    origin: Cell = (0, 0)

    @property
    def window(self) -> tuple[slice, slice]:
        """Its part of the grid."""
        return slice(self.top, self.top + self.rows), slice(self.left, self.left + self.cols)

    def holds(self, row: int, col: int) -> bool:
        """Whether it has a cell, counted in its own rows and columns."""
        return 0 <= row < self.rows and 0 <= col < self.cols


class Levels:
    """The levels in a grid of some shape."""

    def __init__(self, placements: Iterable[Placement], shape: tuple[int, ...]) -> None:
        self.placements = tuple(placements)
        self._shape = shape
        self.by_name = {each.name: each for each in self.placements}

    @cached_property
    def numbers(self) -> NDArray[np.integer]:
        """For each cell, the number of its level from 1, or 0 if it is outside them all."""
        numbers = np.zeros(self._shape, np.min_scalar_type(len(self.placements)))
        for number, placement in enumerate(self.placements, 1):
            numbers[placement.window] = number
        return numbers

    def named(self, name: str) -> Placement:
        """The level of some name."""
        if name not in self.by_name:
            advice = f"the nearest is {quoted(nearest(str(name), self.by_name) or '')}"
            raise GridError(f"there is no level {quoted(str(name))}; {advice}", "no_level")
        return self.by_name[name]

    def to_grid(self, name: str, row: int, col: int) -> Cell:
        """A level's cell in the grid."""
        level = self.named(name)
        if not level.holds(row, col):
            problem = f"is outside the level {quoted(name)}, of shape {level.rows, level.cols}"
            raise GridError(f"({row}, {col}) {problem}", "outside_grid")
        return level.top + row, level.left + col

    def to_level(self, cell: Cell) -> tuple[str, int, int] | None:
        """The level of a cell of the grid, and its row and column there; or None between levels."""
        row, col = cell
        if not (0 <= row < self._shape[0] and 0 <= col < self._shape[1] and self.numbers[row, col]):
            return None
        level = self.placements[int(self.numbers[row, col]) - 1]
        return level.name, row - level.top, col - level.left


def check_distinct(names: Iterable[str], place: str) -> None:
    """Refuse two levels of one name, which neither a portal nor a report could tell apart."""
    for name, count in Counter(names).most_common(1):
        if count > 1:
            problem = (
                f"{count} levels are called {quoted(name)}; give each level of a world its own name"
            )
            raise GridError(f"{place}: {problem}", "bad_world")
