"""Hypothesis strategies for grids and what goes with them."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

import gridaudit as ga
from gridaudit._extras import needs_extra
from gridaudit._typing import GridLike, Ints, Mask
from gridaudit.testing._patterns import PATTERNS

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

Pair = tuple[int, int]

# Hypothesis chooses every cell of a grid up to this side, which lets it shrink them one by one.
_TINY = 5
# Where code that packs cells into bytes, words or vectors changes its behaviour.
_BOUNDARY_SIDES = [1, *(size + step for size in (8, 16, 32, 64, 128) for step in (-1, 0, 1))]
# Half of all moves do not wrap.
_WRAPS: list[Literal["horizontal", "vertical", "both"] | None]
_WRAPS = [None, None, None, "horizontal", "vertical", "both"]


def grids(*, max_rows: int = 129, max_cols: int = 129) -> SearchStrategy[Mask]:
    """Draw grids for a Hypothesis test.

    They favour mazes, spirals, corner contacts, and sides around 8, 16, 32, 64 and 128.

    Args:
        max_rows: The most rows that a grid may have.
        max_cols: The most columns.

    Returns:
        A strategy of bool arrays with at least one open cell, which shrink to tiny boards.

    Raises:
        GridError: A limit is below 1 (`bad_option`).

    Examples:
        >>> from hypothesis import find
        >>> find(ga.testing.grids(), lambda grid: grid.any()).tolist()
        [[True]]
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
    """Draw a start for a Hypothesis test.

    Args:
        grid: The level, in any form that needs no legend.

    Returns:
        A strategy of open cells, which are often on an edge.

    Raises:
        GridError: The grid is bad, or has no open cell (`no_open_cell`).

    Examples:
        >>> from hypothesis import find
        >>> find(ga.testing.starts(["#.."]), lambda cell: cell != (0, 1))
        (0, 2)
    """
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
    """Draw targets for a Hypothesis test.

    Args:
        grid: The level, in any form that needs no legend.
        max_size: The most cells in a list.

    Returns:
        A strategy of lists of cells. Most are open, but some are walls, and some are listed twice.

    Raises:
        GridError: The grid is bad, or has no open cell (`no_open_cell`).

    Examples:
        >>> from hypothesis import find
        >>> find(ga.testing.targets([".#"]), lambda cells: (0, 1) in cells)
        [(0, 1)]
    """
    with needs_extra("testing"):
        from hypothesis import strategies as st

    rows, cols = ga.Grid(grid).shape
    anywhere = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    return st.lists(starts(grid) | anywhere, max_size=max_size)


def ledgers(grid: GridLike, *, max_size: int = 100) -> SearchStrategy[list[Pair]]:
    """Draw a walk's visits for a Hypothesis test.

    Args:
        grid: The level, in any form that needs no legend.
        max_size: The most visits in a list.

    Returns:
        A strategy of lists of open cells: walks that retrace their steps and may jump.

    Raises:
        GridError: The grid is bad, or has no open cell (`no_open_cell`).

    Examples:
        >>> from hypothesis import find
        >>> find(ga.testing.ledgers(["#."]), lambda visits: len(visits) == 2)
        [(0, 1), (0, 1)]
    """
    with needs_extra("testing"):
        from hypothesis import strategies as st

    mask, open_cells = ga.Grid(grid).mask, starts(grid)
    rows, cols = mask.shape
    steps = st.sampled_from([(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), None])

    @st.composite
    def walks(draw: DrawFn) -> list[Pair]:
        visits: list[Pair] = []
        for move in draw(st.lists(steps, max_size=max_size)):
            if move is None or not visits:
                visits.append(draw(open_cells))
                continue
            row, col = visits[-1][0] + move[0], visits[-1][1] + move[1]
            allowed = 0 <= row < rows and 0 <= col < cols and mask[row, col]
            visits.append((row, col) if allowed else visits[-1])
        return visits

    return walks()


def _all_steps(mask: Mask, connectivity: int, wrap: str | None) -> Ints:
    """Every step that a cut could name, as an `(n, 2, 2)` array."""
    offsets = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)][:connectivity]
    cells = np.argwhere(np.ones_like(mask)).repeat(connectivity, axis=0)
    near = cells + np.tile(offsets, (mask.size, 1))
    near = np.where(
        [wrap in ("vertical", "both"), wrap in ("horizontal", "both")], near % mask.shape, near
    )
    steps: Ints = np.stack([cells, near], axis=1)[((near >= 0) & (near < mask.shape)).all(axis=1)]
    return steps


def _step_rules(shape: Pair, count: int, modes: int, chance: Random) -> dict[str, Any]:
    """The keywords `steps` and `reached_in`. Most steps are short, so that regions are large."""
    names = [0, *chance.sample(range(1, 256), modes - 1)]
    noise = np.random.default_rng(chance.getrandbits(32))
    patterns: list[Any] = ["open", "open", noise.random(shape) < 0.8, noise.random(shape) < 0.3]

    def offset() -> Pair:
        reach = chance.choices([1, 2, min(max(shape) + 1, 127)], [16, 3, 1])[0]
        anywhere = chance.randint(-reach, reach), chance.randint(-reach, reach)
        return chance.choice([anywhere, chance.choice([(-1, 0), (0, -1), (0, 1), (1, 0)])])

    def conditions() -> dict[Pair, Any]:
        return {offset(): chance.choice(patterns) for _ in range(chance.choice([0, 0, 0, 1, 1, 2]))}

    steps = [
        ga.Step(offset(), when=conditions(), unless=conditions(), mode=chance.choices(names, k=2))
        for _ in range(count * modes)
    ]
    some = chance.sample(names, chance.randint(1, modes))
    return {"steps": steps, "reached_in": chance.choice([None, some])}


def moves(grid: GridLike, *, one_way: bool = True, steps: bool = False) -> SearchStrategy[ga.Moves]:
    """Draw movement rules for a Hypothesis test.

    Links and cuts are none, a few, a line of ledges across the grid, or thousands.

    Args:
        grid: The level, in any form that needs no legend.
        one_way: With False, each link and cut comes with its reverse.
        steps: With True, the moves have step rules, in up to four modes, whose conditions are
            "open" or masks. Those are one-way in any case.

    Returns:
        A strategy of `Moves` that fit the grid, which shrink to the plain four steps.

    Raises:
        GridError: The grid is bad.

    Examples:
        >>> from hypothesis import find
        >>> find(ga.testing.moves(["..."]), lambda moves: moves.wrap == "both")
        Moves(wrap='both')
    """
    with needs_extra("testing"):
        from hypothesis import strategies as st

    mask = ga.Grid(grid).mask
    anywhere = st.tuples(*(st.integers(0, side - 1) for side in mask.shape))
    ends = starts(grid) | anywhere if mask.any() else anywhere
    chances = st.integers(0, 2**32).map(np.random.default_rng)

    def links(draw: DrawFn) -> Ints:
        amount = draw(st.sampled_from(["none", "few", "few", "many"]))
        if amount == "many":
            count = mask.size // draw(st.sampled_from([30, 3])) + 1
            return draw(chances).integers(mask.shape, size=(count, 2, 2))
        few = draw(st.lists(st.tuples(ends, ends), max_size=4 * (amount == "few")))
        return np.array(few, np.int64).reshape(-1, 2, 2)

    def cuts(draw: DrawFn, steps: Ints) -> Ints:
        amount = draw(st.sampled_from(["none", "few", "few", "line", "many"]))
        if amount == "many":
            return steps[draw(chances).random(len(steps)) < draw(st.sampled_from([0.03, 0.2, 0.5]))]
        if amount == "line":
            axis = draw(st.integers(0, 1))
            line, side = draw(ends)[axis], draw(st.integers(0, 1))
            crossing: Mask = (steps[:, side, axis] == line) & (steps[:, 1 - side, axis] > line)
            return steps[crossing]
        useful = steps[mask[steps[..., 0], steps[..., 1]].all(axis=1)]
        if amount == "none" or not len(useful):
            return steps[:0]
        few: Ints = useful[draw(st.lists(st.integers(0, len(useful) - 1), max_size=6))]
        return few

    @st.composite
    def rules(draw: DrawFn) -> ga.Moves:
        connectivity = 4 if steps else draw(st.sampled_from([4, 8]))
        open_sides = draw(st.integers(0, 2)) if connectivity == 8 else 0
        wrap = draw(st.sampled_from(_WRAPS))
        listed = [links(draw), cuts(draw, _all_steps(mask, connectivity, wrap))]
        if not one_way or draw(st.integers(0, 3)) == 3:
            listed = [np.concatenate([pairs, pairs[:, ::-1]]) for pairs in listed]
        own = {}
        if steps:
            sizes = draw(st.sampled_from([1, 4, 8, 8, 14])), draw(st.integers(1, 4))
            own = _step_rules(mask.shape, *sizes, Random(draw(st.integers(0, 2**32))))
            # Rules with no link or cut are searched in a way of their own.
            listed = listed if draw(st.integers(0, 2)) == 2 else [pairs[:0] for pairs in listed]
        return ga.Moves(
            connectivity=connectivity,
            open_sides=open_sides,
            wrap=wrap,
            links=listed[0],
            cuts=listed[1],
            **own,
        )

    return rules()
