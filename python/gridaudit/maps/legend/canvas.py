"""A level's cells, and painting tiles and shapes on them."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from gridaudit.maps.cells import NO_CELLS, NO_STEPS, Cells, Mask, are_inside, array_of, cells_in
from gridaudit.maps.layers.levels import Layer, Level
from gridaudit.maps.layers.raster import Frame, Raster
from gridaudit.maps.layers.shapes import IDENTITY, Shape

# Listing a cell, or keeping a tile whole, costs about as much as painting this many.
_LISTED_CELL, _WHOLE_TILE = 16, 256


class Canvas:
    """A cell is as small as the smallest tile of the layers that are `named`."""

    def __init__(self, level: Level, named: Sequence[Layer], *, diagonals: bool) -> None:
        self._level = level
        self._diagonals = diagonals
        self.frame = _frame(level, named)
        self._shape = self.frame[3:]
        level.allowance.take(level.place, *self._shape)

    def blank(self) -> Mask:
        """A mask with no cell set."""
        return np.zeros(self._shape, np.bool_)

    def _take(self, cells: int) -> None:
        self._level.allowance.take_area(self._level.place, cells)

    def _raster(self, shapes: Sequence[Shape], frame: Frame | None = None) -> Raster:
        return Raster(shapes, frame or self.frame, self._level.allowance, self._level.place)

    def paint_tiles(
        self, mask: Mask, layer: Layer, tiles: Collection[int], flips: int | None = None
    ) -> None:
        """Set each cell whose centre is on one of some tiles. Tile 0 is wherever there is none."""
        if 0 in tiles:
            filled = self.blank()
            self.paint_tiles(filled, layer, layer.counts)
            mask |= ~filled
        if 0 in tiles or (tiles and layer.step > self.frame.step):
            self._take(mask.size // 8)
        for top, left, chosen in _chosen(layer, tiles, flips):
            rows, under_rows = self._sample(layer, 0, top, chosen.shape[0])
            cols, under_cols = self._sample(layer, 1, left, chosen.shape[1])
            mask[rows, cols] |= chosen.take(under_rows, axis=0).take(under_cols, axis=1)

    def _sample(
        self, layer: Layer, axis: int, first: int, tiles: int
    ) -> tuple[slice, NDArray[np.intp]]:
        """On one axis, the cells whose centres are on a run of tiles, and the tile of each."""
        frame = self.frame
        # A centre on the edge between two tiles is on the one that was moved less to get there.
        offset = layer.offset[1 - axis] - math.copysign(1e-6, layer.offset[1 - axis])
        start = (offset + first * layer.step - frame[1 - axis]) / frame.step
        size = layer.step / frame.step
        low, high = (
            min(max(math.ceil(at - 0.5), 0), frame[3 + axis])
            for at in (start, start + tiles * size)
        )
        under = (np.arange(low, high) + 0.5 - start) // size
        return slice(low, high), under.astype(np.intp).clip(0, tiles - 1)

    def flips_of(self, layer: Layer, tiles: Collection[int]) -> set[int]:
        """The ways in which some tiles are flipped in a layer."""
        found = {0} if tiles else set()
        for patch in layer.patches if tiles else ():
            if patch.flips is not None:
                found.update(np.unique(patch.flips[np.isin(patch.tiles, list(tiles))]).tolist())
        return found

    def large_tiles(self, layer: Layer, tiles: Collection[int]) -> Iterator[tuple[str, Shape]]:
        """A title and a shape for each of some tiles, less what lies outside the level."""
        left, top, width, height = self._level.extent
        for *corner, chosen in _chosen(layer, tiles, None):
            self._take(_WHOLE_TILE * int(chosen.sum()))
            for row, col in (cells_in(chosen) + corner).tolist():
                x, y = layer.offset[0] + col * layer.step, layer.offset[1] + row * layer.step
                right, bottom = min(x + layer.step, left + width), min(y + layer.step, top + height)
                if max(x, left) < right and max(y, top) < bottom:
                    shape = Shape("box", (max(x, left), max(y, top), right, bottom))
                    yield f"{layer.name} tile ({row}, {col})", shape

    def paint_walls(self, walls: Mask, shapes: Sequence[Shape]) -> Cells:
        """Set the cells whose centres some shapes hold, and return the steps that they cross."""
        if not shapes:
            return NO_STEPS
        raster = self._raster(shapes)
        raster.held().paint(walls)
        walls[tuple(self._inside(self._centres([s for s in shapes if s.is_point])).T)] = True
        return raster.crossed(diagonals=self._diagonals).steps

    def paint_shapes(self, mask: Mask, shapes: Sequence[Shape]) -> None:
        """Set the cells whose centres some shapes hold, and the own cell of any other shape."""
        if shapes:
            spans = self._raster(shapes).held()
            spans.paint(mask)
            holders = set(spans.shape[spans.first < spans.stop].tolist())
            small = [shape for index, shape in enumerate(shapes) if index not in holders]
            mask[tuple(self._inside(self._centres(small)).T)] = True

    def covers(self, groups: Sequence[Sequence[Shape]], frame: Frame | None = None) -> list[Cells]:
        """The cells of each group of shapes, such that no step gets through it but by one of them.

        Those are the cells whose centres it holds, the cell in which it crosses any step between
        two others, and for a shape that does neither, the cell of its own centre.
        """
        frame = frame or self.frame
        shapes = [shape for group in groups for shape in group]
        if not shapes:
            return [NO_CELLS] * len(groups)
        raster = self._raster(shapes, frame)
        spans, crossings = raster.held(), raster.crossed(diagonals=False)
        self._take(_LISTED_CELL * int((spans.stop - spans.first).sum()))

        def keys(owners: NDArray[np.intp], cells: Cells) -> NDArray[np.intp]:
            numbers = (owners * frame.rows + cells[:, 0]) * frame.cols + cells[:, 1]
            return np.where(are_inside(cells, frame[3:]), numbers, -1)

        held = keys(*spans.cells())
        is_beside = [
            np.isin(keys(crossings.shape, crossings.steps[:, end]), held) for end in (0, 1)
        ]
        found = np.concatenate(
            [held, keys(crossings.shape, crossings.cell)[~is_beside[0] & ~is_beside[1]]]
        )
        cells = frame.rows * frame.cols
        small = np.setdiff1d(np.arange(len(shapes)), found[found >= 0] // cells)
        centres = array_of(frame.cell(shapes[index].centre) for index in small.tolist())
        found = np.concatenate([found, keys(small, centres)])
        shape, cell = np.divmod(found[found >= 0], cells)
        group = np.repeat(np.arange(len(groups)), list(map(len, groups)))[shape]
        group, cell = np.divmod(np.unique(group * cells + cell), cells)
        listed = np.column_stack(np.divmod(cell, frame.cols))
        return np.split(listed, np.searchsorted(group, np.arange(1, len(groups))))

    def paint_tile_walls(self, walls: Mask, layer: Layer, tiles: Collection[int]) -> list[Cells]:
        """As `paint_walls`, for the collision shapes of some tiles."""
        cuts = []
        for shapes, frame, corners in self._stencils(layer, tiles):
            raster = self._raster(shapes, frame)
            held, steps = raster.held().cells()[1], raster.crossed(diagonals=self._diagonals).steps
            self._stamp(walls, held, corners)
            own = np.zeros(frame[3:], np.bool_)
            own[tuple(held.T)] = True
            steps = self.between_open_cells(steps, own)
            self._take(_LISTED_CELL * len(steps) * len(corners))
            cuts.append((steps + corners[:, np.newaxis, np.newaxis]).reshape(-1, 2, 2))
        return cuts

    def paint_tile_shapes(self, mask: Mask, layer: Layer, tiles: Collection[int]) -> None:
        """Set the cells that the collision shapes of some tiles cover."""
        for shapes, frame, corners in self._stencils(layer, tiles):
            self._stamp(mask, self.covers([shapes], frame)[0], corners)

    def _stencils(
        self, layer: Layer, tiles: Collection[int]
    ) -> Iterator[tuple[list[Shape], Frame, Cells]]:
        """The shapes of each tile as it is flipped, a frame round them, and where that goes.

        So a tile's shapes are worked out once, however many cells hold it.
        """
        kinds, cells = [np.empty(0, np.int64)], [NO_CELLS]
        for patch, (_, _, chosen) in zip(layer.patches, _chosen(layer, tiles, None), strict=False):
            flips = 0 if patch.flips is None else patch.flips[chosen]
            kinds.append(patch.tiles[chosen].astype(np.int64) * 8 + flips)
            cells.append(cells_in(chosen) + patch[:2])
        order = np.argsort(kind := np.concatenate(kinds), kind="stable")
        found, firsts = np.unique(kind[order], return_index=True)
        # As for a whole tile, an edge that an offset puts on a centre has not yet passed it.
        moved = IDENTITY.moved(
            *(shift - math.copysign(1e-5, shift) * bool(shift) for shift in layer.offset)
        )
        for each, where in zip(
            found.tolist(), np.split(np.concatenate(cells)[order], firsts[1:]), strict=False
        ):
            if shapes := [s.then(moved) for s in layer.tiles.collision_shapes(*divmod(each, 8))]:
                frame = _frame_round(shapes, self.frame)
                shift = (frame.top - self.frame.top, frame.left - self.frame.left)
                yield shapes, frame, where + np.array(shift, np.intp)

    def _stamp(self, mask: Mask, cells: Cells, corners: Cells) -> None:
        self._take(len(cells) * len(corners))
        few, many = sorted([cells, corners], key=len)
        for shift in few:
            mask[tuple(self._inside(many + shift).T)] = True

    def _centres(self, shapes: Sequence[Shape]) -> Cells:
        return array_of(self.frame.cell(shape.centre) for shape in shapes)

    def _inside(self, cells: Cells) -> Cells:
        return cells[are_inside(cells, self._shape)]

    @staticmethod
    def between_open_cells(steps: Cells, walls: Mask) -> Cells:
        """Each of some steps, once, that has a cell in a grid and touches none of its walls."""
        if not len(steps):
            return steps
        is_inside = are_inside(steps, walls.shape)
        is_wall = walls[tuple(np.moveaxis(steps * is_inside[..., np.newaxis], 2, 0))] & is_inside
        return np.unique(steps[is_inside.any(axis=1) & ~is_wall.any(axis=1)], axis=0)


def _frame(level: Level, named: Sequence[Layer]) -> Frame:
    """LDtk keeps a resized level's tiles in place with an offset, so the cells begin at that."""
    left, top, width, height = level.extent
    finest = min(named, key=lambda layer: (layer.step, math.hypot(*layer.offset)), default=None)
    step = finest.step if finest else level.step
    if not (finest and level.is_ldtk):
        return Frame(left, top, step, math.ceil(height / step), math.ceil(width / step))
    x, y = (math.fmod(shift, step) for shift in finest.offset)
    rows, cols = (
        max(min(math.ceil((side - shift) / step), tiles if shift else side), 1)
        for side, shift, tiles in zip(
            (height, width), (y, x), finest.patches[0].tiles.shape, strict=True
        )
    )
    return Frame(x, y, step, rows, cols)


def _frame_round(shapes: Sequence[Shape], level: Frame) -> Frame:
    """The cells around some shapes of a tile at (0, 0), as far as they could be in a level."""
    points = np.array(
        [s.transform(u, v) for s in shapes for u in s.bounds[::2] for v in s.bounds[1::2]]
    )
    reach = np.array([abs(level.left) + level.cols, abs(level.top) + level.rows]) + 1
    left, top = np.floor(points.min(axis=0)).clip(-reach, reach).astype(int).tolist()
    right, bottom = np.ceil(points.max(axis=0)).clip(-reach, reach).astype(int).tolist()
    return Frame(left - 1, top - 1, 1, bottom - top + 2, right - left + 2)


def _chosen(
    layer: Layer, tiles: Collection[int], flips: int | None
) -> Iterator[tuple[int, int, Mask]]:
    """For each patch of a layer, its corner, and where it has one of some tiles, flipped so."""
    numbers = [tile for tile in tiles if tile]
    is_every = layer.counts.keys() <= set(numbers)
    for patch in layer.patches if numbers else ():
        chosen = patch.tiles != 0 if is_every else np.isin(patch.tiles, numbers)
        if flips is not None:
            chosen &= (0 if patch.flips is None else patch.flips) == flips
        yield patch.top, patch.left, chosen
