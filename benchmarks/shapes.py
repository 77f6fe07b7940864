"""Batches of the shapes and the rules that generators use, with times per grid."""

from functools import partial

import numba
import numpy as np
from numpy.typing import NDArray

import gridaudit as ga
from benchmarks import loops, peers
from benchmarks.peers import Ints
from benchmarks.race import race
from benchmarks.terrain import Map

count = partial(ga.batch.component_count, threads=1)


def noise_stack(rng: np.random.Generator, rows: int, cols: int) -> Map:
    """Noise that is 70% open, and always open in the middle."""
    stack = (rng.random((2_000_000 // (rows * cols), rows, cols)) < 0.7).view(np.uint8)
    stack[:, rows // 2, cols // 2] = 1
    return stack


@numba.njit
def torus_counts(stack: Map) -> Ints:
    rows, cols = stack.shape[1:]
    counts, todo = np.zeros(len(stack), np.int64), np.empty((rows * cols, 2), np.int64)
    for at in range(len(stack)):
        left = stack[at].copy()
        for first in np.ndindex(rows, cols):
            found = np.int64(left[first])
            counts[at] += found
            left[first], todo[0] = 0, first
            while found:
                found -= 1
                row, col = todo[found]
                down, right = row + 1 if row + 1 < rows else 0, col + 1 if col + 1 < cols else 0
                up, back = (row or rows) - 1, (col or cols) - 1
                for near in (up, col), (row, back), (row, right), (down, col):
                    if left[near]:
                        left[near], todo[found] = 0, near
                        found += 1
    return counts


@numba.njit
def fields(stack: Map, start: tuple[int, int]) -> NDArray[np.int32]:
    steps = np.empty(stack.shape, np.int32)
    for at in range(len(stack)):
        steps[at] = peers.numba_distances(stack[at], start)
    return steps


def run(rng: np.random.Generator) -> None:
    sweep = partial(ga.batch.diameter, exact=False, threads=1)
    for rows, cols in (12, 18), (14, 28), (24, 24), (33, 33), (43, 80):
        stack = noise_stack(rng, rows, cols)
        for name, ours, again in ("component_count", count, False), ("double sweep", sweep, True):
            peer = {"Numba": lambda stack, again=again: loops.regions(stack, again)}
            race(f"{name}, {rows}×{cols}", [(stack,)], ours, peer, per=len(stack))

    stack = noise_stack(rng, 16, 16)
    cases, per = [(stack,)], len(stack)
    torus = partial(count, moves=ga.Moves(wrap="both"))
    race("component_count, 16×16 wrapped", cases, torus, {"Numba": torus_counts}, per=per)
    ours = partial(ga.batch.distances, threads=1)
    race("distances, 16×16", [(stack, (8, 8))], ours, {"Numba": fields}, per=per)

    # What a rule costs, beside the same question without it.
    def length(**rules: object) -> partial[Ints]:
        ends = {"starts": (8, 8), "goals": (15, 15)}
        return partial(ga.batch.path_length, **ends, moves=ga.Moves(**rules), threads=1)

    for name, rules, plain in [
        ("one link", {"links": [((2, 2), (12, 12))]}, {}),
        ("one cut", {"cuts": [((8, 8), (8, 9))]}, {}),
        ("open_sides=2", {"connectivity": 8, "open_sides": 2}, {"connectivity": 8}),
    ]:
        peer = {"without it": length(**plain)}
        race(f"path_length, 16×16, {name}", cases, length(**rules), peer, same=None, per=per)
