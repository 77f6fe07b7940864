"""What every format makes of a map: its floor, and the marks that the legend names."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Cells = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Says where in the file the cell (row, col) is written.
Locator = Callable[[int, int], str]


class Role(NamedTuple):
    """What a mark can be. `which` is a lock's number, a ledge's direction or a link's name."""

    kind: str
    which: int | str = 0


PASSABLE, WALLS, START, TARGETS, BLOCKERS, GOAL, LINKS = map(
    Role, ("passable", "walls", "start", "targets", "blockers", "goal", "links")
)
# Up, left, right and down, which is the order of the engine's neighbours.
LEDGES = tuple(Role("one_way", direction) for direction in range(4))


class Thing(NamedTuple):
    """An editor's object. `cover` gives the top left cell of a window, and its cells in there."""

    title: str
    centre: Cell
    cover: Callable[[], tuple[Cell, Mask]]


class Found(NamedTuple):
    """The marks of one role: cells that are each a mark, and objects."""

    cells: Mask | None = None
    things: Sequence[Thing] = ()


class Marked(NamedTuple):
    """One map of a file. `roles` holds the names that `find` looks for."""

    name: str | None
    grid: Mask
    roles: Mapping[Role, Collection[str]]
    find: Callable[[Role], Found]
    locate: Locator
    # The editor's own (row, col) for our (0, 0).
    origin: Cell = (0, 0)


def cells_in(mask: Mask) -> Cells:
    """The same as `np.argwhere`, which is ten times slower on a large, sparse mask."""
    found = np.flatnonzero(mask)
    cells = np.empty((len(found), 2), np.intp)
    np.divmod(found, mask.shape[1], out=(cells[:, 0], cells[:, 1]))
    return cells


def covered(found: Found, shape: tuple[int, ...]) -> Mask:
    """Every cell that is a mark, or lies under one."""
    if found.cells is not None and not found.things:
        return found.cells
    mask = np.zeros(shape, np.bool_) if found.cells is None else found.cells.copy()
    for thing in found.things:
        (top, left), window = thing.cover()
        mask[top : top + window.shape[0], left : left + window.shape[1]] |= window
    return mask
