"""Looking the legend's names up in an editor's levels.

Each layer, tile and object is asked once which of the legend's names it has, so the time is that of
the names plus that of the objects.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.layers.levels import COLLISION_SHAPE, Layer, Level, Names, Object, Properties
from gridaudit.maps.legend.marks import GOAL, LEDGES, LINKS, PASSABLE, START, WALLS, Role
from gridaudit.maps.legend.matching import Matcher, close_to, folded
from gridaudit.maps.legend.meanings import RANGE, range_of
from gridaudit.maps.legend.offers import names_in, offer
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.usage import Usage
from gridaudit.maps.wording import quoted

# The roles for which `collision_shape` stands for the shapes, and not for the tiles that have them.
_BY_SHAPE = ("passable", "walls", "blockers", "door", "ladders", "platforms", "deadly")
# The roles that are mostly played by objects with names of their own, which no tileset adds to.
_OF_OBJECTS = ("targets", "key", "links", "forced", "portal", "switch")

_MOST_COMPARED = 100


@dataclass
class Choice:
    """What one role names in one layer: tiles and objects, whole or by their collision shapes."""

    tiles: set[int] = field(default_factory=set)
    objects: dict[Object, None] = field(default_factory=dict)
    shaped_tiles: set[int] = field(default_factory=set)
    shaped_objects: dict[Object, None] = field(default_factory=dict)


class Chosen(NamedTuple):
    """What the legend names in some levels."""

    layers: dict[Layer, dict[Role, Choice]]
    names: dict[Role, Sequence[str]]
    # The layers of tiles that it names, or whose values it does, even where they hold none.
    named_layers: set[str]


@dataclass(eq=False)
class _Name:
    """One name of one role, and what has come of it."""

    role: Role
    written: str
    # The kinds of name that it has matched.
    kinds: set[str] = field(default_factory=set)
    is_defined: bool = False
    # The layers to which a `LAYER:` before it has kept it, if any.
    within: list[Layer] = field(default_factory=list)


class _Query(NamedTuple):
    """One way to read a name: anywhere, or in the layers of some name."""

    name: _Name
    scope: str | None


def choose(levels: Sequence[Level], source: str, legend: Legend, usage: Usage) -> Chosen:
    """What each role names."""
    layers = [layer for level in levels for layer in level.layers]
    if PASSABLE not in legend.given and WALLS not in legend.given:
        problem = f"say what is floor with {legend.spelling.sides('or')}"
        raise GridError(f"{source}: {problem}. {offer(layers)}", "bad_legend")
    whole = {layer.name for layer in layers}
    written: dict[Role, Sequence[str]] = {}
    for role, given in legend.given.items():
        if isinstance(given, str):
            given = (given,) if given in whole else tuple(_split(given, whole))
        written[role] = [name for name in given if name]
    legend.check_distinct(written, source)

    search = _Search([_Name(role, name) for role in written for name in written[role]], layers)
    for defined in {id(level.defined): level.defined for level in levels}.values():
        search.define(defined)
    for name in search.names:
        if why := search.missing_file(name):
            named = f"{source}: {quoted(name.written)} in {legend.option(name.role)}"
            raise GridError(f"{named} needs a file that is not there: {why}", "missing_file")
    _note_usage(search, layers, source, legend, usage)
    return Chosen(search.chosen, written, search.named_layers)


def _split(given: str, layers: Collection[str]) -> Iterator[str]:
    """Commas part names, unless a layer is called just that. `Ground:1,2` has `Ground:2` too."""
    scope = ""
    for name in map(str.strip, given.split(",")):
        layer, colon, last = name.rpartition(":")
        is_number = last.isdecimal() or RANGE.fullmatch(last)
        if colon or not is_number or name in layers:
            scope = layer + colon if is_number else ""
            yield name
        else:
            yield scope + name


class _Search:
    def __init__(self, names: Sequence[_Name], layers: Sequence[Layer]) -> None:
        self.names = names
        self.chosen: dict[Layer, dict[Role, Choice]] = {layer: {} for layer in layers}
        self.named_layers: set[str] = set()
        self._layers = layers
        self._queries: defaultdict[str, list[_Query]] = defaultdict(list)
        self._scoped: defaultdict[str, list[tuple[_Name, str]]] = defaultdict(list)
        for name in names:
            text = name.written
            self._queries[text].append(_Query(name, None))
            for scope, inner in ((text[:i], text[i + 1 :]) for i, c in enumerate(text) if c == ":"):
                self._queries[inner].append(_Query(name, scope))
                self._scoped[scope].append((name, inner))
        self.match, self._match_scope = Matcher(self._queries), Matcher(self._scoped)
        self._of_properties: dict[int, list[tuple[str, str, str]]] = {}
        # Why a layer's things might have more names, and why its objects might be elsewhere.
        self._unread: dict[Layer, str] = {}
        self._no_template: dict[Layer, str] = {}
        # The names that something in a layer has letter for letter, by the name of that layer.
        self._spelt_out: set[tuple[str, str]] = set()
        scopes = [self._scopes(layer) for layer in layers]
        for layer, each in zip(layers, scopes, strict=True):
            self._look_inside(layer, each)
        for layer, each in zip(layers, scopes, strict=True):
            self._look_at(layer, each)

    def _scopes(self, layer: Layer) -> set[str | None]:
        names = (name for name, kind in layer.names.plain.items() if kind == "layer")
        return {None, *(scope for name in names for scope in self._match_scope(name))}

    def _matches(
        self, names: Names, scopes: set[str | None]
    ) -> Iterator[tuple[_Name, str, str, str]]:
        """Each name of the legend that a holder has: its text, its spelling there, its kind."""
        found = [(text, held, k) for held, k in names.plain.items() for text in self.match(held)]
        for depth, properties in enumerate(names.properties):
            for key, text, held in self._in_properties(properties) if properties else ():
                if not any(key in own for own in names.properties[:depth]):
                    found.append((text, held, "property"))
        for text, held, kind in found:
            yield from (
                (q.name, text, held, kind) for q in self._queries[text] if q.scope in scopes
            )

    def _in_properties(self, properties: Properties) -> list[tuple[str, str, str]]:
        if id(properties) not in self._of_properties:
            self._of_properties[id(properties)] = [
                (key, text, held)
                for key, each in properties.items()
                for held in each.names
                for text in self.match(held)
            ]
        return self._of_properties[id(properties)]

    def _choice(self, layer: Layer, name: _Name, held: str = "") -> Choice:
        """Each link is a role of its own, and a pattern gives one for each name it matches."""
        role = name.role
        if role == LINKS:
            role = Role("links", held if held and "*" in name.written else name.written)
        if layer.patches and not layer.is_art:
            self.named_layers.add(layer.name)
        return self.chosen[layer].setdefault(role, Choice())

    def _look_inside(self, layer: Layer, scopes: set[str | None]) -> None:
        holders: list[tuple[int | Object, Names]] = [(each, each.names) for each in layer.objects]
        holders += [
            (tile, layer.tiles.names(tile)) for tile in {*layer.counts, *layer.tiles.defined}
        ]
        for holder, names in holders:
            is_there = not isinstance(holder, int) or holder in layer.counts
            if names.unread and is_there:
                is_placed = isinstance(holder, int) or holder.shape is not None
                (self._unread if is_placed else self._no_template).setdefault(layer, names.unread)
            for name, text, held, kind in self._matches(names, scopes):
                choice = self._choice(layer, name, held)
                by_shape = held == COLLISION_SHAPE and name.role.kind in _BY_SHAPE
                if isinstance(holder, int):
                    (choice.shaped_tiles if by_shape else choice.tiles).add(holder)
                else:
                    (choice.shaped_objects if by_shape else choice.objects)[holder] = None
                name.kinds.update([kind] * is_there)
                name.is_defined = True
                if text == held:
                    self._spelt_out.add((layer.name, text))

    def _look_at(self, layer: Layer, scopes: set[str | None]) -> None:
        """Take all that a named layer holds, and the tiles that are named by number."""
        for name, text, held, kind in () if layer.is_art else self._matches(layer.names, scopes):
            # `walls` is no slip for the layer `Walls`, if that has a value called `walls`.
            if text == held or (layer.name, text) not in self._spelt_out:
                self._take(layer, name, held, kind, layer.counts, layer.objects)
        for name, inner in (each for scope in scopes if scope for each in self._scoped[scope]):
            name.within.append(layer)
            ends = (int(inner),) * 2 if inner.isdecimal() and len(inner) < 20 else range_of(inner)
            if ends is not None and not layer.is_art:
                numbers = range(ends[0], ends[1] + 1)
                tiles = [0, *layer.counts] if layer.tiles.are_numbered else [0]
                tiles = [tile for tile in tiles if tile in numbers and layer.patches]
                objects = [each for each in layer.objects if each.tile and each.tile in numbers]
                if tiles or objects or any(number in numbers for number in layer.tiles.defined):
                    self._take(layer, name, "", "layer", tiles, objects)

    def _take(
        self,
        layer: Layer,
        name: _Name,
        held: str,
        kind: str,
        tiles: Collection[int],
        objects: Sequence[Object],
    ) -> None:
        choice = self._choice(layer, name, held)
        choice.tiles.update(tiles)
        choice.objects.update(dict.fromkeys(objects))
        name.is_defined = True
        name.kinds.update([kind] * bool(tiles or objects))
        if kind == "layer":
            name.within.append(layer)

    def define(self, names: Collection[str]) -> None:
        """Note the names that the editor knows, used or not."""
        for text in {text for held in names for text in self.match(held)}:
            for query in self._queries[text]:
                query.name.is_defined |= query.scope is None or bool(query.name.within)

    def missing_file(self, name: _Name) -> str | None:
        """Why a name might match more, or in other places, than it does."""
        if not (self._unread or self._no_template):
            return None
        is_one = name.role in (START, GOAL) and name.kinds
        is_own = name.kinds == {"object"} and name.role.kind in _OF_OBJECTS
        is_layer = (
            name.kinds <= {"layer"} and name.is_defined and (name.kinds or ":" not in name.written)
        )
        for layer in name.within or self._layers:
            if is_one:
                choice = self.chosen[layer].get(name.role, Choice())
                if any(each.shape is None for each in choice.objects):
                    return self._no_template[layer]
            elif layer in self._no_template:
                return self._no_template[layer]
            elif layer in self._unread and not (is_own or (is_layer and name.within)):
                return self._unread[layer]
        return None


def _note_usage(
    search: _Search, layers: Sequence[Layer], source: str, legend: Legend, usage: Usage
) -> None:
    """Each name must at least be defined, and some name of each option must match a cell."""
    options: defaultdict[Role, list[_Name]] = defaultdict(list)
    for name in search.names:
        options[LEDGES[0] if name.role in LEDGES else name.role].append(name)
    for role, names in options.items():
        for name in names if len(names) > 1 else ():
            is_known = bool(name.kinds) or (name.is_defined and role != LINKS)
            usage.look_for(
                role, [name.written], is_known, source, partial(offer, layers, name.written)
            )
        is_matched, written = any(name.kinds for name in names), [name.written for name in names]
        has_no_walls = role == WALLS and not any(name.is_defined for name in names)
        advice = partial(offer, layers, written[0])
        usage.look_for(role, written, is_matched, source, advice, is_needed=has_no_walls)
    if all(name.kinds for name in search.names) and not legend.has_shared:
        return
    held = {name: kind for layer in layers for (name, kind), count in names_in(layer) if count}
    scopes = {folded(name.written.rpartition(":")[0]) for name in search.names if name.within}
    unused = [name for name in held if not search.match(name) and folded(name) not in scopes]
    usage.see_unused(unused, source)
    # One file of many may lack a name, but not for a slip. A layer may be named for its things.
    of_things = [name for name in unused if held[name] != "layer"]
    has_walls = any(name.kinds for name in options.get(WALLS, ()))
    for name in [name for name in search.names if not name.is_defined][:_MOST_COMPARED]:
        if close := close_to(
            name.written, of_things if has_walls or name.role != WALLS else unused
        ):
            problem = f"{quoted(name.written)} in {legend.option(name.role)} matches nothing"
            cause = f". {offer(layers, name.written)}"
            if legend.is_shared(name.role):
                cause = f", but there is an unused {quoted(close)}; mend the one that is misspelt"
            raise GridError(f"{source}: {problem}{cause}", "bad_legend")
