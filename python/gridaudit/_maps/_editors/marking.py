"""Laying what the legend names in an editor's levels out on their cells."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gridaudit._maps._editors.levels import Layer, Level, Patch
from gridaudit._maps._editors.naming import Choice, Chosen, choose, names_of
from gridaudit._maps._editors.shapes import Frame, Shape
from gridaudit._maps._file import File
from gridaudit._maps._marks import (
    PASSABLE,
    WALLS,
    Cell,
    Found,
    Marked,
    Mask,
    Role,
    Thing,
    cells_in,
    covered,
)
from gridaudit._maps._source import MAX_MAP_CELLS, check_limit, quoted

_AREAS = ("passable", "walls", "blockers", "door", "one_way")
# In cells. An object no longer than this is fairly stood in for by one cell.
_LONG = 1.5
# A tile that is kept whole costs about as much as this many cells.
_TILE_WORK = 256


def mark_levels(levels: Sequence[Level], defined: Collection[str], file: File) -> Iterator[Marked]:
    """Apply the legend to a file's levels. `defined` are names that it knows, used or not."""
    roles = choose(levels, defined, file)
    names = names_of(file, [layer for level in levels for layer in level.layers])
    boards = [_Board(level, roles, file) for level in levels]
    work = sum(board.work() for board in boards)
    check_limit(file.source, work, MAX_MAP_CELLS, "cells under the objects that the legend names")
    for level, board in zip(levels, boards, strict=True):
        locate = partial(_locate, level.place)
        origin = (round(board.frame.top), round(board.frame.left))
        yield Marked(level.name, board.floor(), names, board.find, locate, origin)


def _locate(place: str, row: int, col: int) -> str:
    return f"{place}, cell ({row}, {col})"


class _Board:
    """The cells of one level."""

    def __init__(self, level: Level, roles: Mapping[Role, Chosen], file: File) -> None:
        self._level = level
        self._legend = file.legend
        self._roles = {
            role: {layer: chosen[layer] for layer in level.layers if layer in chosen}
            for role, chosen in roles.items()
        }
        # Where layers differ, a cell is as small as the smallest tile that is named.
        steps = (layer.step for each in self._roles.values() for layer in each if layer.patches)
        step = min(steps, default=level.step)
        left, top, width, height = level.extent
        self.frame = Frame(left, top, step, math.ceil(height / step), math.ceil(width / step))
        self._shape = (self.frame.rows, self.frame.cols)
        file.allowance.take(level.place, *self._shape)

    def work(self) -> int:
        """About how many cells will be tested, beyond those that the layers' tiles pay for."""
        work = 0
        for role, chosen in self._roles.items():
            for layer, choice in chosen.items():
                if layer.patches and (0 in choice.tiles or layer.step > self.frame.step):
                    work += math.prod(self._shape) // 8
                if self._is_split(layer, role):
                    tiles = _chosen_patches(layer, choice)
                    work += _TILE_WORK * sum(int(each.tiles.sum()) for each in tiles)
                for each in choice.objects if role.kind in _AREAS else ():
                    if shape := each.shape:
                        cells = math.prod(map(len, shape.window(self.frame)))
                        work += cells * max(len(shape.points), 1)
        return work

    def floor(self) -> Mask:
        """Whatever `passable` names and `walls` does not."""
        floor = np.ones(self._shape, np.bool_)
        if PASSABLE in self._roles:
            floor = covered(self.find(PASSABLE), self._shape)
            # A tile has one number, so in the floor's own layers a start or a chest implies floor.
            for role, chosen in self._roles.items():
                for layer in chosen.keys() & self._roles[PASSABLE].keys() if role != WALLS else ():
                    self._paint(floor, layer, chosen[layer])
        if WALLS in self._roles:
            floor &= ~covered(self._found(self._walls(), WALLS), self._shape)
        return floor

    def _walls(self) -> Chosen:
        """Doors are often solid, or drawn in the layer of walls. They are no walls for that."""
        walls = dict(self._roles[WALLS])
        for role, chosen in self._roles.items():
            for layer in chosen.keys() & walls.keys() if role.kind == "door" else ():
                wall, door = walls[layer], chosen[layer]
                tiles = wall.tiles.union(layer.counts if wall.every_tile else ())
                walls[layer] = Choice(
                    wall.every_tile and not (door.every_tile or door.tiles),
                    set() if door.every_tile else tiles - door.tiles,
                    {each: None for each in wall.objects if each not in door.objects},
                )
        return walls

    def find(self, role: Role) -> Found:
        return self._found(self._roles.get(role, {}), role)

    def _found(self, chosen: Chosen, role: Role) -> Found:
        cells: Mask | None = None
        things: list[Thing] = []
        for layer, choice in chosen.items():
            if self._is_split(layer, role):
                things += self._whole_tiles(layer, choice)
            elif layer.patches:
                cells = np.zeros(self._shape, np.bool_) if cells is None else cells
                self._paint(cells, layer, choice)
            things += (self._thing(each.title, each.shape) for each in choice.objects if each.shape)
            flipped = layer.flipped if choice.every_tile else layer.flipped & choice.tiles
            if role.kind == "one_way" and (
                flipped or any(each.is_flipped for each in choice.objects)
            ):
                self._warn(
                    f"a ledge in the layer {quoted(layer.name)} is flipped or turned, but points "
                    f"where {self._legend.option(role)} says; give each direction its own name"
                )
        return Found(cells, things)

    def _is_split(self, layer: Layer, role: Role) -> bool:
        """Whether a tile has several cells, where it matters that it is one key or one door."""
        is_counted = role.kind == "door" or role.kind not in _AREAS
        return is_counted and bool(layer.patches) and layer.step > self.frame.step

    def _whole_tiles(self, layer: Layer, choice: Choice) -> Iterator[Thing]:
        """Each chosen tile as an object, less what lies outside the level."""
        left, top, width, height = self._level.extent
        for patch in _chosen_patches(layer, choice):
            for row, col in (cells_in(patch.tiles) + patch[:2]).tolist():
                x, y = layer.offset[0] + col * layer.step, layer.offset[1] + row * layer.step
                right, bottom = min(x + layer.step, left + width), min(y + layer.step, top + height)
                shape = Shape("box", (max(x, left), max(y, top), right, bottom), (0, 0))
                if shape.bounds[0] < right and shape.bounds[1] < bottom:
                    yield self._thing(f"{layer.name} tile ({row}, {col})", shape)

    def _thing(self, title: str, shape: Shape) -> Thing:
        return Thing(title, shape.centre(self.frame), partial(self._cover, title, shape))

    def _paint(self, cells: Mask, layer: Layer, choice: Choice) -> None:
        """Mark each cell whose centre is on a chosen tile."""
        if not (layer.patches and (choice.every_tile or choice.tiles)):
            return
        frame = self.frame
        if max(map(abs, layer.offset)) >= frame.step / 2:
            self._warn(
                f"the layer {quoted(layer.name)} has an offset, and is read where it is drawn"
            )
        # No tile is also whatever lies between the patches.
        marked = np.ones_like(cells) if 0 in choice.tiles else cells
        for top, left, tiles in _chosen_patches(layer, choice):
            y, x = layer.offset[1] + top * layer.step, layer.offset[0] + left * layer.step
            rows, at_rows = _sample(y - frame.top, len(tiles), layer.step, frame.step, frame.rows)
            cols, at_cols = _sample(
                x - frame.left, tiles.shape[1], layer.step, frame.step, frame.cols
            )
            chosen = tiles.take(at_rows, axis=0).take(at_cols, axis=1)
            marked[rows, cols] = chosen | cells[rows, cols]
        if marked is not cells:
            cells |= marked

    def _cover(self, title: str, shape: Shape) -> tuple[Cell, Mask]:
        corner, window = shape.cover(self.frame)
        if window.any():
            return corner, window
        row, col = shape.centre(self.frame)
        if not (0 <= row < self.frame.rows and 0 <= col < self.frame.cols):
            return corner, window
        if shape.length(self.frame) > _LONG:
            problem = "holds no cell's centre, so it covers just the cell of its own"
            self._warn(f"{title} is long but {problem}; draw it as a wider shape", "thin object")
        return (row, col), np.ones((1, 1), np.bool_)

    def _warn(self, problem: str, kind: str | None = None) -> None:
        self._legend.doubts.warn(f"{self._level.place}: {problem}", kind or problem)


def _chosen_patches(layer: Layer, choice: Choice) -> Iterator[Patch]:
    numbers = list(choice.tiles)
    for top, left, tiles in layer.patches:
        yield Patch(top, left, np.isin(tiles, numbers) | ((tiles != 0) & choice.every_tile))


def _sample(
    start: float, tiles: int, tile: float, cell: float, cells: int
) -> tuple[slice, NDArray[np.intp]]:
    """Along one axis, the cells whose centres are on a run of tiles, and the tile under each."""
    first, stop = (
        min(max(math.ceil(at / cell - 0.5), 0), cells) for at in (start, start + tiles * tile)
    )
    under = ((np.arange(first, stop) + 0.5) * cell - start) // tile
    return slice(first, stop), under.astype(np.intp).clip(0, tiles - 1)
