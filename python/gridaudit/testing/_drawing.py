"""A map as text, for failure messages."""

from collections.abc import Iterable, Mapping

import numpy as np

from gridaudit._typing import Mask

# A larger map is shown as a window of this size.
MOST_ROWS, MOST_COLS = 60, 140

Marks = Mapping[str, Mask | Iterable[tuple[int, int]]]


def draw(open_cells: Mask, marks: Marks, around: tuple[int, int] = (0, 0)) -> str:
    """`.` and `#`, with each symbol of `marks` over its cells. Later marks cover earlier ones."""
    rows, cols = open_cells.shape
    top = max(min(around[0] - MOST_ROWS // 2, rows - MOST_ROWS), 0)
    left = max(min(around[1] - MOST_COLS // 2, cols - MOST_COLS), 0)
    window = np.s_[top : top + MOST_ROWS, left : left + MOST_COLS]
    picture = np.where(open_cells[window], ".", "#")
    for symbol, cells in marks.items():
        if isinstance(cells, np.ndarray):
            picture[cells[window]] = symbol
            continue
        for row, col in cells:
            if 0 <= row - top < MOST_ROWS and 0 <= col - left < MOST_COLS:
                picture[row - top, col - left] = symbol
    lines = ["".join(row) for row in picture]
    if picture.shape != open_cells.shape:
        lines.append(f"(part of a {rows}x{cols} map, from cell {(top, left)})")
    return "\n".join(f"    {line}" for line in lines)
