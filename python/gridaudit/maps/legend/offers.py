"""The names that an editor's levels hold, for the message of a name that matches none."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from gridaudit.maps.layers.levels import Layer, Names
from gridaudit.maps.legend.matching import nearest
from gridaudit.maps.wording import quoted

_PLURALS = {"class": "classes", "property": "properties", "entity": "entities"}
_MOST_LISTED = 30
_MOST_OF_ONE_HOLDER = 64
_LONGEST_VALUE = 24


def offer(layers: Sequence[Layer], near: str | None = None) -> str:
    """The names in some layers with their counts, and the one nearest to a name."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for layer in layers:
        for (name, kind), count in names_in(layer, near):
            kinds[kind][name] += count
    parts = []
    for kind, counts in kinds.items():
        listed = [f"{quoted(name)} ({n:,})" for name, n in counts.most_common(_MOST_LISTED)]
        more = f" and {len(counts) - len(listed):,} more" if len(counts) > len(listed) else ""
        parts.append(f"{_PLURALS.get(kind, kind + 's')} {', '.join(listed)}{more}")
    offered = f"The file has {'; '.join(parts) or 'nothing with a name'}"
    if near is None:
        return offered
    names = [name for counts in kinds.values() for name, count in counts.items() if count]
    if ":" in near:
        scope, _, inner = near.rpartition(":")
        if scope not in kinds["layer"]:
            names = [f"{layer}:{inner}" for layer in kinds["layer"]] + names
        elif not inner.isdecimal():
            names = [f"{scope}:{name}" for name in names if ":" not in name] + names
    found = nearest(near, names)
    return f"The nearest name is {quoted(found)}. {offered}" if found else offered


def names_in(layer: Layer, near: str | None = None) -> Iterator[tuple[tuple[str, str], int]]:
    """Each name in a layer and its kind, with how many things have it."""
    yield from ((each, layer.size) for each in _listed(layer.names) if not layer.is_art)
    is_asked = near is not None and (near.isdecimal() or near.startswith(f"{layer.name}:"))
    for tile, count in layer.counts.items():
        if layer.tiles.are_numbered and (layer.tiles.defined or is_asked):
            yield (f"{layer.name}:{tile}", "number"), count
        yield from ((each, count) for each in _listed(layer.tiles.names(tile)))
    for thing in layer.objects:
        yield from ((each, 1) for each in _listed(thing.names))


def _listed(names: Names) -> Iterator[tuple[str, str]]:
    yield from islice(names.plain.items(), _MOST_OF_ONE_HOLDER)
    keys = dict.fromkeys(
        key for each in names.properties for key in islice(each, _MOST_OF_ONE_HOLDER)
    )
    for found in filter(None, map(names.get, keys)):
        for name in sorted(islice(found.names, _MOST_OF_ONE_HOLDER)):
            value = name.partition(".")[2]
            if not value or (value.isidentifier() and len(value) <= _LONGEST_VALUE):
                yield name, "property"
