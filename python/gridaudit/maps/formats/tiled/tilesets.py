"""Tilesets and templates, inside a map or in files of their own."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from gridaudit._errors import GridError
from gridaudit.maps.formats.records import Fields, Parts, UnavailableError
from gridaudit.maps.formats.tiled.drawing import OUTLINES
from gridaudit.maps.formats.tiled.properties import Project, class_of
from gridaudit.maps.formats.tiled.xml import parse
from gridaudit.maps.layers.levels import COLLISION_SHAPE, NO_NAMES, Names, Properties

_Part = TypeVar("_Part")
_MOST_NESTED = 8


class Tile(NamedTuple):
    """A tile's record, and those of its collision shapes."""

    record: Fields
    names: Names
    outlines: list[Fields]


@dataclass(frozen=True, eq=False)
class Tileset:
    """`others` are the names of a tile that it does not list."""

    record: Fields
    tiles: dict[int, Tile] = field(default_factory=dict)
    others: Names = NO_NAMES


class Tilesets:
    """A map's or a template's tilesets. A tile is in the last that begins at or below it."""

    def __init__(self, numbered: Iterable[tuple[int, Tileset]], place: str) -> None:
        none = (0, Tileset(Fields({}, place)))
        self._numbered = [none, *sorted(numbered, key=lambda pair: pair[0])]
        self._firsts = {tileset: first for first, tileset in reversed(self._numbered)}

    def _holding(self, gid: int) -> tuple[int, Tileset]:
        return self._numbered[bisect_right(self._numbered, gid, key=lambda pair: pair[0]) - 1]

    def find(self, gid: int) -> tuple[Fields, Tile]:
        """The record of a tile's tileset, and the tile."""
        first, tileset = self._holding(gid)
        tile = tileset.tiles.get(gid - first)
        return tileset.record, tile or Tile(Fields({}, tileset.record.place), tileset.others, [])

    def renumbered(self, gid: int, other: "Tilesets") -> int:
        """The number that a tile has among other tilesets, or 0 if it is not there."""
        first, tileset = self._holding(gid)
        return gid - first + other._firsts[tileset] if tileset in other._firsts else 0


class Template(NamedTuple):
    """The object that a template holds. Its gid counts in the template's own tilesets."""

    record: Fields
    properties: Properties
    tilesets: Tilesets

    def filled_in(self, record: Fields) -> Fields:
        """An object of this template, with what it inherits."""
        inherited = self.record.raw
        for keys in (OUTLINES, ("class", "type")):
            if any(record.raw.get(key) not in (None, "", False) for key in keys):
                inherited = {key: value for key, value in inherited.items() if key not in keys}
        own = {key: value for key, value in record.raw.items() if value != ""}
        return Fields(inherited | own, record.place)


class Library:
    """Reads each file that maps name once. `defined` gathers the names of all tiles."""

    def __init__(self, parts: Parts, project: Project) -> None:
        self.project = project
        self.defined: set[str] = set()
        self._parts = parts
        self._read: dict[tuple[str, str], Any] = {}
        self._real: dict[str, str] = {}
        self._reading: list[str] = []

    def tilesets(self, records: Iterable[Fields], beside: str) -> Tilesets:
        """The tilesets that the file `beside` lists."""
        numbered = [
            (each.whole("firstgid", 1, least=1), self._tileset(each, beside)) for each in records
        ]
        return Tilesets(numbered, beside)

    def template(self, name: str, beside: str) -> Template:
        """A template. Raises `UnavailableError` if its file is missing."""
        return self._part(name, beside, "template", self._template)

    def _part(
        self, name: str, beside: str, kind: str, make: Callable[[Fields, str], _Part]
    ) -> _Part:
        path = self._parts.path(name.replace("\0", "\\0"), beside)
        if path not in self._real:
            self._real[path] = os.path.realpath(path.encode(errors="replace").decode()[:4096])
        real = self._real[path]
        if real in self._reading or len(self._reading) > _MOST_NESTED:
            problem = f"its {kind} {path} leads back to it, or on without end"
            raise GridError(f"{beside}: {problem}; files cannot include each other", "bad_file")
        if (real, kind) not in self._read:
            self._reading.append(real)
            try:
                self._read[real, kind] = make(parse(self._parts.text(path), path, kind), path)
            finally:
                self._reading.pop()
        part: _Part = self._read[real, kind]
        return part

    def _tileset(self, record: Fields, beside: str) -> Tileset:
        if record.text("source"):
            try:
                return self._part(record.text("source"), beside, "tileset", self._tileset)
            except UnavailableError as error:
                return Tileset(record, others=Names(unread=f"the tileset {error}"))
        tiles = _tiles_of(record.named("tileset", record.text("name")))
        return Tileset(
            record, {tile.whole("id", least=0): self._tile(tile, beside) for tile in tiles}
        )

    def _tile(self, record: Fields, beside: str) -> Tile:
        own = self.project.properties(record)
        plain = {class_of(record): "class"}
        plain |= dict.fromkeys(own["name"].values if "name" in own else (), "tile")
        plain.pop("", None)
        outlines, unread = [], None
        for outline in record.record("objectgroup").records("objects"):
            plain[COLLISION_SHAPE] = "shape"
            try:
                name = outline.text("template")
                outlines.append(self.template(name, beside).filled_in(outline) if name else outline)
            except UnavailableError as error:
                unread = f"the template {error}"
        self.defined.update(plain, *(each.names for each in own.values()))
        defaults = self.project.defaults(class_of(record), "tile")
        return Tile(record, Names(plain, (own, defaults), unread), outlines)

    def _template(self, root: Fields, path: str) -> Template:
        record = root.record("object")
        if "object" not in root or record.text("template"):
            raise root.fault("a template holds one object, which has no template of its own")
        tilesets = self.tilesets([root.record("tileset")] if "tileset" in root else [], path)
        return Template(record, self.project.properties(record), tilesets)


def _tiles_of(tileset: Fields) -> Iterable[Fields]:
    """Before version 1.2, JSON kept the tiles and their properties in two tables, by number."""
    if not isinstance(tileset.raw.get("tiles"), dict) and "tileproperties" not in tileset:
        return tileset.records("tiles")
    tiles, properties = tileset.record("tiles"), tileset.record("tileproperties")
    return (
        Fields(
            {**tiles.record(key).raw, "id": key, "properties": properties.record(key).raw},
            tileset.place,
        )
        for key in {**tiles.raw, **properties.raw}
    )
