"""`region_size`, validation included."""

import numpy as np

import gridaudit as ga
from benchmarks import peers
from benchmarks.race import race
from benchmarks.terrain import cave, columns, maze, noise, pockets, rows, with_starts

LIBRARIES = {
    "OpenCV": peers.opencv_fill,
    "SciPy": lambda cells, start: peers.label_fill(peers.scipy_labels(cells), start),
    "cc3d": lambda cells, start: peers.label_fill(peers.cc3d_labels(cells), start),
}
MAPS = {
    8: [noise],
    32: [cave, maze, columns],
    64: [columns],
    128: [cave],
    1024: [cave, noise, maze, rows, columns, pockets],
}


def run(rng: np.random.Generator) -> None:
    for side, terrains in MAPS.items():
        for terrain in terrains:
            cases = with_starts(rng, terrain, side)
            for rivals in (LIBRARIES, {"Numba": peers.numba_fill}):
                race(f"{terrain.__name__} {side}×{side}", cases, ga.region_size, rivals)
