"""Splitting a file's lines into maps, and telling titles from rows."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._legend import Legend
from gridaudit._maps._source import MAX_MAPS, at, check_map_count, quoted, title_text
from gridaudit._maps._tiles import Notation


@dataclass(frozen=True, slots=True)
class Block:
    """The lines of one map. `first` is the 0-based number of its first row in the file."""

    first: int
    rows: Sequence[str]
    name: str | None


class Layout(ABC):
    """How the rows of a file are written: as characters, or as separated values."""

    def __init__(self, file: File, notation: Notation) -> None:
        self.file = file
        self.source = file.source
        self.legend = file.legend
        self.meanings = file.meanings(notation)

    @abstractmethod
    def blanks(self, lines: Sequence[str]) -> list[bool]:
        """For each line, whether it only separates maps."""

    @abstractmethod
    def is_comment(self, lines: Sequence[str], index: int) -> bool:
        """Whether a line is marked as a title."""

    @abstractmethod
    def holds_words(self, line: str) -> bool:
        """A quick test that passes every unmarked title, and few rows."""

    @abstractmethod
    def width(self, line: str) -> int:
        """How many cells a line would have as a row."""

    @abstractmethod
    def reads_as_title(self, line: str, known: frozenset[str]) -> bool:
        """Whether a line that holds words is prose, rather than a row of the `known` symbols."""

    @abstractmethod
    def begins_with_row(self, line: str, width: int, known: frozenset[str]) -> bool:
        """Whether a line is a row of this width with a remark after it."""

    @abstractmethod
    def symbols(self, line: str) -> set[str]:
        """The symbols that a line would have as a row."""

    @abstractmethod
    def marks_start(self, line: str) -> bool:
        """Whether a row holds a start."""

    def is_walled(self, line: str) -> bool:
        """Whether a line is written as rows are: from wall to wall, with no gap."""
        return False

    def is_row(self, line: str, beside: Sequence[str], known: frozenset[str]) -> bool:
        """Whether a line that reads as a title fits the lines `beside` it too well to be one."""
        return False

    def title(self, line: str) -> str:
        """The name that a title line gives."""
        return title_text(line)

    def is_header(self, line: str, index: int) -> bool:
        """Whether prose as wide as the rows stays with them. In a drawing it is an error."""
        raise title_or_row(at(self.source, index), line, self.legend)


def title_or_row(place: str, line: str, legend: Legend) -> GridError:
    """The error for a line that could be either."""
    return GridError(
        f"{place}: {quoted(line)} could be a title or a row; start a title with '; ', or name "
        f"every symbol of a row in {legend.sides('and')}",
        "ambiguous_row",
    )


def blocks(layout: Layout) -> list[Block]:
    """The maps among a file's lines. Blank lines and titles separate them."""
    if layout.file.text.count("\n") >= 2 * MAX_MAPS:
        check_map_count(layout.source, _fewest_maps(layout))
    lines = layout.file.lines
    found: list[Block] = []
    name: str | None = None
    for paragraph in _paragraphs(lines, layout):
        titles = _titles(lines, paragraph, layout)
        for is_title, run in groupby(paragraph, titles.__contains__):
            indices = list(run)
            if not is_title:
                found.append(Block(indices[0], lines[indices[0] : indices[-1] + 1], name))
                check_map_count(layout.source, len(found))
                name = None
                continue
            name = next(filter(None, (layout.title(lines[i]) for i in indices)), name)
            # Sokoban collections often put the title right under its level.
            is_footer = indices[0] != paragraph[0] and indices[-1] == paragraph[-1]
            if is_footer and found[-1].name is None:
                found[-1], name = Block(found[-1].first, found[-1].rows, name), None
    _check_gaps(found, layout)
    return found


def _fewest_maps(layout: Layout) -> int:
    """Count, without splitting the file, the lines after a gap or a title that can only be rows."""
    named = re.escape("".join(symbol for symbol in layout.meanings.named if len(symbol) == 1))
    row = rf'(?![;/])(?=.*[^\s,;"])(?!.*[^\W\d_{named}])'
    text = layout.file.text
    unmarked = rf"[ \t]++|(?=.*?[^\W\d_{named}]{{3}}).*+"
    pairs = re.finditer(rf"^(?:|;[^;\n]*|//.*|({unmarked}))\n{row}(?=(.*))", text, re.MULTILINE)
    # Spaces or words that are as wide as the row may be a row too.
    later = (pair for pair in pairs if len(pair[1] or "") != len(pair[2]))
    return bool(re.match(row, text)) + sum(1 for _ in islice(later, MAX_MAPS + 1))


def _paragraphs(lines: Sequence[str], layout: Layout) -> Iterator[list[int]]:
    for is_blank, run in groupby(range(len(lines)), layout.blanks(lines).__getitem__):
        if not is_blank:
            yield list(run)


def _titles(lines: Sequence[str], paragraph: list[int], layout: Layout) -> set[int]:
    titles = {index for index in paragraph if layout.is_comment(lines, index)}
    unmarked = [index for index in paragraph if index not in titles]
    wordy = {index for index in unmarked if layout.holds_words(lines[index])}
    if not wordy:
        return titles
    prose = _prose(lines, unmarked, wordy, layout)

    # Upwards, so that each line is held against the rows below it; a footer has only rows above.
    widths = {layout.width(lines[index]) for index in unmarked if index not in prose}
    below: set[int] = set()
    for index in reversed(paragraph):
        width = layout.width(lines[index])
        fits = (below or widths) == {width}
        if index in prose and not (fits and layout.is_header(lines[index], index)):
            titles.add(index)
        elif index not in titles:
            if index + 1 in titles:
                below.clear()
            below.add(width)
    return titles


def _prose(lines: Sequence[str], unmarked: list[int], wordy: set[int], layout: Layout) -> set[int]:
    """The lines whose words are not made of the map's own symbols."""
    plain = set(unmarked) - wordy
    known = layout.meanings.named.union(*(layout.symbols(lines[index]) for index in plain))
    if len(plain) < len(wordy):
        known |= _letters_of_rows(lines, unmarked, wordy, layout, known)
    prose = {index for index in wordy if layout.reads_as_title(lines[index], known)}
    for index in sorted(prose):
        beside = [lines[near] for near in (index - 1, index + 1) if near in plain or near in wordy]
        if layout.is_row(lines[index], beside, known):
            prose.remove(index)
            continue
        if index - 1 in plain and layout.is_walled(lines[index]):
            raise title_or_row(at(layout.source, index), lines[index], layout.legend)
        beside = [lines[near] for near in (index - 1, index + 1) if near in plain]
        if any(layout.begins_with_row(lines[index], layout.width(row), known) for row in beside):
            raise GridError(
                f"{at(layout.source, index)}: {quoted(lines[index])} looks like a row with words "
                "after it; move them to a '; title' above the map",
                "ambiguous_row",
            )
    return prose


def _letters_of_rows(
    lines: Sequence[str],
    unmarked: list[int],
    wordy: set[int],
    layout: Layout,
    known: frozenset[str],
) -> set[str]:
    """In a map drawn in letters, such as FrozenLake's, rows of one width vouch for each other."""
    widths = Counter(layout.width(lines[index]) for index in reversed(unmarked))
    width = widths.most_common(1)[0][0]
    peers = (lines[index] for index in wordy if layout.width(lines[index]) == width)
    uses = Counter(symbol for line in peers for symbol in layout.symbols(line))
    if " " in uses and " " not in known:
        return set()
    return {symbol for symbol, times in uses.items() if times > 1}


def _check_gaps(found: list[Block], layout: Layout) -> None:
    """Refuse a blank line that looks less like the end of a map than a slip inside one."""
    for above, below in pairwise(found):
        if below.name is not None or layout.width(above.rows[-1]) != layout.width(below.rows[0]):
            continue
        heights = {len(above.rows), len(below.rows)}
        if 1 not in heights and len(heights) == 1:
            continue
        starts = sum(any(map(layout.marks_start, block.rows)) for block in (above, below))
        if starts == 1 or (starts == 0 and 1 in heights):
            raise GridError(
                f"{at(layout.source, above.first + len(above.rows))}: this gap could lie inside a "
                "map or between two; remove it, or put a '; title' above the second map",
                "ambiguous_row",
            )
