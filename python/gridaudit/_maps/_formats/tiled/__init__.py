"""Tiled's maps, in XML (`.tmx`) or JSON (`.tmj`, `.json`). The unit is the cell.

No library is used, because pytiled_parser and PyTMX unpack a layer before they compare it with its
size, open whatever path a map names, and need every tileset to be there.
"""

import re
from collections.abc import Iterator

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._editors.fields import Fields, is_record_with
from gridaudit._maps._editors.levels import Layer, Level, Names, Patch
from gridaudit._maps._editors.marking import mark_levels
from gridaudit._maps._editors.shapes import Point
from gridaudit._maps._file import HEAD, File
from gridaudit._maps._formats.tiled.objects import Projection, overhangs, read_object
from gridaudit._maps._formats.tiled.records import parse, properties_of
from gridaudit._maps._formats.tiled.tile_data import read_patches, rectangles
from gridaudit._maps._formats.tiled.tilesets import Library
from gridaudit._maps._marks import Marked
from gridaudit._maps._source import quoted

_SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj")
_XML = re.compile(r"^\s*<(?:\?xml|!DOCTYPE|(?:map|tileset|template)[\s>])", re.MULTILINE)
_KEYS = re.compile(r'"tilewidth"\s*:|"type"\s*:\s*"template"')


def recognises(file: File) -> bool:
    if file.suffix in _SUFFIXES or _XML.search(file.text[:HEAD]):
        return True
    return is_record_with(file.text, _KEYS)


def read(file: File) -> Iterator[Marked]:
    """The one map in a file."""
    root = parse(file.text, file.source, "map")
    orientation = root.text("orientation") or "orthogonal"
    if orientation not in ("orthogonal", "isometric", "oblique"):
        raise GridError(
            f"{file.source}: the map is {quoted(orientation)}, so its cells are not in rows and "
            "columns; only orthogonal, isometric and oblique maps are read",
            "bad_file",
        )
    is_infinite = root.raw.get("infinite") in (True, "1", "true")
    size = (0, 0) if is_infinite else (root.whole("height", least=1), root.whole("width", least=1))
    tile = (root.whole("tilewidth", least=1), root.whole("tileheight", least=1))
    projection = Projection(*tile, is_isometric=orientation == "isometric")
    leaves = list(_leaves(root, (), (0, 0), projection))
    # Every size is checked before the first layer is unpacked.
    if not is_infinite:
        file.allowance.check(file.source, *size)
    for record, _, _ in leaves:
        for _, _, _, rows, cols in rectangles(record, size):
            file.allowance.take_layer(record.place, rows, cols)

    library = Library(file.source)
    tilesets = library.tilesets(root.records("tilesets"), file.source)
    layers = []
    for record, names, offset in leaves:
        objects = [
            read_object(each, offset, projection, tilesets, library, file.source)
            for each in record.records("objects")
        ]
        patches, flipped = read_patches(record, size)
        name = record.text("name")
        layers.append(Layer(name, names, patches, objects, 1, offset, tilesets.names, (), flipped))
    if "collision_shape" in str(file.legend.given) and not projection.is_isometric:
        gids = sorted({gid for layer in layers for gid in layer.counts})
        if wide := next((gid for gid in gids if overhangs(gid, tilesets, projection)), None):
            file.legend.doubts.warn(
                f"{file.source}: the collision shape of tile {wide} reaches into other cells, but "
                "a tile in a layer marks only its own; place it as an object, or mark those too"
            )
    title = properties_of(root).get("name")
    extent = _box_of_tiles(layers, root) if is_infinite else (0, 0, size[1], size[0])
    level = Level(title if isinstance(title, str) and title else None, file.source, layers, extent)
    return mark_levels([level], library.defined, file)


def _leaves(
    group: Fields, above: tuple[Names, ...], offset: Point, projection: Projection
) -> Iterator[tuple[Fields, tuple[Names, ...], Point]]:
    """Each layer of tiles or objects, with the names and the offset that its groups add to."""
    for record in group.records("layers"):
        name, kind = record.text("name"), record.text("type")
        record = record.named("layer", name)
        plain = {record.text("class"): "class", name: "layer"}
        plain.pop("", None)
        names = (*above, Names(plain, properties_of(record)))
        x, y = projection.offset(record.number("offsetx", 0), record.number("offsety", 0))
        moved = (offset[0] + x, offset[1] + y)
        if kind == "group":
            yield from _leaves(record, names, moved, projection)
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
    x, y = (int(np.ceil(shift - 0.5)) for shift in layer.offset)
    ends = (0, -1) if len(rows) else ()
    return [(patch.left + x + int(cols[end]), patch.top + y + int(rows[end])) for end in ends]
