"""`region_size`, validation included."""

import numpy as np

import gridaudit as ga
from benchmarks import loops, peers
from benchmarks.race import race
from benchmarks.terrain import Map, cave, columns, maze, noise, pockets, rows, with_starts

LIBRARIES = {
    "OpenCV": peers.opencv_fill,
    "SciPy": lambda cells, start: peers.label_fill(peers.scipy_labels(cells), start),
    "cc3d": lambda cells, start: peers.label_fill(peers.cc3d_labels(cells), start),
}
MAPS = {
    8: [noise],
    32: [cave, maze, columns],
    64: [cave, columns],
    128: [cave],
    1024: [cave, noise, maze, rows, columns, pockets],
}


def run(rng: np.random.Generator) -> None:
    for side, terrains in MAPS.items():
        for terrain in terrains:
            cases = with_starts(rng, terrain, side)
            for rivals in (LIBRARIES, {"Numba": peers.numba_fill}):
                race(f"{terrain.__name__} {side}×{side}", cases, ga.region_size, rivals)
    for side, count in ((32, 8), (256, 40), (256, 20_000)):
        cases = [(*ledges(rng, side, count), *case) for case in with_starts(rng, cave, side)[:100]]
        race(
            f"cave {side}×{side}, {count:,} ledges",
            cases,
            lambda moves, _, cells, start: ga.region_size(cells, start, moves=moves),
            {"Numba": lambda _, barred, cells, start: loops.fill_with_ledges(cells, barred, start)},
        )


def ledges(rng: np.random.Generator, side: int, count: int) -> tuple[ga.Moves, Map]:
    """Random cuts, and the same as the peer's bits, which it is given ready made."""
    cells, ways = rng.integers(1, side - 1, (count, 2)), rng.integers(4, size=count)
    barred = np.zeros((side, side), np.uint8)
    np.bitwise_or.at(barred, (cells[:, 0], cells[:, 1]), (1 << ways).astype(np.uint8))
    ends = cells + np.array([(-1, 0), (0, -1), (0, 1), (1, 0)])[ways]
    return ga.Moves(cuts=np.stack([cells, ends], axis=1)), barred
