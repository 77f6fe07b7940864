"""A map's ledges and links as the engine's cuts and links."""

from typing import Any

import numpy as np

from gridaudit._maps._marks import Cells
from gridaudit._native import Moves, _neighbours

# The steps in the order of the engine's neighbours. The first four are a ledge's directions.
_STEPS = np.array([(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)])
# Whether a step may leave, or enter, a ledge of each direction. The last row is for other cells.
_MAY_LEAVE = np.vstack([np.eye(4, 8, dtype=np.bool_), np.ones(8, np.bool_)])
_MAY_ENTER = np.vstack([_STEPS[:4] @ _STEPS.T >= 0, np.ones(8, np.bool_)])
_NO_LEDGE = 4


def moves_of(shape: Any, steps: tuple[int, int, Any], ledges: Cells, links: Cells) -> Moves:
    """The moves for a connectivity, open sides and wrap, with ledges and two-way links."""
    rules: dict[str, Any] = dict(zip(("connectivity", "open_sides", "wrap"), steps, strict=True))
    plain = Moves(**rules)
    if not (len(ledges) or len(links)):
        return plain
    both_ways = np.stack([links, links[:, ::-1]], axis=1).reshape(-1, 2, 2)
    return Moves(**rules, links=both_ways, cuts=_cuts(shape, plain, ledges))


def _cuts(shape: tuple[int, int], plain: Moves, ledges: Cells) -> Cells:
    """Each step that leaves a ledge but by its arrow, or enters one even partly against it."""
    directions = np.full(shape, _NO_LEDGE, np.uint8)
    directions[ledges[:, 0], ledges[:, 1]] = ledges[:, 2]
    near = np.concatenate([ledges[:, :2], _neighbours(shape, ledges[:, :2], plain).reshape(-1, 2)])
    near = near[near[:, 0] >= 0]
    flat = np.unique(near[:, 0] * shape[1] + near[:, 1])
    sources = np.stack(np.divmod(flat, shape[1]), axis=1)
    ends = _neighbours(shape, sources, plain)
    step = np.arange(plain.connectivity)
    allowed = _MAY_LEAVE[directions[tuple(sources.T)][:, np.newaxis], step]
    allowed &= _MAY_ENTER[directions[ends[..., 0], ends[..., 1]], step]
    # On a narrow wrapped map two steps can reach one cell, and a cut would remove both.
    if plain.wrap and min(shape) <= 2:
        same = (ends[:, :, np.newaxis] == ends[:, np.newaxis]).all(axis=3)
        allowed = (same & allowed[:, np.newaxis]).any(axis=2)
    source, step = np.nonzero(~allowed & (ends[..., 0] >= 0))
    return np.stack([sources[source], ends[source, step]], axis=1)
