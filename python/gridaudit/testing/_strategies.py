"""Hypothesis strategies for grids and what goes with them."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

import numpy as np

import gridaudit as ga
from gridaudit._extras import needs_extra
from gridaudit._typing import GridLike, Mask
from gridaudit.testing._patterns import PATTERNS

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

Pair = tuple[int, int]

# Hypothesis chooses every cell of a grid up to this side, which lets it shrink them one by one.
_TINY = 5
# Where code that packs cells into bytes, words or vectors changes its behaviour.
_BOUNDARY_SIDES = [1, *(size + step for size in (8, 16, 32, 64, 128) for step in (-1, 0, 1))]


def grids(*, max_rows: int = 129, max_cols: int = 129) -> SearchStrategy[Mask]:
    """Bool arrays with at least one open cell, which shrink to tiny boards.

    They favour mazes, spirals, corner contacts, and sides around 8, 16, 32, 64 and 128.
    """
    with needs_extra("testing"):
        from hypothesis import strategies as st

    if min(max_rows, max_cols) < 1:
        message = f"max_rows and max_cols are {max_rows} and {max_cols}; each must be at least 1"
        raise ga.GridError(message, "bad_option")

    def sides(most: int) -> SearchStrategy[int]:
        boundaries = [side for side in _BOUNDARY_SIDES if side <= most]
        return st.integers(1, min(most, 12)) | st.sampled_from(boundaries) | st.integers(1, most)

    @st.composite
    def tiny(draw: DrawFn) -> Mask:
        cols = draw(st.integers(1, min(max_cols, _TINY)))
        row = st.lists(st.booleans(), min_size=cols, max_size=cols)
        return ~np.array(draw(st.lists(row, min_size=1, max_size=min(max_rows, _TINY))))

    @st.composite
    def patterned(draw: DrawFn) -> Mask:
        rows, cols = draw(sides(max_rows)), draw(sides(max_cols))
        chance = Random(draw(st.integers(0, 2**32)))
        cells = draw(st.sampled_from(PATTERNS))(rows, cols, chance)
        for axis in (0, 1):
            cells = np.flip(cells, axis) if draw(st.booleans()) else cells
        spots = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
        for spot in draw(st.lists(spots, max_size=3)):
            cells[spot] ^= True
        return cells

    @st.composite
    def either(draw: DrawFn) -> Mask:
        cells = np.array(draw(patterned() if draw(st.integers(0, 2)) else tiny()), order="C")
        cells[0, 0] |= not cells.any()
        return cells

    return either()


def starts(grid: GridLike) -> SearchStrategy[Pair]:
    """The open cells of `grid`, with a taste for its edges."""
    with needs_extra("testing"):
        from hypothesis import strategies as st

    mask = ga.Grid(grid).mask
    cells = np.argwhere(mask)
    if not len(cells):
        raise ga.GridError("grid has no open cell to start from", "no_open_cell")
    on_an_edge = ((cells == 0) | (cells == np.subtract(mask.shape, 1))).any(axis=1)
    edge = np.flatnonzero(on_an_edge).tolist() or [0]
    indices = st.integers(0, len(cells) - 1) | st.sampled_from(edge)
    return indices.map(lambda index: (int(cells[index, 0]), int(cells[index, 1])))


def targets(grid: GridLike, *, max_size: int = 8) -> SearchStrategy[list[Pair]]:
    """Lists of cells of `grid`, mostly open. Some are walls, and some are listed twice."""
    with needs_extra("testing"):
        from hypothesis import strategies as st

    rows, cols = ga.Grid(grid).shape
    anywhere = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    return st.lists(starts(grid) | anywhere, max_size=max_size)


def ledgers(grid: GridLike, *, max_size: int = 100) -> SearchStrategy[list[Pair]]:
    """Lists of visits to the open cells of `grid`: walks that retrace their steps and may jump."""
    with needs_extra("testing"):
        from hypothesis import strategies as st

    mask, open_cells = ga.Grid(grid).mask, starts(grid)
    rows, cols = mask.shape
    moves = st.sampled_from([(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), None])

    @st.composite
    def walks(draw: DrawFn) -> list[Pair]:
        visits: list[Pair] = []
        for move in draw(st.lists(moves, max_size=max_size)):
            if move is None or not visits:
                visits.append(draw(open_cells))
                continue
            row, col = visits[-1][0] + move[0], visits[-1][1] + move[1]
            allowed = 0 <= row < rows and 0 <= col < cols and mask[row, col]
            visits.append((row, col) if allowed else visits[-1])
        return visits

    return walks()
