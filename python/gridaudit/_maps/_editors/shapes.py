"""Where an editor's object is, and which cells it covers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit._maps._marks import Cell, Mask

Point = tuple[float, float]
# The matrix [[a, b], [c, d]].
Axes = tuple[float, float, float, float]

# A point on an edge belongs to what lies right of it and below, whatever the rounding of a turn.
_NUDGE_X, _NUDGE_Y = 1e-6, 1.7e-6
_BAND_CELLS = 1 << 18


class Frame(NamedTuple):
    """The map's cells: the corner of the first and the side of each, in the level's units."""

    left: float
    top: float
    step: float
    rows: int
    cols: int


@dataclass(frozen=True, slots=True)
class Shape:
    """An outline in its own coordinates, which `axes` and then `origin` take to the level's.

    A `box`, an `ellipse` and a `capsule` fill their bounds. A `line` holds nothing.
    """

    kind: str
    # Left, top, right and bottom.
    bounds: tuple[float, float, float, float]
    origin: Point
    axes: Axes = (1, 0, 0, 1)
    points: Sequence[Point] = ()

    def _in_cells(self, u: float, v: float, frame: Frame) -> Point:
        a, b, c, d = self.axes
        x, y = self.origin[0] + a * u + b * v, self.origin[1] + c * u + d * v
        return (x - frame.left) / frame.step, (y - frame.top) / frame.step

    def centre(self, frame: Frame) -> Cell:
        """The cell of the middle of its bounds, which may be outside the map."""
        left, top, right, bottom = self.bounds
        x, y = self._in_cells((left + right) / 2, (top + bottom) / 2, frame)
        return math.floor(y + _NUDGE_Y), math.floor(x + _NUDGE_X)

    def length(self, frame: Frame) -> float:
        """The longer side of its bounds, in cells."""
        left, top, right, bottom = self.bounds
        corner = self._in_cells(left, top, frame)
        ends = (self._in_cells(right, top, frame), self._in_cells(left, bottom, frame))
        return max(math.dist(corner, end) for end in ends)

    def window(self, frame: Frame) -> tuple[range, range]:
        """The rows and columns of the map that it touches."""
        corners = [self._in_cells(u, v, frame) for u in self.bounds[::2] for v in self.bounds[1::2]]
        xs, ys = zip(*corners, strict=True)
        rows, cols = (
            range(min(max(math.floor(min(ends)), 0), side), max(min(math.ceil(max(ends)), side), 0))
            for ends, side in ((ys, frame.rows), (xs, frame.cols))
        )
        return rows, cols

    def cover(self, frame: Frame) -> tuple[Cell, Mask]:
        """The corner of its window, and the cells in there whose centres it holds."""
        rows, cols = self.window(frame)
        mask = np.zeros((len(rows), len(cols)), np.bool_)
        left, top, right, bottom = self.bounds
        if mask.size and self.kind != "line" and left < right and top < bottom:
            a, b, c, d = self.axes
            x = (np.array(cols) + 0.5 + _NUDGE_X) * frame.step + frame.left - self.origin[0]
            ys = (np.array(rows) + 0.5 + _NUDGE_Y) * frame.step + frame.top - self.origin[1]
            band, scale = max(_BAND_CELLS // len(cols), 1), a * d - b * c
            for first in range(0, len(rows), band):
                y = ys[first : first + band, np.newaxis]
                u, v = (d * x - b * y) / scale, (a * y - c * x) / scale
                mask[first : first + band] = self._holds(u, v)
        return (rows.start, cols.start), mask

    def _holds(self, u: NDArray[Any], v: NDArray[Any]) -> Any:
        if self.kind == "polygon":
            # Inside is where a ray to the right crosses the outline an odd number of times.
            inside = np.zeros(u.shape, np.bool_)
            for (x0, y0), (x1, y1) in zip(
                self.points, [*self.points[1:], self.points[0]], strict=True
            ):
                side = ((u - x0) * (y1 - y0) - (v - y0) * (x1 - x0)) * math.copysign(1, y1 - y0)
                inside ^= ((y0 > v) != (y1 > v)) & (side < 0)
            return inside
        left, top, right, bottom = self.bounds
        across, down = (right - left) / 2, (bottom - top) / 2
        u, v = np.abs(u - (left + across)), np.abs(v - (top + down))
        if self.kind == "ellipse":
            return np.hypot(u * down, v * across) < across * down
        if self.kind == "capsule":
            radius = min(across, down)
            return np.hypot((u + radius - across).clip(0), (v + radius - down).clip(0)) < radius
        return (u < across) & (v < down)
