"""Tiled's two spellings as one: XML is read into the records that its JSON would hold."""

import re
from array import array
from typing import Any
from xml.parsers import expat

from gridaudit._errors import GridError
from gridaudit.maps.formats.records import Fields, json_record
from gridaudit.maps.source.limits import MAX_NESTING, MAX_PARSED_BYTES, check_limit
from gridaudit.maps.wording import at, quoted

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
    ("property", "item"): "items",
    ("item", "item"): "items",
    ("objecttypes", "objecttype"): "types",
    ("objecttype", "property"): "properties",
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYERS},
}
_FIELDS = {
    ("template", "tileset"),
    ("template", "object"),
    ("tileset", "tileoffset"),
    ("tileset", "grid"),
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
        check_limit(self._source, len(text), MAX_PARSED_BYTES, "bytes in an XML file")
        body = text.lstrip()
        self._skipped_lines = text.count("\n", 0, len(text) - len(body))
        try:
            self._parser.Parse(body, True)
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
        elif tag in ("property", "item"):
            record.setdefault("value", record.get("default", "".join(self._text)))
        elif tag in ("polygon", "polyline") and self._open[-1][0] == "object":
            points = (point.partition(",") for point in record.get("points", "").split())
            self._open[-1][1][tag] = [{"x": x, "y": y} for x, _, y in points]
        self._text.clear()
