"""A picture as lines of text."""

import shutil
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from gridaudit.cli._looks import LOOKS
from gridaudit.cli._picture import Mark
from gridaudit.cli._terminal import wants_colour

# A map may be taller than the window, which scrolls, but not wider.
_SCROLLED_ROWS = 64


def fits_terminal(shape: tuple[int, ...]) -> bool:
    """Whether a map of this shape can be drawn without its rows wrapping."""
    size = shutil.get_terminal_size()
    return shape[1] <= size.columns and shape[0] <= max(size.lines, _SCROLLED_ROWS)


def draw(marks: NDArray[np.uint8]) -> list[str]:
    """The rows of the map, then a key to its marks."""
    colour = wants_colour()

    def run(mark: int, length: int) -> str:
        look = LOOKS[Mark(mark)]
        text = look.character * length
        return f"\x1b[{look.ansi}m{text}\x1b[0m" if colour else text

    rows = [
        "".join(run(mark, len(list(cells))) for mark, cells in groupby(row))
        for row in marks.tolist()
    ]
    shown = [Mark(mark) for mark in np.unique(marks).tolist() if mark != Mark.WALL]
    key = "  ".join(f"{run(mark, 1)} {LOOKS[mark].meaning}" for mark in shown)
    return [*rows, key] if key else rows
