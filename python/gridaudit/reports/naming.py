"""Cells as a designer knows them: in their own levels, with the names of the objects there."""

import re
from collections.abc import Iterable, Sequence

from gridaudit._errors import GridError, reason_of
from gridaudit.maps.cells import Cell, Cells
from gridaudit.maps.map.plan import Plan

# A longer list of cells is cut down to a few.
_MOST_CELLS = 10
_FEW_CELLS = 3
_CELL = re.compile(r"\((\d+), (\d+)\)")


class Namer:
    """Names the cells of one map."""

    def __init__(self, plan: Plan) -> None:
        self._levels = plan.levels
        self._objects = plan.objects

    def listed(self, cell: Cell) -> list[str | int]:
        """A cell for JSON: `[row, col]`, or in a world `[level, row, col]`."""
        return list((self._levels and self._levels.to_level(cell)) or cell)

    def place(self, cell: Cell) -> str:
        """`(1, 2)`, or in a world `Cellar (1, 2)`."""
        *level, row, col = self.listed(cell)
        return " ".join(map(str, [*level, (row, col)]))

    def at(self, cell: Cell) -> str:
        """A cell, with the name of the object there."""
        return self.place(cell) + (f" [{self._objects[cell]}]" if cell in self._objects else "")

    def at_all(self, cells: Sequence[Cell] | Cells) -> str:
        """Some cells, or the first few of many and how many more."""
        shown = cells if len(cells) <= _MOST_CELLS else cells[:_FEW_CELLS]
        more = f" and {len(cells) - len(shown):,} more" if len(cells) > len(shown) else ""
        return ", ".join(self.at((int(row), int(col))) for row, col in shown) + more

    def the(self, noun: str, cells: Sequence[Cell] | Cells) -> str:
        """`the wall at (1, 2)`, `the walls at (1, 2), (1, 3)`."""
        plural = "es" if noun.endswith("ch") else "s"
        return f"the {noun}{plural * (len(cells) > 1)} at {self.at_all(cells)}"

    def missed_fields(self, missed: Iterable[Cell]) -> dict[str, object]:
        """What JSON says of the missed targets."""
        missed = list(missed)
        names = {"missed_names": list(map(self._objects.get, missed))} if self._objects else {}
        return {"missed_cells": list(map(self.listed, missed)), **names}

    def translated(self, error: GridError) -> GridError:
        """An error of the engine's, with the cells of a world's grid as those of their levels."""
        if self._levels is None:
            return error
        return GridError(
            _CELL.sub(lambda m: self.place((int(m[1]), int(m[2]))), reason_of(error)), error.code
        )
