"""Travel over cells with costs, by Dijkstra's search with a heap."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from numbers import Real
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._native import Tile
from gridaudit._typing import Cell, Cells, Cost, GridLike, Ints
from gridaudit.reference._cells import listed_cells
from gridaudit.reference._graphs import spread, trail
from gridaudit.reference._inputs import Floor, Pair, is_number, is_sequence, nesting, plain
from gridaudit.reference._level import Options, SteppingLevel
from gridaudit.reference._results import Result, as_array

_ROOT_2 = math.sqrt(2)


@dataclass(frozen=True, eq=False)
class Route(Result):
    _cells: tuple[Pair, ...]
    cost: float

    @property
    def cells(self) -> Ints:
        return as_array(self._cells)

    def to_dict(self) -> dict[str, Any]:
        return {"cells": self.cells.tolist(), "cost": self.cost}


def _number(value: Any, name: str) -> float:
    if not is_number(plain(value)):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def _cell_costs(floor: Floor, cost: Any) -> dict[Pair, float]:
    """The cost of each cell that is given one."""
    if cost is None:
        return {}
    if isinstance(cost, Mapping):
        tiles = [key if isinstance(key, Tile) else Tile(key) for key in cost]
        values = [value for tile in tiles for value in tile.values]
        if len(set(values)) < len(values):
            raise GridError("cost gives a tile a second cost", "bad_cost")
        numbers = [_number(number, "cost") for number in cost.values()]
        pairs = zip(tiles, numbers, strict=True)
        return {cell: each for tile, each in pairs for cell in listed_cells(floor, tile, "cost")}
    rows = plain(cost)
    if not is_sequence(rows) or not isinstance(nesting(rows)[1], Real | type(...)):
        raise TypeError(f"cost must be an array of numbers or a dict, not {cost!r}")
    if len({np.shape(row) for row in rows}) > 1:
        raise GridError("cost has rows of unequal lengths", "ragged_rows")
    if np.shape(rows) != floor.shape:
        raise GridError(f"cost has shape {np.shape(rows)}, not {floor.shape}", "bad_shape")
    return {(row, col): float(cost) for (row, col), cost in np.ndenumerate(np.array(rows, float))}


class _Terrain:
    """The steps into the open cells of a level and into its `solid` goals, with their costs."""

    def __init__(
        self, level: SteppingLevel, cost: Any, diagonal: float, solid: Iterable[Pair]
    ) -> None:
        self._level, self._diagonal = level, _number(diagonal, "diagonal")
        if not 0 < self._diagonal < math.inf:
            raise GridError(f"diagonal is {diagonal}; it must be finite and above 0", "bad_cost")
        given = _cell_costs(level.floor, cost)
        self._costs = {
            cell: given.get(cell, 1.0) if cell in level.floor.open else 1.0
            for cell in sorted(level.open.union(solid))
        }
        for cell, number in self._costs.items():
            if not 0 < number < math.inf:
                raise GridError(f"cost of the open cell {cell} is {number}", "bad_cost")

    def steps(self, place: Any) -> Iterator[tuple[Any, float]]:
        for near, is_diagonal in self._level.onward(place, self._costs):
            yield near, self._costs[near[:2]] * (self._diagonal if is_diagonal else 1)

    def paid(self, starts: Iterable[tuple[Pair, float]]) -> dict[Any, float]:
        """The least cost of each place, the cheapest first. It is inf if no float can hold it."""
        paid: dict[Any, float] = {}
        heap = [(cost, self._level.first_place(cell)) for cell, cost in starts]
        heapify(heap)
        while heap:
            here, place = heappop(heap)
            if place not in paid:
                paid[place] = here
                for near, cost in self.steps(place):
                    heappush(heap, (here + cost, near))
        return paid


def _refuse_overflow(paid: dict[Any, float]) -> None:
    if math.inf in paid.values():
        raise GridError("cost adds up to more than a float can hold", "bad_cost")


def _start_costs(given: Any, starts: int) -> list[float]:
    if given is None:
        return [0.0] * starts
    numbers = list(plain(given)) if nesting(given)[0] else [given]
    if np.shape(numbers) != (starts,):
        raise GridError(f"start_costs must have {starts} numbers, one for each start", "bad_shape")
    costs = [_number(number, "start_costs") for number in numbers]
    if not all(map(math.isfinite, costs)):
        raise GridError("start_costs must be finite", "bad_cost")
    return costs


def travel_costs(
    grid: GridLike,
    starts: Cell | Cells,
    *,
    cost: Cost = None,
    diagonal: float = _ROOT_2,
    start_costs: Any = None,
    **options: Unpack[Options],
) -> NDArray[np.float64]:
    """The least cost from any of `starts` to each cell; inf where unreached.

    See its native twin, `gridaudit.travel_costs`.
    """
    level = SteppingLevel(grid, **options)
    cells = level.starts(starts)
    admitted = set(level.admitted(cells))
    begun = zip(cells, _start_costs(start_costs, len(cells)), strict=True)
    paid = _Terrain(level, cost, diagonal, ()).paid(each for each in begun if each[0] in admitted)
    _refuse_overflow(paid)
    field = np.full(level.floor.shape, np.inf)
    for place in filter(level.counts, reversed(paid)):
        field[place[:2]] = paid[place]
    return field


def cheapest_path(
    grid: GridLike,
    start: Cell,
    goal: Cell,
    *,
    cost: Cost = None,
    diagonal: float = _ROOT_2,
    solid: bool = False,
    **options: Unpack[Options],
) -> Route | None:
    """A cheapest way from `start` to `goal`, or None.

    See its native twin, `gridaudit.cheapest_path`.
    """
    level = SteppingLevel(grid, **options)
    starts, goals = level.ends(start, goal, solid=solid)
    terrain = _Terrain(level, cost, diagonal, goals if solid and starts else ())
    paid = terrain.paid((cell, 0.0) for cell in starts)
    ends = {place for place in paid if place[:2] in goals and level.counts(place)}
    least = min((paid[place] for place in ends), default=math.inf)
    if least == math.inf:
        if goals and (solid or goals & level.open):
            _refuse_overflow(paid)
        return None

    def wasting_nothing(place: Any) -> list[Any]:
        return [near for near, step in terrain.steps(place) if paid[place] + step == paid[near]]

    # A queue meets the ways with the fewest steps first, and those in the order of their steps.
    found_from = dict(spread(map(level.first_place, starts), wasting_nothing))
    end = next(place for place in found_from if place in ends and paid[place] == least)
    return Route(tuple(place[:2] for place in trail(found_from, end)), least)
