"""`coverage` and `Ledger`."""

import numpy as np

import gridaudit as ga
from benchmarks import loops
from benchmarks.peers import Ints, Start
from benchmarks.race import race
from benchmarks.terrain import Map, cave


def numpy_percent(cells: Map, visits: Ints) -> float:
    """The same checks and the same answer, in whole-array operations."""
    places = np.ravel_multi_index((visits[:, 0], visits[:, 1]), cells.shape)
    visited = np.zeros(cells.size, np.uint8)
    visited[places] = 1
    if cells.max() > 1 or (visited > cells.ravel()).any():
        raise ValueError("bad input")
    return 100 * np.count_nonzero(visited) / np.count_nonzero(cells)


def our_percent(cells: Map, visits: Ints) -> float:
    return ga.coverage(cells, visits, 0.5).percent


def with_a_ledger(cells: Map, _: list[list[int]], walk: list[Start]) -> int:
    ledger = ga.Ledger(cells, 0.5)
    for cell in walk:
        ledger.visit(cell)
    return ledger.coverage.visited


def with_a_set(_: Map, nested: list[list[int]], walk: list[Start]) -> int:
    visited = set()
    for cell in walk:
        if not nested[cell[0]][cell[1]]:
            raise ValueError("a wall")
        visited.add(cell)
    return len(visited)


def our_record(board: list[list[int]], visits: list[list[int]]) -> int:
    record = {
        "walkableCellBoard": board,
        "visitedCellCoordinates": visits,
        "callerTargetCarveFraction": 0.5,
    }
    return ga.carve_percent_target(record)["distinctVisitedWalkableCells"]


def plain_record(board: list[list[int]], visits: list[list[int]]) -> int:
    visited = {(row, col) for row, col in visits}
    on_floor = all(min(row, col) >= 0 and board[row][col] for row, col in visited)
    if not on_floor or not set().union(*board) <= {0, 1} or not sum(map(sum, board)):
        raise ValueError("bad input")
    return len(visited)


def run(rng: np.random.Generator) -> None:
    caves = [cave(rng, 32) for _ in range(100)]
    for steps in (100, 10_000):
        cases = [(cells, rng.choice(np.argwhere(cells), steps)) for cells in caves]
        race(f"coverage, {steps} visits", cases, our_percent, {"numpy": numpy_percent})
    walks = [(cells, cells.tolist(), list(map(tuple, walk.tolist()))) for cells, walk in cases[:10]]
    race("Ledger.visit", walks, with_a_ledger, {"set.add": with_a_set}, per=steps)
    records = [(cells.tolist(), walk[:1000].tolist()) for cells, walk in cases]
    race("carve record, 1000 visits", records, our_record, {"Python": plain_record})
    floor, start = np.ones((50, 80), np.uint8), (25, 40)
    race(
        "Ledger.walk, half of 50×80",
        [(rng.integers(4, size=50_000, dtype=np.uint8),) for _ in range(20)],
        lambda directions: ga.Ledger(floor, 0.5).walk(start, directions)[1],
        {"Numba": lambda directions: loops.carve(floor, start, directions, 2000)},
    )
