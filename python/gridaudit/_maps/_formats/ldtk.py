"""LDtk projects (`.ldtk`), and the files of single levels (`.ldtkl`). The unit is the pixel.

Its files are plain JSON, so a library would add only classes, and none of our limits.
"""

import math
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._maps._editors.fields import (
    Fields,
    Parts,
    UnavailableError,
    is_record_with,
    json_record,
)
from gridaudit._maps._editors.levels import NO_NAMES, Layer, Level, Names, Object, Patch, compact
from gridaudit._maps._editors.marking import mark_levels
from gridaudit._maps._editors.shapes import Point, Shape
from gridaudit._maps._file import File
from gridaudit._maps._marks import Marked
from gridaudit._maps._source import check_map_count

_KEYS = re.compile(r'"(?:jsonVersion|layerInstances)"\s*:')


def recognises(file: File) -> bool:
    if file.suffix in (".ldtk", ".ldtkl"):
        return True
    return is_record_with(file.text, _KEYS)


def read(file: File) -> Iterator[Marked]:
    """Every level of every world."""
    root = json_record(file.text, file.source)
    is_level = "layerInstances" in root
    if not (is_level or "levels" in root or "worlds" in root):
        raise root.fault("not an LDtk project or level")
    worlds = [root, *root.records("worlds")]
    check_map_count(file.source, sum(len(world.items("levels")) for world in worlds))
    records = [root] if is_level else [each for world in worlds for each in world.records("levels")]
    if not records:
        raise GridError(f"{file.source}: the project has no level", "no_map")
    project = _Project(root, file)
    if is_level:
        project.define_from_project()
    return mark_levels(list(map(project.level, records)), project.defined, file)


class _Project:
    def __init__(self, root: Fields, file: File) -> None:
        self._file = file
        self._parts = Parts(file.source)
        self._step = root.whole("defaultGridSize", 16, least=1)
        self._values: dict[int, dict[int, Names]] = {}
        self._entities: dict[int, Fields] = {}
        self._undefined = NO_NAMES
        self.defined: set[str] = set()
        self._define(root)

    def define_from_project(self) -> None:
        """A level's file holds no definitions. `game/Cave.ldtkl` has them in `game.ldtk`."""
        path = os.path.dirname(os.path.abspath(self._file.source)) + ".ldtk"
        try:
            self._define(json_record(self._parts.text(path), path))
        except UnavailableError as error:
            self._undefined = Names(unread=f"the project {error}")

    def _define(self, root: Fields) -> None:
        definitions = root.record("defs")
        for layer in definitions.records("layers"):
            groups = {
                g.whole("uid"): g.text("identifier") for g in layer.records("intGridValuesGroups")
            }
            values = self._values[layer.whole("uid", 0)] = {}
            # Before version 0.8, a value was its place in this list.
            for number, value in enumerate(layer.records("intGridValues"), 1):
                names = filter(
                    None, [value.text("identifier"), groups.get(value.whole("groupUid", 0))]
                )
                values[value.whole("value", number)] = Names(dict.fromkeys(names, "value"))
            self.defined.update(name for names in values.values() for name in names.plain)
        for entity in definitions.records("entities"):
            self._entities[entity.whole("uid", 0)] = entity
            self.defined.add(entity.text("identifier"))

    def level(self, record: Fields) -> Level:
        name = record.text("identifier")
        record = record.named("level", name)
        if "layerInstances" not in record:
            if not record.text("externalRelPath"):
                raise record.fault("layerInstances is missing")
            try:
                path = self._parts.path(record.text("externalRelPath"), self._file.source)
                record = json_record(self._parts.text(path), path).named("level", name)
            except UnavailableError as error:
                raise GridError(f"{record.place}: its file {error}", "missing_file") from None
            if "layerInstances" not in record:
                raise record.fault("layerInstances is missing")
        layers = list(map(self._layer, record.records("layerInstances")))
        extent = (0, 0, record.whole("pxWid", least=1), record.whole("pxHei", least=1))
        step = min((layer.step for layer in layers), default=self._step)
        return Level(name or None, record.place, layers, extent, step)

    def _layer(self, record: Fields) -> Layer:
        name, kind = record.text("__identifier"), record.text("__type")
        record = record.named("layer", name)
        names = (Names({name: "layer"}),)
        step = record.whole("__gridSize", least=1)
        offset = (record.number("__pxTotalOffsetX", 0), record.number("__pxTotalOffsetY", 0))
        if kind == "Entities":
            entities = [self._entity(each, offset) for each in record.records("entityInstances")]
            return Layer(name, names, objects=entities, step=step)
        shape = (record.whole("__cHei", least=1), record.whole("__cWid", least=1))
        self._file.allowance.take_layer(record.place, *shape)
        if kind != "IntGrid":
            return Layer(name, names, [Patch(0, 0, _tiles(record, shape, step))], (), step, offset)
        values = self._values.get(record.whole("layerDefUid", 0), {})
        patches = [Patch(0, 0, compact(_int_grid(record, shape)))]
        undefined = self._undefined
        return Layer(
            name,
            names,
            patches,
            (),
            step,
            offset,
            lambda n: values.get(n, undefined),
            tuple(values),
        )

    def _entity(self, record: Fields, offset: Point) -> Object:
        name = record.text("__identifier")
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
        tags = (tag for tag in record.items("__tags") if isinstance(tag, str))
        return Object(
            f"{name} #{record.text('iid')}" if record.text("iid") else name,
            Names({**dict.fromkeys(tags, "tag"), name: "entity"}, _properties(record)),
            Shape("box", (0, 0, width, height), corner),
        )


def _properties(entity: Fields) -> Mapping[str, object]:
    values = {
        f.text("__identifier"): f.raw.get("__value") for f in entity.records("fieldInstances")
    }
    return {key: str(value) if type(value) is int else value for key, value in values.items()}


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


def _tiles(layer: Fields, shape: tuple[int, int], step: int) -> NDArray[np.bool_]:
    """Where a layer of pictures has any. They can be stacked, so a cell has no one number."""
    filled = np.zeros(shape, np.bool_)
    for key in ("gridTiles", "autoLayerTiles"):
        for tile in layer.records(key):
            # A rule may nudge a tile by some pixels, so it is its centre that counts.
            col, row = (math.ceil(at / step - 0.5) for at in tile.pair("px"))
            if 0 <= row < shape[0] and 0 <= col < shape[1]:
                filled[row, col] = True
    return filled
