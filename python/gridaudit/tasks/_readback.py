"""Reading a scene back from its picture, and comparing it with its trace."""

from collections.abc import Mapping
from typing import Any

from gridaudit.tasks._pixels import Palette, Picture, Pixels
from gridaudit.tasks._registry import task_named
from gridaudit.tasks._scene import Scene

_NAMES = {
    "?": "no known kind",
    "#": "wall",
    ".": "floor",
    "O": "a boulder",
    "C": "a chest",
    "S": "the start",
}


def read_cells(trace: Mapping[str, Any], pixels: Pixels, palette: Palette = None) -> list[str]:
    """What each cell shows: `#` wall, `.` floor, `O` boulder, `C` chest, `S` start, `?` unknown."""
    return Picture(trace, pixels, palette).cells()


def picture_faults(trace: Mapping[str, Any], pixels: Pixels, palette: Palette = None) -> list[str]:
    """Each way in which the picture does not show the trace's scene, in words; none if it does.

    It checks the size, the kind of every cell, and that each of the trace's pixel boxes fits what
    is drawn. A trace that lacks a field, or has one of the wrong shape, is a fault too.
    """
    try:
        size = [pixels.shape[1], pixels.shape[0]]
        if size != list(trace["image_size"]):
            return [f"the picture's size is {size}, but the trace says {trace['image_size']}"]
        picture = Picture(trace, pixels, palette)
        kind = task_named(trace["task"]).scene
        faults = _cell_faults(kind.from_trace(trace), picture.cells())
        return faults or kind.box_faults(trace, picture)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        return [f"the trace does not describe a picture ({type(error).__name__}: {error})"]


def _cell_faults(scene: Scene, shown: list[str]) -> list[str]:
    expected = list(scene.lines)
    marks = [(target, "C") for target in scene.targets] + [(scene.start, "S")]
    for (row, col), symbol in marks:
        if min(row, col) < 0 or expected[row][col] != ".":
            return [f"the trace puts {_NAMES[symbol]} at ({row}, {col}), which is not free floor"]
        expected[row] = expected[row][:col] + symbol + expected[row][col + 1 :]
    if expected == shown:
        return []
    wrong = [
        f"({row}, {col}) shows {_NAMES[seen]}, not {_NAMES[wanted]}"
        for row, lines in enumerate(zip(shown, expected, strict=True))
        for col, (seen, wanted) in enumerate(zip(*lines, strict=True))
        if seen != wanted
    ]
    others = f", and {len(wrong) - 1} more cells differ" if len(wrong) > 1 else ""
    return [f"the picture does not show the scene: cell {wrong[0]}{others}"]
