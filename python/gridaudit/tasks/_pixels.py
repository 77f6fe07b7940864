"""A picture's pixels, seen as the roles that its trace gives to their colours.

Nothing here knows the art, so pictures from any generator version can be read. `pixels` is a
decoded picture: `(height, width, 3)` RGB, or `(height, width)` indices with `palette`, its flat RGB
values, which is several times quicker.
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
WALL, FLOOR, BOULDER, CHEST, START = range(1, 6)

# Each cell is sampled on a square lattice. An object covers at least a quarter of it, and bare
# wall or floor at least three quarters.
_SAMPLES = 6
_OBJECT_SAMPLES = _SAMPLES**2 // 4
_GROUND_SAMPLES = _SAMPLES**2 * 3 // 4


class Picture:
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
        for role in range(WALL, len(_SYMBOLS)):
            needed = _GROUND_SAMPLES if role in (WALL, FLOOR) else _OBJECT_SAMPLES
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


def grown(box: Sequence[int], by: int) -> list[int]:
    x0, y0, x1, y1 = box
    return [x0 - by, y0 - by, x1 + by, y1 + by]
