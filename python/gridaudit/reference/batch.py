"""The batches, as loops over the single calls. `threads=` is checked and has no other effect."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._native import Grid, Tile
from gridaudit._typing import Ints, Mask
from gridaudit.reference import _costs, _coverage, _metrics, _push, _searches, _solve
from gridaudit.reference._cells import check_cell_list
from gridaudit.reference._inputs import (
    MAX_LEGEND,
    is_mask,
    is_one_cell,
    is_symbol,
    nesting,
    plain,
    refuse_path,
)
from gridaudit.reference._level import SteppingLevel
from gridaudit.reference._results import Coverages

__all__ = [
    "component_count",
    "coverage",
    "diameter",
    "distances",
    "largest_region_size",
    "path_cost",
    "path_length",
    "push_steps",
    "reachable",
    "reachable_count",
    "region_size",
    "winnable",
]

_T = TypeVar("_T")
# An argument's values, and whether they are one for each grid.
_Argument = tuple[Any, bool]


def _listed(values: Any) -> Any:
    """Iterators and sets as lists, so that they can be read more than once."""
    kept = isinstance(values, tuple | str | np.ndarray) or not isinstance(values, Iterable)
    return values if kept else list(plain(values))


def _cell(values: Any) -> _Argument:
    values = _listed(values)
    if is_one_cell(values):
        return values, False
    check_cell_list(values, "the cells")
    return values, True


def _cells(values: Any) -> _Argument:
    values = _listed(values)
    depth, first = nesting(values)
    return values, depth > 2 or (depth == 2 and first is ... and not hasattr(values, "ndim"))


def _grids(grids: Any) -> list[Any]:
    refuse_path(grids)
    if isinstance(grids, dict):
        raise TypeError("grids must be a stack or a list of grids, not a dict")
    if isinstance(grids, np.ndarray) and grids.dtype.kind == "U" and grids.itemsize > 4:
        grids = grids.tolist()
    if not isinstance(grids, Grid | str) and getattr(grids, "ndim", 3) != 2:
        items = list(grids)
        depth, first = nesting(items[0]) if items else (2, ...)
        numbers = depth == 1 and first is not ... and not isinstance(first, str)
        # Rows from readlines end in a line end, but so may one grid in a list of its own.
        end = "\n" if len(items) > 1 else ""
        lines = all(isinstance(item, str) and "\n" not in item.removesuffix(end) for item in items)
        symbols = len(items) > 1 and all(
            isinstance(item, list | tuple)
            and len(item) == len(items[0])
            and all(map(is_symbol, item))
            for item in items
        )
        if not items or not (numbers or lines or symbols):
            return items
    raise GridError("grids is one grid; give a stack or a list of grids", "bad_batch")


@contextmanager
def _item(index: int) -> Iterator[None]:
    try:
        yield
    except GridError as error:
        raise GridError(f"item {index} of the batch: {error}", error.code) from None
    except TypeError as error:
        raise TypeError(f"item {index} of the batch: {error}") from None


def _each(
    ask: Callable[..., _T], grids: Any, arguments: list[_Argument], options: dict[str, Any]
) -> list[_T]:
    items = _grids(grids)
    threads = options.pop("threads", None)
    if threads is not None and not 1 <= threads < 2**63:
        raise GridError(f"threads is {threads}; it must be from 1 to 2**63 - 1", "bad_option")
    for name in {"passable", "walls"} & options.keys():
        if isinstance(options[name], Iterator):
            options[name] = list(islice(options[name], MAX_LEGEND + 1))
    blocked, own_blockers = _cells(options.get("blocked"))
    moves = options.get("moves")
    own_moves = isinstance(moves, list | tuple)
    keywords = {"blocked": (blocked, own_blockers), "moves": (moves, own_moves)}
    keywords = {name: argument for name, argument in keywords.items() if name in options}
    for values, per_grid in [*arguments, *keywords.values()]:
        if per_grid and len(values) != len(items):
            raise GridError(f"{len(values)} entries for {len(items)} grids", "bad_batch")
    answers = []
    for index, grid in enumerate(items):
        own = [values[index] if per_grid else values for values, per_grid in arguments]
        for name, (values, per_grid) in keywords.items():
            options[name] = values[index] if per_grid else values
        with _item(index):
            if own_blockers and is_mask(blocked[index]) != is_mask(blocked[0]):
                raise GridError("blocked mixes masks and lists of cells", "bad_batch")
            answers.append(ask(grid, *own, **options))
    return answers


def region_size(grids: Any, starts: Any, **options: Any) -> Ints:
    """The size of the region around each start.

    See its native twin, `gridaudit.batch.region_size`.
    """
    return np.array(_each(_searches.region_size, grids, [_cell(starts)], options), np.int64)


def reachable(grids: Any, starts: Any, targets: Any, **options: Any) -> Mask:
    """Which targets each start reaches, as an `(N, T)` array.

    See its native twin, `gridaudit.batch.reachable`.
    """
    targets, per_grid = _cells(targets)
    totals: list[int] = []

    def ask(grid: Any, start: Any, cells: Any, **options: Any) -> list[bool]:
        found = _searches.reachable(grid, start, cells, **options)
        totals.append(found.total)
        if found.total != totals[0]:
            raise GridError(f"every grid must have {totals[0]} targets", "bad_batch")
        return [index in found.reached for index in range(found.total)]

    rows = _each(ask, grids, [_cell(starts), (targets, per_grid)], options)
    if not rows and not isinstance(targets, Tile) and not is_mask(targets):
        totals.append(targets.shape[1] if per_grid else len(targets))
    return np.array(rows, np.bool_).reshape(len(rows), max(totals, default=0))


def reachable_count(grids: Any, starts: Any, targets: Any, **options: Any) -> Ints:
    """How many targets each start reaches. Grids may differ in their number of targets.

    See its native twin, `gridaudit.batch.reachable_count`.
    """
    found = _each(_searches.reachable, grids, [_cell(starts), _cells(targets)], options)
    return np.array([each.count for each in found], np.int64)


def coverage(grids: Any, visits: Any, fraction: Any, **options: Any) -> Coverages:
    """The coverage of each walk.

    See its native twin, `gridaudit.batch.coverage`.
    """
    # An array keeps the precision of its numbers, which a list of them would lose.
    fraction = np.asanyarray(fraction) if hasattr(fraction, "__array__") else _listed(fraction)
    arguments = [_cells(visits), (fraction, nesting(fraction)[0] > 0)]
    results = _each(_coverage.coverage, grids, arguments, options)
    return Coverages(
        visited=np.array([each.visited for each in results], np.int64),
        walkable=np.array([each.walkable for each in results], np.int64),
        percent=np.array([each.percent for each in results], np.float64),
        needed=np.array([each.needed for each in results], np.int64),
        remaining=np.array([each.remaining for each in results], np.int64),
        met=np.array([each.met for each in results], np.bool_),
    )


def component_count(grids: Any, **options: Any) -> Ints:
    """How many regions each grid has.

    See its native twin, `gridaudit.batch.component_count`.
    """
    found = _each(_searches.components, grids, [], options)
    return np.array([each.count for each in found], np.int64)


def largest_region_size(grids: Any, **options: Any) -> Ints:
    """The size of each grid's largest region.

    See its native twin, `gridaudit.batch.largest_region_size`.
    """
    found = _each(_searches.components, grids, [], options)
    return np.array([each.largest.size for each in found], np.int64)


def path_length(grids: Any, starts: Any, goals: Any, **options: Any) -> Ints:
    """The steps from each start to its goal; -1 where there is no way.

    See its native twin, `gridaudit.batch.path_length`.
    """
    steps = _each(_searches.path_length, grids, [_cell(starts), _cell(goals)], options)
    return np.array(steps, np.int64)


def path_cost(
    grids: Any, starts: Any, goals: Any, *, cost: Any = None, **options: Any
) -> NDArray[np.float64]:
    """The cost of each cheapest path; inf where there is no way.

    See its native twin, `gridaudit.batch.path_cost`.
    """

    def ask(grid: Any, start: Any, goal: Any, own: Any, **options: Any) -> float:
        route = _costs.cheapest_path(grid, start, goal, cost=own, **options)
        return np.inf if route is None else route.cost

    per_grid = not isinstance(cost, Mapping) and nesting(cost)[0] > 2
    return np.array(_each(ask, grids, [_cell(starts), _cell(goals), (cost, per_grid)], options))


def distances(grids: Any, starts: Any, **options: Any) -> NDArray[np.int32]:
    """Each cell's steps from the nearest start, as an `(N, H, W)` array.

    See its native twin, `gridaudit.batch.distances`.
    """
    shapes = [grids.shape[1:]] if getattr(grids, "ndim", 0) == 3 else []

    def ask(grid: Any, own: Any, **options: Any) -> NDArray[np.int32]:
        shapes.append(SteppingLevel(grid, **options).floor.shape)
        if shapes[-1] != shapes[0]:
            raise GridError(f"every grid must have the shape {shapes[0]}", "bad_batch")
        return _searches.distances(grid, own, **options)

    starts, are_lists = _cells(starts)
    argument = (starts, are_lists) if are_lists or is_mask(starts) else _cell(starts)
    fields = _each(ask, grids, [argument], options)
    return np.array(fields, np.int32).reshape(len(fields), *(shapes[0] if shapes else (0, 0)))


def winnable(
    grids: Any,
    starts: Any,
    targets: Any = None,
    *,
    goals: Any = None,
    locks: Any = None,
    **options: Any,
) -> Mask:
    """Whether each level can be won.

    See its native twin, `gridaudit.batch.winnable`.
    """

    def ask(grid: Any, start: Any, cells: Any, goal: Any, own: Any, **options: Any) -> bool:
        return _solve.solve(grid, start, cells, goal=goal, locks=own, **options).winnable

    locks = [] if locks is None else list(locks)
    own_locks = bool(locks) and isinstance(locks[0], Iterable)
    targets = [] if targets is None else targets
    arguments = [_cell(starts), _cells(targets), _cell(goals), (locks, own_locks)]
    return np.array(_each(ask, grids, arguments, options), np.bool_)


def diameter(grids: Any, **options: Any) -> Ints:
    """The steps of the longest shortest path in each grid.

    See its native twin, `gridaudit.batch.diameter`.
    """
    return np.array([each.steps for each in _each(_metrics.diameter, grids, [], options)], np.int64)


def push_steps(
    grids: Any, starts: Any, boxes: Any, goals: Any, *, undecided: int | None = None, **options: Any
) -> Ints:
    """The fewest moves that solve each level; -1 where there is no solution, or no box.

    See its native twin, `gridaudit.batch.push_steps`.
    """
    instead = {"no_box": -1}
    if undecided is not None:
        instead["too_complex"] = operator.index(undecided)

    def ask(*level: Any, **options: Any) -> int:
        try:
            return _push.push(*level, **options).steps
        except GridError as error:
            if error.code not in instead:
                raise
            return instead[error.code]

    arguments = [_cell(starts), _cells(boxes), _cells(goals)]
    return np.array(_each(ask, grids, arguments, options), np.int64)
