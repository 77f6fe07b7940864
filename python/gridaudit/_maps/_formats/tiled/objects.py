"""Tiled's objects: what they inherit from templates and tiles, and where they are drawn."""

import math
from collections import ChainMap
from dataclasses import dataclass

from gridaudit._maps._editors.fields import Fields, UnavailableError
from gridaudit._maps._editors.levels import NO_NAMES, Names, Object
from gridaudit._maps._editors.shapes import Axes, Point, Shape
from gridaudit._maps._formats.tiled.records import class_of, properties_of
from gridaudit._maps._formats.tiled.tile_data import NUMBER_BITS
from gridaudit._maps._formats.tiled.tilesets import Library, Tileset, Tilesets

_OUTLINES = ("polygon", "polyline", "ellipse", "capsule", "point")
# Keeps a picture from claiming the cells whose centres its corners just touch.
_MARGIN = 1e-3


@dataclass(frozen=True)
class Projection:
    """How cells are drawn, given the width and the height of one in pixels."""

    width: int
    height: int
    is_isometric: bool

    def _from_screen(self, x: float, y: float) -> Point:
        x, y = x / self.width, y / self.height
        return (y + x, y - x) if self.is_isometric else (x, y)

    def offset(self, x: float, y: float) -> Point:
        """A layer's offset in cells. On an isometric map, one straight up or down is height."""
        return (0, 0) if self.is_isometric and not x else self._from_screen(x, y)

    def position(self, x: float, y: float) -> Point:
        """An object's place in cells. On an isometric map, both its axes count in tile heights."""
        return x / (self.height if self.is_isometric else self.width), y / self.height

    def axes(self, degrees: float, *, is_picture: bool) -> Axes:
        """What takes an object's own pixels to cells. It is turned clockwise, on the screen."""
        units = [(1.0, 0.0), (0.0, 1.0)]
        if self.is_isometric and not is_picture:
            across = self.width / self.height / 2
            units = [(across, 0.5), (-across, 0.5)]
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        (a, c), (b, d) = (self._from_screen(x * cos - y * sin, x * sin + y * cos) for x, y in units)
        return a, b, c, d


def read_object(
    record: Fields,
    offset: Point,
    projection: Projection,
    tilesets: Tilesets,
    library: Library,
    source: str,
) -> Object:
    """One object of a layer that is drawn at `offset`."""
    number = record.whole("id", 0)
    record = Fields(record.raw, f"{record.place}, object {number}")
    properties = ChainMap(properties_of(record))
    own_tile = record.whole("gid", 0, least=0) & NUMBER_BITS
    unread = None
    if record.text("template"):
        try:
            template = library.template(record.text("template"), source)
        except UnavailableError as error:
            unread = f"the template {error}"
        else:
            record = _inheriting(record, template.record)
            properties.maps.append(template.properties)
            tilesets = tilesets if own_tile else template.tilesets

    gid = record.whole("gid", 0, least=0)
    tileset, tile, of_tile = tilesets.find(gid & NUMBER_BITS)
    of_tile = of_tile if gid else NO_NAMES
    properties.maps.append(of_tile.properties)  # type: ignore[arg-type]
    name, own_class = record.text("name"), class_of(record)
    plain = {
        key: kind for key, kind in of_tile.plain.items() if not (own_class and kind == "class")
    }
    plain |= {own_class: "class", name: "object"}
    plain.pop("", None)
    title = (name or own_class or class_of(tile) or "object") + f" #{number}" * bool(number)
    names = Names(plain, properties, unread or of_tile.unread)
    if unread:
        return Object(title, names, None)

    x, y = projection.position(record.number("x", 0), record.number("y", 0))
    origin, turn = (x + offset[0], y + offset[1]), record.number("rotation", 0)
    axes = projection.axes(turn, is_picture=bool(gid))
    if gid:
        shape = Shape("box", _picture(record, tileset, tile, projection), origin, axes)
    else:
        shape = _outline(record, origin, axes)
    return Object(title, names, shape, own_tile, gid > NUMBER_BITS or turn % 360 != 0)


def overhangs(gid: int, tilesets: Tilesets, projection: Projection) -> bool:
    """Whether the collision shape of a tile in a layer reaches the middle of another cell."""
    tileset, tile, _ = tilesets.find(gid)
    height = _natural("height", tileset, tile, projection)
    for record in tile.record("objectgroup").records("objects"):
        left, top, right, bottom = _outline(record, (0, 0), (1, 0, 0, 1)).bounds
        # A picture stands on the bottom left corner of its cell.
        x, y = record.number("x", 0), record.number("y", 0) - height + projection.height
        across, down = (x + left, x + right), (y + top, y + bottom)
        for ends, side in ((across, projection.width), (down, projection.height)):
            if ends[0] < -side / 2 or ends[1] > 1.5 * side:
                return True
    return False


def _natural(side: str, tileset: Tileset, tile: Fields, projection: Projection) -> float:
    """The width or the height of a tile's picture."""
    image = tile.record("image") if isinstance(tile.raw.get("image"), dict) else tile
    usual = tileset.record.number(f"tile{side}", getattr(projection, side))
    return max(image.number(side, tile.number(f"image{side}", usual)), 1)


def _inheriting(record: Fields, template: Fields) -> Fields:
    inherited = dict(template.raw)
    for keys in (_OUTLINES, ("class", "type")):
        if any(record.raw.get(key) not in (None, "", False) for key in keys):
            inherited = {key: value for key, value in inherited.items() if key not in keys}
    own = {key: value for key, value in record.raw.items() if value != ""}
    return Fields(inherited | own, record.place)


def _outline(record: Fields, origin: Point, axes: Axes) -> Shape:
    kind = next((key for key in _OUTLINES if key in record and record.raw[key] is not False), "box")
    if kind in ("polygon", "polyline"):
        points = [(point.number("x"), point.number("y")) for point in record.records(kind)]
        xs, ys = zip(*points or [(0, 0)], strict=True)
        bounds = (min(xs), min(ys), max(xs), max(ys))
        return Shape("polygon" if kind == "polygon" else "line", bounds, origin, axes, points)
    width, height = (0 if kind == "point" else record.number(key, 0) for key in ("width", "height"))
    return Shape(kind, (min(width, 0), min(height, 0), max(width, 0), max(height, 0)), origin, axes)


def _picture(
    record: Fields, tileset: Tileset, tile: Fields, projection: Projection
) -> tuple[float, float, float, float]:
    """The bounds of a tile object, around the point that its tileset aligns it by."""
    alignment = tileset.record.text("objectalignment")
    if alignment in ("", "unspecified"):
        alignment = "bottom" if projection.is_isometric else "bottomleft"
    ends = []
    for side, axis, low, high in (
        ("width", "x", "left", "right"),
        ("height", "y", "top", "bottom"),
    ):
        natural = _natural(side, tileset, tile, projection)
        size = abs(record.number(side, 0)) or natural
        shift = tileset.record.record("tileoffset").number(axis, 0) * size / natural
        first = shift - size * (0 if low in alignment else 1 if high in alignment else 0.5)
        margin = _MARGIN * projection.is_isometric
        ends.append((first + margin, first + size - margin))
    (left, right), (top, bottom) = ends
    return left, top, right, bottom
