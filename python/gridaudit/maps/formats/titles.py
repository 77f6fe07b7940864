"""Finding the maps among the lines of a drawing or a table.

Blank lines and titles part maps. A line is a title if it is marked as a comment, or if it has a
word, is mostly made of symbols that no row holds, and is not as wide as the row next to it. Any
other line is a row, which the legend may yet refuse.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import CHARACTERS, USUAL, WORD, Doubt, Notation, is_number
from gridaudit.maps.source.file import File
from gridaudit.maps.wording import at, quoted

COMMENT = re.compile(r"[ \t]*(?:;+|//+)")

_SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[x×,;]\s*|\s+)([0-9]{1,9})[\s,;]*")
# A word stands free, and does not change case at once: `#tree#` and `SkDC` hold none.
_WORD = re.compile(r"""(?:^|[\s,;"'(\[])(?![A-Z]?[a-z][A-Z])[^\W\d_]{2}""")
_SENTENCE = re.compile(r"[^\W\d_]{2}[:,]? +\S")
_ORNAMENT = re.compile(r"(?<!\S)([^\w\s])\1*+(?!\S)")
_BLANK, _TITLE, _ROW = range(3)


class Lines(Protocol):
    """How the lines of one format are written."""

    @property
    def notation(self) -> Notation:
        """What its cells are."""

    def cells(self, line: str) -> Sequence[str]:
        """The cells of a line, less the blank ones at its end."""

    def width(self, line: str) -> int:
        """How many those are."""

    def is_comment(self, line: str) -> bool:
        """Whether a line is marked as no row."""

    def is_blank_row(self, line: str, row: str) -> bool:
        """Whether a line of blank cells could be a row next to `row`."""

    def has_blank_cells(self, rows: Sequence[str]) -> bool:
        """Whether there are blanks among a map's cells, and not just around them."""


@dataclass(slots=True)
class Block:
    """The rows of one map, the first of which is the file's line `first`."""

    first: int
    rows: list[str]
    name: str | None
    gap: str | None = None
    doubts: tuple[Doubt, ...] = ()


def has_word(line: str) -> bool:
    """Whether a line could be prose."""
    return any(map(str.isalpha, set(line))) and bool(_WORD.search(line) and WORD.search(line))


def title_text(line: str) -> str:
    """A title without its comment mark, or the commas and quotes that a spreadsheet adds."""
    line = line.rstrip(" \t,;").strip()
    line = line[1:-1] if len(line) > 1 and line[0] == line[-1] == '"' else line
    marked = COMMENT.match(line)
    return line[marked.end() if marked else 0 :].strip().removeprefix("# ").strip()


def find_maps(file: File, lines: Lines) -> tuple[list[Block], bool]:
    """The maps of a file, and whether the blanks around them are cells, as those in them are."""
    file.check_runs(
        lambda line: bool(lines.width(line)) and not (lines.is_comment(line) or has_word(line))
    )
    sorter = _Sorter(file, lines)
    found = sorter.blocks()
    blank_cells = any(lines.has_blank_cells(block.rows) for block in found)
    if blank_cells and sorter.take_blank_rows():
        found = sorter.blocks()
    for block in found[:1]:
        block.doubts += tuple(sorter.doubts.values())
    return found, blank_cells


class _Sorter:
    """Sorts a file's lines into blanks, titles and rows."""

    def __init__(self, file: File, kind: Lines) -> None:
        self._file = file
        self._kind = kind
        self._lines = lines = file.lines
        self.doubts: dict[object, Doubt] = {}
        sort_of = {
            line: _BLANK if not kind.width(line) else _TITLE if kind.is_comment(line) else _ROW
            for line in set(lines)
        }
        self._sorts = list(map(sort_of.__getitem__, lines))
        if kind.notation == CHARACTERS and _TITLE in sort_of.values():
            self._doubt_comments()
        if wordy := {line for line, sort in sort_of.items() if sort == _ROW and has_word(line)}:
            self._find_titles(wordy)

    def _rows_beside(self, index: int) -> Iterator[str]:
        near = (i for i in (index - 1, index + 1) if 0 <= i < len(self._lines))
        return (self._lines[i] for i in near if self._sorts[i] == _ROW)

    def _either(self, index: int) -> GridError:
        return GridError(
            f"{at(self._file.source, index)}: {quoted(self._lines[index])} could be a title or a "
            "row; put a title on a line of its own above its map, after '; '",
            "ambiguous_row",
        )

    def _doubt(self, index: int, symbols: frozenset[str], *, is_title: bool) -> None:
        if (symbols, is_title) not in self.doubts:
            error, notation = self._either(index), self._kind.notation
            doubt = Doubt("named" if is_title else "unnamed", symbols, notation, error)
            self.doubts[symbols, is_title] = doubt

    def _doubt_comments(self) -> None:
        """A comment's mark may be a tile. `;..#` among rows of four is a row, and `; 12` is not."""
        lines = self._lines
        for index, line in enumerate(lines):
            if self._sorts[index] == _TITLE and (mark := COMMENT.match(line)):
                near = [*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2]]
                is_spaced = line[mark.end() : mark.end() + 1] in ("", " ")
                if len(line) in map(len, near) and not (is_spaced and has_word(line)):
                    self._sorts[index] = _TITLE if is_spaced else _ROW
                    self._doubt(index, frozenset(mark[0][-1]), is_title=is_spaced)

    def _find_titles(self, wordy: set[str]) -> None:
        lines, kind = self._lines, self._kind

        def stands_apart(index: int) -> bool:
            line, rows = lines[index], set(self._rows_beside(index))
            if _SENTENCE.search(line) and (kind.notation == CHARACTERS or kind.width(line) == 1):
                rows -= wordy if kind.notation == CHARACTERS else rows
            return kind.width(line) not in map(kind.width, rows)

        apart = {i for i, line in enumerate(lines) if line in wordy and stands_apart(i)}
        rows = {line for i, line in enumerate(lines) if self._sorts[i] == _ROW and i not in apart}
        if not (apart and rows):
            return
        known = frozenset(map(str.strip, USUAL.union(*map(kind.cells, rows))))
        foreign = {line: self._foreign(line, known) for line in {lines[i] for i in apart}}
        for index in sorted(apart):
            if symbols := foreign[lines[index]]:
                if any(
                    self._begins_with(row, lines[index], known) for row in self._rows_beside(index)
                ):
                    raise self._either(index)
                self._sorts[index] = _TITLE
                self._doubt(index, symbols, is_title=True)

    def _is_known(self, cell: str, known: frozenset[str]) -> bool:
        return cell.strip() in known or (
            self._kind.notation != CHARACTERS and is_number(cell.strip())
        )

    def _foreign(self, line: str, known: frozenset[str]) -> frozenset[str]:
        """The symbols of a line that no row holds, if they are most of it."""
        cells = [cell.strip() for cell in self._kind.cells(_ORNAMENT.sub("", line).strip())]
        # Among rows of words, a few more words are a row of another width.
        if len(cells) > 1 and " " not in line.strip() and any(map(WORD.search, known)):
            return frozenset()
        foreign = [cell for cell in cells if cell and not self._is_known(cell, known)]
        return frozenset(foreign if 2 * len("".join(foreign)) > len("".join(cells)) else ())

    def _begins_with(self, row: str, line: str, known: frozenset[str]) -> bool:
        """Whether a line is a row with a remark after it, as `#### Cave ####` is not."""
        width, cells = self._kind.width(row), self._kind.cells(line)
        is_longer = 1 < width < len(cells) and cells[0] != cells[-1] and cells[0].strip()
        return bool(is_longer) and all(self._is_known(cell, known) for cell in cells[:width])

    def take_blank_rows(self) -> bool:
        """Make rows of the lines of blank cells that touch a map, and say if there are any."""
        lines, sorts = self._lines, self._sorts
        blanks = [i for i, line in enumerate(lines) if line and sorts[i] == _BLANK]
        for index in [*blanks, *reversed(blanks)]:
            if any(self._kind.is_blank_row(lines[index], row) for row in self._rows_beside(index)):
                sorts[index] = _ROW
        return any(sorts[index] == _ROW for index in blanks)

    def blocks(self) -> list[Block]:
        """The runs of rows, each with its name."""
        runs = [(sort, len(list(run))) for sort, run in groupby(self._sorts)]
        sorts = [_BLANK, _BLANK, *(sort for sort, _ in runs), _BLANK]
        found: list[Block] = []
        name: str | None = None
        end = 0
        for number, (sort, length) in enumerate(runs):
            start, end = end, end + length
            before_last, last, _, following = sorts[number : number + 4]
            if sort == _ROW:
                block = self._without_size(Block(start, self._lines[start:end], name))
                if found and before_last == _ROW:
                    block.gap = self._gap(found[-1], block, is_title=last == _TITLE)
                found.append(block)
                name = None
            elif sort == _TITLE:
                name = next(filter(None, map(title_text, self._lines[start:end])), name)
                if last == _ROW and following == _BLANK:
                    line = self._lines[start]
                    if not (self._kind.is_comment(line) or " " in line.strip()):
                        raise self._either(start)
                    if found[-1].name is None:
                        found[-1].name, name = name, None
        return found

    def _gap(self, above: Block, below: Block, *, is_title: bool) -> str | None:
        """The place of what parts two maps, if they could be one."""
        line = above.first + len(above.rows)
        if is_title and above.name is None:
            raise GridError(
                f"{at(self._file.source, line)}: {quoted(self._lines[line])} stands inside a map; "
                "move it above, or put a blank line before it if it begins another",
                "ambiguous_row",
            )
        are_twins = len(above.rows) == len(below.rows) > 1
        if are_twins or self._kind.width(above.rows[-1]) != self._kind.width(below.rows[0]):
            return None
        return at(self._file.source, line)

    def _without_size(self, block: Block) -> Block:
        """Leave out a first line that gives the map's size, as programming puzzles write one."""
        line, kind = block.rows[0], self._kind
        if len(block.rows) == 1 or not (size := _SIZE.fullmatch(line)):
            return block
        rows = block.rows[1:]
        width = max(map(kind.width, rows))
        if sorted(map(int, size.groups())) != sorted([len(rows), width]):
            return block
        if kind.width(line) == width:
            if not (own := frozenset(kind.cells(line)).difference(*map(kind.cells, rows))):
                return block
            self._doubt(block.first, own, is_title=True)
        return Block(block.first + 1, rows, block.name)
