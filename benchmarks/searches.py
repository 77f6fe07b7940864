"""`components` and `distances`."""

import numpy as np

import gridaudit as ga
from benchmarks import peers
from benchmarks.fills import ledges
from benchmarks.race import race
from benchmarks.terrain import cave, columns, maze, noise, pockets, rows, stairs, with_starts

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
    for side in (32, 64, 128, 1024):
        for terrain in (cave, maze, rows, columns, stairs, pockets):
            name = f"distances, {terrain.__name__} {side}×{side}"
            race(
                name,
                with_starts(rng, terrain, side),
                ga.distances,
                {"Numba": peers.numba_distances},
            )
    for side, count in ((32, 8), (256, 40)):
        moves, _ = ledges(rng, side, count)
        race(
            f"distances, cave {side}×{side}, {count} ledges",
            with_starts(rng, cave, side),
            lambda cells, start, moves=moves: ga.distances(cells, start, moves=moves),
            {"Numba, no ledges": peers.numba_distances},
            same=None,
        )
    large, small = (ga.Grid(np.ones((side, side), bool)) for side in (2048, 64))
    race(
        "goal 7 steps away, Grid of 2048×2048",
        [((row, 30), (row + 3, 34)) for row in range(50)],
        lambda start, goal: ga.shortest_path(large, start, goal),
        {"on 64×64": lambda start, goal: ga.shortest_path(small, start, goal)},
    )
