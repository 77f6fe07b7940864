"""Maps whose cells are separated values: CSV, TSV, and numbers with spaces between them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._lines.labels import find_labels
from gridaudit._maps._lines.rows import check_widths
from gridaudit._maps._lines.strays import without_size_line, without_strays
from gridaudit._maps._lines.titles import Block, Layout, blocks
from gridaudit._maps._marks import START, Marked
from gridaudit._maps._meanings import UNKNOWN
from gridaudit._maps._source import COMMENT, WORD, at, legible, title_text
from gridaudit._maps._tiles import (
    CHARACTERS,
    NUMBER,
    VALUES,
    Codes,
    Tiles,
    encode_fixed_width,
    encode_values,
    locate_in_lines,
    symbol_of,
)

# On a tie the earlier wins, so that `1,0;0,0` is two numbers with decimal commas.
_SEPARATORS = "\t;,"
_SAMPLE_LINES = 64
_SAMPLE_CHARACTERS = 256

_VALUE = re.compile(rf"{NUMBER}|(?i:true|false|nan)")
_TILE_WORD = re.compile(r"[^\W\d][\w-]{2,}")
_CELL = re.compile(r"[\w-]+|.")
_EXCEL_SEPARATOR = re.compile(r'"?sep=.["\s,;]*')
_DELETE_NUMERIC = dict.fromkeys(map(ord, '0123456789.,;+-e" \t'))


def recognises(file: File) -> bool:
    return _find_separator(file) is not None


def read(file: File) -> Iterator[Marked]:
    """Every map in a table."""
    table = _Table(file, _find_separator(file) or ",")
    maps = (table.tiles(without_size_line(block, table)) for block in blocks(table))
    return file.marked(without_strays(maps, file))


def _find_separator(file: File) -> str | None:
    """What separates the cells of a table, or None if the lines are a drawing."""
    is_table = file.named or file.suffix in (".csv", ".tsv")
    heads = (line[:_SAMPLE_CHARACTERS] for line in file.head if line.strip())
    sample = list(islice((head for head in heads if not _is_plain_comment(head)), _SAMPLE_LINES))
    if found := _separator_of_words(sample, file):
        return found
    rows = [line for line in sample if not _has_word(line)] or (sample if is_table else [])
    meanings = file.meanings(CHARACTERS)
    marks = frozenset[str]().union(*meanings.marks.values())

    def separates(separator: str) -> bool:
        if is_table and separator != " ":
            filled = [row for line in rows if (row := line.rstrip(' \t",;'))]
            return 2 * sum(separator in row for row in filled) > len(filled)
        pieces = [_pieces(row, separator) for row in rows]
        tables = [cells for cells in pieces if len(cells) > 1]
        if 2 * len(tables) <= len(rows):
            # One column with the index that pandas adds has a header of one cell.
            return len(rows) == 2 and len(tables) == 1 and rows[0].startswith(separator)
        if file.named:
            return True
        if 2 * sum(_are_values(cells, marks) for cells in tables) > len(rows):
            return separator != " " or " " not in file.meanings(VALUES).named
        if separator in meanings.named or not all(_alternates(row, separator) for row in rows):
            return False
        if separator == "\t" or is_table or meanings.others == UNKNOWN:
            return True
        if len(rows) > 1:
            first = next(index for index, line in enumerate(file.lines) if line.startswith(rows[0]))
            noun = {" ": "space", ",": "comma", ";": "semicolon"}[separator]
            raise GridError(
                f"{at(file.source, first, 1)}: the {noun}s could be cells, or gaps between cells; "
                f"settle it with {file.legend.option('format', 'text')} or "
                f"{file.legend.option('format', 'table')}",
                "ambiguous_separator",
            )
        return separator != " "

    if found := next(filter(separates, _SEPARATORS + " "), None):
        return found
    # A single column. Runs of 0 and 1, and anything else that is no value, are rows of a drawing.
    cells = [row.strip(' \t",;') for row in rows]
    if cells and all(map(_is_value, cells)):
        drawn = all(re.fullmatch("[01]{2,}", cell) for cell in cells)
        if (is_table and not drawn) or all(re.match(r"-?\d\.0+(e|$)", cell) for cell in cells):
            return ";" if any(";" in row for row in rows) else ","
    return None


def _separator_of_words(sample: Sequence[str], file: File) -> str | None:
    """`--walls rock` is one word, and not four letters, where it is a cell among other words."""
    words = set(filter(_TILE_WORD.fullmatch, file.meanings(VALUES).named))
    for separator in _SEPARATORS + " " if words else "":
        # Drawings and titles have spaces too, so only other separators may part less than words.
        is_sure = separator != " " and separator not in file.meanings(CHARACTERS).named
        is_cell = _CELL.fullmatch if is_sure else _TILE_WORD.fullmatch
        rows = [cells for line in sample if len(cells := _pieces(line, separator)) > 1]
        rows = [cells for cells in rows if all(map(is_cell, cells))]
        held = list(filter(_TILE_WORD.fullmatch, chain(*rows)))
        # A map with no wall still repeats its word for floor.
        repeats = is_sure and len(set(held)) < len(held) == sum(map(len, rows))
        if 2 * len(rows) > len(sample) and (repeats or not words.isdisjoint(held)):
            return separator
    return None


def _is_plain_comment(line: str) -> bool:
    """A marked title, as against a semicolon-separated row whose first cell is empty."""
    return bool(COMMENT.match(line)) and not (line.startswith(";") and ";" in line.lstrip(";"))


def _has_word(line: str) -> bool:
    if not line.translate(_DELETE_NUMERIC):
        return False
    line = line.lower().replace("true", "").replace("false", "")
    return any(map(str.isalpha, set(line.translate(_DELETE_NUMERIC)))) and bool(WORD.search(line))


def _pieces(row: str, separator: str) -> list[str]:
    """The cells at the head of a row, roughly."""
    pieces = row.split() if separator == " " else row.split(separator)
    if len(row) == _SAMPLE_CHARACTERS:
        pieces = pieces[:-1]
    return [cell for piece in pieces if (cell := piece.strip(' \t"'))]


def _is_value(cell: str) -> bool:
    return _VALUE.fullmatch(cell.rstrip(",;")) is not None


def _are_values(cells: Sequence[str], marks: frozenset[str]) -> bool:
    """Whether cells are numbers, perhaps with a start or chests among them."""
    return any(map(_is_value, cells)) and all(cell in marks or _is_value(cell) for cell in cells)


def _alternates(row: str, separator: str) -> bool:
    """Whether a row is single symbols with the separator after each."""
    if separator == " ":
        return not row.strip()[1::2].strip() and " " not in row.strip()[::2]
    return all(len(cell) == 1 or _is_value(cell) for cell in _pieces(row, separator)) and (
        separator == "\t" or separator * 2 not in row.rstrip(separator + " ")
    )


class _Table(Layout):
    def __init__(self, file: File, separator: str) -> None:
        super().__init__(file, VALUES)
        self._separator = separator
        self._keeps_empty_cells = " " in self.meanings.named and separator != " "
        self._of_words = separator != " " and any(map(_TILE_WORD.fullmatch, self.meanings.named))
        self._filler = " \t" + separator

    def cells(self, line: str) -> list[str]:
        """The cells of a line, less the empty ones at its end unless those have a meaning."""
        line = self._trim(line)
        if self._separator == " ":
            cells = line.split() or [""]
            return [cell.strip('"') for cell in cells] if '"' in line else cells
        if '"' not in line:
            return line.split(self._separator)
        try:
            [cells] = csv.reader([line], delimiter=self._separator, skipinitialspace=True)
        except csv.Error:
            return line.split(self._separator)
        while len(cells) > 1 and not cells[-1].strip() and not self._keeps_empty_cells:
            cells.pop()
        return cells

    def _trim(self, line: str) -> str:
        return line if self._keeps_empty_cells else line.rstrip(self._filler + ";")

    def blanks(self, lines: Sequence[str]) -> list[bool]:
        filler = " " if self._keeps_empty_cells else self._filler + '"'
        blank = [
            not line.strip(filler) or (line.isspace() and self._separator not in line)
            for line in lines
        ]
        blank[0] |= _EXCEL_SEPARATOR.fullmatch(lines[0]) is not None
        return blank

    def is_comment(self, lines: Sequence[str], index: int) -> bool:
        line = lines[index].removeprefix('"')
        if self._separator == ";" and line.startswith(";"):
            return _is_plain_comment(self._trim(line)) and not self._fits_a_row(lines, index)
        # np.savetxt writes its header after "# ".
        if line.startswith("# "):
            if self._separator != " ":
                return self._separator not in line
            below = "".join(lines[index + 1 : index + 2]).split()
            return _has_word(line) and bool(below) and all(map(_is_value, below))
        return COMMENT.match(line) is not None

    def _fits_a_row(self, lines: Sequence[str], index: int) -> bool:
        beside = [*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2]]
        line = lines[index]
        return (
            not line.startswith("; ")
            and not _has_word(line)
            and (self._keeps_empty_cells or self.width(line) in map(self.width, beside))
        )

    def holds_words(self, line: str) -> bool:
        return _has_word(line)

    def width(self, line: str) -> int:
        if self._separator == " " or '"' in line:
            return len(self.cells(line))
        return self._trim(line).count(self._separator) + 1

    def symbols(self, line: str) -> set[str]:
        # Numbers are never prose, so only the other symbols need collecting.
        if not line.translate(_DELETE_NUMERIC):
            return set()
        return set(map(symbol_of, set(self.cells(line)))) - {" "}

    def begins_with_row(self, line: str, width: int, known: frozenset[str]) -> bool:
        cells = self.cells(line)[:width]
        return len(cells) == width < self.width(line) and all(
            _is_value(c.strip()) or c in known for c in cells
        )

    def marks_start(self, line: str) -> bool:
        return not self.meanings.marks[START].isdisjoint(map(symbol_of, set(self.cells(line))))

    def reads_as_title(self, line: str, known: frozenset[str]) -> bool:
        cells = Counter(symbol_of(cell) for cell in self.cells(line) if cell.strip())
        # In a table of words, a row of another width is ragged, and no title.
        if self._of_words and cells.total() > 1 and all(map(_CELL.fullmatch, cells)):
            return False
        prose = sum(n for cell, n in cells.items() if cell not in known and not _is_value(cell))
        return prose > 0 and 2 * prose >= cells.total()

    def title(self, line: str) -> str:
        return title_text(legible(self._separator.join(self.cells(line)).rstrip(self._filler)))

    def is_header(self, line: str, index: int) -> bool:
        """`find_labels` judges a header. In a single column, one word may be a bad cell."""
        return self.width(line) > 1 or " " not in line.strip()

    def tiles(self, block: Block) -> Tiles:
        """The map in one block, without its header row and index column."""
        rows = list(block.rows)
        widths = [self.width(row) for row in rows]
        # With spaces for separators, the empty corner above an index column is invisible.
        if self._separator == " " and rows[0][0] == " " and set(widths[1:]) == {widths[0] + 1}:
            rows[0], widths[0] = f'"" {rows[0]}', widths[0] + 1
        if not self._keeps_empty_cells:
            advice = f"; if the rest are empty cells, name a space in {self.legend.sides('or')}"
            check_widths(widths, partial(locate_in_lines, self.source, block.first, 0), advice)
        place = at(self.source, block.first)

        top, left = self.cells(rows[0]), [self._first_cell(row) for row in rows]
        header, index = find_labels(top, left, partial(self._spellings, rows), place, self.file)
        shape = (len(rows) - header, max(widths) - index)
        self.file.allowance.take(place, *shape)
        codes, symbols = self._encode(rows[header:], index, shape, place)
        locate = partial(locate_in_lines, self.source, block.first + header, index)
        tiles = Tiles(codes, symbols, VALUES, locate, block.name)
        self._check_no_empty_cell(tiles)
        return tiles

    def _first_cell(self, row: str) -> str:
        if '"' in row:
            return self.cells(row)[0]
        return (row.split(None if self._separator == " " else self._separator, 1) or [""])[0]

    def _spellings(self, rows: Sequence[str]) -> set[str]:
        """The distinct cells outside the first row and column, as they are written."""
        spellings = set(chain.from_iterable(self.cells(row)[1:] for row in rows[1:]))
        return set(map(str.strip, spellings))

    def _encode(self, rows: Sequence[str], index: int, shape: tuple[int, int], place: str) -> Codes:
        if not any('"' in row for row in rows):
            trimmed = (self._trim(row).lstrip(" ") for row in rows)
            body = [row.partition(self._separator)[2] if index else row for row in trimmed]
            if (encoded := encode_fixed_width(body, self._separator, shape[1])) is not None:
                return encoded
        padded = (chain(self.cells(row)[index:], repeat("")) for row in rows)
        codes, spellings = encode_values(padded, shape, place)
        return codes, tuple(map(symbol_of, spellings))

    def _check_no_empty_cell(self, tiles: Tiles) -> None:
        if self._keeps_empty_cells or " " not in tiles.used:
            return
        empty = np.array([symbol == " " for symbol in tiles.symbols])[tiles.codes]
        row, col = divmod(int(empty.argmax()), empty.shape[1])
        advice = f"if empty cells have a meaning, name a space in {self.legend.sides('or')}"
        if (row, col) == (0, 0):
            advice += f", and if it is the corner of labels, {self.legend.option('labels', 'both')}"
        raise GridError(f"{tiles.locate(row, col)}: an empty cell; {advice}", "unknown_symbol")
