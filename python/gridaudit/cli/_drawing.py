"""A picture as lines of text."""

import shutil
from itertools import groupby

import numpy as np

from gridaudit.cli._looks import LOOKS, Mark
from gridaudit.cli._picture import Picture
from gridaudit.cli._terminal import wants_colour

# A map may be taller than the window, which scrolls, but not wider.
_SCROLLED_ROWS = 64


def fits_terminal(shape: tuple[int, ...]) -> bool:
    """Whether a map of this shape can be drawn without its rows wrapping."""
    size = shutil.get_terminal_size()
    return shape[1] <= size.columns and shape[0] <= max(size.lines, _SCROLLED_ROWS)


def draw(picture: Picture) -> list[str]:
    """The rows of the map, then a key to its marks."""
    colour = wants_colour()
    marks, looks = picture.flattened(), {**LOOKS, **picture.looks}

    def run(mark: int, length: int) -> str:
        look = looks[mark]
        text = look.character * length
        return f"\x1b[{look.ansi}m{text}\x1b[0m" if colour else text

    rows = [
        "".join(run(mark, len(list(cells))) for mark, cells in groupby(row))
        for row in marks.tolist()
    ]
    meanings: dict[str, str] = {}
    for mark in np.unique(marks[marks != Mark.WALL]).tolist():
        meanings[looks[mark].meaning] = meanings.get(looks[mark].meaning, "") + run(mark, 1)
    key = "  ".join(f"{characters} {meaning}" for meaning, characters in meanings.items())
    return [*rows, key] if key else rows
