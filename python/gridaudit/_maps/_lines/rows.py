"""Making a rectangle of rows that may differ in length or end in spaces."""

from collections import Counter
from collections.abc import Sequence

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._legend import Legend
from gridaudit._maps._lines.titles import title_or_row
from gridaudit._maps._marks import Locator
from gridaudit._maps._meanings import OPEN, UNKNOWN, Meanings
from gridaudit._maps._source import counted
from gridaudit._maps._tiles import CHARACTERS, DIGITS, Tiles, encode_characters


def drawn_tiles(rows: Sequence[str], locate: Locator, file: File, name: str | None) -> Tiles:
    """The tiles of a map that is drawn with one character to a cell."""
    in_digits = not any("." in row or "#" in row for row in rows) and any(
        "0" in row or "1" in row for row in rows
    )
    notation = DIGITS if in_digits else CHARACTERS
    legend, meanings = file.legend, file.meanings(notation)
    trimmed = [row.rstrip() for row in rows]
    if list(rows) != trimmed or len(set(map(len, rows))) > 1:
        if not spaces_are_cells(trimmed, meanings):
            rows = trimmed
            advice = f"; if the rest are spaces, name a space in {legend.sides('or')}"
            check_widths([len(row) for row in rows], locate, advice)
        elif walled_in(trimmed, meanings):
            rows = trimmed
    width = max(map(len, rows))
    file.allowance.take(locate(0, 0), len(rows), width)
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


def spaces_are_cells(trimmed: Sequence[str], meanings: Meanings) -> bool:
    """Whether the legend gives space a meaning in this map.

    "Everything else" covers space, unless the map leaves that part to another symbol, such as `.`.
    """
    if " " in meanings.named:
        return True
    if meanings.side(" ") == UNKNOWN:
        return False
    return any(" " in row for row in trimmed) or all(meanings.named >= set(row) for row in trimmed)


def walled_in(trimmed: Sequence[str], meanings: Meanings) -> bool:
    """Whether walls surround the map, so that spaces beyond them are no part of it."""
    inner = [row.lstrip() for row in trimmed]
    if not all(inner):
        return False
    border = set(inner[0] + inner[-1]) - {" "} | {row[end] for row in inner for end in (0, -1)}
    return not any(meanings.side(symbol) == OPEN for symbol in border)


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
