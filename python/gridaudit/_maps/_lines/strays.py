"""Lines that "every other symbol" would make cells of, though they are no part of a map."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._lines.titles import Block, Layout
from gridaudit._maps._meanings import OPEN, UNKNOWN
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import CHARACTERS, DIGITS, VALUES, Tiles

_MARKS = frozenset("S@CO")
_TABLE_RULE = re.compile(r"\| ?:?-{3,}:? ?\| ?:?-")
_OTHER_MAPS = "shares no symbol with the other maps or the legend"
_SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[x×,;]\s*|\s+)([0-9]{1,9})[\s,;]*")


def without_size_line(block: Block, layout: Layout) -> Block:
    """Leave out a first line that gives the map's size, as programming puzzles write one."""
    size = _SIZE.fullmatch(block.rows[0])
    if size is None or len(block.rows) == 1:
        return block
    line, *rows = block.rows
    width = max(map(layout.width, rows))
    if sorted(map(int, size.groups())) != sorted([len(rows), width]):
        return block
    # A table's row of two numbers is too ordinary to doubt.
    could_be_cells = layout.meanings.named.union(*map(layout.symbols, rows)) >= layout.symbols(line)
    if could_be_cells and layout.width(line) == width:
        return block
    return Block(block.first + 1, rows, block.name)


def without_strays(maps: Iterable[Tiles], file: File) -> Iterator[Tiles]:
    """The maps, once no edge row and no whole block is foreign to the others and to the legend."""
    maps = list(maps)
    # Among drawings in characters, `1` or `10` on its own would pass for a map in digits.
    if any(tiles.notation == CHARACTERS and len(tiles.codes) > 1 for tiles in maps):
        for tiles in maps:
            is_bare = tiles.notation == DIGITS and len(tiles.codes) == 1 and tiles.name is None
            if is_bare and _line(tiles, 0).isdigit():
                _doubt(tiles, 0, _OTHER_MAPS, file, refuse=True)
    others = file.meanings(CHARACTERS).others
    seen: set[str] = set()
    foreign: list[Tiles] = []
    for tiles in maps if others != UNKNOWN else ():
        notation = tiles.notation
        known = file.meanings(notation).named.union(notation.passable, notation.walls) - {" "}
        if tiles.used != {" "} and tiles.used.isdisjoint(known):
            foreign.append(tiles)
            continue
        seen |= tiles.used - {" "}
        if not (notation == VALUES and file.labels):
            _check_edges(tiles, known, others == OPEN, file)
        if notation == CHARACTERS and others == OPEN and len(tiles.codes) > 1:
            _check_headings(tiles, known, file)
    yield from maps
    for tiles in foreign:
        if seen and seen.isdisjoint(tiles.used):
            refuse = others == OPEN and tiles.notation != VALUES and tiles.name is None
            _doubt(tiles, 0, _OTHER_MAPS, file, refuse=refuse)


def _check_edges(tiles: Tiles, known: frozenset[str], are_floor: bool, file: File) -> None:
    def symbols(row: int) -> set[str]:
        return {tiles.symbols[code] for code in set(tiles.codes[row].tolist())} - {" "}

    top, bottom = symbols(0), symbols(-1)
    # A frame of walls, such as `+--+` above and below, changes no answer.
    is_frame = not are_floor and top == bottom
    if is_frame or not any(own and own.isdisjoint(known) for own in (top, bottom)):
        return
    # The map is the rows that hold a symbol of the legend, and those that share one with them.
    core = np.array([symbol in known for symbol in tiles.symbols])[tiles.codes].any(axis=1)
    first, last = np.flatnonzero(core)[[0, -1]].tolist()
    shared = replace(tiles, codes=tiles.codes[first : last + 1]).used
    for row in (*range(first - 1, -1, -1), *range(last + 1, len(core))):
        own = symbols(row)
        if own and own.isdisjoint(shared):
            numbers = tiles.notation == VALUES or all(map(str.isdigit, tiles.used - _MARKS))
            why = "shares no symbol with the rest of the map or the legend"
            _doubt(tiles, row, why, file, refuse=are_floor and not numbers)
            return
        shared |= own


def _check_headings(tiles: Tiles, known: frozenset[str], file: File) -> None:
    """Warn of `v1.0`, a ruler, or the rule of a Markdown table, which share a symbol by chance."""
    # A ruler's numbers run down the first column too.
    for row, rest in ((0, tiles.codes[1:, 1:]), (len(tiles.codes) - 1, tiles.codes[:-1, 1:])):
        line = _line(tiles, row).replace(" ", "")
        if len(own := set(line) - known) > 1 and rest.size:
            own -= replace(tiles, codes=rest).used
            if len(own) > 1 and 2 * sum(map(line.count, own)) > len(line):
                _doubt(tiles, row, "shares little with the rest of the map", file, refuse=False)
    if "-" not in known and _TABLE_RULE.match(_line(tiles, 1)):
        _doubt(tiles, 1, "could be the rule of a Markdown table", file, refuse=False)


def _doubt(tiles: Tiles, row: int, why: str, file: File, *, refuse: bool) -> None:
    """A stray row of floor can join what is apart. Among numbers, such rows are mostly real."""
    message = (
        f"{tiles.locate(row, 0)}: {quoted(_line(tiles, row))} {why}; if it is not cells, remove it "
        f"or start it with '; ', and if it is, name its symbols in {file.legend.sides('or')}"
    )
    if refuse:
        raise GridError(message, "ambiguous_row")
    file.legend.doubts.warn(message, "stray row")


def _line(tiles: Tiles, row: int) -> str:
    cells = (tiles.symbols[code] for code in tiles.codes[row, :50].tolist())
    return ("," if tiles.notation == VALUES else "").join(cells).rstrip()
