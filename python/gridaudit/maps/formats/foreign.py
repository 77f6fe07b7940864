"""Files that are no maps of ours, each refused as what it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.formats.records import is_record
from gridaudit.maps.source.file import HEAD, File

_EXPORT = "which is not read; export its tiles as CSV, or as a Tiled map"


class _Kind(NamedTuple):
    """It is known by a suffix, by a pattern that begins one of its first lines, or by JSON keys."""

    what: str
    suffixes: Sequence[str] = ()
    opening: str = "(?!)"
    keys: Sequence[str] = ("(?!)",)


_KINDS = (
    _Kind(
        f"a Godot scene or resource, {_EXPORT}",
        (".tscn", ".escn", ".scn", ".tres", ".godot"),
        r"\[gd_(?:scene|resource)\b",
    ),
    _Kind(
        f"an RPG Maker map, {_EXPORT}",
        (".lmu", ".rxdata", ".rvdata", ".rvdata2"),
        keys=("tilesetId", "data"),
    ),
    _Kind(f"a Unity scene, {_EXPORT}", (".unity", ".prefab"), r"%TAG !u! "),
    _Kind(f"a GameMaker room, {_EXPORT}", (".yy", ".yyp")),
    _Kind(f"an Ogmo level, {_EXPORT}", (".ogmo", ".oel"), keys=("ogmoVersion",)),
    _Kind(
        "a Tiled project, not a map; give the maps, whose classes are then read from it",
        (".tiled-project",),
        keys=("propertyTypes|automappingRulesFile|extensionsPath",),
    ),
    _Kind("a Tiled session, not a map; give the maps", (".tiled-session",)),
    _Kind("a carve record, not a map; give it to `gridaudit carve`", keys=("walkableCellBoard",)),
)


def refuse_by_suffix(file: File) -> None:
    """Refuse a file whose name says that it is another program's. Some of those are not text."""
    for kind in _KINDS:
        if file.suffix in kind.suffixes:
            raise GridError(f"{file.source}: this is {kind.what}", "bad_file")


def refuse_by_content(file: File) -> None:
    """Refuse a text that is another program's, or a JSON object. No editor of ours has taken it."""
    for kind in _KINDS:
        is_opened = re.search(f"(?m)^{kind.opening}", file.text[:HEAD])
        if is_opened or is_record(file.text, *kind.keys):
            raise GridError(f"{file.source}: this is {kind.what}", "bad_file")
    if is_record(file.text):
        raise GridError(
            f"{file.source}: this is a JSON object, but neither Tiled's nor LDtk's; a map is a "
            "list of strings or a list of lists, one to a row",
            "bad_json",
        )
