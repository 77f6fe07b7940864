"""`components` and `distances`."""

import numpy as np

import gridaudit as ga
from benchmarks import peers
from benchmarks.race import race
from benchmarks.terrain import cave, maze, noise, pockets, rows, with_starts

SIZES = {
    "OpenCV": peers.opencv_sizes,
    "cc3d": lambda cells: np.bincount(peers.cc3d_labels(cells).ravel())[1:],
}
LABELS = {"OpenCV": peers.opencv_labels, "cc3d": peers.cc3d_labels, "SciPy": peers.scipy_labels}


def run(rng: np.random.Generator) -> None:
    for side in (32, 1024):
        for terrain in (cave, noise):
            name = f"{terrain.__name__} {side}×{side}"
            cases = [(cells,) for cells, _ in with_starts(rng, terrain, side)]
            race(f"sizes, {name}", cases, lambda cells: ga.components(cells).sizes, SIZES)
            race(f"labels, {name}", cases, lambda cells: ga.components(cells).labels, LABELS)
    for side in (32, 128, 1024):
        for terrain in (cave, maze, rows, pockets):
            name = f"distances, {terrain.__name__} {side}×{side}"
            race(
                name,
                with_starts(rng, terrain, side),
                ga.distances,
                {"Numba": peers.numba_distances},
            )
