"""Maps drawn with one character to a cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from gridaudit._errors import GridError
from gridaudit.maps.cells import Locator
from gridaudit.maps.formats import sokoban
from gridaudit.maps.formats.titles import COMMENT, find_maps
from gridaudit.maps.layers.symbols import (
    CHARACTERS,
    DIGITS,
    Symbols,
    are_walls_alone,
    encode_characters,
    locate_in_lines,
)
from gridaudit.maps.source.file import File
from gridaudit.maps.wording import at

SUFFIXES = ()

_QUOTED = re.compile(r'"[^"]+" *')


def recognises(file: File) -> bool:
    """Any text may be a drawing."""
    return True


def read(file: File) -> Iterator[Symbols]:
    """Every map in a text file."""
    blocks, blank_cells = find_maps(file, _Drawing())
    for block in blocks:
        if not file.format and sokoban.is_packed(block.rows):
            raise GridError(
                f"{at(file.source, block.first)}: these look like Sokoban's run-length rows; give "
                f"{file.option('format', 'sokoban')}, or for a cell to each character "
                f"{file.option('format', 'text')}",
                "ambiguous_format",
            )
        rows, indent = _unwrapped(block.rows, blank_cells)
        locate = partial(locate_in_lines, file.source, block.first, indent)
        drawing = drawn(rows, locate, file, block.name)
        yield replace(
            drawing,
            doubts=block.doubts,
            gap=block.gap,
            may_have_strays=True,
            may_be_a_table=not file.format,
        )


def drawn(rows: Sequence[str], locate: Locator, file: File, name: str | None) -> Symbols:
    """A map with one character to a cell. Its short rows are padded with spaces."""
    widths = [len(row.rstrip(" ")) for row in rows]
    # Spaces that fill every row out to one width are cells. Others were left there by chance.
    width = len(rows[0]) if len(set(map(len, rows))) == 1 else max(widths)
    file.allowance.take(locate(0, 0), len(rows), width)
    in_digits = not any("." in row or "#" in row for row in rows) and any(
        "0" in row or "1" in row for row in rows
    )
    codes, symbols = encode_characters([row[:width].ljust(width) for row in rows])
    notation = DIGITS if in_digits else CHARACTERS
    return Symbols(codes, symbols, notation, locate, name, widths=widths * (min(widths) < width))


def _unwrapped(rows: Sequence[str], blank_cells: bool) -> tuple[Sequence[str], int]:
    """Rows without the margins, commas and quotes around each, and where their cells begin."""
    indent = 0 if blank_cells else _indent(rows)
    rows = [row.rstrip("\t") if blank_cells else row[indent:].rstrip() for row in rows]
    if all(row.rstrip().endswith(",") for row in rows[:-1] or rows):
        bare = [row.rstrip().rstrip(",") for row in rows]
        if len(set(map(len, bare))) == 1 and not any("," in row for row in bare):
            rows = bare
    if all(_QUOTED.fullmatch(row.lstrip()) for row in rows):
        return [row.strip()[1:-1] for row in rows], indent + _indent(rows) + 1
    return rows, indent


def _indent(rows: Sequence[str]) -> int:
    return min(len(row) - len(row.lstrip()) for row in rows)


class _Drawing:
    notation = CHARACTERS

    def cells(self, line: str) -> str:
        return line.rstrip()

    def width(self, line: str) -> int:
        return len(line.rstrip())

    def is_comment(self, line: str) -> bool:
        return COMMENT.match(line) is not None

    def is_blank_row(self, line: str, row: str) -> bool:
        return line == " " * len(row)

    def has_blank_cells(self, rows: Sequence[str]) -> bool:
        indent = _indent(rows)
        rows = [row[indent:].rstrip().rstrip(",") for row in rows]
        is_ragged = len(set(map(len, rows))) > 1
        return is_ragged or any(" " in row for row in rows) or are_walls_alone(rows)
