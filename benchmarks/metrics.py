"""`diameter`, `chokepoints` and `connect`."""

from functools import partial

import numpy as np

import gridaudit as ga
from benchmarks import loops
from benchmarks.race import race
from benchmarks.terrain import cave, maze, noise, stacked, with_starts

GRIDS = 10_000


def run(rng: np.random.Generator) -> None:
    sweep = {"Numba": lambda stack: loops.regions(stack, True)}
    for terrain, side in ((noise, 14), (maze, 15)):
        cases, name = [stacked(rng, terrain, side, GRIDS)[:1]], f"{terrain.__name__} {side}×{side}"
        rough, exact = (partial(ga.batch.diameter, exact=each, threads=1) for each in (False, True))
        race(f"double sweep, {name}", cases, rough, sweep, per=GRIDS)
        race(f"exact diameter, {name}", cases, exact, sweep, same=is_no_lower, per=GRIDS)
    for side in (32, 64):
        cases = [(cells[None],) for cells, _ in with_starts(rng, cave, side)]
        race(f"double sweep, cave {side}×{side}", cases, rough, sweep)
    for terrain, side in ((cave, 32), (maze, 32), (cave, 512)):
        cases = [(cells,) for cells, _ in with_starts(rng, terrain, side)]
        name = f"chokepoints, {terrain.__name__} {side}×{side}"
        race(name, cases, ga.chokepoints, {"Numba": loops.chokepoints})
    cases, peer = with_starts(rng, cave, 256), {"distances": ga.distances}
    race("connect, cave 256×256", cases, lambda cells, _: ga.connect(cells), peer, same=None)


def is_no_lower(exact: np.ndarray, rough: np.ndarray) -> bool:
    return bool((exact >= rough).all())
