"""Travel over terrain that costs 1 to 9. Each contestant is given the arrays that it wants."""

import heapq
from typing import Any, NamedTuple

import numba
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import gridaudit as ga
from benchmarks.peers import Start
from benchmarks.race import race
from benchmarks.terrain import Map, cave, with_starts

Field = NDArray[np.float64]
EIGHT = ga.Moves(connectivity=8)


class Level(NamedTuple):
    floor: Map
    # Both are 0 on the walls.
    whole: Map
    real: Field
    # Infinite on the walls.
    weights: NDArray[np.float32]
    start: Start
    goal: Start


def level_on(rng: np.random.Generator, floor: Map, start: Start) -> Level:
    whole = floor * rng.integers(1, 10, floor.shape, np.uint8)
    row, col = rng.choice(ga.region(floor, start).cells).tolist()
    weights = np.where(floor, whole, np.inf).astype(np.float32)
    return Level(floor, whole, floor * rng.uniform(1, 9, floor.shape), weights, start, (row, col))


def tcod_field(level: Level, straight: int, diagonal: int) -> NDArray[np.int32]:
    paid = tcod.path.maxarray(level.floor.shape, np.int32)
    paid[level.start] = 0
    return tcod.path.dijkstra2d(paid, level.whole, straight, diagonal, out=paid)


def equals_tcod(scale: int) -> Any:
    return lambda ours, paid: np.array_equal(np.minimum(scale * ours, 2**31 - 1), paid)


@numba.njit
def heap_field(cost: Field, start: Start) -> Field:
    rows, cols = cost.shape
    paid = np.full(cost.shape, np.inf)
    paid[start], heap = 0.0, [(0.0, start[0] * cols + start[1])]
    while heap:
        here, at = heapq.heappop(heap)
        row, col = divmod(at, cols)
        if here == paid[row, col]:
            for y, x in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
                if 0 <= y < rows and 0 <= x < cols and here < here + cost[y, x] < paid[y, x]:
                    paid[y, x] = here + cost[y, x]
                    heapq.heappush(heap, (paid[y, x], y * cols + x))
    return paid


def run(rng: np.random.Generator) -> None:
    for side in (64, 256, 1024):
        cases = [(level_on(rng, *each),) for each in with_starts(rng, cave, side, most=20)]
        name = f"cave {side}×{side}"
        race(
            f"whole costs, {name}",
            cases,
            lambda each: ga.travel_costs(each.floor, each.start, cost=each.whole),
            {"tcod": lambda each: tcod_field(each, 1, 0)},
            same=equals_tcod(1),
        )
        race(
            f"with diagonals, {name}",
            cases,
            lambda each: ga.travel_costs(
                each.floor, each.start, cost=each.whole, moves=EIGHT, diagonal=1.5
            ),
            {"tcod": lambda each: tcod_field(each, 2, 3)},
            same=equals_tcod(2),
        )
        race(
            f"real costs, {name}",
            cases,
            lambda each: ga.travel_costs(each.floor, each.start, cost=each.real),
            {"Numba": lambda each: heap_field(each.real, each.start)},
        )
        race(
            f"one path, {name}",
            cases,
            lambda each: (
                each.whole,
                ga.cheapest_path(each.floor, each.start, each.goal, cost=each.whole).cells,
            ),
            {"pyastar2d": lambda each: pyastar2d.astar_path(each.weights, each.start, each.goal)},
            same=lambda ours, path: ours[0][*ours[1].T].sum() == ours[0][*path.T].sum(),
        )

    def near_route(side: int) -> Any:
        grid, cost = ga.Grid(np.ones((side, side), bool)), np.full((side, side), 2, np.uint8)
        return lambda start, goal: ga.cheapest_path(grid, start, goal, cost=cost).cost

    ends = [((row, 30), (row + 3, 34)) for row in range(50)]
    race("a near goal, 2048×2048", ends, near_route(2048), {"64×64": near_route(64)})
