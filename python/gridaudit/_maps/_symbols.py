"""Finding the marks in maps that hold one symbol in each cell."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._maps._legend import Legend
from gridaudit._maps._marks import PASSABLE, WALLS, Found, Marked, Role
from gridaudit._maps._meanings import (
    OPEN,
    RANGE,
    UNKNOWN,
    WALL,
    Meanings,
    is_visible,
    meanings_of,
    symbols_in,
)
from gridaudit._maps._misreadings import warn_of_misreadings
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import Notation, Tiles, is_number, is_whole

# Past this many symbols in a role, a table is quicker than a comparison with each.
_MOST_COMPARED = 16


def mark_tiles(maps: Iterable[Tiles], source: str, legend: Legend) -> Iterator[Marked]:
    """Give each symbol of a file's maps its meaning. A symbol with none is an error."""
    has_range = any(RANGE.search("".join(given)) for given in legend.given.values())
    meanings: dict[Notation, Meanings] = {}
    held: dict[Notation, set[str]] = {}
    tables: _Tables | None = None
    for tiles in maps:
        notation = tiles.notation
        # The maps of a collection mostly list the same symbols.
        if tables is None or tables.key != (notation, tiles.symbols):
            if has_range or notation.cells == "values" or notation not in meanings:
                meanings[notation] = meanings_of(legend, notation, tiles.symbols)
            tables = _Tables(tiles, meanings[notation])
        used = tiles.used if legend.given else frozenset()
        if not held.setdefault(notation, set()) >= used:
            held[notation] |= used
            _check_roles_differ(tiles, tables.meanings, legend)
        sides = _look_up(tables.sides, tiles)
        if sides.max() == UNKNOWN:
            row, col = divmod(int(sides.argmax()), sides.shape[1])
            problem = _unknown(tiles.symbols[tiles.codes[row, col]], tiles, tables.meanings, legend)
            raise GridError(f"{tiles.locate(row, col)}: {problem}", "unknown_symbol")
        if notation.cells in ("digits", "values"):
            _check_names_numbers(tiles, tables.meanings, legend)
        find = partial(tables.find, tiles)
        yield Marked(tiles.name, sides.view(np.bool_), tables.meanings.marks, find, tiles.locate)
    for notation, symbols in held.items():
        warn_of_misreadings(symbols, notation, source, legend)


class _Tables:
    """The side of each code of a map, and the codes of each role."""

    def __init__(self, tiles: Tiles, meanings: Meanings) -> None:
        self.key = (tiles.notation, tiles.symbols)
        self.meanings = meanings
        self.sides = np.fromiter(map(meanings.side, tiles.symbols), np.uint8)
        self._codes = {
            role: [code for code, symbol in enumerate(tiles.symbols) if symbol in symbols]
            for role, symbols in meanings.marks.items()
        }

    def find(self, tiles: Tiles, role: Role) -> Found:
        codes = self._codes.get(role)
        if not codes:
            return Found()
        if len(codes) > _MOST_COMPARED:
            return Found(np.isin(tiles.codes, codes))
        cells = np.ascontiguousarray(tiles.codes == codes[0])
        for code in codes[1:]:
            cells |= tiles.codes == code
        return Found(cells)


def _look_up(table: NDArray[np.uint8], tiles: Tiles) -> NDArray[np.uint8]:
    if tiles.codes.dtype != np.uint8:
        return np.ascontiguousarray(table[tiles.codes])
    # Several times quicker than indexing, which widens every code to 8 bytes first.
    found = tiles.codes.tobytes().translate(table[:256].tobytes().ljust(256))
    return np.frombuffer(found, np.uint8).reshape(tiles.codes.shape)


def _check_roles_differ(tiles: Tiles, meanings: Meanings, legend: Legend) -> None:
    # Only symbols in use count: the letters of `sand` and `wall` are no clash in a map of words.
    used = tiles.used
    passable, walls = (
        symbols_in(legend.given.get(role, ()), tiles.notation, used) for role in (PASSABLE, WALLS)
    )
    if both := passable & walls & used:
        raise GridError(
            f"{tiles.locate(0, 0)}: {quoted(min(both))} is in both {legend.sides('and')}",
            "bad_legend",
        )
    marks = {role: sorted(symbols & used) for role, symbols in meanings.marks.items()}
    legend.check_distinct(marks, tiles.locate(0, 0))


def _check_names_numbers(tiles: Tiles, meanings: Meanings, legend: Legend) -> None:
    """`--walls '#'` would leave every cell of a numeric map open."""
    role = WALLS if meanings.others == OPEN else PASSABLE
    if meanings.others == UNKNOWN or not legend.given[role]:
        return
    chosen = meanings.walls if role == WALLS else meanings.floor
    if not any(map(is_whole, chosen)) and all(map(is_whole, tiles.used)):
        raise GridError(
            f"{tiles.locate(0, 0)}: the map holds numbers and {legend.option(role)} names none; "
            f"give values, as in {legend.option(role, '0,2')}",
            "bad_legend",
        )


def _unknown(symbol: str, tiles: Tiles, meanings: Meanings, legend: Legend) -> str:
    if any("\udc80" <= char <= "\udcff" for char in symbol):
        return "this is not UTF-8; save the file as UTF-8"
    if not is_visible(symbol):
        return f"unknown symbol {symbol[:20]!a}, which takes up no cell; remove it"
    if (is_number(symbol) and not is_whole(symbol)) or symbol.lower() in ("nan", "inf", "-inf"):
        return f"{symbol} is not a whole number"

    def adding_to(role: Role, side: int) -> str:
        """The option that keeps this map's floor or walls as they are, and adds the symbol."""
        marked = frozenset().union(*meanings.marks.values())
        kept = sorted(each for each in tiles.used - marked if meanings.side(each) == side)
        value = ("," if tiles.notation.cells in ("values", "pixels") else "").join([*kept, symbol])
        return legend.option(role, value if len(value) <= 40 else None)

    choices = f"{adding_to(PASSABLE, OPEN)} or {adding_to(WALLS, WALL)}"
    return f"unknown symbol {quoted(symbol)}; say what it is with {choices}"
