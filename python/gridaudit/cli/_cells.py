"""Cells, as the engine gives them and as people read them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from gridaudit._maps._marks import Cell

Cells = NDArray[np.integer]
# What an editor calls the object at each cell.
Objects = Mapping[Cell, str]

# A longer list of cells is cut down to a few.
_MOST_CELLS = 10
_FEW_CELLS = 3


def cells_of(cells: Cells) -> list[Cell]:
    """An `(n, 2)` array as tuples."""
    return [(row, col) for row, col in cells.tolist()]


def first_cells(labels: Cells, count: int) -> NDArray[np.intp]:
    """The first cell of each region. Regions are numbered in that order, so the maximum steps."""
    highest = np.maximum.accumulate(labels.ravel())
    firsts = np.searchsorted(highest, np.arange(1, count + 1, dtype=labels.dtype))
    return np.stack(np.divmod(firsts, labels.shape[1]), axis=1)


def at_cell(cell: Cell, objects: Objects | None = None) -> str:
    """A cell, with the name of the object there."""
    name = f" [{objects[cell]}]" if objects and cell in objects else ""
    return f"({cell[0]}, {cell[1]}){name}"


def at_cells(cells: Cells, objects: Objects | None = None) -> str:
    """Some cells, or the first few of many and how many more."""
    shown = cells if len(cells) <= _MOST_CELLS else cells[:_FEW_CELLS]
    more = f" and {len(cells) - len(shown):,} more" if len(cells) > len(shown) else ""
    return ", ".join(at_cell(cell, objects) for cell in cells_of(shown)) + more


def the(noun: str, cells: Cells, objects: Objects | None = None) -> str:
    """`the wall at (1, 2)`, `the walls at (1, 2), (1, 3)`."""
    return f"the {noun}{'s' * (len(cells) > 1)} at {at_cells(cells, objects)}"


def missed_fields(missed: Cells, objects: Objects) -> dict[str, object]:
    """What `--json` says of the missed targets."""
    names = {"missed_names": list(map(objects.get, cells_of(missed)))} if objects else {}
    return {"missed_cells": missed.tolist(), **names}
