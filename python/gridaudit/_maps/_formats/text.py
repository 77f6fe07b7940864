"""Maps drawn with one character to a cell."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._formats import sokoban
from gridaudit._maps._lines.rows import drawn_tiles, spaces_are_cells, walled_in
from gridaudit._maps._lines.strays import without_size_line, without_strays
from gridaudit._maps._lines.titles import Block, Layout, blocks, title_or_row
from gridaudit._maps._marks import START, Marked
from gridaudit._maps._meanings import UNKNOWN, Meanings
from gridaudit._maps._source import COMMENT, WORD, at, quoted
from gridaudit._maps._tiles import CHARACTERS, VALUES, Tiles, locate_in_lines

_QUOTED = re.compile(r'"[^"]+" *')


def recognises(file: File) -> bool:
    """Any text may be a drawing."""
    return True


def read(file: File) -> Iterator[Marked]:
    """Every map in a text file."""
    try:
        yield from file.marked(without_strays(_tiles(file), file))
    except GridError as error:
        if error.code in ("ambiguous_row", "ragged_rows", "unknown_symbol"):
            advice = f"; or, if it is Sokoban, give {file.legend.option('format', 'sokoban')}"
            if all(symbol in file.text for symbol in "#@$"):
                raise GridError(f"{error}{advice}", error.code) from None
        raise


def _tiles(file: File) -> Iterator[Tiles]:
    layout = _Drawing(file)
    words = [re.escape(word) for word in file.meanings(VALUES).named if WORD.search(word)]
    as_cell = re.compile(rf"(?<![^\s,;])(?:{'|'.join(sorted(words))})(?![^\s,;])")
    for block in blocks(layout):
        if words and not file.named and (word := as_cell.search("\n".join(block.rows[:64]))):
            table, text = (file.legend.option("format", name) for name in ("table", "text"))
            file.legend.doubts.warn(
                f"{at(file.source, block.first)}: {quoted(word[0])} stands alone as a word, but "
                f"each character is read as a cell; settle it with {table} or {text}",
                "word in a drawing",
            )
        if not file.named and sokoban.is_packed(block.rows, layout.meanings.named):
            raise GridError(
                f"{at(file.source, block.first)}: these look like Sokoban's run-length rows; give "
                f"{file.legend.option('format', 'sokoban')}, or for a cell to each character "
                f"{file.legend.option('format', 'text')}",
                "ambiguous_format",
            )
        block = _without_margins(without_size_line(block, layout), layout.meanings)
        rows = [row.rstrip("\t") for row in block.rows]
        if any(map(str.strip, rows)):
            rows, indent = _unwrapped(rows, layout.meanings)
            locate = partial(locate_in_lines, file.source, block.first, indent)
            yield drawn_tiles(rows, locate, file, block.name)


def _unwrapped(rows: list[str], meanings: Meanings) -> tuple[list[str], int]:
    """Rows without the commas and quotes that a spreadsheet or a program put around each."""
    if "," not in meanings.named and rows[0].rstrip().endswith(","):
        bare = [row.rstrip().rstrip(",") for row in rows]
        everywhere = all(row.rstrip().endswith(",") for row in rows[:-1])
        if everywhere and len(set(map(len, bare))) == 1 and not any("," in row for row in bare):
            rows = bare
    if '"' not in meanings.named and all(_QUOTED.fullmatch(row) for row in rows):
        return [row.rstrip()[1:-1] for row in rows], 1
    return rows, 0


def _without_margins(block: Block, meanings: Meanings) -> Block:
    """Leave out the lines of spaces above and below a map, unless they are rows of it."""
    drawn = [index for index, row in enumerate(block.rows) if not row.isspace()]
    if not drawn or drawn[-1] - drawn[0] + 1 == len(block.rows):
        return block
    rows = block.rows[drawn[0] : drawn[-1] + 1]
    trimmed = [row.rstrip() for row in rows]
    if spaces_are_cells(trimmed, meanings) and not walled_in(trimmed, meanings):
        return block
    return Block(block.first + drawn[0], rows, block.name)


class _Drawing(Layout):
    def __init__(self, file: File) -> None:
        super().__init__(file, CHARACTERS)
        # Deleting these first leaves little of a long row for the slower tests to look at.
        self._usual = {symbol for symbol in self.meanings.named if len(symbol) == 1} | set(".#")
        self._delete_usual = dict.fromkeys(map(ord, self._usual))

    def blanks(self, lines: Sequence[str]) -> list[bool]:
        """Spaces that are as wide as the row next to them may be a row too."""
        space_has_meaning = self.meanings.side(" ") != UNKNOWN
        blank: list[bool] = []
        for line, run in groupby(lines):
            start, end = len(blank), len(blank) + sum(1 for _ in run)
            is_blank = not line.strip()
            if line and space_has_meaning and not line.strip(" "):
                beside = [*lines[max(start - 1, 0) : start], *lines[end : end + 1]]
                is_blank = not any(
                    len(row) == len(line) and not COMMENT.match(row) for row in beside
                )
            blank += [is_blank] * (end - start)
        return blank

    def is_comment(self, lines: Sequence[str], index: int) -> bool:
        line = lines[index]
        marked = COMMENT.match(line)
        if not marked:
            return False
        beside = [*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2]]
        rest = line[marked.end() :].rstrip()
        if marked[0][-1] in self.meanings.named:
            return not self.meanings.named.issuperset(rest) and " " in rest
        rows = [row for row in beside if len(row) == len(line) and not COMMENT.match(row)]
        if rows and rest.strip() and self._usual.union(*rows).issuperset(rest):
            raise title_or_row(at(self.source, index), line, self.legend)
        return True

    def holds_words(self, line: str) -> bool:
        unusual = set(line.translate(self._delete_usual))
        return any(map(str.isalpha, unusual)) and bool(WORD.search(line))

    def width(self, line: str) -> int:
        return len(line.rstrip())

    def symbols(self, line: str) -> set[str]:
        return self._usual.union(line.rstrip().translate(self._delete_usual))

    def begins_with_row(self, line: str, width: int, known: frozenset[str]) -> bool:
        if self.meanings.side(" ") != UNKNOWN:
            known |= {" "}
        if width < 2 or len(line) <= width or not known.issuperset(line[:width]):
            return False
        # Neither `#### Cave ####` nor `  Cave` does.
        return line[width] in " \t;/" and not line[:width].isspace() and line[-1] != line[0]

    def is_walled(self, line: str) -> bool:
        line = line.strip()
        return {line[0], line[-1]} <= self.meanings.walls | {"#"} and " " not in line

    def is_row(self, line: str, beside: Sequence[str], known: frozenset[str]) -> bool:
        line = line.rstrip()
        if not beside or any(self.width(row) != len(line) for row in beside):
            return False
        ends = [end in known for end in (line[0], line[-1])]
        between = len(beside) == 2
        if between and all(ends) and (" " not in line or self.is_walled(line[0] + line[-1])):
            return True
        # `wtttw` is a run of one tile between walls, where `Cave1` is a word.
        unknown = {symbol for symbol in set(line) - known if symbol.isalnum()}
        return (between or any(ends)) and len(unknown) == 1

    def marks_start(self, line: str) -> bool:
        return any(symbol in line for symbol in self.meanings.marks[START])

    def reads_as_title(self, line: str, known: frozenset[str]) -> bool:
        marks = "".join(line.split())
        if 2 * len(marks.translate(dict.fromkeys(map(ord, "".join(known))))) > len(marks):
            return True
        # `#### Cave ####` is mostly walls, but its word stands alone, as no run of tiles does.
        words = (word.strip(":,.!'\"") for word in line.split() if " " in line.strip())
        return any(len(word) > 2 and word.isalpha() and not known >= set(word) for word in words)
