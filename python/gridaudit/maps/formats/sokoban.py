"""Sokoban collections (`.sok`, `.xsb`): boards, which may be run-length encoded, among notes."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._native import components
from gridaudit.maps.formats.titles import title_text
from gridaudit.maps.layers.symbols import WORD, Notation, Symbols, encode_characters
from gridaudit.maps.source.file import File
from gridaudit.maps.wording import at

SUFFIXES = (".sok", ".xsb")

_NOTATION = Notation("characters", " -_", "#", "@+pP", ".*+PB", blockers="$*bB", pushes=True)

_BOARD = re.compile(r"[-_ #@+$*.pPbB0-9()|]*[-_ #@+$*.pPbB)|]")
_ON_ONE_LINE = re.compile(r"[-_ 0-9()]*+#[-_ #0-9()]*+\|.*\|")
_WALLED = re.compile(r"[-_ 0-9(]*+[#*B](?:.*[#*B])?[-_ 0-9)|]*")
_NUMBERED = re.compile(r" *#? *[0-9]+[.)]")
_PLAYER = re.compile("[@+pP]")
_PACKING = re.compile(r"[0-9()]")
_RUN = re.compile(r"([0-9]*)(.|$)")
_TITLE = re.compile(r"\s*;?\s*title\s*:(.*)", re.IGNORECASE)
_COMMENT_OPENS = re.compile(r"\s*comment\s*:?\s*", re.IGNORECASE)
_COMMENT_ENDS = re.compile(r"\s*comment[-_ ]?end\b.*", re.IGNORECASE)
# A level's number, a solution's moves, a rule, or a note such as `Author: ...`.
_NO_NAME = re.compile(r"[\W\d_]*|[udlrUDLR\d()\[\]{}* ]+|(?!level)[a-z -]+:.*|::.*", re.IGNORECASE)
_MOST_NESTED = 32


def recognises(file: File) -> bool:
    """A board that is not named as one is a drawing like any other."""
    return False


def is_packed(rows: Sequence[str]) -> bool:
    """Whether the rows of a drawing are a board in runs, or with `|` between its rows."""
    is_joined = _ON_ONE_LINE.match(rows[0])
    if not is_joined and len({len(row.rstrip()) for row in rows}) == 1:
        return False
    text = "\n".join(rows)
    if not (is_joined or re.search(r"(?:[2-9]|[1-9][0-9]{1,9})[-_#(]", text)):
        return False
    is_board = all(_BOARD.fullmatch(row) and _WALLED.fullmatch(row) for row in rows)
    return is_board and _PLAYER.search(text) is not None


def read(file: File) -> Iterator[Symbols]:
    """Every board in a collection."""
    file.check_runs(lambda line: "#" in line)
    lines = [line.rstrip() for line in file.lines]
    boards = list(_boards(lines))
    for board in boards:
        widths = [_width(row, at(file.source, line)) for line, row in _rows(lines, board)]
        file.allowance.take(at(file.source, board.start), len(widths), max(widths))
    return (
        _tiles(list(_rows(lines, board)), name, file.source)
        for board, name in zip(boards, _names(lines, boards), strict=True)
    )


def _boards(lines: Sequence[str]) -> Iterator[range]:
    """The lines of each board."""
    is_row = [
        "#" in line
        and not _NUMBERED.fullmatch(line)
        and bool(_BOARD.fullmatch(line.lstrip()) or _ON_ONE_LINE.match(line))
        for line in lines
    ]
    opened: int | None = None
    for index, line in enumerate(lines):
        if is_row[index] or not line:
            continue
        if opened is not None and _COMMENT_ENDS.fullmatch(line):
            is_row[opened:index], opened = [False] * (index - opened), None
        elif _COMMENT_OPENS.fullmatch(line):
            opened = index
    # A row without a wall, or with a symbol too many, must not pass for a note.
    for order, step in ((range(1, len(lines)), -1), (range(len(lines) - 2, -1, -1), 1)):
        for index in order:
            if is_row[index + step] and not is_row[index]:
                between = 0 <= index - step < len(lines) and is_row[index - step]
                is_row[index] = _belongs(lines[index].strip(), between)
    for is_board, run in groupby(range(len(lines)), is_row.__getitem__):
        indices = list(run)
        # Walls alone are a rule or a banner.
        if is_board and any(re.search("[@+$*.pPbB]", lines[index]) for index in indices):
            yield from _split_at_rules(lines, range(indices[0], indices[-1] + 1))


def _split_at_rules(lines: Sequence[str], rows: range) -> Iterator[range]:
    """Dashes alone are an empty row, unless there is a player both above and below them."""
    first, rule, has_player = rows.start, None, False
    for index in rows:
        if has_player and not lines[index].strip("-_ "):
            rule = index if rule is None else rule
        elif _PLAYER.search(lines[index]):
            if rule is not None:
                yield range(first, rule)
                first = next(at for at in range(rule, index + 1) if lines[at].strip("-_ "))
                rule = None
            has_player = True
    yield range(first, rows.stop)


def _belongs(line: str, between_rows: bool) -> bool:
    if _NUMBERED.fullmatch(line):
        return False
    if _BOARD.fullmatch(line):
        return between_rows or line[0] == line[-1] == "*"
    is_title = re.fullmatch(r"#* *[0-9]+", line) or re.match(r"#+ *[^\W\d_]{3}", line)
    is_walled = line.lstrip("-_0123456789").startswith("#") and (
        line.count("#") > 1 or between_rows
    )
    return is_walled and not (is_title and WORD.search(line) and not between_rows)


def _rows(lines: Sequence[str], board: range) -> Iterator[tuple[int, str]]:
    for line in board:
        for row in lines[line].removesuffix("|").split("|"):
            yield line, row


def _width(row: str, place: str) -> int:
    """How many cells a row unpacks to. `2(3-#)` is `---#---#`."""
    if not _PACKING.search(row):
        return len(row)
    width, times = 0, [1]
    for count, symbol in _RUN.findall(row):
        if len(count) > 18 or len(times) > _MOST_NESTED:
            raise GridError(f"{place}: this row unpacks to more cells than a map has", "too_large")
        if (count and (symbol in ("", ")") or not int(count))) or (
            symbol == ")" and len(times) == 1
        ):
            break
        if symbol == "(":
            times.append(times[-1] * int(count or 1))
        elif symbol == ")":
            times.pop()
        elif symbol:
            width += times[-1] * int(count or 1)
        elif len(times) == 1:
            return width
    raise GridError(f"{place}: a count or a bracket in this row repeats nothing", "bad_file")


def _unpacked(row: str) -> str:
    if not _PACKING.search(row):
        return row
    groups: list[tuple[int, list[str]]] = [(1, [])]
    for count, symbol in _RUN.findall(row):
        if symbol == "(":
            groups.append((int(count or 1), []))
        elif symbol == ")":
            times, parts = groups.pop()
            groups[-1][1].append("".join(parts) * times)
        else:
            groups[-1][1].append(symbol * int(count or 1))
    return "".join(groups[0][1])


def _tiles(rows: Sequence[tuple[int, str]], name: str | None, source: str) -> Symbols:
    drawn = [_unpacked(row).rstrip() for _, row in rows]
    width = max(map(len, drawn))
    codes, symbols = encode_characters([row.ljust(width) for row in drawn])
    codes = np.where(_outside(codes, symbols), codes.dtype.type(symbols.index("#")), codes)
    return Symbols(codes, symbols, _NOTATION, partial(_locate, source, rows), name)


def _outside(codes: NDArray[Any], symbols: Sequence[str]) -> NDArray[np.bool_]:
    """The bare floor beyond the walls. A box on a goal may stand in for a wall."""

    def holding(chosen: Sequence[str]) -> NDArray[np.bool_]:
        return np.isin(codes, [symbols.index(symbol) for symbol in chosen if symbol in symbols])

    bare, passable = holding(_NOTATION.passable), np.ones(np.add(codes.shape, 2), np.bool_)
    passable[1:-1, 1:-1] = ~holding("#*B")
    beyond = components(passable).labels[1:-1, 1:-1] == 1
    if not (beyond & holding(_NOTATION.start)).any():
        return np.asarray(beyond & bare)
    # The walls have a gap, so the outside is only what lies before or after a row's other cells.
    before, after = (np.logical_and.accumulate(rows, axis=1) for rows in (bare, bare[:, ::-1]))
    return np.asarray((before | after[:, ::-1]) & ~bare.all(axis=1, keepdims=True))


def _locate(source: str, rows: Sequence[tuple[int, str]], row: int, col: int) -> str:
    line, written = rows[row]
    column = sum(len(other) + 1 for other_line, other in rows[:row] if other_line == line)
    return at(source, line, column + (0 if _PACKING.search(written) else col))


def _names(lines: Sequence[str], boards: Sequence[range]) -> Iterator[str | None]:
    """`Title:` under a board names it; failing that, the line that stands alone above it."""
    starts = [board.start for board in boards] + [len(lines)]
    above = lines[: starts[0]]
    # With one before every board, set off from the last, and none at the end, titles stand above.
    gaps = (lines[board.stop : start] for board, start in zip(boards, starts[1:-1], strict=False))
    if boards and _title(above) and not _title(lines[boards[-1].stop :]):
        titles = [_title(above[::-1]), *(None if any(gap[:1]) else _title(gap) for gap in gaps)]
        if all(titles):
            yield from titles
            return
    for number, board in enumerate(boards):
        notes = lines[board.stop : starts[number + 1]]
        # What runs into the next board, after a gap, is that board's.
        last_gap = max((i for i, line in enumerate(notes) if not line), default=len(notes))
        own = notes[:last_gap] if number + 1 < len(boards) else notes
        yield _title(own) or _heading(above, is_first=number == 0)
        above = notes


def _title(notes: Sequence[str]) -> str | None:
    return next((title[1].strip() for title in map(_TITLE.match, notes) if title), None)


def _heading(above: Sequence[str], *, is_first: bool) -> str | None:
    paragraphs = [list(run) for is_text, run in groupby(above, bool) if is_text]
    if not paragraphs:
        return None
    last = [line for line in paragraphs[-1] if not line.startswith("::")]
    follows_board = not is_first and len(paragraphs) == 1 and bool(above[0])
    if follows_board and not above[-1]:
        return None
    if above[-1] and not follows_board and (title := _title(last)):
        return title
    marked = [line for line in last if line.startswith(";") and title_text(line)]
    if marked:
        return title_text(marked[0])
    return title_text(last[0]) if len(last) == 1 and not _NO_NAME.fullmatch(last[0]) else None
