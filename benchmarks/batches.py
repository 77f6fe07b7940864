"""Batches, with times per grid."""

from functools import partial

import numpy as np

import gridaudit as ga
from benchmarks import loops, peers
from benchmarks.race import race
from benchmarks.terrain import cave, columns, maze, noise, stacked

GRIDS = 20_000


def run(rng: np.random.Generator) -> None:
    one, two = (partial(ga.batch.region_size, threads=count) for count in (1, 2))
    small = [(noise, 8), (noise, 11), (maze, 15), (noise, 16)]
    for terrain, side in [*small, (columns, 32), (maze, 32), (cave, 32)]:
        cases, name = [stacked(rng, terrain, side, GRIDS)], f"{terrain.__name__} {side}×{side}"
        race(f"region_size, {name}", cases, one, {"Numba": peers.numba_fills}, per=GRIDS)
    race(f"{name}, two threads", cases, two, {"one thread": one}, per=GRIDS)

    grids, starts = stacked(rng, noise, 14, GRIDS)
    ours, peer = partial(ga.batch.path_length, threads=1), {"Numba": loops.path_lengths}
    race("path_length, noise 14×14", [(grids, starts, (13, 13))], ours, peer, per=GRIDS)
    ours = partial(ga.batch.component_count, threads=1)
    peer = {"Numba": lambda stack: loops.regions(stack, False)}
    race("component_count, noise 14×14", [(grids,)], ours, peer, per=GRIDS)
