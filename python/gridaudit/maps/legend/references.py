"""What the fields of switches and portals refer to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from gridaudit._errors import GridError
from gridaudit.maps.layers.levels import Level, Object
from gridaudit.maps.layers.symbols import is_whole, symbol_of
from gridaudit.maps.legend.marks import Destination, Role
from gridaudit.maps.legend.matching import nearest
from gridaudit.maps.legend.names import Chosen
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.wording import quoted

_MOST_COMPARED = 100


class References:
    """The references among some levels, each of which has a title in its world."""

    def __init__(self, titles: Mapping[Level, str], chosen: Chosen, legend: Legend) -> None:
        self._titles = titles
        self._legend = legend
        # The switches that open each object.
        self.switches: defaultdict[Object, set[Object]] = defaultdict(set)
        self.destinations: defaultdict[Object, list[Destination]] = defaultdict(list)
        self.arrivals: set[Object] = set()
        holders: defaultdict[Role, dict[Object, Level]] = defaultdict(dict)
        for level in titles if legend.fields else ():
            for role, choice in (
                pair for layer in level.layers for pair in chosen.layers[layer].items()
            ):
                if role in legend.fields:
                    self._refuse_tiles(level, role, choice.tiles)
                    holders[role].update(dict.fromkeys(choice.objects, level))
        for role, objects in holders.items():
            self._check_fields(role, objects)
            for each, level in objects.items():
                (self._follow_switch if role.kind == "switch" else self._follow_portal)(
                    role, each, level
                )
        # A switch that another one sets off stands in nobody's way.
        for role, objects in holders.items():
            for each in objects if role.kind == "switch" else ():
                self.switches.pop(each, None)

    def _refuse_tiles(self, level: Level, role: Role, tiles: set[int]) -> None:
        if tiles:
            raise GridError(
                f"{level.place}: {self._legend.option(role)} names tiles, which cannot each "
                "refer to a place; name objects",
                "bad_legend",
            )

    def _check_fields(self, role: Role, objects: Mapping[Object, Level]) -> None:
        """Refuse a field that none of a role's objects has."""
        for field in self._legend.fields[role] if objects else ():
            if all(each.names.get(field) is None for each in objects):
                some = list(objects)[:_MOST_COMPARED]
                keys = {key for each in some for own in each.names.properties for key in own}
                advice = (
                    f"; the nearest is {quoted(near)}" if (near := nearest(field, keys)) else ""
                )
                raise GridError(
                    f"{objects[some[0]].place}: nothing that {self._legend.option(role)} names has "
                    f"the field {quoted(field)}{advice}",
                    "bad_legend",
                )

    @cached_property
    def _index(self) -> dict[tuple[Level | None, str], list[tuple[Object, Level]]]:
        """Objects by their ids, which in Tiled hold in one map only, and by their own names."""
        index = defaultdict(list)
        for level in self._titles:
            for each in (each for layer in level.layers for each in layer.objects):
                index[None if level.is_ldtk else level, each.id].append((each, level))
                for name in (name for name, kind in each.names.plain.items() if kind == "object"):
                    index[None, name].append((each, level))
        return index

    def _referred(
        self, holder: Object, level: Level, field: str
    ) -> Iterator[tuple[str, Sequence[tuple[Object, Level]]]]:
        """Each value of a field, and the objects that have it for an id or a name."""
        found = holder.names.get(field)
        for value in found.values if found else ():
            referred = self._index.get((level, value)) or self._index.get((None, value), [])
            for each, _ in referred:
                if each.shape is None:
                    problem = f"{holder.title} refers to {each.title}, but {each.names.unread}"
                    raise GridError(f"{level.place}: {problem}", "missing_file")
            yield value, [pair for pair in referred if pair[1] is level] or referred

    def _follow_switch(self, role: Role, switch: Object, level: Level) -> None:
        [field] = self._legend.fields[role]
        waiting, seen = [(switch, level)], {switch}
        while waiting:
            holder, level = waiting.pop()
            for value, referred in self._referred(holder, level, field):
                if not referred:
                    raise GridError(
                        f"{level.place}: the {field} of {holder.title} is {quoted(value)}, "
                        "which is no object; point it at what it opens, or remove it",
                        "bad_reference",
                    )
                for each, home in referred:
                    if each not in seen:
                        seen.add(each)
                        self.switches[each].add(switch)
                        waiting.append((each, home))

    def _follow_portal(self, role: Role, portal: Object, level: Level) -> None:
        fields, found = self._legend.fields[role], self.destinations[portal]
        if len(fields) == 3:
            values = [(each.values if each else ())[:1] for each in map(portal.names.get, fields)]
            written = ", ".join(
                f"{f}={v[0]}" if v else f"no {f}" for f, v in zip(fields, values, strict=True)
            )
            name, row, col = (
                symbol_of(v[0]) if v and number else v[0] if v else ""
                for number, v in enumerate(values)
            )
            cell = (int(row), int(col)) if is_whole(row) and is_whole(col) else None
            found += [Destination(written, name or None, None, cell)] * any(values)
            return
        for value, referred in self._referred(portal, level, fields[0]):
            written = f"{fields[0]}={value}"
            if len(referred) > 1:
                problem = f"{portal.title} leads to {quoted(value)}, the name of several objects"
                raise GridError(f"{level.place}: {problem}; give each its own", "bad_reference")
            found += [Destination(written, self._titles[home], each) for each, home in referred]
            found += [Destination(written)] * (not referred)
            self.arrivals.update(each for each, _ in referred)
