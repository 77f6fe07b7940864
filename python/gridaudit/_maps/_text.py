"""Maps drawn with one character to a cell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from gridaudit._errors import GridError
from gridaudit._maps._legend import OPEN, UNKNOWN, Legend, Meanings
from gridaudit._maps._source import Allowance, at, counted
from gridaudit._maps._tiles import Locator, Notation, Tiles, encode_characters, locate_in_lines
from gridaudit._maps._titles import COMMENT, WORD, Block, Layout, blocks, title_or_row

_QUOTED = re.compile(r'"[^"]+" *')


def read_text(lines: Sequence[str], source: str, legend: Legend) -> Iterator[Tiles]:
    """Every map in the lines of a text file."""
    allowance = Allowance()
    layout = _Drawing(source, legend)
    for block in blocks(lines, layout):
        block = _without_margins(block, layout.meanings)
        rows = [row.rstrip("\t") for row in block.rows]
        if any(map(str.strip, rows)):
            rows, indent = _unwrapped(rows, layout.meanings)
            locate = partial(locate_in_lines, source, block.first, indent)
            yield drawn_tiles(rows, locate, legend, allowance, block.name)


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


def drawn_tiles(
    rows: Sequence[str], locate: Locator, legend: Legend, allowance: Allowance, name: str | None
) -> Tiles:
    """The tiles of strings that may differ in length or end in spaces."""
    in_digits = not any("." in row or "#" in row for row in rows) and any(
        "0" in row or "1" in row for row in rows
    )
    notation = Notation.DIGITS if in_digits else Notation.CHARACTERS
    meanings = legend.meanings(notation)
    trimmed = [row.rstrip() for row in rows]
    if list(rows) != trimmed or len(set(map(len, rows))) > 1:
        if not _spaces_are_cells(trimmed, meanings):
            rows = trimmed
            advice = f"; if the rest are spaces, name a space in {legend.sides('or')}"
            check_widths([len(row) for row in rows], locate, advice)
        elif _walled_in(trimmed, meanings):
            rows = trimmed
    width = max(map(len, rows))
    allowance.take(locate(0, 0), len(rows), width)
    if min(map(len, rows)) < width:
        _check_edge_rows(trimmed, locate, legend, meanings)
        rows = [row.ljust(width) for row in rows]
    return Tiles(*encode_characters(rows), notation, locate, name)


def check_widths(widths: Sequence[int], locate: Locator, advice: str = "") -> None:
    """Refuse ragged rows, naming the first that differs from most."""
    if len(set(widths)) > 1:
        usual = Counter(widths).most_common(1)[0][0]
        row = next(row for row, width in enumerate(widths) if width != usual)
        if advice and row == 0:
            advice = f"; if it is a title, start it with '; '{advice}"
        raise GridError(
            f"{locate(row, min(widths[row], usual))}: this row has {counted(widths[row], 'cell')} "
            f"where others have {usual}{advice}",
            "ragged_rows",
        )


def _spaces_are_cells(trimmed: Sequence[str], meanings: Meanings) -> bool:
    """Whether the legend gives space a meaning in this map.

    "Everything else" covers space, unless the map leaves that part to another symbol, such as `.`.
    """
    if " " in meanings.named:
        return True
    if meanings.roles(" ") == UNKNOWN:
        return False
    return any(" " in row for row in trimmed) or all(meanings.named >= set(row) for row in trimmed)


def _walled_in(trimmed: Sequence[str], meanings: Meanings) -> bool:
    """Whether walls surround the map, so that spaces beyond them are no part of it."""
    inner = [row.lstrip() for row in trimmed]
    if not all(inner):
        return False
    border = set(inner[0] + inner[-1]) - {" "} | {row[end] for row in inner for end in (0, -1)}
    return not any(meanings.roles(symbol) & OPEN for symbol in border)


def _without_margins(block: Block, meanings: Meanings) -> Block:
    """Leave out the lines of spaces above and below a map, unless they are rows of it."""
    drawn = [index for index, row in enumerate(block.rows) if not row.isspace()]
    if not drawn or drawn[-1] - drawn[0] + 1 == len(block.rows):
        return block
    rows = block.rows[drawn[0] : drawn[-1] + 1]
    trimmed = [row.rstrip() for row in rows]
    if _spaces_are_cells(trimmed, meanings) and not _walled_in(trimmed, meanings):
        return block
    return Block(block.first + drawn[0], rows, block.name)


def _check_edge_rows(
    trimmed: Sequence[str], locate: Locator, legend: Legend, meanings: Meanings
) -> None:
    """Padding would make a row of any stray line, such as a level's number or a rule of dashes."""
    if meanings.others == UNKNOWN:
        return
    for row, others in ((0, trimmed[1:]), (len(trimmed) - 1, trimmed[:-1])):
        own = set(trimmed[row]) - meanings.named - set(" .#")
        if own and (strays := own.difference(*others)):
            place = locate(row, min(map(trimmed[row].index, strays)))
            raise title_or_row(place, trimmed[row], legend)


class _Drawing(Layout):
    def __init__(self, source: str, legend: Legend) -> None:
        super().__init__(source, legend, legend.meanings(Notation.CHARACTERS))
        # Deleting these first leaves little of a long row for the slower tests to look at.
        self._usual = {symbol for symbol in self.meanings.named if len(symbol) == 1} | set(".#")
        self._delete_usual = dict.fromkeys(map(ord, self._usual))

    def blanks(self, lines: Sequence[str]) -> list[bool]:
        """Spaces that are as wide as the row next to them may be a row too."""
        space_has_meaning = self.meanings.roles(" ") != UNKNOWN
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
        if self.meanings.roles(" ") != UNKNOWN:
            known |= {" "}
        if width < 2 or len(line) <= width or not known.issuperset(line[:width]):
            return False
        # Neither `#### Cave ####` nor `  Cave` does.
        return line[width] in " \t;/" and not line[:width].isspace() and line[-1] != line[0]

    def is_walled(self, line: str) -> bool:
        line = line.strip()
        return {line[0], line[-1]} <= self.meanings.walls | {"#"} and " " not in line

    def marks_start(self, line: str) -> bool:
        return any(symbol in line for symbol in self.meanings.start)

    def reads_as_title(self, line: str, known: frozenset[str]) -> bool:
        marks = "".join(line.split())
        if 2 * len(marks.translate(dict.fromkeys(map(ord, "".join(known))))) > len(marks):
            return True
        # `#### Cave ####` is mostly walls, but its word stands alone, as no run of tiles does.
        words = (word.strip(":,.!'\"") for word in line.split() if " " in line.strip())
        return any(len(word) > 2 and word.isalpha() and not known >= set(word) for word in words)
