"""Evolve Sokoban levels whose shortest solution is long, scoring a whole generation in one call.

A child is its parent with two pairs of cells exchanged, and now and then a wall added or taken
away. The best level for each number of walls is kept, so that the population stays varied.
"""

import numpy as np
from numpy.typing import NDArray

import gridaudit as ga

SYMBOLS = "# @$."
WALL, FLOOR, PLAYER, BOX, GOAL = range(5)
PIECES = ga.Tile(PLAYER), ga.Tile(BOX), ga.Tile(GOAL)
SIDE, BOXES, CHILDREN, GENERATIONS = 6, 3, 500, 150

Levels = NDArray[np.uint8]


def random_levels(rng: np.random.Generator) -> Levels:
    cells = rng.choice([WALL, FLOOR], (CHILDREN, SIDE * SIDE), p=[0.15, 0.85]).astype(np.uint8)
    cells[:, : 1 + 2 * BOXES] = [PLAYER] + [BOX, GOAL] * BOXES
    return rng.permuted(cells, axis=1).reshape(-1, SIDE, SIDE)


def children(parents: Levels, rng: np.random.Generator) -> Levels:
    cells, each = rng.choice(parents, CHILDREN).reshape(CHILDREN, -1), np.arange(CHILDREN)
    for one, other in rng.integers(SIDE * SIDE, size=(2, 2, CHILDREN)):
        cells[each, one], cells[each, other] = cells[each, other], cells[each, one]
    cells ^= (cells <= FLOOR) & (rng.random(cells.shape) < 0.02)
    return cells.reshape(-1, SIDE, SIDE)


def evolve(seed: int = 0, generations: int = GENERATIONS) -> tuple[Levels, int]:
    """The level with the longest solution, and its moves."""
    rng = np.random.default_rng(seed)
    levels = random_levels(rng)
    for _ in range(generations):
        steps = ga.batch.push_steps(levels, *PIECES, walls=[WALL], undecided=-1)
        # Among equals a child comes before its parent, so that the population drifts.
        ranked = levels[np.argsort(-steps, kind="stable")]
        _, bests = np.unique((ranked == WALL).sum(axis=(1, 2)), return_index=True)
        parents = ranked[np.sort(bests)[:8]]
        levels = np.concatenate([children(parents, rng), parents])
    return parents[0], int(steps.max())


if __name__ == "__main__":
    level, moves = evolve()
    print(f"the best of {CHILDREN * GENERATIONS} levels takes {moves} moves:")
    print("\n".join("".join(SYMBOLS[tile] for tile in row) for row in np.pad(level, 1)))
