"""Every side from 4 to 128, to show any cliff. It draws the time per cell in `out/sides.png`."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import gridaudit as ga
from benchmarks import loops, peers
from benchmarks.race import Cases, Contestant, best_times
from benchmarks.terrain import Map, cave, noise, with_starts

SIDES = range(4, 129)
CHART = Path("out/sides.png")
QUESTIONS: dict[str, tuple[Contestant, Contestant]] = {
    "region_size": (ga.region_size, peers.numba_fill),
    "components().count": (
        lambda cells, _: ga.components(cells).count,
        lambda cells, _: loops.regions(cells[None], False)[0],
    ),
    "distances": (ga.distances, peers.numba_distances),
}


def open_noise(rng: np.random.Generator, side: int) -> Map:
    cells = noise(rng, side)
    cells[0, 0] = 1
    return cells


def per_cell(cases: Cases, ours: Contestant, peer: Contestant) -> list[float]:
    assert all(np.array_equal(ours(*case), peer(*case)) for case in cases)
    times = best_times(cases, {"ours": ours, "peer": peer})
    return [1e9 * seconds / cases[0][0].size for seconds in times.values()]


def run(rng: np.random.Generator) -> None:
    figure = Figure(figsize=(10, 3.2), layout="constrained")
    axes = figure.subplots(1, len(QUESTIONS), sharey=True)
    for name, terrain, colour in (("cave", cave, "#1f5fbf"), ("noise", open_noise, "#c8601a")):
        maps = [with_starts(rng, terrain, side, most=200) for side in SIDES]
        for axis, (question, pair) in zip(axes, QUESTIONS.items(), strict=True):
            ours, peer = np.array([per_cell(cases, *pair) for cases in maps]).T
            axis.plot(SIDES, ours, color=colour, label=f"gridaudit, {name}")
            axis.plot(SIDES, peer, color=colour, linestyle=":", label=f"Numba, {name}")
            axis.set(title=question, xlabel="side", yscale="log", xticks=[4, 16, 32, 64, 96, 128])
            axis.grid(True, color="0.9")
            least = np.argmin(peer / ours)
            label, ratio = f"{question}, {name}", peer[least] / ours[least]
            print(f"  {label:38}at least {ratio:.1f}× Numba, at side {SIDES[least]}")
    axes[0].set(ylabel="ns per cell")
    axes[0].yaxis.set_major_formatter("{x:g}")
    axes[0].legend(frameon=False)
    CHART.parent.mkdir(exist_ok=True)
    figure.savefig(CHART, dpi=90)
    print(f"  the chart is {CHART}")
