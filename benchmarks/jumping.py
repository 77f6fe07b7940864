"""A player with a jump, beside a plain simulation that is compiled by Numba."""

import numba
import numpy as np

import gridaudit as ga
from benchmarks.race import best_times, race, shown

HEIGHT, DISTANCE = 3.5, 5
MOVES = ga.Moves(jump=ga.Jump(HEIGHT, DISTANCE))
# The simulation counts in eighths of a tile, and a tick is the time to run one.
WIDE, TALL, TICKS_TO_TOP = 6, 7, 4 * DISTANCE
# How far the body sinks in each tick of a full jump, until it falls at its fastest.
SINKS = np.diff(np.ceil(8 * HEIGHT * (np.arange(51) / TICKS_TO_TOP - 1) ** 2)).astype(np.int64)


@numba.njit
def simulate(grid: np.ndarray, row: int, col: int, sinks: np.ndarray) -> np.ndarray:
    """The cells that are touched, by a search of every place and tick."""
    rows, cols = grid.shape
    fits = np.zeros((8 * rows + 2, 8 * cols + 1), np.bool_)
    for y in range(TALL, 8 * rows + 1):
        for x in range(8 * cols - WIDE + 1):
            fits[y, x] = grid[(y - TALL) // 8 : (y + 7) // 8, x // 8 : (x + WIDE + 7) // 8].all()
    seen, touched = np.zeros((*fits.shape, len(sinks)), np.bool_), np.zeros_like(grid)
    waiting = [(8 * row + 8, 8 * col + 1, TICKS_TO_TOP)]
    while waiting:
        y, x, tick = waiting.pop()
        if seen[y, x, tick] or not fits[y, x]:
            continue
        seen[y, x, tick] = True
        touched[(y - TALL) // 8 : (y + 7) // 8, x // 8 : (x + WIDE + 7) // 8] = True
        if y < 8 * rows and not fits[y + 1, x]:
            waiting.append((y, x, 0))
        if tick < TICKS_TO_TOP:
            waiting.append((y, x, tick + 1))
        for next_x in (x - 1, x, x + 1):
            next_y, next_tick, way = y, min(tick + 1, len(sinks) - 1), np.sign(sinks[tick])
            for _ in range(abs(sinks[tick]) * fits[y, next_x]):
                if not fits[next_y + way, next_x]:
                    next_tick = TICKS_TO_TOP
                    break
                next_y += way
            if next_y < 8 * rows:
                waiting.append((next_y, next_x, next_tick))
    return touched


def level(rng: np.random.Generator, rows: int, cols: int) -> np.ndarray:
    """Ground with pits, and floating blocks. The start is `(rows - 3, 0)`."""
    grid = np.ones((rows, cols), bool)
    grid[-2:] = False
    for col in range(8, cols - 4, 11):
        grid[-2:, col : col + rng.integers(1, 4)] = True
    for _ in range(rows * cols // 50):
        col = rng.integers(2, cols)
        grid[rng.integers(3, rows - 3), col : col + rng.integers(1, 5)] = False
    return grid


def region(grid: np.ndarray) -> np.ndarray:
    return ga.region(grid, (len(grid) - 3, 0), moves=MOVES).mask


def solved(grid: np.ndarray, coins: np.ndarray) -> object:
    rows, cols = grid.shape
    return ga.solve(grid, (rows - 3, 0), coins, goal=(rows - 3, cols - 1), moves=MOVES).stuck


def run(rng: np.random.Generator) -> None:
    race(
        "region, 16×200",
        [(level(rng, 16, 200),) for _ in range(3)],
        region,
        {"Numba": lambda grid: simulate(grid, 13, 0, SINKS)},
        # The two lattices differ, and so may a cell at the very end of a jump.
        same=lambda ours, theirs: np.mean(ours != theirs) < 0.03,
    )
    for rows, cols in (16, 200), (16, 2000), (160, 200):
        grid = level(rng, rows, cols)
        coins = rng.permutation(np.argwhere(region(grid)))[: rows * cols // 100]
        times = best_times(
            [(grid, coins)], {"region": lambda grid, _: region(grid), "solve": solved}
        )
        label = f"{rows}×{cols}, {len(coins)} coins"
        print(
            f"  {label:38}{shown(times['region'])} region {shown(times['solve'])} solve and stuck"
        )
