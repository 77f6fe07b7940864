"""Which cells' centres some shapes hold, and which steps between centres they cross.

Both come from one question: where do the edges of the outlines cross a family of parallel lines
through the centres? Along a row, the crossings of one closed outline pair up into the spans that it
holds. And any crossing, on a row, a column or a diagonal, lies on one step.

    centres   0     1     2     3         The outline crosses this row at 0.6 and 2.2. It holds
              .   | .     . |   .         cells 1 and 2, and crosses the steps 0-1 and 2-3.

Each centre is nudged right and down by a hair, so that a point on an edge belongs to what lies
right of it and below, however a turn was rounded.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit.maps.cells import Cell, Cells, Mask
from gridaudit.maps.layers.shapes import Point, Shape, Transform
from gridaudit.maps.source.limits import Allowance

Indices = NDArray[np.intp]
Reals = NDArray[np.float64]

_NUDGE_X, _NUDGE_Y = 1e-6, 1.7e-6
# A diagonal that only grazes a corner is not crossed by both of the lines this far beside it.
_GRAZE = 1e-4


class Frame(NamedTuple):
    """A level's cells: the corner of the first and the side of each, in the level's units."""

    left: float
    top: float
    step: float
    rows: int
    cols: int

    def cell(self, point: Point) -> Cell:
        """The cell of a point, which may be outside the frame."""
        x, y = (point[0] - self.left) / self.step, (point[1] - self.top) / self.step
        return math.floor(y + _NUDGE_Y), math.floor(x + _NUDGE_X)


class Spans(NamedTuple):
    """Runs of cells in rows, each held by the shape of some index."""

    shape: Indices
    row: Indices
    first: Indices
    stop: Indices

    def paint(self, mask: Mask) -> None:
        """Set their cells in a mask."""
        for row, first, stop in zip(*(part.tolist() for part in self[1:]), strict=True):
            mask[row, first:stop] = True

    def cells(self) -> tuple[Indices, Cells]:
        """Each of their cells, and the shape that holds it."""
        span, col = _ranges(self.first, self.stop)
        return self.shape[span], np.column_stack([self.row[span], col])


class Crossings(NamedTuple):
    """Steps, each crossed by the shape of some index, in one of the step's two cells."""

    shape: Indices
    steps: Cells
    cell: Cells


class Raster:
    """The edges of some shapes, in coordinates that put the centre of a cell at its (row, col)."""

    def __init__(
        self, shapes: Sequence[Shape], frame: Frame, allowance: Allowance, place: str
    ) -> None:
        self._frame = frame
        self._allowance = allowance
        self._place = place
        x, y = -frame.left / frame.step - 0.5 - _NUDGE_X, -frame.top / frame.step - 0.5 - _NUDGE_Y
        to_centres = Transform(0, 1 / frame.step, 1 / frame.step, 0, y, x)
        starts: list[Point] = []
        ends: list[Point] = []
        counts = []
        for shape in shapes:
            transform = shape.transform.then(to_centres)
            corners = [transform(u, v) for u, v in shape.corners()]
            allowance.take_outline(place, len(corners))
            following = corners[1:] + corners[:1] * (shape.kind != "polyline")
            starts += corners[: len(following)]
            ends += following
            counts.append(len(following))
        self._starts, self._ends = (np.array(each).reshape(-1, 2) for each in (starts, ends))
        self._shape = np.repeat(np.arange(len(shapes)), counts)
        self._is_closed = np.array([shape.kind != "polyline" for shape in shapes], np.bool_)

    def _cross(
        self, across: tuple[int, int], axis: int, lines: range, shift: float = 0
    ) -> tuple[Indices, Indices, Reals]:
        """Where edges cross the lines on which `across` times (row, col) is a whole number.

        That gives the shape, the line, and the row (`axis` 0) or the column (1) of each crossing.
        """
        start, end = self._starts @ across + shift, self._ends @ across + shift
        first, stop = (
            np.ceil(ends(start, end)).clip(lines.start, lines.stop).astype(np.intp)
            for ends in (np.minimum, np.maximum)
        )
        self._allowance.take_outline(self._place, int((stop - first).sum()))
        edge, line = _ranges(first, stop)
        part = (line - start[edge]) / (end - start)[edge]
        along = self._starts[edge, axis] + part * (self._ends - self._starts)[edge, axis]
        # Far outside the frame, it only matters which side a crossing is on.
        return self._shape[edge], line, along.clip(-2, self._frame[3 + axis] + 1)

    def held(self) -> Spans:
        """The cells of the frame whose centres the shapes hold."""
        shape, row, col = self._cross((1, 0), 1, range(self._frame.rows))
        order = np.lexsort((col, row, shape))
        order = order[self._is_closed[shape[order]]]
        ends = np.ceil(col[order]).clip(0, self._frame.cols).astype(np.intp)
        self._allowance.take_area(self._place, int((ends[1::2] - ends[::2]).sum()))
        return Spans(shape[order[::2]], row[order[::2]], ends[::2], ends[1::2])

    def crossed(self, *, diagonals: bool) -> Crossings:
        """The steps right, down and diagonally down that are crossed, in the frame or out of it."""
        rows, cols = self._frame[3:]
        found = []
        shape, line, along = self._cross((1, 0), 1, range(rows))
        found.append(_crossings(shape, np.column_stack([line, along]), 1, (0, 1)))
        shape, line, along = self._cross((0, 1), 0, range(cols))
        found.append(_crossings(shape, np.column_stack([along, line]), 0, (1, 0)))
        for slant, lines in ((1, range(-rows, cols + 1)), (-1, range(-1, rows + cols))) * diagonals:
            sides = [self._cross((-slant, 1), 0, lines, shift) for shift in (-_GRAZE, _GRAZE)]
            keys = [
                np.unique(np.column_stack([shape, line, np.floor(row).astype(np.intp)]), axis=0)
                for shape, line, row in sides
            ]
            both, times = np.unique(np.concatenate(keys), axis=0, return_counts=True)
            shape, line, top = both[times == 2].T
            found.append(
                _crossings(shape, np.column_stack([top, line + slant * top]), 0, (1, slant))
            )
        return Crossings(*map(np.concatenate, zip(*found, strict=True)))


def _crossings(shape: Indices, points: Reals | Cells, axis: int, step: Cell) -> Crossings:
    """The steps that some points lie on. Only `axis` of a point is not a whole number."""
    first = np.floor(points).astype(np.intp)
    is_past_half = points[:, axis] - first[:, axis] >= 0.5 - 2 * _NUDGE_Y
    steps = np.stack([first, first + step], axis=1)
    return Crossings(shape, steps, steps[np.arange(len(steps)), is_past_half.astype(np.intp)])


def _ranges(first: Indices, stop: Indices) -> tuple[Indices, Indices]:
    """Every number of many ranges, and which range it is from."""
    counts = stop - first
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) - (np.cumsum(counts) - counts - first)[which]
