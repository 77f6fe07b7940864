"""A level as Tiled and LDtk both hold it: named layers of numbered tiles and of objects."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridaudit._maps._editors.shapes import Point, Shape

_MOST_LISTED = 64


@dataclass(frozen=True, slots=True)
class Names:
    """What a layer, a tile or an object answers to."""

    # Each name and its kind: "layer", "object", "class" and so on.
    plain: Mapping[str, str] = field(default_factory=dict)
    # One that is true is a name. Any other is named with its value, as in `colour.red`.
    properties: Mapping[str, object] = field(default_factory=dict)
    # Why there may be more names: a tileset or a template is missing.
    unread: str | None = None

    def kind(self, name: str) -> str | None:
        """What kind of name this is, if it is one of these."""
        if name in self.plain:
            return self.plain[name]
        key, _, value = name.partition(".")
        is_true = self.properties.get(name) is True
        return "property" if is_true or (value and self.properties.get(key) == value) else None

    def listed(self) -> Iterator[tuple[str, str]]:
        """The names and their kinds, for a message."""
        yield from islice(self.plain.items(), _MOST_LISTED)
        for key, value in islice(self.properties.items(), _MOST_LISTED):
            if value is True:
                yield key, "property"
            elif isinstance(value, str) and value.isidentifier() and len(value) <= 24:
                yield f"{key}.{value}", "property"


NO_NAMES = Names()


class Patch(NamedTuple):
    """A rectangle of a layer's tiles. 0 is no tile; tiles that are just true have no numbers."""

    top: int
    left: int
    tiles: NDArray[Any]


@dataclass(frozen=True, slots=True, eq=False)
class Object:
    """An object or an entity. It has no shape if its template is missing."""

    title: str
    names: Names
    shape: Shape | None
    tile: int = 0
    is_flipped: bool = False


@dataclass(frozen=True, eq=False)
class Layer:
    """`names` holds those of each group that the layer is in, and then its own."""

    name: str
    names: tuple[Names, ...]
    patches: Sequence[Patch] = ()
    objects: Sequence[Object] = ()
    # The side of a tile, and how far the layer is drawn from its place, in the level's units.
    step: float = 1
    offset: Point = (0, 0)
    tile_names: Callable[[int], Names] = lambda _: NO_NAMES
    # The numbers that the editor defines for it, used or not.
    defined: Sequence[int] = ()
    # The numbers of the tiles that are flipped or turned somewhere.
    flipped: frozenset[int] = frozenset()

    @cached_property
    def counts(self) -> Counter[int]:
        """How many cells hold each numbered tile."""
        counts: Counter[int] = Counter()
        for patch in self.patches:
            if patch.tiles.dtype != np.bool_:
                tiles, times = np.unique(patch.tiles[patch.tiles != 0], return_counts=True)
                counts.update(dict(zip(tiles.tolist(), times.tolist(), strict=True)))
        return counts

    @cached_property
    def size(self) -> int:
        """How many tiles and objects it holds."""
        return len(self.objects) + sum(int(np.count_nonzero(patch.tiles)) for patch in self.patches)


@dataclass(frozen=True)
class Level:
    """`place` is what messages call it. `step` is the side of a cell if no tiles are named."""

    name: str | None
    place: str
    layers: Sequence[Layer]
    # Left, top, width and height, in the level's units.
    extent: tuple[int, int, int, int]
    step: float = 1


def compact(tiles: NDArray[Any]) -> NDArray[Any]:
    """Tiles in the smallest type that holds them."""
    return tiles.astype(np.min_scalar_type(tiles.max(initial=0)))
