"""Checking a user's function against gridaudit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

import gridaudit as ga
from gridaudit._extras import needs_extra
from gridaudit._typing import Mask
from gridaudit.testing._cases import Case, fitted
from gridaudit.testing._drawing import draw
from gridaudit.testing._strategies import Pair, grids, starts, targets

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Audit = Literal["region_size", "region", "reachable", "distances", "component_count", "path_length"]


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


def _answers(audit: Audit, case: Case) -> tuple[Any, list[Any]]:
    """gridaudit's answer, and what the user's function is given after the grid."""
    grid, (start, *others) = case.grid, case.cells
    if audit == "component_count":
        return ga.components(grid, moves=case.moves).count, []
    if audit == "reachable":
        return ga.reachable(grid, start, others, moves=case.moves).count, [start, others]
    if audit in ("distances", "path_length"):
        steps = ga.distances(grid, start, moves=case.moves)
        return (int(steps[others[0]]) if others else steps.tolist()), [start, *others]
    region = ga.region(grid, start, moves=case.moves)
    return (region.size if audit == "region_size" else _sorted(region.cells)), [start]


def _written(moves: ga.Moves) -> str:
    """The call that makes `moves`, with no keyword that is at its default."""
    usual = ga.Moves().to_dict()
    given = [f"{name}={value!r}" for name, value in moves.to_dict().items() if value != usual[name]]
    return f"Moves({', '.join(given)})"


def _disagreement(function: Callable[..., Any], audit: Audit, case: Case) -> AssertionError | None:
    expected, arguments = _answers(audit, case)
    given = dict(
        zip(["start", "targets" if audit == "reachable" else "goal"], arguments, strict=False)
    )
    shown = "".join(f", {name} {value}" for name, value in given.items())
    if case.moves_vary:
        arguments.append(case.moves)
        shown += f", {_written(case.moves)}"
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
    moves: ga.Moves | Callable[[Mask], SearchStrategy[ga.Moves]] | None = None,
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

    `moves` is the one `Moves` that `function` follows. Or it makes a strategy from a grid, as
    `testing.moves` does, and then `function` gets each `Moves` as a last argument.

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
    if moves is not None and connectivity != 4:
        raise ga.GridError("give connectivity= inside moves=, not beside it", "bad_option")
    rules = ga.Moves(connectivity=connectivity) if moves is None else moves
    if isinstance(rules, ga.Moves):
        # Links and cuts that lie outside every grid are refused here, by name.
        fitted(np.ones((1, 1), np.bool_), rules, (max(max_rows, 1), max(max_cols, 1)))
    elif not callable(rules):
        raise TypeError(
            f"moves must be a Moves, or a function such as testing.moves, not {moves!r}"
        )

    @st.composite
    def cases(draw: st.DrawFn) -> Case:
        grid = draw(grids(max_rows=max_rows, max_cols=max_cols))
        if isinstance(rules, ga.Moves):
            grid = fitted(grid, rules, (max_rows, max_cols))
        cells = [draw(starts(grid)) for _ in range(2 if audit == "path_length" else 1)]
        cells += draw(targets(grid)) if audit == "reachable" else ()
        if isinstance(rules, ga.Moves):
            return Case(grid, tuple(cells), rules, moves_vary=False)
        return Case(grid, tuple(cells), draw(rules(grid)), moves_vary=True)

    failures: list[tuple[Case, AssertionError]] = []

    def fails(case: Case) -> bool:
        if failure := _disagreement(function, audit, case):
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
    any(map(fails, failures[-1][0].tiny((max_rows, max_cols))))
    raise failures[-1][1]
