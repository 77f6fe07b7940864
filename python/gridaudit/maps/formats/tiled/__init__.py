"""Tiled's maps, in XML (`.tmx`) or JSON (`.tmj`, `.json`), and its worlds. The unit is the cell.

No library is used, because pytiled_parser and PyTMX unpack a layer before they compare it with its
size, open whatever path a map names, and need every tileset to be there.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NoReturn

import numpy as np

from gridaudit._errors import GridError
from gridaudit.maps.formats.records import Fields, Parts, UnavailableError, is_record, json_record
from gridaudit.maps.formats.tiled.drawing import Projection
from gridaudit.maps.formats.tiled.objects import Objects
from gridaudit.maps.formats.tiled.properties import Project, project_above
from gridaudit.maps.formats.tiled.tile_data import read_patches, rectangles
from gridaudit.maps.formats.tiled.tilesets import Library
from gridaudit.maps.formats.tiled.world import maps_of
from gridaudit.maps.formats.tiled.xml import parse
from gridaudit.maps.layers.levels import NO_NAMES, Layer, Level, Names, Patch, Position, Tiles
from gridaudit.maps.layers.shapes import Point
from gridaudit.maps.source.file import HEAD, File
from gridaudit.maps.source.limits import check_shape
from gridaudit.maps.wording import quoted

SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world")

_XML = re.compile(r"^\s*<(?:\?xml|!DOCTYPE|(?:map|tileset|template)[\s>])", re.MULTILINE)


def is_xml(file: File) -> bool:
    """Whether a file begins as XML does."""
    return _XML.search(file.text[:HEAD]) is not None


def recognises(file: File) -> bool:
    """Whether a file is the JSON of a map, a tileset, a template or a world."""
    is_template = is_record(file.text, "object", "type") and '"template"' in file.text
    return is_record(file.text, "tilewidth") or is_template or _is_world(file)


def _is_world(file: File) -> bool:
    is_listing = is_record(file.text, "maps|patterns", "fileName|regexp")
    return file.suffix == ".world" or (is_listing and not is_record(file.text, "tilewidth"))


def read(file: File) -> Iterator[Level]:
    """The one map in a file, or those of a world."""
    parts = Parts(file.source)
    library = Library(parts, project_above(file.source, parts, file.folders))
    if not _is_world(file):
        yield _level(parse(file.text, file.source, "map"), None, library, file)
        return
    for path, position in maps_of(json_record(file.text, file.source), file.source, parts).items():
        try:
            text = parts.text(path)
        except UnavailableError as error:
            raise GridError(f"{file.source}: its map {error}", "missing_file") from None
        yield _level(parse(text, path, "map"), position, library, file)


def _level(root: Fields, drawn_at: Point | None, library: Library, file: File) -> Level:
    source, projection = root.place, _projection(root)
    is_infinite = root.raw.get("infinite") in (True, "1", "true")
    size = (0, 0) if is_infinite else (root.whole("height", least=1), root.whole("width", least=1))
    leaves = list(_leaves(root, NO_NAMES, (0, 0), projection, library.project))
    # Every size is checked before the first layer is unpacked.
    check_shape(source, *size)
    for record, _, _ in leaves:
        for _, _, _, rows, cols in rectangles(record, size):
            file.allowance.take_layer(record.place, rows, cols)

    tilesets = library.tilesets(root.records("tilesets"), source)
    objects = Objects(source, projection, tilesets, library)
    tiles = Tiles(
        lambda gid: tilesets.find(gid)[1].names, objects.collision_shapes, projection.turn
    )
    if root.text("orientation") == "oblique" and (
        root.number("skewx", 0) or root.number("skewy", 0)
    ):
        if drawn_at or any(record.items("objects") or any(offset) for record, _, offset in leaves):
            _refuse_skew(source)
        tiles = Tiles(tiles.names, lambda _, __: _refuse_skew(source))
    layers = [
        Layer(
            record.text("name"),
            names,
            list(read_patches(record, size)),
            [objects.read(each, offset) for each in record.records("objects")],
            offset=projection.to_cells(*offset),
            tiles=tiles,
        )
        for record, names, offset in leaves
    ]
    title = library.project.properties(root).get("name")
    position = None
    if drawn_at is not None:
        # An isometric map is drawn from the left corner of its last row.
        x = drawn_at[0] + projection.is_isometric * root.whole("height", 0) * projection.width / 2
        unit = (projection.width, projection.height)
        position = Position(file.source, *projection.to_cells(x, drawn_at[1]), unit)
    stem = PurePath(source).stem
    return Level(
        stem if drawn_at else title.values[0] if title and title.values else None,
        source,
        layers,
        _box_of_tiles(layers, root) if is_infinite else (0, 0, size[1], size[0]),
        file.allowance,
        library.defined,
        position=position,
        stem=stem,
    )


def _projection(root: Fields) -> Projection:
    orientation = root.text("orientation") or "orthogonal"
    if orientation not in ("orthogonal", "isometric", "oblique"):
        raise root.fault(
            f"the map is {quoted(orientation)}, so its cells are not in rows and columns; only "
            "orthogonal, isometric and oblique maps are read"
        )
    width, height = root.whole("tilewidth", least=1), root.whole("tileheight", least=1)
    return Projection(width, height, is_isometric=orientation == "isometric")


def _refuse_skew(source: str) -> NoReturn:
    raise GridError(
        f"{source}: the map is oblique, with a skew, so only its tiles can be placed, and not "
        "objects, offsets or collision shapes; set its skew to 0",
        "bad_file",
    )


def _leaves(
    group: Fields, above: Names, offset: Point, projection: Projection, project: Project
) -> Iterator[tuple[Fields, Names, Point]]:
    """Each layer of tiles or objects, with the names and the offset that its groups add to."""
    for record in group.records("layers"):
        name, kind = record.text("name"), record.text("type")
        record = record.named("layer", name)
        plain = {record.text("class"): "class", **above.plain, name: "layer"}
        plain.pop("", None)
        defaults = project.defaults(record.text("class"), "layer")
        names = Names(plain, (project.properties(record), defaults, *above.properties))
        x, y = projection.offset(record.number("offsetx", 0), record.number("offsety", 0))
        moved = (offset[0] + x, offset[1] + y)
        if kind == "group":
            yield from _leaves(record, names, moved, projection, project)
        elif kind in ("tilelayer", "objectgroup"):
            yield record, names, moved
        elif kind != "imagelayer":
            raise record.fault(f"a layer of the type {quoted(kind)} is not known")


def _box_of_tiles(layers: list[Layer], root: Fields) -> tuple[int, int, int, int]:
    """An infinite map's own size means nothing."""
    corners = [
        corner for layer in layers for patch in layer.patches for corner in _box(patch, layer)
    ]
    if not corners:
        raise GridError(f"{root.place}: the map is infinite, and has no tile to end it", "no_map")
    (left, top), (right, bottom) = np.min(corners, 0).tolist(), np.max(corners, 0).tolist()
    return left, top, right - left + 1, bottom - top + 1


def _box(patch: Patch, layer: Layer) -> list[tuple[int, int]]:
    rows, cols = (np.flatnonzero(patch.tiles.any(axis=axis)) for axis in (1, 0))
    x, y = (int(np.copysign(np.ceil(abs(shift) - 0.5), shift)) for shift in layer.offset)
    ends = (0, -1) if len(rows) else ()
    return [(patch.left + x + int(cols[end]), patch.top + y + int(rows[end])) for end in ends]
