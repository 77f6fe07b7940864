"""The shapes on which flood fills go wrong. Each takes a size and a source of chance."""

from random import Random

import numpy as np

from gridaudit._typing import Mask


def noise(rows: int, cols: int, chance: Random) -> Mask:
    """From scattered cells, through the density at which regions first span the map, to open."""
    density = chance.choice([0.6, 0.45, 0.8, 0.97])
    return np.random.default_rng(chance.getrandbits(32)).random((rows, cols)) < density


def maze(rows: int, cols: int, chance: Random) -> Mask:
    """One-cell corridors with no loop."""
    cells = np.zeros((rows, cols), np.bool_)
    doors = [(0, 0, 0, 0)]
    while doors:
        row, col, door_row, door_col = doors.pop()
        if 0 <= row < rows and 0 <= col < cols and not cells[row, col]:
            cells[row, col] = cells[door_row, door_col] = True
            for down, right in chance.sample([(-1, 0), (0, -1), (0, 1), (1, 0)], 4):
                doors.append((row + 2 * down, col + 2 * right, row + down, col + right))
    return cells


def spiral(rows: int, cols: int, chance: Random) -> Mask:
    """One corridor that winds from the corner to the centre."""
    cells = np.zeros((rows, cols), np.bool_)
    for inset in range(0, (min(rows, cols) + 1) // 2, 2):
        ring = cells[inset : rows - inset, inset : cols - inset]
        ring[[0, -1]] = ring[:, [0, -1]] = True
        if min(ring.shape) > 2:
            ring[1, 0] = False
            ring[2, 1] |= min(ring.shape) > 4
    return cells


def serpentine(rows: int, cols: int, chance: Random) -> Mask:
    """One corridor that winds along every other row, or column."""
    across = chance.random() < 0.5
    cells = np.zeros((rows, cols) if across else (cols, rows), np.bool_)
    cells[::2] = cells[1::4, -1] = cells[3::4, 0] = True
    return cells if across else cells.T


def diagonals(rows: int, cols: int, chance: Random) -> Mask:
    """Regions that touch only at corners."""
    row, col = np.indices((rows, cols))
    on_a_line: Mask = (row + col) % chance.choice([2, 3, 5]) == 0
    return on_a_line if chance.random() < 0.5 else ~on_a_line


def edges(rows: int, cols: int, chance: Random) -> Mask:
    """Opposite edges that only a fill which wraps around could join."""
    cells = np.ones((rows, cols), np.bool_)
    cells[rows // 2] = rows < 3
    cells[:, cols // 2] &= cols < 3
    return cells


PATTERNS = [noise, maze, spiral, serpentine, diagonals, edges]
