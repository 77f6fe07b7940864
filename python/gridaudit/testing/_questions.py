"""The audits that a user's function can be checked against, and how each answer is judged."""

import math
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from typing import Any, Literal

import numpy as np

import gridaudit as ga
from gridaudit.reference._level import SteppingLevel
from gridaudit.testing._cases import Case
from gridaudit.testing._strategies import Pair

Audit = Literal[
    "region_size",
    "region",
    "reachable",
    "distances",
    "component_count",
    "path_length",
    "shortest_path",
    "path_cost",
    "diameter",
]


def _pairs(cells: Any) -> list[Pair]:
    return [(int(row), int(col)) for row, col in cells]


def _plain(answer: Any) -> Any:
    return answer.tolist() if isinstance(answer, np.ndarray | np.generic) else answer


def _judge_equal(answer: Any, expected: Any, case: Case) -> str | None:
    answer = answer.steps if isinstance(answer, ga.Diameter) else _plain(answer)
    return None if answer == expected else repr(answer)


def _judge_region(answer: Any, expected: list[Pair], case: Case) -> str | None:
    if isinstance(answer, tuple) and [getattr(part, "ndim", 0) for part in answer] == [1, 1]:
        answer = np.transpose(answer)
    array = np.asarray(list(answer) if isinstance(answer, Set | Iterator) else answer)
    # On a grid of two columns, integers could be a mask as well as a list of cells.
    are_cells = array.size == 0 or (array.shape[1:] == (2,) and array.dtype.kind in "iuf")
    readings = [sorted(set(_pairs(array)))] if are_cells else []
    if array.shape == case.grid.shape:
        readings.append(_pairs(np.argwhere(array)))
    if not readings:
        raise TypeError(f"the function must return a mask or a collection of cells, not {answer!r}")
    return None if expected in readings else repr(readings[0])


def _false_step(path: list[Pair], case: Case) -> str | None:
    """What is wrong with the steps of `path`, in words. Under step rules, any modes may do."""
    level = SteppingLevel(case.grid, moves=case.moves)
    places = {level.first_place(path[0])}
    for cell, near in pairwise(path):
        places = {end for place in places for end, _ in level.onward(place) if end[:2] == near}
        if not places:
            return f"where no step leads from {cell} to {near}"
    return None if any(map(level.counts, places)) else "which ends in no mode of reached_in"


def _judge_path(answer: Any, expected: list[Pair] | None, case: Case) -> str | None:
    """Any shortest path will do, however it breaks ties."""
    try:
        path = None if answer is None else _pairs(answer) or None
    except (TypeError, ValueError):
        message = f"the function must return a list of cells or None, not {answer!r}"
        raise TypeError(message) from None
    if path is None or expected is None:
        return None if path == expected else repr(path)
    if (path[0], path[-1]) != case.cells:
        return f"{path}, which must begin with the start and end with the goal"
    if fault := _false_step(path, case):
        return f"{path}, {fault}"
    return None if len(path) == len(expected) else f"{path}, which is longer"


def _judge_cost(answer: Any, expected: float, case: Case) -> str | None:
    """Sums in another order, or in float32, may differ in their last digits."""
    answer = answer.cost if isinstance(answer, ga.Route) else _plain(answer)
    number = math.inf if answer is None else answer
    is_close = isinstance(number, Real) and math.isclose(number, expected, rel_tol=1e-5)
    return None if is_close else repr(answer)


def _shortest_path(case: Case) -> list[Pair] | None:
    path = ga.shortest_path(case.grid, case.cells[0], case.cells[1], moves=case.moves)
    return None if path is None else _pairs(path)


def _path_cost(case: Case) -> float:
    options: dict[str, Any] = {"cost": case.cost, "diagonal": case.diagonal, "moves": case.moves}
    return float(ga.travel_costs(case.grid, case.cells[0], **options)[case.cells[1]])


def _distances(case: Case) -> Any:
    return ga.distances(case.grid, case.cells[0], moves=case.moves)


def _region(case: Case) -> ga.Region:
    return ga.region(case.grid, case.cells[0], moves=case.moves)


@dataclass(frozen=True)
class Question:
    # What the user's function is given after the grid.
    arguments: tuple[Literal["start", "goal", "targets", "cost"], ...]
    # gridaudit's answer.
    expected: Callable[[Case], Any]
    # None for a right answer, and else the answer in words.
    judge: Callable[[Any, Any, Case], str | None] = _judge_equal


QUESTIONS: dict[Audit, Question] = {
    "region_size": Question(("start",), lambda case: _region(case).size),
    "region": Question(("start",), lambda case: _pairs(_region(case).cells), _judge_region),
    "reachable": Question(
        ("start", "targets"),
        lambda case: ga.reachable(case.grid, case.cells[0], case.cells[1:], moves=case.moves).count,
    ),
    "distances": Question(("start",), lambda case: _distances(case).tolist()),
    "component_count": Question((), lambda case: ga.components(case.grid, moves=case.moves).count),
    "path_length": Question(("start", "goal"), lambda case: int(_distances(case)[case.cells[1]])),
    "shortest_path": Question(("start", "goal"), _shortest_path, _judge_path),
    "path_cost": Question(("start", "goal", "cost"), _path_cost, _judge_cost),
    "diameter": Question((), lambda case: ga.diameter(case.grid, moves=case.moves).steps),
}
