"""`batch.region_size`, with times per grid."""

from functools import partial

import numpy as np

import gridaudit as ga
from benchmarks import peers
from benchmarks.race import race
from benchmarks.terrain import cave, columns, maze, noise, with_starts

GRIDS = 20_000


def run(rng: np.random.Generator) -> None:
    one, two = (partial(ga.batch.region_size, threads=count) for count in (1, 2))
    for terrain, side in ((noise, 8), (columns, 32), (maze, 32), (cave, 32)):
        grids, starts = map(np.array, zip(*with_starts(rng, terrain, side), strict=True))
        order = rng.integers(len(grids), size=GRIDS)
        cases, name = [(grids[order], starts[order])], f"{terrain.__name__} {side}×{side}"
        race(name, cases, one, {"Numba": peers.numba_fills}, per=GRIDS)
    race(f"{name}, two threads", cases, two, {"one thread": one}, per=GRIDS)
