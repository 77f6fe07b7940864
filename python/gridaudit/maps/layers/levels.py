"""A level as Tiled and LDtk both hold it: named layers of numbered tiles and of objects."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit.maps.layers.shapes import Point, Shape, Transform, flipping
from gridaudit.maps.source.limits import Allowance

# What a tile answers to if it has collision shapes. Naming it so chooses those, not its cell.
COLLISION_SHAPE = "collision_shape"


class Property(NamedTuple):
    """A custom property or a field: its values as text, and the names that it gives its holder."""

    values: tuple[str, ...]
    names: frozenset[str]
    members: Mapping[str, "Property"] = {}


Properties = Mapping[str, Property]


def property_of(key: str, values: Iterable[object]) -> Property:
    """A property that is true is a name. Any other is named with its value, as in `colour.red`."""
    texts, names = [], set()
    for value in values:
        if type(value) is float and value.is_integer():
            value = int(value)
        if value is True:
            names.add(key)
        elif type(value) in (str, int, float) and value != "":
            texts.append(str(value))
    return Property(tuple(texts), frozenset(names.union(f"{key}.{text}" for text in texts)))


@dataclass(frozen=True, slots=True, eq=False)
class Names:
    """What a layer, a tile or an object answers to."""

    # Each name and its kind: "layer", "object", "class" and so on.
    plain: Mapping[str, str] = field(default_factory=dict)
    # Its own properties, and then those that it inherits. The first to have a key decides it.
    properties: Sequence[Properties] = ()
    # Why there may be more names: a tileset or a template is missing.
    unread: str | None = None

    def get(self, path: str) -> Property | None:
        """The property of some key, or a member of one, as in `exit.map`."""
        key, _, member = path.partition(".")
        for properties in self.properties:
            if path in properties:
                return properties[path]
            if key in properties:
                return Names(properties=[properties[key].members]).get(member)
        return None


NO_NAMES = Names()


class Patch(NamedTuple):
    """A rectangle of a layer's tiles. 0 is no tile. `flips` is None if none is flipped."""

    top: int
    left: int
    tiles: NDArray[Any]
    flips: NDArray[np.uint8] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Object:
    """An object or an entity. It has no shape if its template is missing."""

    title: str
    # What other objects refer to it by.
    id: str
    names: Names
    shape: Shape | None = None
    # Its centre, or if it stands, a point of the cell that it stands on.
    point: Point = (0, 0)
    tile: int = 0
    collision_shapes: Callable[[], Sequence[Shape]] = tuple
    # What its flips and its rotation do to a direction in the level.
    turn: Callable[[], Transform] = Transform


class Tiles(NamedTuple):
    """What the numbers in a layer stand for."""

    names: Callable[[int], Names] = lambda _: NO_NAMES
    # Those of a tile with some flips, in cell (0, 0).
    collision_shapes: Callable[[int, int], Sequence[Shape]] = lambda _, __: ()
    # What some flips do to a direction in the level.
    turn: Callable[[int], Transform] = flipping
    # The numbers that the editor defines, used or not.
    defined: Collection[int] = ()
    # Whether the editor shows the numbers, so that a legend may give them.
    are_numbered: bool = True


@dataclass(frozen=True, eq=False)
class Layer:
    """`names` includes those of each group that the layer is in."""

    name: str
    names: Names
    patches: Sequence[Patch] = ()
    objects: Sequence[Object] = ()
    # The side of a tile, and how far the layer is drawn from its place, in the level's units.
    step: float = 1
    offset: Point = (0, 0)
    tiles: Tiles = field(default_factory=Tiles)
    # Whether these tiles only adorn another layer of this name, which is the one that it names.
    is_art: bool = False

    @cached_property
    def counts(self) -> Counter[int]:
        """How many cells hold each tile."""
        counts: Counter[int] = Counter()
        for patch in self.patches:
            tiles, times = np.unique(patch.tiles[patch.tiles != 0], return_counts=True)
            counts.update(dict(zip(tiles.tolist(), times.tolist(), strict=True)))
        return counts

    @property
    def size(self) -> int:
        """How many tiles and objects it holds."""
        return len(self.objects) + self.counts.total()


class Position(NamedTuple):
    """Where a level's own origin is in its world, in the level's units."""

    # Levels can touch only within one space: one depth of one world.
    space: Hashable
    x: float
    y: float
    # What a unit is, in pixels.
    unit: tuple[float, float] = (1, 1)


@dataclass(frozen=True, eq=False)
class Level:
    """`place` is what messages call it. `step` is the side of a cell if no tiles are named."""

    name: str | None
    place: str
    layers: Sequence[Layer]
    # Left, top, width and height, in the level's units.
    extent: tuple[int, int, int, int]
    allowance: Allowance
    # The names that the editor knows, used or not.
    defined: Collection[str] = ()
    step: float = 1
    position: Position | None = None
    # What a world calls it, if that is not its name.
    stem: str | None = None
    # Whether its cells may begin at a layer's offset, and its objects' ids hold in other levels.
    is_ldtk: bool = False


def compact(tiles: NDArray[Any]) -> NDArray[Any]:
    """Tiles in the smallest type that holds them."""
    return tiles.astype(np.min_scalar_type(tiles.max(initial=0)))
