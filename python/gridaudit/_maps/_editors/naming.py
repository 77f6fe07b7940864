"""Looking the legend's names up in an editor's file, and saying what it offers instead."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from gridaudit._errors import GridError
from gridaudit._maps._editors.levels import Layer, Level, Names, Object
from gridaudit._maps._file import File
from gridaudit._maps._marks import LINKS, PASSABLE, WALLS, Role
from gridaudit._maps._meanings import RANGE, range_of
from gridaudit._maps._source import quoted

_PLURALS = {"class": "classes", "property": "properties", "entity": "entities"}
_MOST_LISTED = 30
_MOST_COMPARED = 5000


@dataclass
class Choice:
    """What is named in one layer: all its tiles or some, and objects."""

    every_tile: bool = False
    tiles: set[int] = field(default_factory=set)
    objects: dict[Object, None] = field(default_factory=dict)


Chosen = dict[Layer, Choice]


def choose(levels: Sequence[Level], defined: Collection[str], file: File) -> dict[Role, Chosen]:
    """What each role names. `defined` are names that the file knows, used or not."""
    legend = file.legend
    layers = [layer for level in levels for layer in level.layers]
    if PASSABLE not in legend.given and WALLS not in legend.given:
        raise GridError(
            f"{file.source}: say what is floor with {legend.sides('or')}. {_offer(layers)}",
            "bad_legend",
        )
    roles: dict[Role, Chosen] = {}
    for role, names in names_of(file, layers).items():
        roles[role] = {}
        for name in names:
            search = _Search(name, roles[role])
            for layer in layers:
                search.look_in(layer)
            search.conclude(role, name in defined or search.inner in defined, layers, file)
    return roles


def names_of(file: File, layers: Sequence[Layer]) -> dict[Role, Sequence[str]]:
    """The names that each role gives. Commas part them, unless a layer is called just that."""
    whole = {layer.name for layer in layers}
    names: dict[Role, Sequence[str]] = {}
    for role, given in file.legend.given.items():
        if isinstance(given, str):
            given = (given,) if given in whole else tuple(_split(given, whole))
        names[role] = [name for name in given if name]
    names.update((Role("links", name), [name]) for name in names.pop(LINKS, ()))
    file.legend.check_distinct(names, file.source)
    return names


def _split(given: str, layers: Collection[str]) -> Iterator[str]:
    """`Ground:1,2` is `Ground:1` and `Ground:2`."""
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
    """One name, looked for in every layer."""

    def __init__(self, name: str, chosen: Chosen) -> None:
        self._name = name
        self._chosen = chosen
        self._scopes = [(name[:i], name[i + 1 :]) for i, char in enumerate(name) if char == ":"]
        # The NAME of LAYER:NAME, once such a layer is seen.
        self.inner: str | None = None
        self._is_defined = False
        self._is_property = False
        # What matched: "layer", "tile", or the kind of an object's name.
        self._matched: set[str] = set()
        # Why a tile, a tile object or a template's object might match if its file were there.
        self._unread: dict[str, str] = {}

    def look_in(self, layer: Layer) -> None:
        self._match(self._name, layer)
        for scope, inner in self._scopes:
            if any(names.plain.get(scope) == "layer" for names in layer.names):
                self.inner = inner
                ends = (
                    (int(inner),) * 2 if inner.isdecimal() and len(inner) < 20 else range_of(inner)
                )
                if ends is None:
                    self._match(inner, layer)
                else:
                    self._match_numbers(range(ends[0], ends[1] + 1), layer)

    def _match(self, name: str, layer: Layer) -> None:
        # The layer's own value of a property outranks its group's.
        holder = next((n for n in reversed(layer.names) if name in n.properties), None)
        if any(name in names.plain for names in layer.names) or (holder and holder.kind(name)):
            self._is_defined = True
            self._is_property |= holder is not None
            self._take(layer, "layer" if layer.size else None, objects=layer.objects)
            self._chosen[layer].every_tile = True
            return
        for tile in layer.counts:
            if self._kind(layer.tile_names(tile), name, "tile"):
                self._take(layer, "tile", tiles=[tile])
        for each in layer.objects:
            if kind := self._kind(each.names, name, "tile object" if each.shape else "template"):
                self._take(layer, kind, objects=[each])

    def _match_numbers(self, numbers: range, layer: Layer) -> None:
        self._is_defined |= any(number in numbers for number in layer.defined)
        tiles = [tile for tile in (0, *layer.counts) if tile in numbers] if layer.patches else []
        objects = [each for each in layer.objects if each.tile and each.tile in numbers]
        self._take(layer, "layer" if tiles or objects else None, tiles, objects)

    def _kind(self, names: Names, name: str, holder: str) -> str | None:
        kind = names.kind(name)
        if kind is None and names.unread:
            self._unread.setdefault(holder, names.unread)
        return kind

    def _take(
        self,
        layer: Layer,
        kind: str | None,
        tiles: Sequence[int] = (),
        objects: Sequence[Object] = (),
    ) -> None:
        choice = self._chosen.setdefault(layer, Choice())
        choice.tiles.update(tiles)
        choice.objects.update(dict.fromkeys(objects))
        self._matched.update([kind] if kind else [])
        for each in objects:
            if each.shape is None:
                self._unread["shape"] = str(each.names.unread)

    def conclude(self, role: Role, is_defined: bool, layers: Sequence[Layer], file: File) -> None:
        """Refuse a name that matches nothing, or whose matches a missing file would add to."""
        legend, matched, unread = file.legend, self._matched, self._unread
        named = f"{file.source}: {quoted(self._name)} in {legend.option(role)}"
        of_tiles = "tile" in matched or self._name.endswith("collision_shape")
        if of_tiles or not (matched or self._is_defined):
            needs = list(unread)
        else:
            needs = ["shape", "template"] if matched - {"layer"} else ["shape"]
        for why in filter(None, map(unread.get, needs)):
            raise GridError(f"{named} needs a file that is not there: {why}", "missing_file")
        # Tiles often have the class of a wall, and seldom that of a player or a chest.
        is_property = self._is_property or "property" in matched
        is_solid = "class" in matched and role.kind in ("walls", "blockers", "one_way")
        objects = unread.get("tile object") or unread.get("template")
        if (is_property or is_solid) and (why := unread.get("tile", "")):
            legend.doubts.warn(f"{named} may name tiles too, but {why}")
        elif (is_property or "class" in matched) and objects:
            legend.doubts.warn(f"{named} may name more objects, but {objects}")
        if not (matched or is_defined or self._is_defined or legend.may_lack(role)):
            offer = _offer(layers, self._name, numbered=self.inner is not None)
            raise GridError(f"{named} matches nothing. {offer}", "bad_legend")
        legend.look_for(role, self._name, bool(matched))


def _offer(layers: Sequence[Layer], near: str | None = None, *, numbered: bool = False) -> str:
    """The names in a file with their counts, and the one nearest to a name."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for layer in layers:
        for (name, kind), count in _names_in(layer, near):
            kinds[kind][name] += count
    parts = []
    for kind, counts in kinds.items():
        listed = [f"{quoted(name)} ({n:,})" for name, n in counts.most_common(_MOST_LISTED)]
        more = f" and {len(counts) - len(listed):,} more" if len(counts) > len(listed) else ""
        parts.append(f"{_PLURALS.get(kind, kind + 's')} {', '.join(listed)}{more}")
    offer = f"The file has {'; '.join(parts) or 'nothing with a name'}"
    if near is None:
        return offer
    names = [name for counts in kinds.values() for name in counts][:_MOST_COMPARED]
    if ":" in near:
        scope, _, inner = near.rpartition(":")
        if not numbered:
            names += [f"{layer.name}:{inner}" for layer in layers[:100]]
        elif not inner.isdecimal():
            names += [f"{scope}:{name}" for name in names if ":" not in name]
    folded = {name.casefold()[:80]: name for name in names if name != near}
    nearest = difflib.get_close_matches(near.casefold()[:80], folded, 1, 0)
    return f"The nearest name is {quoted(folded[nearest[0]])}. {offer}" if nearest else offer


def _names_in(layer: Layer, near: str | None) -> Iterator[tuple[tuple[str, str], int]]:
    for names in layer.names:
        yield from ((each, layer.size) for each in names.listed())
    for tile, count in layer.counts.items():
        if layer.defined or (near and (near.isdecimal() or near.startswith(f"{layer.name}:"))):
            yield (f"{layer.name}:{tile}", "number"), count
        yield from ((each, count) for each in layer.tile_names(tile).listed())
    for thing in layer.objects:
        yield from ((each, 1) for each in thing.names.listed())
