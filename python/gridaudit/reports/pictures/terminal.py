"""A picture as lines of text."""

import shutil
from itertools import groupby, islice

import numpy as np

from gridaudit._harmless import harmless
from gridaudit.maps.world.layout import GAP
from gridaudit.reports.pictures.looks import Mark
from gridaudit.reports.pictures.picture import Marks, Picture

# A map may be taller than the window, which scrolls, but not wider.
_SCROLLED_ROWS = 64
_MOST_LISTED = 3
_LONGEST_NAME = 24


def fits_terminal(shape: tuple[int, ...]) -> bool:
    """Whether a map of this shape can be drawn without its rows wrapping."""
    size = shutil.get_terminal_size()
    return shape[1] <= size.columns and shape[0] <= max(size.lines, _SCROLLED_ROWS)


def draw(picture: Picture, in_colour: bool) -> list[str]:
    """The rows of the map, then a key to its marks."""
    marks = picture.flattened()

    def run(mark: int | str, length: int) -> str:
        if isinstance(mark, str):
            return mark * length
        look = picture.look(mark)
        text = look.character * length
        return f"\x1b[{look.ansi}m{text}\x1b[0m" if in_colour and mark != Mark.OUTSIDE else text

    rows = [
        "".join(run(mark, len(list(cells))) for mark, cells in groupby(row)).rstrip()
        for row in _with_names(marks, picture)
    ]
    meanings: dict[str, dict[str, None]] = {}
    for mark in np.unique(marks).tolist():
        if mark not in (Mark.WALL, Mark.OUTSIDE):
            meanings.setdefault(picture.look(mark).meaning, {})[run(mark, 1)] = None
    key = "  ".join(f"{''.join(characters)} {meaning}" for meaning, characters in meanings.items())
    notes = [
        f"a {picture.look(picture.marks[cell]).meaning} is also a {picture.look(second).meaning}"
        for cell, second in picture.seconds.items()
    ]
    notes = [*islice(dict.fromkeys(notes), _MOST_LISTED)]
    notes += ["thin walls are drawn only by --png"] * bool(len(picture.thin_walls))
    return [*rows, *filter(None, [key, "; ".join(notes)])]


def _with_names(marks: Marks, picture: Picture) -> list[list[int | str]]:
    """The rows, with each level's name above it, or else below it, where no other level is."""
    rows: list[list[int | str]] = marks.tolist()
    if not picture.levels:
        return rows
    rows = [[Mark.OUTSIDE] * len(rows[0]), *rows, [Mark.OUTSIDE] * len(rows[0])]
    for name, top, left, height, width, _ in picture.levels:
        name = harmless(name)[: width + GAP - 1 if left + width < marks.shape[1] else _LONGEST_NAME]
        for row in (rows[top], rows[top + height + 1]):
            if all(mark == Mark.OUTSIDE for mark in row[left : left + len(name)]):
                row[left : left + len(name)] = name
                break
    is_blank = [all(mark == Mark.OUTSIDE for mark in row) for row in rows]
    return rows[is_blank[0] : len(rows) - is_blank[-1]]
