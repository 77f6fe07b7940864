"""Cells, and the arrays that hold many."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Cells = NDArray[np.intp]
Mask = NDArray[np.bool_]
# From one cell to another.
Step = tuple[Cell, Cell]

# Says where in a file the cell (row, col) is written.
Locator = Callable[[int, int], str]

# Up, left, right and down, and then the diagonals, in the order of the engine's neighbours.
OFFSETS = ((-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))

NO_CELLS: Cells = np.empty((0, 2), np.intp)
NO_STEPS: Cells = np.empty((0, 2, 2), np.intp)


def cells_in(mask: Mask) -> Cells:
    """The same as `np.argwhere`, which is ten times slower on a large, sparse mask."""
    return cells_at(np.flatnonzero(mask), mask.shape[1])


def cells_at(indices: NDArray[np.intp], cols: int) -> Cells:
    """The cells at some row-major indices."""
    cells = np.empty((len(indices), 2), np.intp)
    np.divmod(indices, cols, out=(cells[:, 0], cells[:, 1]))
    return cells


def cells_of(cells: NDArray[np.integer]) -> list[Cell]:
    """An `(n, 2)` array as tuples."""
    return [(row, col) for row, col in cells.tolist()]


def array_of(cells: Iterable[Cell]) -> Cells:
    """Tuples as an `(n, 2)` array."""
    return np.array(list(cells), np.intp).reshape(-1, 2)


def steps_of(steps: NDArray[np.integer]) -> list[Step]:
    """An `(n, 2, 2)` array as tuples."""
    return list(zip(cells_of(steps[:, 0]), cells_of(steps[:, 1]), strict=True))


def step_array(steps: Iterable[Step]) -> Cells:
    """Steps as an `(n, 2, 2)` array."""
    return np.array(list(steps), np.intp).reshape(-1, 2, 2)


def are_inside(cells: Cells, shape: tuple[int, ...]) -> Mask:
    """Which of some cells a grid of this shape has."""
    return np.asarray(((cells >= 0) & (cells < shape)).all(axis=-1))
