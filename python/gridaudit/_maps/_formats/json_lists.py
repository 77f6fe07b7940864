"""Maps in JSON: nested lists or a list of strings, or a list of such maps."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._file import HEAD, File
from gridaudit._maps._json_text import Document, documents, item_offsets
from gridaudit._maps._lines.rows import check_widths, drawn_tiles
from gridaudit._maps._marks import Locator, Marked
from gridaudit._maps._source import MAX_MAPS, Places, check_map_count, quoted
from gridaudit._maps._tiles import BYTE_VALUES, CHARACTERS, VALUES, Tiles, encode_values, symbol_of

_SUFFIXES = (".json", ".jsonl", ".ndjson")
# At the start of a line: a list of strings, a list of lists of values, or an object.
_OPENING = re.compile(
    r'^[ \t]*+(?:\[\s*+["\']|(?:\[\s*+){2,}+(?:[-0-9"]|[Tt]rue|[Ff]alse)|\{\s*+")', re.M
)
_OPENS_WITH_LIST = re.compile(r"\[\s*+\[\s*+[-0-9tf\"]")
_OPENS_WITH_STRING = re.compile(r'\[\s*+"(?![,\]])[^"\\\n]{2}')
_TILE_WORD = re.compile("[a-z_]{3,}")
_EXPECTED = "a map is a list of strings or a list of lists, one to a row"


def recognises(file: File) -> bool:
    """Whether a file is JSON, by its name or else by how it begins."""
    if file.suffix in _SUFFIXES:
        return True
    opening = _OPENING.search(file.text, 0, HEAD)
    # A drawing may have brackets for cells, but then no quotes unless those are cells too.
    marks = {"[", '"'} if opening and '"' in opening[0] else {"["}
    return opening is not None and not marks <= file.meanings(CHARACTERS).named


def read(file: File) -> Iterator[Marked]:
    """Every map in a JSON or JSON Lines file."""
    return file.marked(tiles_in(file.text, file))


def tiles_in(text: str, file: File) -> Iterator[Tiles]:
    """The maps in some JSON, which stands for the text of `file`."""
    if text.count("[") > MAX_MAPS:
        check_map_count(file.source, _fewest_maps(text, file))
    places = Places(file.source, text)
    for document in documents(text, file.source):
        for rows, offset in _maps(document, file):
            locate = _locator(document.text, offset, places)
            yield _tiles(rows, locate, places.at(offset), file, document.title)


def _fewest_maps(text: str, file: File) -> int:
    """Count, without parsing, the lists that open with a row: of cells, or else of characters."""
    words = [word for word in file.meanings(VALUES).named if len(word) > 1]
    in_words = any(_TILE_WORD.fullmatch(word) or f'"{word}"' in text for word in words)
    openings = [_OPENS_WITH_LIST] if in_words else [_OPENS_WITH_LIST, _OPENS_WITH_STRING]
    return max(sum(1 for _ in islice(each.finditer(text), MAX_MAPS + 1)) for each in openings)


def _maps(document: Document, file: File) -> Iterator[tuple[Any, int]]:
    value = document.value
    if _is_list_of_maps(value, file):
        check_map_count(file.source, len(value))
        yield from zip(value, item_offsets(document.text, document.offset), strict=False)
    else:
        yield value, document.offset


def _is_list_of_maps(value: object, file: File) -> bool:
    if not (isinstance(value, list) and value and isinstance(value[0], list) and value[0]):
        return False
    if not isinstance(value[0][0], str):
        return isinstance(value[0][0], list)
    # Lists of strings are rows of cells if the strings are single symbols, or words of the legend.
    strings = {item for row in value if isinstance(row, list) for item in row if type(item) is str}
    longer = {symbol_of(string) for string in strings if len(string) > 1}
    words = {word for word in file.meanings(VALUES).named if len(word) > 1}
    # A map need not use the legend's words: `sand` beside `--walls rock` is no row of letters.
    in_words = any(map(_TILE_WORD.fullmatch, words)) and all(map(_TILE_WORD.fullmatch, longer))
    return bool(longer) and not (longer & words or in_words)


def _locator(text: str, offset: int, places: Places) -> Locator:
    def locate(row: int, col: int) -> str:
        start = next(islice(item_offsets(text, offset), row, None))
        if text[start] == "[":
            *_, cell = islice(item_offsets(text, start), col + 1)
            return places.at(cell)
        return places.at(start + 1 + col if text[start] == '"' else start)

    return locate


def _tiles(rows: object, locate: Locator, place: str, file: File, name: str | None) -> Tiles:
    if not isinstance(rows, list):
        advice = "; for a carve record use `gridaudit carve`" if isinstance(rows, dict) else ""
        raise GridError(f"{place}: {_EXPECTED}, not {_shown(rows)}{advice}", "bad_json")
    if not rows:
        raise GridError(f"{place}: the map has no cells", "no_map")
    kind = str if isinstance(rows[0], str) else list
    for index, row in enumerate(rows):
        if not isinstance(row, kind):
            raise GridError(f"{locate(index, 0)}: {_EXPECTED}, not {_shown(row)}", "bad_json")
    if kind is str:
        return drawn_tiles([row.rstrip("\r\n") for row in rows], locate, file, name)

    check_widths([len(row) for row in rows], locate)
    shape = (len(rows), len(rows[0]))
    file.allowance.take(place, *shape)
    # Whole numbers up to 255 are their own codes.
    with suppress(TypeError, ValueError):
        small = np.frombuffer(b"".join(map(bytes, rows)), np.uint8).reshape(shape)
        return Tiles(small, BYTE_VALUES, VALUES, locate, name)
    try:
        codes, values = encode_values(rows, shape, place)
    except TypeError:
        values = [None]
    if None in values:
        row, col = next(
            (row, col)
            for row, cells in enumerate(rows)
            for col, cell in enumerate(cells)
            if cell is None or isinstance(cell, list | dict)
        )
        raise GridError(
            f"{locate(row, col)}: a cell is a number or a symbol, not {_shown(rows[row][col])}",
            "bad_json",
        )
    symbols = tuple(symbol_of(str(value)) for value in values)
    return Tiles(codes, symbols, VALUES, locate, name)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quoted(value) if isinstance(value, str) else json.dumps(value)[:40]
