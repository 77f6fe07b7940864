"""The kinds of map that are measured, from typical to worst."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Map = NDArray[np.uint8]
Terrain = Callable[[np.random.Generator, int], Map]


def noise(rng: np.random.Generator, side: int) -> Map:
    """Just dense enough for one region to span the map, by the most ragged of ways."""
    return (rng.random((side, side), np.float32) < 0.62).view(np.uint8)


def cave(rng: np.random.Generator, side: int) -> Map:
    """Noise smoothed by a majority vote."""
    cells = (rng.random((side, side), np.float32) < 0.55).view(np.uint8)
    for _ in range(4):
        cells = ndimage.median_filter(cells, size=3, mode="constant")
    cells[side // 2, side // 2] = 1
    return cells


def maze(rng: np.random.Generator, side: int) -> Map:
    """A depth-first maze: long winding corridors and few branches."""
    cells = np.zeros((side, side), np.uint8)
    unvisited = {(row, col) for row in range(0, side, 2) for col in range(0, side, 2)}
    picks = iter(rng.random(len(unvisited)).tolist())
    stack = [((0, 0), (0, 0))]
    while stack:
        (row, col), (from_row, from_col) = stack.pop()
        if (row, col) in unvisited:
            unvisited.remove((row, col))
            cells[row, col] = cells[(row + from_row) // 2, (col + from_col) // 2] = 1
            rooms = [(row - 2, col), (row, col - 2), (row + 2, col), (row, col + 2)]
            rooms = [room for room in rooms if room in unvisited]
            turn = int(next(picks) * len(rooms))
            stack += [(room, (row, col)) for room in rooms[turn:] + rooms[:turn]]
    return cells


def rows(rng: np.random.Generator, side: int) -> Map:
    """One corridor that winds along every other row."""
    cells = np.zeros((side, side), np.uint8)
    cells[::2] = cells[1::4, -1] = cells[3::4, 0] = 1
    return cells


def columns(rng: np.random.Generator, side: int) -> Map:
    """One corridor that winds along every other column: the worst case for a fill by rows."""
    return np.ascontiguousarray(rows(rng, side).T)


def stairs(rng: np.random.Generator, side: int) -> Map:
    """One corridor that turns at every step, along every fourth diagonal."""
    row, col = np.indices((side, side))
    band, place = np.divmod(row + col, 4)
    ends = np.where(band % 2 == 0, np.minimum(row, side - 1 - col), np.minimum(col, side - 1 - row))
    return ((place < 2) | (ends == 0)).view(np.uint8)


def pockets(rng: np.random.Generator, side: int) -> Map:
    """Sparse noise, where a fill ends after a few cells but the whole map is still validated."""
    return (rng.random((side, side), np.float32) < 0.3).view(np.uint8)


def with_starts(
    rng: np.random.Generator, terrain: Terrain, side: int, most: int = 1000
) -> list[tuple[Map, tuple[int, int]]]:
    """Different maps, so that no branch predictor learns one, with starts in the largest region."""
    cases = []
    for _ in range(min(max(500_000 // side**2, 2), most)):
        cells = terrain(rng, side)
        labels, count = ndimage.label(cells)
        largest = 1 + np.argmax(np.bincount(labels.flat, minlength=count + 1)[1:])
        row, col = divmod(int(rng.choice(np.flatnonzero(labels == largest))), side)
        cases.append((cells, (row, col)))
    return cases


def stacked(
    rng: np.random.Generator, terrain: Terrain, side: int, count: int
) -> tuple[Map, NDArray[np.int64]]:
    """`count` maps in one array, and their starts."""
    grids, starts = map(np.array, zip(*with_starts(rng, terrain, side), strict=True))
    order = rng.integers(len(grids), size=count)
    return grids[order], starts[order]
