"""One question for a user's function, and the smaller questions that can be cut from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gridaudit as ga
from gridaudit._typing import Ints, Mask
from gridaudit.testing._strategies import Pair

# Every board of up to this many cells is tried, so a failure that small is always the one shown.
_TINY = 6


def _fits(grid: Mask, moves: ga.Moves) -> bool:
    try:
        ga.region_size(grid, (0, 0), moves=moves, allow_blocked_start=True)
    except ga.GridError:
        return False
    return True


def fitted(grid: Mask, moves: ga.Moves, most: Pair) -> Mask:
    """`grid`, repeated or cropped as the links and cuts of `moves` need, to at most `most`.

    A mask among its step rules sets the shape.
    """
    for step in moves.steps or ():
        for pattern in *step.when.values(), *step.unless.values():
            if isinstance(pattern, np.ndarray):
                return np.resize(np.roll(grid, -grid.argmax()), pattern.shape)
    ends = np.concatenate([moves.links, moves.cuts]).reshape(-1, 2)
    if not len(ends):
        return grid
    rows, cols = (
        min(int(last), side - 1) + 1 for last, side in zip(ends.max(0), most, strict=True)
    )
    rows, cols = max(rows, 1), max(cols, 1)
    grid = np.pad(grid, [(0, max(rows - len(grid), 0)), (0, max(cols - grid.shape[1], 0))], "wrap")
    # A cut across a wrapped edge holds on one height or width only.
    crops = [grid, grid[:rows], grid[:, :cols]]
    grid = np.array(next((crop for crop in crops if _fits(crop, moves)), grid[:rows, :cols]))
    grid[0, 0] |= not grid.any()
    ga.region_size(grid, (0, 0), moves=moves, allow_blocked_start=True)
    return grid


def _with_steps(moves: ga.Moves, **steps: Any) -> ga.Moves:
    fields: dict[str, Any] = moves.to_dict() | steps
    return ga.Moves(**fields)


def _cropped(step: ga.Step, cut: range, axis: int) -> ga.Step:
    """`step` with some rows or columns cut out of its masks."""
    when, unless = (
        {
            offset: np.delete(pattern, cut, axis) if isinstance(pattern, np.ndarray) else pattern
            for offset, pattern in conditions.items()
        }
        for conditions in (step.when, step.unless)
    )
    return ga.Step(step.offset, when=when, unless=unless, mode=step.mode)


def two_way(moves: ga.Moves) -> ga.Moves:
    """`moves` with the reverse of each link and cut too."""
    both = {"links": moves.links, "cuts": moves.cuts}
    for name, steps in both.items():
        both[name] = np.unique(np.concatenate([steps, steps[:, ::-1]]), axis=0)
    return _with_steps(moves, **both)


@dataclass(frozen=True)
class Case:
    grid: Mask
    # The start, and then the goal or the targets.
    cells: tuple[Pair, ...]
    moves: ga.Moves
    # Whether the function is given the moves. If not, it has them built in, and they must stay.
    moves_vary: bool
    # For the audit that has costs: each cell's, and what a diagonal step's is multiplied by.
    cost: NDArray[np.float64] | None
    diagonal: float

    def _without(self, axis: int, first: int, count: int) -> "Case | None":
        """This case with some rows or columns cut out, unless it needs them."""
        cut = range(first, first + count)
        if count >= self.grid.shape[axis] or any(cell[axis] in cut for cell in self.cells):
            return None

        def shifted(cells: Ints) -> Ints:
            cells[..., axis] -= count * (cells[..., axis] > first)
            return cells

        moves = self.moves
        if self.moves_vary:
            links, cuts = (
                shifted(steps[~np.isin(steps[..., axis], cut).any(axis=1)])
                for steps in (moves.links, moves.cuts)
            )
            rules = moves.steps and [_cropped(step, cut, axis) for step in moves.steps]
            moves = _with_steps(moves, links=links, cuts=cuts, steps=rules)
        grid = np.ascontiguousarray(np.delete(self.grid, cut, axis))
        cells = tuple((row, col) for row, col in shifted(np.array(self.cells)).tolist())
        cost = None if self.cost is None else np.delete(self.cost, cut, axis)
        smaller = replace(self, grid=grid, cells=cells, moves=moves, cost=cost)
        return smaller if _fits(grid, moves) else None

    def _with_fewer_steps(self) -> Iterator["Case"]:
        """Without one rule, or some links or cuts. Each goes with its reverse, to stay two-way."""
        rules = self.moves.steps or ()
        for index in range(len(rules)):
            moves = _with_steps(self.moves, steps=rules[:index] + rules[index + 1 :])
            if _fits(self.grid, moves):
                yield replace(self, moves=moves)
        for name, steps in ("links", self.moves.links), ("cuts", self.moves.cuts):
            numbers = np.sort(steps[..., 0] * self.grid.shape[1] + steps[..., 1], axis=1)
            pairs = numbers[:, 0] * self.grid.size + numbers[:, 1]
            distinct = np.unique(pairs)
            count = len(distinct)
            while count:
                for first in range(0, len(distinct), count):
                    kept = steps[~np.isin(pairs, distinct[first : first + count])]
                    yield replace(self, moves=_with_steps(self.moves, **{name: kept}))
                count //= 2

    def tiny(self, most: Pair) -> Iterator["Case"]:
        """This question on every tiny board that is smaller than its own, the smallest first."""
        for size in range(1, min(self.grid.size, _TINY + 1)):
            shapes = [(rows, size // rows) for rows in range(1, size + 1) if size % rows == 0]
            for (rows, cols), values in product(shapes, product([True, False], repeat=size)):
                grid = np.reshape(values, (rows, cols))
                if rows <= most[0] and cols <= most[1] and _fits(grid, self.moves):
                    spots = [(row, col) for row, col in np.argwhere(grid).tolist()]
                    cost = None if self.cost is None else np.resize(self.cost, grid.shape)
                    for cells in product(spots, repeat=min(len(self.cells), 2)):
                        yield replace(self, grid=grid, cells=cells, cost=cost)

    def simpler(self, *, drop_targets: bool) -> Iterator["Case"]:
        """Smaller cases, the boldest cuts first."""
        for index in range(1, len(self.cells) if drop_targets else 0):
            yield replace(self, cells=self.cells[:index] + self.cells[index + 1 :])
        if self.moves_vary:
            yield from self._with_fewer_steps()
        if self.cost is not None and (self.cost != 1).any():
            yield replace(self, cost=np.ones(self.grid.shape))
        for count in (64, 16, 4, 2, 1):
            for axis, side in enumerate(self.grid.shape):
                for first in range(0, side - count + 1, count if count > 2 else 1):
                    if case := self._without(axis, first, count):
                        yield case
