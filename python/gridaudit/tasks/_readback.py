"""Reading a scene back from its picture.

Nothing here knows the art. A trace gives the geometry and the colours of each role, so pictures
from any generator version can be checked. `pixels` is a decoded picture: `(height, width, 3)` RGB,
or `(height, width)` indices with `palette`, its flat RGB values, which is several times quicker.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Palette = Sequence[int] | bytes | None

# A role's number is its place here, plus one; 0 is a colour with no role, such as a grid line.
_ROLES = ("wall", "floor", "boulder", "chest", "start")
_SYMBOLS = "?#.OCS"
_WALL, _FLOOR, _BOULDER, _CHEST, _START = range(1, 6)
_NAMES = dict(
    zip(
        _SYMBOLS,
        ("no known kind", "wall", "floor", "a boulder", "a chest", "the start"),
        strict=True,
    )
)

# Each cell is sampled on a square lattice. An object covers at least a quarter of it, and bare
# wall or floor at least three quarters.
_SAMPLES = 6
_OBJECT_SAMPLES = _SAMPLES**2 // 4
_GROUND_SAMPLES = _SAMPLES**2 * 3 // 4


def read_cells(trace: Mapping[str, Any], pixels: Pixels, palette: Palette = None) -> list[str]:
    """What each cell shows: `#` wall, `.` floor, `O` boulder, `C` chest, `S` start, `?` unknown."""
    return _Picture(trace, pixels, palette).cells()


def picture_faults(trace: Mapping[str, Any], pixels: Pixels, palette: Palette = None) -> list[str]:
    """Each way in which the picture does not show the trace's scene, in words; none if it does.

    It checks the size, the kind of every cell, and that each of the trace's pixel boxes fits what
    is drawn. A trace that lacks a field, or has one of the wrong shape, is a fault too.
    """
    try:
        size = [pixels.shape[1], pixels.shape[0]]
        if size != list(trace["image_size"]):
            return [f"the picture's size is {size}, but the trace says {trace['image_size']}"]
        picture = _Picture(trace, pixels, palette)
        return _cell_faults(trace, picture.cells()) or _box_faults(trace, picture)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        return [f"the trace does not describe a picture ({type(error).__name__}: {error})"]


class _Picture:
    """Pixels seen as roles."""

    def __init__(self, trace: Mapping[str, Any], pixels: Pixels, palette: Palette) -> None:
        if pixels.ndim != (3 if palette is None else 2):
            raise ValueError("pixels must be RGB, or indices with a palette")
        self._pixels = pixels
        self._shape = len(trace["grid"]), len(trace["grid"][0])
        self._left, self._top = trace["origin_px"]
        self._cell_width, self._cell_height = trace["cell_px"]
        right, bottom = self.cell_box(self._shape[0] - 1, self._shape[1] - 1)[2:]
        if not (
            0 <= self._left <= right - self._shape[1] < right <= pixels.shape[1]
            and 0 <= self._top <= bottom - self._shape[0] < bottom <= pixels.shape[0]
        ):
            raise ValueError("the grid does not lie within the picture")
        if min(self._cell_width, self._cell_height) < _SAMPLES:
            raise ValueError("the cells are too small to read")

        roles = {
            int(color[1:], 16): number
            for number, role in enumerate(_ROLES, 1)
            for color in trace["key_colors"].get(role, ())
        }
        # Ends with a value above every colour, so that a search always lands on an entry.
        self._colors = np.array([*sorted(roles), 1 << 24])
        self._color_roles = np.array([*(roles[color] for color in sorted(roles)), 0], np.uint8)
        self._index_roles = None
        if palette is not None:
            colors = np.frombuffer(bytes(palette).ljust(768, b"\0"), np.uint8).reshape(-1, 3)
            self._index_roles = self._roles_of_colors(colors)

    def _roles_of_colors(self, rgb: Pixels) -> Pixels:
        colors = rgb[..., :3] @ np.array([1 << 16, 1 << 8, 1])
        at = np.searchsorted(self._colors, colors)
        roles: Pixels = self._color_roles[at] * (self._colors[at] == colors)
        return roles

    def _roles(self, pixels: Pixels) -> Pixels:
        if self._index_roles is None:
            return self._roles_of_colors(pixels)
        return self._index_roles.take(pixels)

    def cell_box(self, row: int, col: int) -> list[int]:
        x, y = self._left + col * self._cell_width, self._top + row * self._cell_height
        return [x, y, x + self._cell_width, y + self._cell_height]

    def cells(self) -> list[str]:
        rows, cols = self._shape
        ys = self._top + np.arange(1, 2 * rows * _SAMPLES, 2) * self._cell_height // (2 * _SAMPLES)
        xs = self._left + np.arange(1, 2 * cols * _SAMPLES, 2) * self._cell_width // (2 * _SAMPLES)
        roles = self._roles(self._pixels.take(ys, axis=0).take(xs, axis=1))
        # Each role counts in its own byte of a word, so one sum tallies them all.
        ones = (1 << 8 * np.arange(len(_SYMBOLS))).astype("<u8").take(roles)
        columns = ones.reshape(rows, _SAMPLES, -1).sum(axis=1)
        sums = sum((columns[:, at::_SAMPLES] for at in range(1, _SAMPLES)), columns[:, ::_SAMPLES])
        counts = sums.astype("<u8").view(np.uint8).reshape(rows, cols, 8)

        symbols = np.full(self._shape, ord(_SYMBOLS[0]), np.uint8)
        for role in range(_WALL, len(_SYMBOLS)):
            needed = _GROUND_SAMPLES if role in (_WALL, _FLOOR) else _OBJECT_SAMPLES
            symbols[counts[..., role] >= needed] = ord(_SYMBOLS[role])
        text = symbols.tobytes().decode()
        return [text[at : at + cols] for at in range(0, len(text), cols)]

    def extent(self, role: int, within: Sequence[int]) -> list[int] | None:
        """The smallest box around the pixels of `role` inside the box `within`."""
        x0, y0, x1, y1 = (max(edge, 0) for edge in within)
        found = self._roles(self._pixels[y0:y1, x0:x1]) == role
        xs, ys = found.any(axis=0).tobytes(), found.any(axis=1).tobytes()
        if 1 not in xs:
            return None
        return [x0 + xs.find(1), y0 + ys.find(1), x0 + xs.rfind(1) + 1, y0 + ys.rfind(1) + 1]


def _cell_faults(trace: Mapping[str, Any], shown: list[str]) -> list[str]:
    expected = list(trace["grid"])
    marks = [(chest["cell"], "C") for chest in trace.get("chests", ())] + [(trace["start"], "S")]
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


def _box_faults(trace: Mapping[str, Any], picture: _Picture) -> list[str]:
    boxes = [list(box) for box in trace["annotation_px"]]
    if "chests" not in trace:
        return [
            f"box {box} does not fit a light cell"
            for box in boxes
            if not _fits_cell(picture, box, trace["cell_inset_px"])
        ]

    faults = []
    things = [
        *((_CHEST, chest) for chest in trace["chests"]),
        *((_BOULDER, boulder) for boulder in trace["blockers"]),
        (_START, trace["player"]),
    ]
    for role, thing in things:
        # One pixel more than the cell, to notice an object that spills out of it.
        drawn = picture.extent(role, _grown(picture.cell_box(*thing["cell"]), 1))
        if drawn != list(thing["bbox"]):
            faults.append(f"{thing['id']} has the box {thing['bbox']}, but is drawn at {drawn}")
    chest_boxes = [list(chest["bbox"]) for chest in trace["chests"]]
    return faults + [f"box {box} does not fit a chest" for box in boxes if box not in chest_boxes]


def _fits_cell(picture: _Picture, box: list[int], inset: int) -> bool:
    """Whether the box is a light cell with its share of the grid lines on all four sides."""
    return any(picture.extent(role, box) == _grown(box, -inset) for role in (_FLOOR, _START))


def _grown(box: Sequence[int], by: int) -> list[int]:
    x0, y0, x1, y1 = box
    return [x0 - by, y0 - by, x1 + by, y1 + by]
