"""Maps whose cells are separated values: CSV, TSV, and numbers or words between spaces."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from gridaudit._errors import GridError
from gridaudit.maps.formats.labels import find_labels
from gridaudit.maps.formats.titles import COMMENT, Block, find_maps, has_word
from gridaudit.maps.layers.symbols import (
    CHARACTERS,
    NUMBER,
    VALUES,
    Doubt,
    Symbols,
    are_walls_alone,
    encode_fixed_width,
    encode_values,
    locate_in_lines,
)
from gridaudit.maps.source.file import HEAD, File
from gridaudit.maps.wording import at

SUFFIXES = (".csv", ".tsv")

# On a tie the earlier wins, so that `1,0;0,0` is two numbers with decimal commas.
_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", " ": "space"}
_SAMPLE_LINES = 64
_SAMPLE_CHARACTERS = 256
_VALUE = re.compile(rf"(?:{NUMBER}|(?i:true|false|nan))[,;]?")
_CELL = re.compile(rf"{_VALUE.pattern}|[^\W\d][\w-]+|.")
_EXCEL_SEPARATOR = re.compile(r'"?sep=.["\s,;]*')


def recognises(file: File) -> bool:
    """Whether most lines are cells between separators, or one number as numpy saves it."""
    return _separator(file) is not None or (
        all(re.fullmatch(r"-?\d\.0+(e\S+)?\s*", line) or has_word(line) for line in _sample(file))
        and not all(map(has_word, _sample(file)))
    )


def read(file: File) -> Iterator[Symbols]:
    """Every map in a table."""
    if _EXCEL_SEPARATOR.fullmatch(file.text[:HEAD].partition("\n")[0]):
        file.lines[0] = ""
    table = _Table(_separator(file) or ";")
    blocks, blank_cells = find_maps(file, table)
    for block in blocks:
        yield table.symbols(block, blank_cells, file)


def is_a_drawing(file: File) -> bool:
    """Whether a file that is named as a table has no separator, and rows that are not values."""
    cells = [line.strip(' \t",;') for line in _sample(file) if not has_word(line)]
    is_column = all(map(_CELL.fullmatch, cells)) and not any(
        map(re.compile("[01]{2}").match, cells)
    )
    return _separator(file) is None and not is_column


def _sample(file: File) -> list[str]:
    heads = (line[:_SAMPLE_CHARACTERS] for line in file.head)
    return list(islice((line for line in heads if not _is_plain_comment(line)), _SAMPLE_LINES))


def _separator(file: File) -> str | None:
    """What separates the cells of most lines. Lines of words count only if most have words."""
    is_table = file.format == "table" or file.suffix in SUFFIXES
    sample = [line for line in _sample(file) if line.strip(' \t",;')]
    plain = [line for line in sample if not has_word(re.sub("(?i)true|false", "", line))]
    for rows in (plain, sample)[: 1 + (2 * len(plain) <= len(sample))]:
        for separator in _SEPARATORS:
            is_sure = separator == "\t" or (is_table and (separator != " " or bool(file.format)))
            parted = sum(_parts(row, separator, is_sure) for row in rows)
            # One column with the index that pandas adds has a header of one cell.
            if 2 * parted > len(rows) or (parted == len(rows) - 1 == 1 and rows[0][0] == separator):
                return separator
    return None


def _parts(row: str, separator: str, is_sure: bool) -> bool:
    """Whether a separator parts a row into cells: numbers, words or single symbols."""
    pieces = row.split() if separator == " " else row.split(separator)
    pieces = pieces[:-1] if len(row) == _SAMPLE_CHARACTERS else pieces
    cells = [cell for piece in pieces if (cell := piece.strip(' \t"'))]
    if is_sure:
        return len(cells) > 1 or (
            len(pieces) > 1 and bool(_CELL.fullmatch("".join(cells))) and separator != "\t"
        )
    if len(cells) < 2 or not all(map(_CELL.fullmatch, cells)):
        return False
    # Symbols that stand unevenly are a drawing.
    return (
        any(map(_VALUE.fullmatch, cells))
        or separator * 2 not in row.strip(separator + " ")
        or max(map(len, cells)) > 1
    )


def _is_plain_comment(line: str) -> bool:
    """A marked title, as against a row of semicolons whose first cell is empty."""
    return bool(COMMENT.match(line)) and not re.match(
        r";(?:.*;\s*[^\s;]|[^\s;]*\d\s*$)", line.rstrip()
    )


class _Table:
    notation = VALUES

    def __init__(self, separator: str) -> None:
        self._separator = separator
        self._filler = " \t,;" if separator != "\t" else " \t,"
        self._empty = re.compile(rf'(?:^|{separator}) *(?:"")? *{separator}')

    def cells(self, line: str) -> list[str]:
        line = line.rstrip(self._filler)
        if self._separator == " ":
            return [cell.strip('"') for cell in line.split()] if '"' in line else line.split()
        if '"' not in line:
            return line.split(self._separator) if line else []
        try:
            [cells] = csv.reader([line], delimiter=self._separator, skipinitialspace=True)
        except csv.Error:
            return line.split(self._separator)
        while cells and not cells[-1].strip():
            cells.pop()
        return cells

    def width(self, line: str) -> int:
        if self._separator == " " or '"' in line:
            return len(self.cells(line))
        line = line.rstrip(self._filler)
        return line.count(self._separator) + bool(line)

    def is_comment(self, line: str) -> bool:
        line = line.removeprefix('"')
        # np.savetxt writes its header after "# ".
        if line.startswith("# "):
            return has_word(line) if self._separator == " " else self._separator not in line
        return _is_plain_comment(line) if self._separator == ";" else bool(COMMENT.match(line))

    def is_blank_row(self, line: str, row: str) -> bool:
        return self._separator != " " and self._separator in line

    def has_blank_cells(self, rows: Sequence[str]) -> bool:
        if self._separator == " ":
            return False
        # The corner above an index column is empty too.
        inner = [rows[0].lstrip('" ').removeprefix(self._separator), *rows[1:]]
        has_empty = any(
            self._empty.search(row.rstrip(self._filler))
            for row in inner
            if self._separator * 2 in row or not row[:1].isalnum() or " " in row or '"' in row
        )
        return has_empty or len(set(map(self.width, rows))) > 1 or are_walls_alone(rows)

    def symbols(self, block: Block, blank_cells: bool, file: File) -> Symbols:
        """The map in one block, without its header row and index column."""
        rows, separator = block.rows, self._separator
        widths = list(map(self.width, rows))
        # With spaces for separators, the empty corner above an index column is invisible.
        if separator == " " and rows[0][0] == " " and set(widths[1:]) == {widths[0] + 1}:
            rows[0], widths[0] = f'"" {rows[0]}', widths[0] + 1
        width = max(widths)
        if blank_cells and len(written := {row.count(separator) + 1 for row in rows}) == 1:
            width = max(width, *written) if not any('"' in row for row in rows) else width
        place = at(file.source, block.first)
        file.allowance.take(place, len(rows), width)
        header, index, doubts = find_labels(rows, self.cells, place, file)
        rows = [row.strip(" ").rstrip(self._filler) for row in rows[header:]]
        if index:
            rows = [self._without_first_cell(row) for row in rows]
        if not rows or width == index:
            raise GridError(f"{place}: the map has no cells", "no_map")
        codes, symbols = encode_fixed_width(rows, separator, width - index) or encode_values(
            map(self.cells, rows), (len(rows), width - index), place
        )
        widths = [max(each - index, 0) for each in widths[header:]]
        return Symbols(
            codes,
            symbols,
            VALUES,
            partial(locate_in_lines, file.source, block.first + header, index),
            block.name,
            (*block.doubts, *doubts, *self._doubt_separator(rows, place, file)),
            widths * (min(widths) < width - index),
            block.gap,
        )

    def _without_first_cell(self, row: str) -> str:
        return re.sub(rf'^(?:"[^"]*")?[^{self._separator}]*{self._separator}? *', "", row, count=1)

    def _doubt_separator(self, rows: Sequence[str], place: str, file: File) -> Iterator[Doubt]:
        """In `# . #` the spaces could be cells too, if the legend lets them."""
        separator = self._separator
        if file.format or separator == "\t" or (file.suffix in SUFFIXES and separator != " "):
            return
        cells = self.cells(rows[0][:_SAMPLE_CHARACTERS])
        are_symbols = all(len(cell) <= 1 for cell in cells) and not any(map(str.isdigit, cells))
        if separator in rows[0] and (are_symbols or separator == " "):
            error = GridError(
                f"{place}: the {_SEPARATORS[separator]}s could be cells, or gaps between cells; "
                f"settle it with {file.option('format', 'text')} or "
                f"{file.option('format', 'table')}",
                "ambiguous_separator",
            )
            yield Doubt(
                "allowed" if are_symbols else "named", frozenset(separator), CHARACTERS, error
            )
