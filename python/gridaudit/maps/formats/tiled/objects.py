"""Tiled's objects, and what they inherit: from a template, then a tile, then a class."""

from dataclasses import dataclass
from functools import partial

from gridaudit.maps.formats.records import Fields, UnavailableError
from gridaudit.maps.formats.tiled.drawing import Picture, Projection
from gridaudit.maps.formats.tiled.properties import class_of
from gridaudit.maps.formats.tiled.tile_data import FLIP_SHIFT, NUMBER_BITS
from gridaudit.maps.formats.tiled.tilesets import Library, Tile, Tilesets
from gridaudit.maps.layers.levels import Names, Object, Properties
from gridaudit.maps.layers.shapes import IDENTITY, Point, Shape, Transform

# In pixels. The corners of an isometric picture just touch the centres of four other cells.
_MARGIN = 1e-2


@dataclass(frozen=True)
class Objects:
    """Reads the objects of the map `source`."""

    source: str
    projection: Projection
    tilesets: Tilesets
    library: Library

    def read(self, record: Fields, offset: Point) -> Object:
        """One object of a layer that is drawn at `offset` on the screen."""
        number = record.whole("id", 0)
        record = Fields(record.raw, f"{record.place}, object {number}")
        properties = [self.library.project.properties(record)]
        tilesets, unread = self.tilesets, None
        if record.text("template"):
            try:
                template = self.library.template(record.text("template"), self.source)
            except UnavailableError as error:
                unread = f"the template {error}"
            else:
                tilesets = tilesets if record.whole("gid", 0) else template.tilesets
                record = template.filled_in(record)
                properties.append(template.properties)

        gid = record.whole("gid", 0, least=0)
        tileset, tile = tilesets.find(gid & NUMBER_BITS)
        names = self._names(record, properties, tile, unread)
        title = record.text("name") or class_of(record) or class_of(tile.record) or "object"
        title += f" #{number}" * bool(number)
        if unread:
            return Object(title, str(number), names)

        cells, flips = self.projection, gid >> FLIP_SHIFT & 7
        to_cells = IDENTITY.moved(*offset).then(cells.to_cells)
        turn = partial(cells.turn, flips, record.number("rotation", 0))
        if not gid:
            shape = cells.outline(record).then(to_cells)
            return Object(title, str(number), names, shape, shape.centre, turn=turn)
        picture = Picture(tileset, tile.record, cells)
        (width, height), margin = picture.size, _MARGIN * cells.is_isometric
        bounds = (margin, margin, width - margin, height - margin)
        drawn = Shape("box", bounds, picture.as_an_object(record, flips))
        shape = drawn.then(to_cells)
        return Object(
            title,
            str(number),
            names,
            shape,
            to_cells(*drawn.foot(cells.height)),
            tilesets.renumbered(gid & NUMBER_BITS, self.tilesets),
            partial(_collision_shapes, picture, tile, shape.transform),
            turn,
        )

    def _names(
        self, record: Fields, properties: list[Properties], tile: Tile, unread: str | None
    ) -> Names:
        own, project = class_of(record), self.library.project
        plain = {name: k for name, k in tile.names.plain.items() if not (own and k == "class")}
        plain |= {own: "class", record.text("name"): "object"}
        plain.pop("", None)
        if own:
            defaults = project.defaults(own, "object")
        else:
            defaults = project.defaults(class_of(tile.record), "object", "tile")
        inherited = (*properties, *tile.names.properties[:1], defaults)
        return Names(plain, inherited, unread or tile.names.unread)

    def collision_shapes(self, gid: int, flips: int) -> list[Shape]:
        """Those of a tile in cell (0, 0)."""
        tileset, tile = self.tilesets.find(gid)
        picture = Picture(tileset, tile.record, self.projection)
        to_cells = picture.in_a_cell(flips).then(self.projection.to_cells)
        return _collision_shapes(picture, tile, to_cells)


def _collision_shapes(picture: Picture, tile: Tile, to_cells: Transform) -> list[Shape]:
    return [shape.then(to_cells) for shape in picture.collision_shapes(tile.outlines)]
