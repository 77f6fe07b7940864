"""`solve`, beside the loop over `region` that serves for kept keys and two-way moves."""

import time
from contextlib import suppress

import numpy as np

import gridaudit as ga
from benchmarks.dungeons import Dungeon, dungeon
from benchmarks.race import race, shown


def kept_locks(level: Dungeon) -> list[ga.Lock]:
    return [ga.Lock([key], [door]) for key, door in zip(level.keys, level.doors, strict=True)]


def by_solve(level: Dungeon, locks: list[ga.Lock]) -> bool:
    return ga.solve(level.grid, level.start, [level.chest], locks=locks).winnable


def by_regions(level: Dungeon, _: list[ga.Lock]) -> bool:
    """Fill, open the doors whose keys were reached, and fill again."""
    shut = list(zip(level.keys, level.doors, strict=True))
    while True:
        region = ga.region(level.grid, level.start, blocked=[door for _, door in shut])
        left = [(key, door) for key, door in shut if key not in region]
        if level.chest in region or len(left) == len(shut):
            return level.chest in region
        shut = left


def both_answers(level: Dungeon) -> float | None:
    """The seconds that `winnable` and `stuck` take with spent keys, or None if one is refused."""
    locks, moves = [ga.Lock(level.keys, level.doors, spent=True)], ga.Moves(cuts=level.ledges)
    began = time.perf_counter()
    with suppress(ga.GridError):
        _ = ga.solve(level.grid, level.start, [level.chest], locks=locks, moves=moves).stuck
        return time.perf_counter() - began
    return None


def hall(closets: int, keys: int) -> Dungeon:
    """A hall with `keys` keys, and closets that each hold one more."""
    grid = np.zeros((100, 3 * closets + 52), np.uint8)
    grid[:10] = grid[:, : 3 * closets : 3] = 1
    doors = [(10, 3 * closet) for closet in range(closets)]
    return Dungeon(grid, (0, 0), (99, 0), [(1, 1)] * keys + [(50, col) for _, col in doors], doors)


def world(rng: np.random.Generator, levels: int) -> float:
    """The seconds for every answer about a row of levels, which only one-way links join.

    Each level has ten links and two targets, and every fifth has a kept lock before its exit.
    """
    grid = np.ones((16, 16 * levels), np.uint8)
    grid[:, ::16] = grid[10] = 0
    grid[10, 5::16] = 1

    def anywhere(level: int) -> tuple[int, int]:
        return int(rng.integers(10)), 16 * level + int(rng.integers(1, 16))

    links = [((15, 16 * level + 1), anywhere(level + 1)) for level in range(levels - 1)]
    for level in rng.integers(levels, size=9 * levels).tolist():
        links.append((anywhere(level), anywhere(max(0, level - int(rng.integers(6))))))
    locks = [ga.Lock([anywhere(level)], [(10, 16 * level + 5)]) for level in range(0, levels, 5)]
    targets = [anywhere(level // 2) for level in range(2 * levels)]
    began = time.perf_counter()
    ga.solve(grid, (0, 1), targets, locks=locks, moves=ga.Moves(links=links)).to_dict()
    return time.perf_counter() - began


def run(rng: np.random.Generator) -> None:
    for side, rooms, locks, count in ((32, 3, 4, 300), (256, 25, 100, 5), (1024, 100, 1000, 2)):
        levels = [dungeon(rng, side, rooms, locks) for _ in range(count)]
        cases, name = [(each, kept_locks(each)) for each in levels], f"{side}×{side}, {locks} kept"
        race(name, cases, by_solve, {"region loop": by_regions})
        fill = {"region_size": lambda level, _: ga.region_size(level.grid, level.start)}
        race(name, cases, by_solve, fill, same=None)
    for spare in (0, 16):
        times = [both_answers(dungeon(rng, 100, 5, 16, ledges=3, spare=spare)) for _ in range(200)]
        done = np.array([each for each in times if each is not None])
        print(
            f"  {f'100×100, 16 spent, 3 ledges, {spare} spare':38}{shown(np.median(done))} median, "
            f"{np.count_nonzero(done < 0.1)} of 200 under 100 ms, {200 - len(done)} too complex"
        )
    for count in (500, 2000):
        print(f"  {f'a world of {count} levels':38}{shown(world(rng, count))}")
    for closets in (16, 40):
        began, seconds = time.perf_counter(), both_answers(hall(closets, 1))
        outcome = "" if seconds else ", too complex"
        print(f"  {f'a hall of {closets} closets':38}{shown(time.perf_counter() - began)}{outcome}")
