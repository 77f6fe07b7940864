"""Where Tiled draws things. Each is placed on the screen as Tiled does it, and then read as cells.

The screen's origin is the top left corner of cell (0, 0), or on an isometric map its top corner.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridaudit.maps.formats.records import Fields
from gridaudit.maps.layers.shapes import (
    FLIPPED_DIAGONALLY,
    IDENTITY,
    Point,
    Shape,
    Transform,
    flipping,
)

OUTLINES = ("polygon", "polyline", "ellipse", "capsule", "point")


@dataclass(frozen=True)
class Projection:
    """How cells are drawn, given the width and the height of one in pixels."""

    width: int
    height: int
    is_isometric: bool

    @cached_property
    def to_cells(self) -> Transform:
        """From the screen to the map's cells."""
        x, y = 1 / self.width, 1 / self.height
        return Transform(x, y, -x, y) if self.is_isometric else Transform(x, d=y)

    @cached_property
    def from_pixels(self) -> Transform:
        """From an object's pixels to the screen. Isometric ones count in heights of a tile."""
        across = self.width / self.height / 2
        return Transform(across, -across, 0.5, 0.5) if self.is_isometric else IDENTITY

    def offset(self, x: float, y: float) -> Point:
        """A layer's offset on the screen. On an isometric map, straight up or down is height."""
        return (0, 0) if self.is_isometric and not x else (x, y)

    def turn(self, flips: int, degrees: float = 0) -> Transform:
        """What flips and a rotation, on the screen, do to a direction in the map."""
        return self.from_pixels.then(flipping(flips)).turned(degrees).then(self.to_cells)

    def placing(self, record: Fields) -> Transform:
        """From the screen around an object's own position, unturned, to the screen."""
        position = self.from_pixels(record.number("x", 0), record.number("y", 0))
        return IDENTITY.turned(record.number("rotation", 0)).moved(*position)

    def outline(self, record: Fields) -> Shape:
        """An object that is no picture, on the screen."""
        transform = self.from_pixels.then(self.placing(record))
        kind: Any = next((k for k in OUTLINES if k in record and record.raw[k] is not False), "box")
        if kind in ("polygon", "polyline"):
            points = [(point.number("x"), point.number("y")) for point in record.records(kind)]
            xs, ys = zip(*points or [(0, 0)], strict=True)
            return Shape(kind, (min(xs), min(ys), max(xs), max(ys)), transform, points)
        if kind == "point":
            return Shape("box", (0, 0, 0, 0), transform)
        width, height = record.number("width", 0), record.number("height", 0)
        return Shape(
            kind, (min(width, 0), min(height, 0), max(width, 0), max(height, 0)), transform
        )


@dataclass(frozen=True)
class Picture:
    """A tile's picture. Its own coordinates are pixels from its top left corner."""

    tileset: Fields
    tile: Fields
    projection: Projection

    @cached_property
    def size(self) -> Point:
        """A part of an image has a size of its own, which outranks the image's."""
        image = (
            self.tile.record("image") if isinstance(self.tile.raw.get("image"), dict) else self.tile
        )
        width, height = (
            self.tile.number(side, 0)
            or image.number(side, self.tile.number(f"image{side}", 0))
            or self.tileset.number(f"tile{side}", getattr(self.projection, side))
            for side in ("width", "height")
        )
        return max(width, 1), max(height, 1)

    def in_a_cell(self, flips: int) -> Transform:
        """To the screen, for the tile in cell (0, 0). It stands on the bottom left of the cell."""
        cell = self.projection
        is_fitted = self.tileset.text("tilerendersize") == "grid"
        width, height = (cell.width, cell.height) if is_fitted else self.size
        left = -cell.width / 2 * cell.is_isometric
        return self._in_a_box(width, height, flips).moved(left, cell.height - height)

    def as_an_object(self, record: Fields, flips: int) -> Transform:
        """To the screen, for a tile object. Its tileset says which point of it is its position."""
        alignment = self.tileset.text("objectalignment")
        if alignment in ("", "unspecified"):
            alignment = "bottom" if self.projection.is_isometric else "bottomleft"
        width = abs(record.number("width", 0)) or self.size[0]
        height = abs(record.number("height", 0)) or self.size[1]
        left = width * (0 if "left" in alignment else 1 if "right" in alignment else 0.5)
        top = height * (0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)
        box = self._in_a_box(width, height, flips).moved(-left, -top)
        return box.then(self.projection.placing(record))

    def _in_a_box(self, width: float, height: float, flips: int) -> Transform:
        """To a box whose top left corner is the origin. The picture is flipped about its middle."""
        across, down = width / self.size[0], height / self.size[1]
        if self.tileset.text("fillmode") == "preserve-aspect-fit":
            across = down = min(across, down)
        offset = self.tileset.record("tileoffset")
        x, y = width / 2 + offset.number("x", 0) * across, height / 2 + offset.number("y", 0) * down
        # On its side, it keeps the bottom left corner of the box.
        shift = (height - width) / 2 if flips & FLIPPED_DIAGONALLY else 0
        centred = IDENTITY.moved(-self.size[0] / 2, -self.size[1] / 2)
        return (
            centred.then(Transform(across, d=down))
            .then(flipping(flips))
            .moved(x + shift, y + shift)
        )

    def collision_shapes(self, records: list[Fields]) -> list[Shape]:
        """Its collision shapes. A tileset's isometric grid lies at the bottom left of a picture."""
        grid = self.tileset.record("grid")
        if grid.text("orientation") != "isometric":
            return list(map(Projection(1, 1, is_isometric=False).outline, records))
        cell = Projection(grid.whole("width", least=1), grid.whole("height", least=1), True)
        to_picture = IDENTITY.moved(cell.width / 2, self.size[1] - cell.height)
        return [cell.outline(record).then(to_picture) for record in records]
