"""Lines that "every other symbol" would make cells of, though they are no part of a map."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._lines.titles import Block, Layout
from gridaudit._maps._meanings import OPEN, UNKNOWN
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import CHARACTERS, DIGITS, VALUES, Tiles, symbols_used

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
    if file.meanings(CHARACTERS).others == UNKNOWN:
        yield from _without_level_numbers(maps, file)
        return
    seen: set[str] = set()
    foreign: list[tuple[Tiles, set[str]]] = []
    for tiles in _without_level_numbers(maps, file):
        notation = tiles.notation
        known = file.meanings(notation).named.union(notation.passable, notation.walls) - {" "}
        used = symbols_used(tiles) - {" "}
        if used and used.isdisjoint(known):
            foreign.append((tiles, used))
        else:
            seen |= used
            _check_edges(tiles, known, file)
        yield tiles
    for tiles, used in foreign:
        if seen and seen.isdisjoint(used):
            is_floor = file.meanings(tiles.notation).others == OPEN and tiles.notation != VALUES
            _doubt(tiles, 0, "the other maps", file, refuse=is_floor and tiles.name is None)


def _without_level_numbers(maps: Iterable[Tiles], file: File) -> Iterator[Tiles]:
    """Among drawings in characters, `1` or `10` on its own would pass for a map in digits."""
    number: Tiles | None = None
    drawn = False
    held: list[Tiles] = []
    for tiles in maps:
        drawn |= tiles.notation == CHARACTERS and len(tiles.codes) > 1
        if tiles.notation == DIGITS and len(tiles.codes) == 1 and tiles.name is None:
            number = number or (tiles if _line(tiles, 0).isdigit() else None)
        if drawn and number:
            _doubt(number, 0, "the other maps", file, refuse=True)
        # Until the file ends, it is not known whether a number is a map.
        held.append(tiles)
        if number is None:
            yield held.pop()
    yield from held


def _check_edges(tiles: Tiles, known: frozenset[str], file: File) -> None:
    def symbols(rows: slice) -> set[str]:
        return {tiles.symbols[code] for code in set(tiles.codes[rows].ravel().tolist())} - {" "}

    height, others = len(tiles.codes), file.meanings(tiles.notation).others
    edges = {row: symbols(slice(row, row + 1)) for row in (0, height - 1)}
    strays = [row for row, own in edges.items() if own and own.isdisjoint(known)]
    if not strays or others == UNKNOWN or (tiles.notation == VALUES and file.labels):
        return
    # The map is the rows that hold a symbol of the legend, and those that share one with them.
    core = np.array([symbol in known for symbol in tiles.symbols])[tiles.codes].any(axis=1)
    first, last = np.flatnonzero(core)[[0, -1]].tolist()
    shared = {tiles.symbols[code] for code in np.unique(tiles.codes[first : last + 1])}
    for row in (*range(first - 1, -1, -1), *range(last + 1, height)):
        own = symbols(slice(row, row + 1))
        # A frame of walls, such as `+--+` above and below, changes no answer.
        is_frame = others != OPEN and edges[0] == edges[height - 1]
        if own and own.isdisjoint(shared) and not is_frame:
            refuse = others == OPEN and tiles.notation != VALUES
            _doubt(tiles, row, "the rest of the map", file, refuse=refuse)
            return
        shared |= own


def _doubt(tiles: Tiles, row: int, rest: str, file: File, *, refuse: bool) -> None:
    """A stray row of floor can join what is apart. Among numbers, such rows are mostly real."""
    message = (
        f"{tiles.locate(row, 0)}: {quoted(_line(tiles, row))} shares no symbol with {rest} or the "
        f"legend; if it is not cells, remove it or start it with '; ', and if it is, name its "
        f"symbols in {file.legend.sides('or')}"
    )
    if refuse:
        raise GridError(message, "ambiguous_row")
    file.legend.doubts.warn(message, "stray row")


def _line(tiles: Tiles, row: int) -> str:
    cells = (tiles.symbols[code] for code in tiles.codes[row, :50].tolist())
    return ("," if tiles.notation == VALUES else "").join(cells).rstrip()
