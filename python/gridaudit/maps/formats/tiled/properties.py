"""Tiled's custom properties, and the classes and enums that a `.tiled-project` defines for them."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.formats.records import Fields, Parts, UnavailableError, json_record
from gridaudit.maps.formats.tiled.xml import parse
from gridaudit.maps.layers.levels import Properties, Property, property_of
from gridaudit.maps.source.json_text import json_values
from gridaudit.maps.wording import quoted

_TRUTH = {"true": True, "false": False}
_MOST_NESTED = 16


class _Written(NamedTuple):
    """A value as it is written, with its custom type. Members and items are `_Written` too."""

    value: Any
    type: str = ""


def class_of(record: Fields) -> str:
    """A tile's or an object's class, which most versions write as its type."""
    return record.text("class") or record.text("type")


class Project:
    """The custom types of a project, which has none if there is no such file."""

    def __init__(self, types: Mapping[str, Fields]) -> None:
        self._types = types
        self._defaults: dict[str, Properties] = {}

    def properties(self, record: Fields) -> Properties:
        """A record's own properties."""
        return {key: self._property(key, each, 0) for key, each in _members(record).items()}

    def defaults(self, name: str, *users: str) -> Properties:
        """The properties that a class gives, if it may be used as one of `users`."""
        kind = self._types.get(name)
        if kind is None or ("useAs" in kind and not any(u in kind.items("useAs") for u in users)):
            return {}
        return self._class(name, {}, 0)

    def _class(self, name: str, own: Mapping[str, _Written], depth: int) -> Properties:
        """The members of a class, with some of them set."""
        if not own and name in self._defaults:
            return self._defaults[name]
        members = _members(self._types[name], "members") if name in self._types else {}
        if depth > _MOST_NESTED and members:
            raise self._types[name].fault(
                f"the class {quoted(name)} holds itself, or nests too deep"
            )
        members = _overlaid(members, own)
        found = {key: self._property(key, each, depth + 1) for key, each in members.items()}
        return found if own else self._defaults.setdefault(name, found)

    def _property(self, key: str, written: _Written, depth: int) -> Property:
        value, kind = written.value, self._types.get(written.type)
        if isinstance(value, dict):
            members = self._class(written.type, value, depth)
            return Property((), frozenset().union(*(m.names for m in members.values())), members)
        if isinstance(value, list):
            items = [self._property(key, item, depth) for item in value]
            values = tuple(text for item in items for text in item.values)
            return Property(values, frozenset().union(*(item.names for item in items)))
        if kind is not None and kind.text("storageType") == "int":
            return property_of(key, [*_enum_values(kind, value), value])
        if isinstance(value, str) and written.type:
            # Flags are written with commas between them.
            return property_of(key, dict.fromkeys([*value.split(","), value]))
        return property_of(key, [_TRUTH.get(value.lower(), value) if type(value) is str else value])


def _enum_values(kind: Fields, value: object) -> list[object]:
    """What a number stands for: the value at that index, or the flags at its bits."""
    number, values = Fields({"value": value}, kind.place).whole("value"), kind.items("values")
    if kind.raw.get("valuesAsFlags"):
        return [flag for bit, flag in enumerate(values[:64]) if number >> bit & 1]
    return values[number : number + 1] if number >= 0 else []


def _members(record: Fields, key: str = "properties") -> dict[str, _Written]:
    if isinstance(record.raw.get(key), dict):
        return dict(_bare(record.raw[key]).value)
    return {each.text("name"): _written(each) for each in record.records(key)}


def _written(record: Fields) -> _Written:
    """A property, or an item of a list, from either of Tiled's spellings."""
    custom, value = (
        record.text("propertytype") or record.text("propertyType"),
        record.raw.get("value"),
    )
    if record.text("type") == "list":
        items = record.records("value" if isinstance(value, list) else "items")
        return _Written(list(map(_written, items)))
    if "properties" in record or (record.text("type") == "class" and not isinstance(value, dict)):
        return _Written(_members(record), custom)
    # An object's id of 0 refers to nothing.
    is_unset = record.text("type") == "object" and value in (0, "0")
    return _Written(None if is_unset else _bare(value).value, custom)


def _bare(value: object) -> _Written:
    """JSON writes the members of a class without their types."""
    if isinstance(value, dict):
        return _Written({key: _bare(member) for key, member in value.items()})
    if isinstance(value, list):
        return _Written(
            [_written(Fields(i, "")) if isinstance(i, dict) else _bare(i) for i in value]
        )
    return _Written(value)


def _overlaid(members: Mapping[str, _Written], own: Mapping[str, _Written]) -> dict[str, _Written]:
    """The members of a class, with some of them set."""
    found = dict(members)
    for key, (value, custom) in own.items():
        default = members.get(key, _Written(None))
        if isinstance(value, dict) and isinstance(default.value, dict):
            value = _overlaid(default.value, value)
        found[key] = _Written(value, custom or default.type)
    return found


def project_above(path: str, parts: Parts, known: dict[str, Any]) -> Project:
    """The project in the nearest folder above a map. `known` remembers each folder's."""
    folders = []
    project = None
    for folder in _folders_above(path):
        folders.append(folder)
        if project := known.get(folder) or _project_in(folder, parts):
            break
    project = project or Project({})
    known.update(dict.fromkeys(folders, project))
    return project


def _folders_above(path: str) -> Iterator[str]:
    path = os.path.abspath(path)
    while (folder := os.path.dirname(path)) != path:
        yield (path := folder)


def _project_in(folder: str, parts: Parts) -> Project | None:
    names = []
    with suppress(OSError, ValueError):
        names = sorted(name for name in os.listdir(folder) if name.endswith(".tiled-project"))
    types: dict[str, Fields] = {}
    for name in names:
        for kind in _types(os.path.join(folder, name), parts):
            other = types.setdefault(kind.text("name"), kind)
            if any(other.raw.get(key) != kind.raw.get(key) for key in ("members", "values")):
                raise kind.fault(
                    f"{quoted(kind.text('name'))} is defined differently in {other.place}; keep "
                    "one project in the folder"
                )
    return Project(types) if names else None


def _types(path: str, parts: Parts) -> Iterator[Fields]:
    """Before version 1.9, a project kept the classes of objects in a file of their own."""
    try:
        root = json_record(parts.text(path), path)
        yield from root.records("propertyTypes")
        if not root.text("objectTypesFile"):
            return
        path = parts.path(root.text("objectTypesFile"), path)
        text = parts.text(path)
    except UnavailableError as error:
        raise GridError(f"the classes of a Tiled project are in {error}", "missing_file") from None
    if text.lstrip().startswith("<"):
        root = parse(text, path, "objecttypes")
    else:
        root = Fields({"types": next(json_values(text, path), [None])[0]}, path)
    for kind in root.records("types"):
        yield Fields({"name": kind.text("name"), "members": kind.items("properties")}, path)
