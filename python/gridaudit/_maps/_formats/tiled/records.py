"""Tiled's two spellings as one: XML is read into the records that its JSON would hold."""

import re
from array import array
from typing import Any
from xml.parsers import expat

from gridaudit._errors import GridError
from gridaudit._maps._editors.fields import MAX_NESTING, Fields, json_record
from gridaudit._maps._json_text import MAX_JSON_BYTES
from gridaudit._maps._source import at, check_limit, legible, quoted

MAX_ELEMENTS = 1 << 21

_XML = re.compile(r"\s*+<")
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
# For an element inside another, the list that it joins or the field that it becomes.
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("data", "chunk"): "chunks",
    ("properties", "property"): "properties",
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYERS},
}
_FIELDS = {
    ("template", "tileset"),
    ("template", "object"),
    ("tileset", "tileoffset"),
    ("tile", "objectgroup"),
    ("tile", "image"),
    *(("object", tag) for tag in ("ellipse", "capsule", "point", "polygon", "polyline")),
}


def parse(text: str, source: str, kind: str) -> Fields:
    """The map, tileset or template in a file."""
    if not _XML.match(text):
        root = json_record(text, source)
        # Older versions of Tiled wrote no type.
        found = root.text("type") or ("map" if "layers" in root else "tileset")
    else:
        found, record = _Reader(source).read(text)
        root = Fields(record, source)
    if found != kind:
        is_known = found in ("map", "tileset", "template")
        what = f"a Tiled {found}" if is_known else f"of the kind {quoted(found)}"
        raise root.fault(f"this file is {what}, not a Tiled {kind}")
    return root


def class_of(record: Fields) -> str:
    """A tile's or an object's class, which most versions write as its type."""
    return record.text("class") or record.text("type")


def properties_of(record: Fields) -> dict[str, object]:
    """A record's own properties, and their members. Whatever is not true or false is text."""
    found: dict[str, object] = {}
    # The list grows by the members of each property that has a class.
    for name, value in (written := _written(record)):
        if isinstance(value, dict):
            written += _written(Fields({"properties": value}, record.place))
        elif isinstance(value, Fields):
            written += _written(value)
        text = str(value) if isinstance(value, str | int) else None
        value = {"true": True, "false": False}.get(str(text).lower(), text)
        if value is True or name not in found:
            found[name] = value
    return found


def _written(record: Fields) -> list[tuple[str, object]]:
    if isinstance(written := record.raw.get("properties"), dict):
        return list(written.items())
    return [
        (each.text("name"), each if "properties" in each else each.raw.get("value"))
        for each in record.records("properties")
    ]


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._open: list[tuple[str, dict[str, Any]]] = [("", {})]
        self._text: list[str] = []
        self._elements = 0
        self._skipped_lines = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append
        self._parser.StartDoctypeDeclHandler = self._doctype

    def read(self, text: str) -> tuple[str, dict[str, Any]]:
        """The root's tag and record."""
        check_limit(self._source, len(text), MAX_JSON_BYTES, "bytes in an XML file")
        body = text.lstrip()
        self._skipped_lines = text.count("\n", 0, len(text) - len(body))
        try:
            self._parser.Parse(legible(body), True)
        except expat.ExpatError as error:
            place = at(self._source, self._skipped_lines + error.lineno - 1, error.offset)
            problem = expat.ErrorString(error.code)
            raise GridError(f"{place}: not valid XML: {problem}", "bad_file") from None
        [root] = self._open[0][1].items()
        return root

    def _fault(self, problem: str) -> GridError:
        line = self._skipped_lines + self._parser.CurrentLineNumber - 1
        place = at(self._source, line, self._parser.CurrentColumnNumber)
        return GridError(f"{place}: {problem}", "bad_file")

    def _doctype(self, name: str, system: str | None, public: str | None, declares: int) -> None:
        # Old maps name an outside DTD, which is never fetched.
        if declares:
            raise self._fault("XML entities and other declarations are refused; Tiled writes none")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        check_limit(self._source, len(self._open), MAX_NESTING, "levels of nesting")
        within, parent = self._open[-1]
        record: dict[str, Any] = attributes
        self._text.clear()
        if tag == "tile" and within in ("data", "chunk"):
            gid = attributes.get("gid", "0")
            if not (gid.isdecimal() and len(gid) <= 10):
                raise self._fault(f"the gid {quoted(gid)} is not a tile's number")
            self._child(parent, "data", array("q")).append(int(gid))
            self._open.append((tag, {}))
            return
        self._elements += 1
        check_limit(self._source, self._elements, MAX_ELEMENTS, "elements in an XML file")
        if tag == "properties" or (within, tag) == ("layer", "data"):
            if tag == "data" and "data" in parent:
                raise self._fault("a layer has its data twice")
            parent.update(attributes)
            record = parent
        elif key := _LISTS.get((within, tag)):
            self._child(parent, key, []).append(record)
            record.update({"type": _LAYERS[tag]} if key == "layers" else {})
        elif (within, tag) in _FIELDS or not within:
            parent[tag] = record
        self._open.append((tag, record))

    def _child(self, parent: dict[str, Any], key: str, empty: Any) -> Any:
        if type(parent.setdefault(key, empty)) is not type(empty):
            raise self._fault(f"{key} is written in two ways")
        return parent[key]

    def _end(self, tag: str) -> None:
        _, record = self._open.pop()
        if tag in ("data", "chunk"):
            record.setdefault("data", "".join(self._text))
        elif tag == "property":
            record.setdefault("value", "".join(self._text))
        elif tag in ("polygon", "polyline") and self._open[-1][0] == "object":
            points = (point.partition(",") for point in record.get("points", "").split())
            self._open[-1][1][tag] = [{"x": x, "y": y} for x, _, y in points]
        self._text.clear()
