"""Checking a user's function against gridaudit."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

import gridaudit as ga
from gridaudit._extras import needs_extra
from gridaudit._typing import Mask
from gridaudit.testing._cases import Case, fitted, two_way
from gridaudit.testing._drawing import draw
from gridaudit.testing._questions import QUESTIONS, Audit
from gridaudit.testing._strategies import grids, starts, targets

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _written(moves: ga.Moves) -> str:
    """The call that makes `moves`, with no keyword that is at its default."""
    usual, fields = ga.Moves().to_dict(), moves.to_dict()
    if moves.steps and "<mask" not in repr(moves.steps):
        fields["steps"] = list(moves.steps)
    given = [f"{name}={value!r}" for name, value in fields.items() if value != usual.get(name)]
    return f"Moves({', '.join(given)})"


def _argument(name: str, case: Case) -> Any:
    if name == "cost":
        return np.array(case.cost)
    return list(case.cells[1:]) if name == "targets" else case.cells[name == "goal"]


def _disagreement(function: Callable[..., Any], audit: Audit, case: Case) -> AssertionError | None:
    question = QUESTIONS[audit]
    expected = question.expected(case)
    arguments = [_argument(name, case) for name in question.arguments]
    given = zip(question.arguments, arguments, strict=True)
    shown = "".join(f", {name} {value}" for name, value in given if name != "cost")
    if case.moves_vary:
        arguments.append(case.moves)
        shown += f", {_written(case.moves)}"
    cause = None
    try:
        answer = function(case.grid.copy(), *arguments)
    except Exception as error:
        cause, found = error, f"raised {error!r}"
    else:
        wrong = question.judge(answer, expected, case)
        if wrong is None:
            return None
        found = wrong
    costs = "" if case.cost is None else f"cost:\n{case.cost}\n"
    marks = {"T": case.cells[1:], "S": case.cells[:1]} if question.arguments else {}
    failure = AssertionError(
        f"{audit} differs on this grid of shape {case.grid.shape}{shown}:\n"
        f"{draw(case.grid, marks, around=case.cells[0])}\n"
        f"{costs}gridaudit: {expected!r}\nyours:     {found}"
    )
    failure.__cause__ = cause
    return failure


def check(
    function: Callable[..., Any],
    audit: Audit = "region_size",
    *,
    connectivity: int = 4,
    moves: ga.Moves | Callable[[Mask], SearchStrategy[ga.Moves]] | None = None,
    diagonal: float = math.sqrt(2),
    max_rows: int = 129,
    max_cols: int = 129,
    max_examples: int = 500,
    seed: int = 0,
) -> None:
    """Compare your function with gridaudit, and fail with the smallest grid on which they differ.

    Your function gets a bool array that it may change, true where open, and `(row, col)` tuples.
    An exception counts as a wrong answer. `audit` says how it is called, and what it returns:

    - `"region_size"`: `function(grid, start)` returns the count, the start included.
    - `"region"`: `function(grid, start)` returns a bool mask or a collection of cells.
    - `"reachable"`: `function(grid, start, targets)` returns how many are reached.
    - `"distances"`: `function(grid, start)` returns an array, -1 where unreached.
    - `"component_count"`: `function(grid)` returns the count.
    - `"path_length"`: `function(grid, start, goal)` returns the steps, or -1.
    - `"shortest_path"`: `function(grid, start, goal)` returns the cells of any shortest path with
      both ends, or None.
    - `"path_cost"`: `function(grid, start, goal, cost)` returns the least cost, or inf. `cost` is
      a float array of whole numbers from 1 to 9.
    - `"diameter"`: `function(grid)` returns the steps of the longest shortest path.

    Args:
        function: Your function.
        audit: What it computes, from the list above.
        connectivity: 4 if it takes straight steps only, or 8 if it takes diagonal ones too.
        moves: The one `Moves` that it follows. Or a function from a grid to a strategy, such as
            `testing.moves`, and then your function gets each `Moves` as its last argument.
        diagonal: For "path_cost", how many times its cell's cost a diagonal step costs.
        max_rows: The most rows that a grid may have.
        max_cols: The most columns.
        max_examples: How many grids to try.
        seed: Decides which grids those are.

    Raises:
        AssertionError: The answers differ. The message draws the grid.
        GridError: An option is unknown or out of range (`bad_option`).

    Examples:
        >>> ga.testing.check(lambda grid, start: grid.sum(), max_cols=1)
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
    if audit not in QUESTIONS:
        message = f"audit is {audit!r}; it must be one of {', '.join(QUESTIONS)}"
        raise ga.GridError(message, "bad_option")
    ga.travel_costs(".", (0, 0), connectivity=connectivity, diagonal=diagonal)
    if moves is not None and connectivity != 4:
        raise ga.GridError("give connectivity= inside moves=, not beside it", "bad_option")
    rules = ga.Moves(connectivity=connectivity) if moves is None else moves
    if isinstance(rules, ga.Moves):
        # Links and cuts that lie outside every grid are refused here, by name.
        grid = fitted(np.ones((1, 1), np.bool_), rules, (max(max_rows, 1), max(max_cols, 1)))
        if audit == "diameter":
            ga.diameter(grid, exact=False, moves=rules)
    elif not callable(rules):
        raise TypeError(
            f"moves must be a Moves, or a function such as testing.moves, not {moves!r}"
        )

    arguments = QUESTIONS[audit].arguments

    @st.composite
    def cases(draw: st.DrawFn) -> Case:
        grid = draw(grids(max_rows=max_rows, max_cols=max_cols))
        if isinstance(rules, ga.Moves):
            grid = fitted(grid, rules, (max_rows, max_cols))
        cells = [draw(starts(grid)) for _ in range(1 + ("goal" in arguments))]
        cells += draw(targets(grid)) if "targets" in arguments else ()
        cost = None
        if "cost" in arguments:
            chance = np.random.default_rng(draw(st.integers(0, 999)))
            cost = chance.integers(1, draw(st.integers(2, 10)), grid.shape).astype(np.float64)
        if isinstance(rules, ga.Moves):
            return Case(grid, tuple(cells), rules, False, cost, diagonal)
        drawn = draw(rules(grid))
        drawn = two_way(drawn) if audit == "diameter" else drawn
        return Case(grid, tuple(cells), drawn, True, cost, diagonal)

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
