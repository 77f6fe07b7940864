"""Laying what the legend names in an editor's level out on its cells."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from gridaudit._errors import GridError
from gridaudit.maps.cells import NO_CELLS, NO_STEPS, OFFSETS, Cell, Cells, Mask, cells_in
from gridaudit.maps.layers.levels import Layer, Level, Object
from gridaudit.maps.layers.shapes import Shape, Transform
from gridaudit.maps.legend.canvas import Canvas
from gridaudit.maps.legend.marks import (
    AREAS,
    ARRIVALS,
    LEDGES,
    OPENED,
    PASSABLE,
    WALLS,
    Found,
    Marked,
    Position,
    Role,
    Thing,
)
from gridaudit.maps.legend.names import Choice, Chosen
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.references import References

# A tile of these kinds is no wall, even if the walls are named to include it.
_NO_WALL_TILES = ("door", "ladders", "platforms", "deadly")
# Nor is an object of these, or a tile's collision shape.
_NO_WALL_SHAPES = (*_NO_WALL_TILES, "start", "targets", "key", "goal", "links", "one_way", "opened")
_COVERING = (*AREAS, "door", "opened")


def mark_level(level: Level, chosen: Chosen, references: References, legend: Legend) -> Marked:
    """Apply the legend to one level."""
    return _Board(level, chosen, references, legend).marked()


class _Board:
    def __init__(
        self, level: Level, chosen: Chosen, references: References, legend: Legend
    ) -> None:
        self._level = level
        self._chosen = chosen
        self._references = references
        self._legend = legend
        self._roles: defaultdict[Role, dict[Layer, Choice]] = defaultdict(dict)
        for layer in level.layers:
            for role, choice in chosen.layers[layer].items():
                self._roles[role][layer] = choice
            for role, among in ((OPENED, references.switches), (ARRIVALS, references.arrivals)):
                if among and (objects := [each for each in layer.objects if each in among]):
                    self._roles[role][layer] = Choice(objects=dict.fromkeys(objects))
        named = [each for each in level.layers if each.patches and each.name in chosen.named_layers]
        self._canvas = Canvas(level, named, diagonals=legend.steps[0] == 8)

    def marked(self) -> Marked:
        level, frame = self._level, self._canvas.frame
        marks: dict[Role, Found] = {}
        areas: dict[Role, Mask] = {}
        for role, chosen in self._roles.items():
            if role in LEDGES:
                self._add_ledges(role, chosen, marks, areas)
            elif role.kind in AREAS:
                things = self._things(role, chosen)
                marks[role], areas[role] = Found(things=things), self._area(chosen, things)
            elif role not in (PASSABLE, WALLS):
                marks[role] = self._counted(role, chosen)
        walls, cuts = self._walls()
        position = None
        if (at := level.position) is not None:
            row, col = (at.y + frame.top) / frame.step, (at.x + frame.left) / frame.step
            position = Position(
                at.space, row, col, (at.unit[0] * frame.step, at.unit[1] * frame.step)
            )
        origin = (0, 0) if level.is_ldtk else (round(frame.top), round(frame.left))
        locate = partial(_locate, level.place)
        floor = self._floor() & ~walls
        return Marked(
            level.name, floor, marks, areas, locate, self._chosen.names, cuts, origin, position
        )

    def _floor(self) -> Mask:
        if PASSABLE not in self._legend.given:
            return ~self._canvas.blank()
        chosen = self._roles.get(PASSABLE, {})
        floor = self._area(chosen, [])
        self._canvas.paint_shapes(floor, [s for each in _shapes(chosen.values()) for s in each[1]])
        # A cell has one tile, so in the floor's own layers a start or a chest implies floor.
        for role, others in self._roles.items():
            for layer in others.keys() & chosen.keys() if role != WALLS else ():
                self._canvas.paint_tiles(floor, layer, others[layer].tiles)
        return floor

    def _walls(self) -> tuple[Mask, Cells]:
        """The cells that are walls, and the steps between other cells that their shapes cut."""
        canvas = self._canvas
        walls, cuts, shapes = canvas.blank(), [NO_STEPS], []
        for layer, choice in self._roles.get(WALLS, {}).items():
            choice = self._less_what_is_no_wall(layer, choice)
            canvas.paint_tiles(walls, layer, choice.tiles)
            cuts += canvas.paint_tile_walls(walls, layer, choice.shaped_tiles - choice.tiles)
            shapes += [shape for _, each in _shapes([choice]) for shape in each]
        cuts.append(canvas.paint_walls(walls, shapes))
        return walls, canvas.between_open_cells(np.concatenate(cuts), walls)

    def _less_what_is_no_wall(self, layer: Layer, walls: Choice) -> Choice:
        tiles, shaped, objects = set(walls.tiles), set(walls.shaped_tiles), set[Object]()
        opened = self._roles.get(OPENED, {}).get(layer, Choice())
        for role, other in (*self._chosen.layers[layer].items(), (OPENED, opened)):
            if role.kind in _NO_WALL_TILES:
                tiles -= other.tiles | other.shaped_tiles
            if role.kind in _NO_WALL_SHAPES:
                shaped -= other.tiles | other.shaped_tiles
                objects.update(other.objects, other.shaped_objects)
        whole, by_shape = (
            {each: None for each in some if each not in objects}
            for some in (walls.objects, walls.shaped_objects)
        )
        return Choice(tiles, whole, shaped, by_shape)

    def _area(self, chosen: dict[Layer, Choice], things: Sequence[Thing]) -> Mask:
        area = self._canvas.blank()
        for layer, choice in chosen.items():
            self._canvas.paint_tiles(area, layer, choice.tiles)
            self._canvas.paint_tile_shapes(area, layer, choice.shaped_tiles)
        for thing in things:
            area[thing.cells[:, 0], thing.cells[:, 1]] = True
        return area

    def _counted(self, role: Role, chosen: dict[Layer, Choice]) -> Found:
        """Each tile is one mark, even if it is larger than a cell."""
        canvas, things = self._canvas, self._things(role, chosen)
        fine: dict[Layer, Choice] = {}
        for layer, choice in chosen.items():
            if choice.tiles and layer.step > canvas.frame.step:
                tiles = list(canvas.large_tiles(layer, choice.tiles))
                covers = self._covers(role, [[shape] for _, shape in tiles])
                things += [
                    Thing(title, canvas.frame.cell(shape.centre), cells)
                    for (title, shape), cells in zip(tiles, covers, strict=True)
                ]
            elif choice.tiles or choice.shaped_tiles:
                fine[layer] = choice
        return Found(cells_in(self._area(fine, [])) if fine else NO_CELLS, things)

    def _things(self, role: Role, chosen: dict[Layer, Choice]) -> list[Thing]:
        objects = list(_shapes(chosen.values()))
        covers = self._covers(role, [shapes for _, shapes in objects])
        switches, destinations = self._references.switches, self._references.destinations
        return [
            Thing(
                each.title,
                self._cell(role, each),
                cells,
                each,
                frozenset(switches.get(each, ())),
                destinations.get(each, ()),
            )
            for (each, _), cells in zip(objects, covers, strict=True)
        ]

    def _cell(self, role: Role, each: Object) -> Cell:
        """A portal or a switch that is drawn just over the edge of its level is at that edge."""
        frame = self._canvas.frame
        row, col = frame.cell(each.point)
        if role in self._legend.fields and -1 <= row <= frame.rows and -1 <= col <= frame.cols:
            return min(max(row, 0), frame.rows - 1), min(max(col, 0), frame.cols - 1)
        return row, col

    def _covers(self, role: Role, groups: Sequence[Sequence[Shape]]) -> Sequence[Cells]:
        return self._canvas.covers(groups) if role.kind in _COVERING else [NO_CELLS] * len(groups)

    def _add_ledges(
        self,
        role: Role,
        chosen: dict[Layer, Choice],
        marks: dict[Role, Found],
        areas: dict[Role, Mask],
    ) -> None:
        """A ledge points where it is drawn, so one that is flipped or turned takes another role."""

        def area_of(turned: Role) -> Mask:
            if turned not in areas:
                areas[turned] = self._canvas.blank()
            return areas[turned]

        for layer, choice in chosen.items():
            for flips in self._canvas.flips_of(layer, choice.tiles):
                turned = self._turned(role, layer.tiles.turn(flips), f"a tile in {layer.name}")
                self._canvas.paint_tiles(area_of(turned), layer, choice.tiles, flips)
        objects = [each for each, _ in _shapes(chosen.values())]
        things = self._things(role, chosen)
        marks[role] = Found(things=things)
        for each, thing in zip(objects, things, strict=True):
            area_of(self._turned(role, each.turn(), each.title))[tuple(thing.cells.T)] = True

    def _turned(self, role: Role, turn: Transform, title: str) -> Role:
        x, y = turn(*reversed(OFFSETS[int(role.which)]))
        for ledge, (down, across) in zip(LEDGES, OFFSETS, strict=False):
            if x * across + y * down > 0.9999 * math.hypot(x, y):
                return ledge
        raise GridError(
            f"{self._level.place}: {title}, which {self._legend.option(role)} names, is turned to "
            "point neither along a row nor along a column",
            "bad_legend",
        )


def _shapes(choices: Iterable[Choice]) -> Iterator[tuple[Object, Sequence[Shape]]]:
    """Each chosen object, and the shapes by which it was chosen."""
    for choice in choices:
        for each in choice.objects | choice.shaped_objects:
            whole = [each.shape] if each.shape and each in choice.objects else []
            yield (
                each,
                [*whole, *(each.collision_shapes() if each in choice.shaped_objects else ())],
            )


def _locate(place: str, row: int, col: int) -> str:
    return f"{place}, cell ({row}, {col})"
