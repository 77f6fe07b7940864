"""LDtk projects (`.ldtk`), and the files of single levels (`.ldtkl`). The unit is the pixel.

Its files are plain JSON, so a library would add only classes, and none of our limits.
"""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.formats.records import Fields, Parts, UnavailableError, is_record, json_record
from gridaudit.maps.layers.levels import (
    NO_NAMES,
    Layer,
    Level,
    Names,
    Object,
    Patch,
    Position,
    Properties,
    Tiles,
    compact,
    property_of,
)
from gridaudit.maps.layers.shapes import FLIPPED_ACROSS, FLIPPED_DOWN, IDENTITY, Point, Shape
from gridaudit.maps.source.file import File
from gridaudit.maps.source.limits import check_map_count

SUFFIXES = (".ldtk", ".ldtkl")

# In the two linear layouts, a level's position means nothing.
_PLACED = ("Free", "GridVania")
# How much of an iid names an entity. Those made together differ in their first part.
_SHOWN_IID = 8
# By a tile's `f`.
_FLIPS = (0, FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_ACROSS | FLIPPED_DOWN)


def recognises(file: File) -> bool:
    """Whether a file is the JSON of a project or a level."""
    return is_record(file.text, "jsonVersion|layerInstances")


def read(file: File) -> Iterator[Level]:
    """Every level of every world."""
    root = json_record(file.text, file.source)
    project = _Project(root, file)
    if "layerInstances" in root:
        yield project.lone_level(root)
        return
    if not ("levels" in root or "worlds" in root):
        raise root.fault("not an LDtk project or level")
    worlds = [root, *root.records("worlds")]
    check_map_count(file.source, count := sum(len(world.items("levels")) for world in worlds))
    if not count:
        raise GridError(f"{file.source}: the project has no level", "no_map")
    for number, world in enumerate(worlds):
        space = (file.source, number) if world.text("worldLayout") in _PLACED else None
        yield from (project.level(record, space) for record in world.records("levels"))


class _Project:
    def __init__(self, root: Fields, file: File) -> None:
        self._file = file
        self._parts = Parts(file.source)
        self._step = root.whole("defaultGridSize", 16, least=1)
        # The names of each layer's values, and of each tileset's tiles, by their uids.
        self._values: dict[int, dict[int, Names]] = {}
        self._tags: dict[int, dict[int, Names]] = {}
        self._entities: dict[int, Fields] = {}
        self._undefined = NO_NAMES
        self._defined: set[str] = set()
        self._define(root.record("defs"))

    def _define(self, definitions: Fields) -> None:
        for layer in definitions.records("layers"):
            self._values[layer.whole("uid", 0)] = _value_names(layer)
        for tileset in definitions.records("tilesets"):
            self._tags[tileset.whole("uid", 0)] = _tile_names(tileset)
        for entity in definitions.records("entities"):
            self._entities[entity.whole("uid", 0)] = entity
            self._defined.add(entity.text("identifier"))
        for table in (*self._values.values(), *self._tags.values()):
            self._defined.update(*(names.plain for names in table.values()))

    def lone_level(self, record: Fields) -> Level:
        """A level's file holds no definitions. `game/Cave.ldtkl` has them in `game.ldtk`."""
        path = os.path.dirname(os.path.abspath(self._file.source)) + ".ldtk"
        try:
            root = json_record(self._parts.text(path), path)
        except UnavailableError as error:
            self._undefined = Names(unread=f"the project {error}")
            return self.level(record, None)
        self._define(root.record("defs"))
        spaces = (
            (path, number)
            for number, world in enumerate([root, *root.records("worlds")])
            if world.text("worldLayout") in _PLACED
            and any(each.text("iid") == record.text("iid") for each in world.records("levels"))
        )
        return self.level(record, next(spaces, None))

    def level(self, record: Fields, world: tuple[str, int] | None) -> Level:
        name = record.text("identifier")
        content = record = record.named("level", name)
        if "layerInstances" not in record and record.text("externalRelPath"):
            try:
                path = self._parts.path(record.text("externalRelPath"), self._file.source)
                content = json_record(self._parts.text(path), path).named("level", name)
            except UnavailableError as error:
                raise GridError(f"{record.place}: its file {error}", "missing_file") from None
        if "layerInstances" not in content:
            raise content.fault("layerInstances is missing")
        records = [
            each.named("layer", each.text("__identifier"))
            for each in content.records("layerInstances")
        ]
        step = min((each.whole("__gridSize", least=1) for each in records), default=self._step)
        position = None
        if world is not None:
            space = (*world, record.whole("worldDepth", 0))
            position = Position(space, record.number("worldX", 0), record.number("worldY", 0))
        return Level(
            name or None,
            content.place,
            [layer for each in records for layer in self._layers(each, step)],
            (0, 0, content.whole("pxWid", least=1), content.whole("pxHei", least=1)),
            self._file.allowance,
            self._defined,
            step,
            position,
            is_ldtk=True,
        )

    def _layers(self, record: Fields, finest: int) -> Iterator[Layer]:
        """A layer; and if it is an IntGrid whose rules draw tiles that have tags, those tiles."""
        name, kind = record.text("__identifier"), record.text("__type")
        names, step = Names({name: "layer"}), record.whole("__gridSize", least=1)
        offset = (record.number("__pxTotalOffsetX", 0), record.number("__pxTotalOffsetY", 0))
        if kind == "Entities":
            entities = [self._entity(e, offset, finest) for e in record.records("entityInstances")]
            yield Layer(name, names, objects=entities, step=step)
            return
        shape = (record.whole("__cHei", least=1), record.whole("__cWid", least=1))
        if kind == "IntGrid":
            self._file.allowance.take_layer(record.place, *shape)
            values = self._values.get(record.whole("layerDefUid", 0), {})
            tiles = Tiles(lambda value: values.get(value, self._undefined), defined=values)
            patch = Patch(0, 0, compact(_int_grid(record, shape)))
            yield Layer(name, names, [patch], (), step, offset, tiles)
        tags = self._tags.get(record.whole("__tilesetDefUid", 0), {})
        if tags or kind != "IntGrid":
            tiles = Tiles(lambda tile: tags.get(tile, self._undefined), are_numbered=False)
            patches = self._stacks(record, shape, step, tags)
            yield Layer(name, names, patches, (), step, offset, tiles, is_art=kind == "IntGrid")

    def _stacks(
        self, layer: Fields, shape: tuple[int, int], step: int, tags: dict[int, Names]
    ) -> list[Patch]:
        """A layer's pictures. A cell may have a stack of them, so a patch holds one of each cell's.

        A tile's number is its id plus 2, or 1 if it has no tag.
        """
        stacks: defaultdict[tuple[int, int], dict[tuple[int, int], None]] = defaultdict(dict)
        for tile in (*layer.records("gridTiles"), *layer.records("autoLayerTiles")):
            # A rule may nudge a tile by some pixels, so it is its centre that counts.
            col, row = (math.ceil(at / step - 0.5) for at in tile.pair("px"))
            number = tile.whole("t", 0) + 2 if tags else 1
            if 0 <= row < shape[0] and 0 <= col < shape[1]:
                flips = _FLIPS[tile.whole("f", 0) & 3]
                stacks[row, col][number if number in tags else 1, flips] = None
        height = max(map(len, stacks.values()), default=1)
        for _ in range(height):
            self._file.allowance.take_layer(layer.place, *shape)
        tiles = np.zeros((height, *shape), np.min_scalar_type(max(tags, default=1)))
        flipped = np.zeros((height, *shape), np.uint8)
        for (row, col), stack in stacks.items():
            for depth, (number, flips) in enumerate(stack):
                tiles[depth, row, col], flipped[depth, row, col] = number, flips
        return [Patch(0, 0, *each) for each in zip(tiles, flipped, strict=True)]

    def _entity(self, record: Fields, offset: Point, cell: int) -> Object:
        name, iid = record.text("__identifier"), record.text("iid")
        record = record.named("entity", name)
        # Older versions keep the size and the pivot in the definition.
        definition = self._entities.get(record.whole("defUid", 0), record)
        width, height = (
            (record if k in record else definition).number(k) for k in ("width", "height")
        )
        pivot = (definition.number("pivotX", 0), definition.number("pivotY", 0))
        pivot = record.pair("__pivot") if "__pivot" in record else pivot
        x, y = record.pair("px")
        corner = (x + offset[0] - pivot[0] * width, y + offset[1] - pivot[1] * height)
        shape = Shape("box", (0, 0, width, height), IDENTITY.moved(*corner))
        tags = (tag for tag in record.items("__tags") if isinstance(tag, str))
        return Object(
            f"{name} #{iid[:_SHOWN_IID]}" if iid else name,
            iid,
            Names({**dict.fromkeys(tags, "tag"), name: "entity"}, [_properties(record)]),
            shape,
            shape.foot(cell) if pivot[1] == 1 else shape.centre,
        )


def _value_names(layer: Fields) -> dict[int, Names]:
    groups = {g.whole("uid"): g.text("identifier") for g in layer.records("intGridValuesGroups")}
    values = {}
    # Before version 0.8, a value was its place in this list.
    for number, value in enumerate(layer.records("intGridValues"), 1):
        names = filter(None, [value.text("identifier"), groups.get(value.whole("groupUid", 0))])
        values[value.whole("value", number)] = Names(dict.fromkeys(names, "value"))
    return values


def _tile_names(tileset: Fields) -> dict[int, Names]:
    tags: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for tag in tileset.records("enumTags"):
        for tile in tag.items("tileIds"):
            number = Fields({"tileIds": tile}, tag.place).whole("tileIds", least=0) + 2
            tags[number][tag.text("enumValueId")] = "tag"
    return {number: Names(plain) for number, plain in tags.items()}


def _properties(entity: Fields) -> Properties:
    """An array gives each of its values, and a reference the iid of its entity."""
    found = {}
    for each in entity.records("fieldInstances"):
        key, value = each.text("__identifier"), each.raw.get("__value")
        items = value if isinstance(value, list) else [value]
        found[key] = property_of(key, (i.get("entityIid") if type(i) is dict else i for i in items))
    return found


def _int_grid(layer: Fields, shape: tuple[int, int]) -> NDArray[Any]:
    if "intGridCsv" in layer or "intGrid" not in layer:
        return layer.cells(layer.items("intGridCsv"), *shape)
    # Before version 0.8, only the filled cells were listed, with values from 0.
    values = np.zeros(shape, np.uint32)
    for cell in layer.records("intGrid"):
        index, value = cell.whole("coordId", least=0), cell.whole("v", least=-1) + 1
        if index >= values.size or value >= 1 << 32:
            raise layer.fault("a cell is outside the layer, or its value is too large")
        values.flat[index] = value
    return values
