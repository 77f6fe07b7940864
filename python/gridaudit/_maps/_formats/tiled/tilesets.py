"""Tilesets and templates, inside a map or in files of their own."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from gridaudit._errors import GridError
from gridaudit._maps._editors.fields import Fields, Parts, UnavailableError
from gridaudit._maps._editors.levels import NO_NAMES, Names
from gridaudit._maps._formats.tiled.records import class_of, parse, properties_of

_Part = TypeVar("_Part")
_MOST_NESTED = 8


@dataclass(frozen=True)
class Tileset:
    """`others` are the names of a tile that it does not list."""

    record: Fields
    tiles: dict[int, tuple[Fields, Names]] = field(default_factory=dict)
    others: Names = NO_NAMES


class Tilesets:
    """A map's or a template's tilesets. A tile is in the last that begins at or below it."""

    def __init__(self, numbered: Iterable[tuple[int, Tileset]], place: str) -> None:
        none = (0, Tileset(Fields({}, place)))
        self._numbered = [none, *sorted(numbered, key=lambda pair: pair[0])]

    def find(self, gid: int) -> tuple[Tileset, Fields, Names]:
        """A tile's tileset, its own record and its names."""
        first, tileset = self._numbered[bisect_right(self._numbered, gid, key=lambda p: p[0]) - 1]
        unlisted = (Fields({}, tileset.record.place), tileset.others)
        return tileset, *tileset.tiles.get(gid - first, unlisted)

    def names(self, gid: int) -> Names:
        """What a tile answers to."""
        return self.find(gid)[2]


class Template(NamedTuple):
    """The object that a template holds. Its gid counts in the template's own tilesets."""

    record: Fields
    properties: dict[str, object]
    tilesets: Tilesets


class Library:
    """Reads each file that a map names once. `defined` gathers the names of all tiles."""

    def __init__(self, source: str) -> None:
        self._parts = Parts(source)
        self._read: dict[tuple[str, str], Any] = {}
        self._reading = [os.path.realpath(source)]
        self.defined: set[str] = set()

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
        real = os.path.realpath(path.encode(errors="replace").decode()[:4096])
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
        tiles = {}
        for tile in _tiles_of(record.named("tileset", record.text("name"))):
            properties = properties_of(tile)
            plain = {class_of(tile): "class", str(properties.get("name") or ""): "tile"}
            plain.pop("", None)
            for outline in tile.record("objectgroup").records("objects"):
                plain["collision_shape"] = "shape"
                self._check_template_of(outline, beside)
            names = Names(plain, properties)
            tiles[tile.whole("id", least=0)] = (tile, names)
            self.defined.update(name for name, _ in names.listed())
        return Tileset(record, tiles)

    def _template(self, root: Fields, path: str) -> Template:
        record = root.record("object")
        if "object" not in root or record.text("template"):
            self._check_template_of(record, path)
            raise root.fault("a template holds one object, which has no template of its own")
        tilesets = self.tilesets([root.record("tileset")] if "tileset" in root else [], path)
        return Template(record, properties_of(record), tilesets)

    def _check_template_of(self, record: Fields, beside: str) -> None:
        """Refuse a template that leads in a circle, even where it is not needed."""
        if record.text("template"):
            try:
                self.template(record.text("template"), beside)
            except UnavailableError:
                return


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
