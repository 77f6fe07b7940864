"""Maps of the Moving AI benchmarks: a header that gives the size, then the rows."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from gridaudit._errors import GridError
from gridaudit.maps.formats.titles import COMMENT, title_text
from gridaudit.maps.layers.symbols import (
    WORD,
    Notation,
    Symbols,
    encode_characters,
    locate_in_lines,
)
from gridaudit.maps.source.file import File
from gridaudit.maps.wording import at, counted, quoted

SUFFIXES = ()

_FIELD = re.compile(r"\s*(type|height|width)\s+(\S+)\s*", re.IGNORECASE)
_SIZE = re.compile("[0-9]{1,30}")
_NOTATION = Notation("characters", passable=".GS", walls="@OTW")
_SYMBOLS = frozenset({*_NOTATION.passable, *_NOTATION.walls})
_SQUARE_TYPES = ("octile", "tile")
_HEADER_LINES = 200


def recognises(file: File) -> bool:
    """Whether a Moving AI header, sound or not, comes near the top."""
    top = list(islice(file.head, _HEADER_LINES))
    fields = {field[1].lower() for field in map(_FIELD.fullmatch, top) if field}
    return len(fields) + any(line.strip().lower() == "map" for line in top) >= 3


def read(file: File) -> Iterator[Symbols]:
    """Every map in a `.map` file."""
    lines, source, allowance = file.lines, file.source, file.allowance
    header: dict[str, tuple[str, int]] = {}
    name: str | None = None
    height = width = index = 0
    while index < len(lines):
        line = lines[index].strip()
        if field := _FIELD.fullmatch(line):
            header[field[1].lower()] = (field[2], index)
        elif line.lower() == "map":
            kind, type_line = header.get("type", ("octile", 0))
            if kind.lower() not in _SQUARE_TYPES:
                raise GridError(
                    f"{at(source, type_line)}: the map is of the type {quoted(kind)}; only maps of "
                    "square cells (octile or tile) are read",
                    "bad_header",
                )
            height, width = (_size(header, key, source, index) for key in ("height", "width"))
            allowance.take(at(source, header["height"][1]), height, width)
            first = index + 1
            while first < len(lines) - 1 and not lines[first].strip():
                first += 1
            rows = _rows(lines, first, height, width, source)
            locate = partial(locate_in_lines, source, first, 0)
            yield Symbols(*encode_characters(rows), _NOTATION, locate, name)
            header, name, index = {}, None, first + height - 1
        elif COMMENT.match(line) or (WORD.search(line) and not _could_be_a_row(line, width)):
            name = name or title_text(line) or None
        elif line:
            where = f"after the {counted(height, 'row')} that the header gives" if height else ""
            raise GridError(
                f"{at(source, index)}: {quoted(line)} comes {where or 'before the line `map`'}",
                "bad_header",
            )
        index += 1
    if header:
        last = max(line for _, line in header.values())
        raise GridError(f"{at(source, last + 1)}: the header has no line `map`", "bad_header")


def _could_be_a_row(line: str, width: int) -> bool:
    return _SYMBOLS.issuperset(line) or (len(line) == width and " " not in line)


def _size(header: dict[str, tuple[str, int]], key: str, source: str, map_line: int) -> int:
    if key not in header:
        raise GridError(f"{at(source, map_line)}: the header gives no {key}", "bad_header")
    value, line = header[key]
    if not _SIZE.fullmatch(value):
        raise GridError(
            f"{at(source, line, len(key) + 1)}: the {key} {quoted(value)} is not a count",
            "bad_header",
        )
    return int(value)


def _rows(lines: Sequence[str], first: int, height: int, width: int, source: str) -> list[str]:
    rows = [line.rstrip() for line in lines[first : first + height]]
    found = rows.index("") if "" in rows else len(rows)
    if found < height:
        raise GridError(
            f"{at(source, first + found)}: the map ends after {counted(found, 'row')}, but its "
            f"header gives height {height}",
            "bad_header",
        )
    for index, row in enumerate(rows):
        if len(row) != width:
            raise GridError(
                f"{at(source, first + index, min(len(row), width))}: this row has "
                f"{counted(len(row), 'cell')}, but the header gives width {width}",
                "ragged_rows",
            )
    return rows
