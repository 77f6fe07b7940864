"""How the time grows with ten times the grids, or ten times the cells."""

from collections.abc import Callable
from functools import partial

import numpy as np

import gridaudit as ga
from benchmarks.race import best_times, shown
from benchmarks.terrain import cave, maze, noise, with_starts


def compare(label: str, small: Callable[[], object], large: Callable[[], object]) -> None:
    before, after = best_times([()], {"small": small, "large": large}).values()
    print(
        f"  {label:38}{shown(before)}   becomes   {shown(after)}{after / before:8.1f}×", flush=True
    )


def run(rng: np.random.Generator) -> None:
    stack = (rng.random((100_000, 16, 16)) < 0.62).view(np.uint8)
    count = partial(ga.batch.component_count, threads=1)
    compare("10× the grids, component_count", partial(count, stack[:10_000]), partial(count, stack))
    for terrain in (cave, noise, maze):
        cases = [with_starts(rng, terrain, side)[0] for side in (600, 1897)]
        for search in (ga.region_size, ga.distances):
            label = f"10× the cells, {search.__name__}, {terrain.__name__}"
            compare(label, *(partial(search, *case) for case in cases))
