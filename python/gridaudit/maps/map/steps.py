"""A map's ledges and thin walls as the engine's cuts."""

import numpy as np

from gridaudit._native import Moves, _neighbours
from gridaudit.maps.cells import NO_STEPS, OFFSETS, Cells, Mask, are_inside

# Whether a step may leave, or enter, a ledge of each direction. The last row is for other cells.
MAY_LEAVE = np.vstack([np.eye(4, 8, dtype=np.bool_), np.ones(8, np.bool_)])
MAY_ENTER = np.vstack([np.array(OFFSETS[:4]) @ np.array(OFFSETS).T >= 0, np.ones(8, np.bool_)])
NO_LEDGE = 4


def both_ways(steps: Cells) -> Cells:
    """Each step, and then its reverse."""
    return np.stack([steps, steps[:, ::-1]], axis=1).reshape(-1, 2, 2)


def within(steps: Cells, shape: tuple[int, ...], wrap: str | None) -> Cells:
    """Steps that may lead out of a grid: round a wrapped edge, or else not at all."""
    wraps = [wrap in ("vertical", "both"), wrap in ("horizontal", "both")]
    steps = np.where(wraps, steps % shape, steps)
    is_a_step: Mask = (steps[:, 0] != steps[:, 1]).any(axis=1)
    return steps.compress(are_inside(steps, shape).all(axis=1) & is_a_step, axis=0)


def ledge_cuts(shape: tuple[int, int], plain: Moves, ledges: Cells) -> Cells:
    """Each step that leaves a ledge but by its arrow, or enters one even partly against it."""
    if not len(ledges):
        return NO_STEPS
    directions = np.full(shape, NO_LEDGE, np.uint8)
    directions[ledges[:, 0], ledges[:, 1]] = ledges[:, 2]
    near = np.concatenate([ledges[:, :2], _neighbours(shape, ledges[:, :2], plain).reshape(-1, 2)])
    near = near[near[:, 0] >= 0]
    flat = np.unique(near[:, 0] * shape[1] + near[:, 1])
    sources = np.stack(np.divmod(flat, shape[1]), axis=1)
    ends = _neighbours(shape, sources, plain)
    step = np.arange(plain.connectivity)
    allowed = MAY_LEAVE[directions[tuple(sources.T)][:, np.newaxis], step]
    allowed &= MAY_ENTER[directions[ends[..., 0], ends[..., 1]], step]
    # On a narrow wrapped map two steps can reach one cell, and a cut would remove both.
    if plain.wrap and min(shape) <= 2:
        same = (ends[:, :, np.newaxis] == ends[:, np.newaxis]).all(axis=3)
        allowed = (same & allowed[:, np.newaxis]).any(axis=2)
    source, step = np.nonzero(~allowed & (ends[..., 0] >= 0))
    return np.stack([sources[source], ends[source, step]], axis=1)
