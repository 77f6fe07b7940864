"""Checking a user's function against gridaudit, and cutting a failure down to its core."""

from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, get_args

import numpy as np

import gridaudit as ga
from gridaudit._extras import needs_extra
from gridaudit._typing import Mask
from gridaudit.testing._drawing import draw
from gridaudit.testing._strategies import Pair, grids, starts, targets

Audit = Literal["region_size", "region", "reachable", "distances", "component_count", "path_length"]


@dataclass(frozen=True)
class _Case:
    grid: Mask
    # The start, and then the goal or the targets.
    cells: tuple[Pair, ...]

    def without(self, axis: int, first: int, count: int) -> "_Case | None":
        """This case with some rows or columns cut out, unless it needs them."""
        cut = range(first, first + count)
        if count >= self.grid.shape[axis] or any(cell[axis] in cut for cell in self.cells):
            return None
        down, right = (count, 0) if axis == 0 else (0, count)
        moved = (
            (cell[0] - down, cell[1] - right) if cell[axis] > first else cell for cell in self.cells
        )
        return _Case(np.ascontiguousarray(np.delete(self.grid, cut, axis)), tuple(moved))

    def simpler(self, *, drop_targets: bool) -> Iterator["_Case | None"]:
        """Smaller cases, the boldest cuts first."""
        for index in range(1, len(self.cells) if drop_targets else 0):
            yield _Case(self.grid, self.cells[:index] + self.cells[index + 1 :])
        for count in (64, 16, 4, 2, 1):
            for axis, side in enumerate(self.grid.shape):
                for first in range(0, side - count + 1, count if count > 2 else 1):
                    yield self.without(axis, first, count)


def _sorted(cells: Any) -> list[Pair]:
    return sorted({(int(row), int(col)) for row, col in cells})


def _readings(answer: Any, audit: Audit, grid: Mask) -> list[Any]:
    """What the user's answer may mean, in the form that gridaudit's has."""
    if audit != "region":
        return [answer.tolist() if isinstance(answer, np.ndarray | np.generic) else answer]
    answer = answer.mask if isinstance(answer, ga.Region) else answer
    if isinstance(answer, tuple) and [getattr(part, "ndim", 0) for part in answer] == [1, 1]:
        answer = np.transpose(answer)
    array = np.asarray(list(answer) if isinstance(answer, Set | Iterator) else answer)
    # On a grid of two columns, integers could be a mask as well as a list of cells.
    are_cells = array.size == 0 or (array.shape[1:] == (2,) and array.dtype.kind in "iuf")
    readings = [_sorted(array)] if are_cells else []
    if array.shape == grid.shape:
        readings.append(_sorted(np.argwhere(array)))
    if not readings:
        raise TypeError(f"the function must return a mask or a collection of cells, not {answer!r}")
    return readings


def _answers(audit: Audit, case: _Case, connectivity: int) -> tuple[Any, list[Any]]:
    """gridaudit's answer, and what the user's function is given after the grid."""
    grid, (start, *others) = case.grid, case.cells
    if audit == "component_count":
        return ga.components(grid, connectivity=connectivity).count, []
    if audit == "reachable":
        return ga.reachable(grid, start, others, connectivity=connectivity).count, [start, others]
    if audit in ("distances", "path_length"):
        steps = ga.distances(grid, start, connectivity=connectivity)
        return (int(steps[others[0]]) if others else steps.tolist()), [start, *others]
    region = ga.region(grid, start, connectivity=connectivity)
    return (region.size if audit == "region_size" else _sorted(region.cells)), [start]


def _disagreement(
    function: Callable[..., Any], audit: Audit, case: _Case, connectivity: int
) -> AssertionError | None:
    expected, arguments = _answers(audit, case, connectivity)
    given = dict(
        zip(["start", "targets" if audit == "reachable" else "goal"], arguments, strict=False)
    )
    shown = "".join(f", {name} {value}" for name, value in given.items())
    cause = None
    try:
        answer = function(case.grid.copy(), *arguments)
    except Exception as error:
        cause, found = error, f"raised {error!r}"
    else:
        readings = _readings(answer, audit, case.grid)
        if expected in readings:
            return None
        found = repr(readings[0])
    marks = {"T": case.cells[1:], "S": case.cells[:1]} if given else {}
    failure = AssertionError(
        f"{audit} differs on this grid of shape {case.grid.shape}{shown}:\n"
        f"{draw(case.grid, marks, around=case.cells[0])}\n"
        f"gridaudit: {expected!r}\nyours:     {found}"
    )
    failure.__cause__ = cause
    return failure


def check(
    function: Callable[..., Any],
    audit: Audit = "region_size",
    *,
    connectivity: int = 4,
    max_rows: int = 129,
    max_cols: int = 129,
    max_examples: int = 500,
    seed: int = 0,
) -> None:
    """Check `function` against gridaudit, and fail with the smallest grid on which they differ.

    `function` gets a bool array that it may change, true where open, and `(row, col)` tuples:

    - `"region_size"`: `function(grid, start)` returns the count, the start included.
    - `"region"`: `function(grid, start)` returns a bool mask or a collection of cells.
    - `"reachable"`: `function(grid, start, targets)` returns how many are reached.
    - `"distances"`: `function(grid, start)` returns an array, -1 where unreached.
    - `"component_count"`: `function(grid)` returns the count.
    - `"path_length"`: `function(grid, start, goal)` returns the steps, or -1.

    >>> check(lambda grid, start: grid.sum(), max_cols=1)
    Traceback (most recent call last):
    AssertionError: region_size differs on this grid of shape (3, 1), start (0, 0):
        S
        #
        .
    gridaudit: 1
    yours:     2
    """
    __tracebackhide__ = True
    with needs_extra("testing"):
        import hypothesis
        from hypothesis import strategies as st

    if not callable(function):
        raise TypeError(f"function must be callable, not {function!r}")
    if audit not in get_args(Audit):
        message = f"audit is {audit!r}; it must be one of {', '.join(get_args(Audit))}"
        raise ga.GridError(message, "bad_option")
    ga.components(".", connectivity=connectivity)

    @st.composite
    def cases(draw: st.DrawFn) -> _Case:
        grid = draw(grids(max_rows=max_rows, max_cols=max_cols))
        cells = [draw(starts(grid)) for _ in range(2 if audit == "path_length" else 1)]
        return _Case(grid, (*cells, *(draw(targets(grid)) if audit == "reachable" else ())))

    failures: list[tuple[_Case, AssertionError]] = []

    def fails(case: _Case | None) -> bool:
        if case and (failure := _disagreement(function, audit, case, connectivity)):
            failures.append((case, failure))
            return True
        return False

    options = hypothesis.settings(
        max_examples=max_examples,
        deadline=None,
        database=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
    )
    with suppress(hypothesis.errors.NoSuchExample):
        hypothesis.find(cases(), fails, settings=options, random=Random(seed))
    if not failures:
        return
    # Hypothesis shrinks its choices, not the picture, so it may stop at a large maze or at a
    # small board with a row to spare.
    failures.sort(key=lambda failure: -failure[0].grid.size)
    while any(map(fails, failures[-1][0].simpler(drop_targets=audit == "reachable"))):
        pass
    raise failures[-1][1]
