"""What each symbol means: the user's choices laid over the defaults of a notation."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import Notation, Tiles, is_number, is_whole, symbol_of, symbols_used

Symbols = str | int | Iterable[str | int]

# The roles of a cell, as bits. A wall has no OPEN bit.
OPEN, START, TARGET, BLOCKER, UNKNOWN = 1, 2, 4, 8, 16

_MARKS = {"start": "S@", "targets": "C", "blockers": "O"}
_DEFAULTS = {
    Notation.CHARACTERS: {"passable": ".S@CO", "walls": "#", **_MARKS},
    Notation.DIGITS: {"passable": "1S@CO", "walls": "0", **_MARKS},
    Notation.VALUES: {"passable": "1.S@CO", "walls": "0#", **_MARKS},
    Notation.MOVING_AI: {"passable": ".GS", "walls": "@OTW"},
}

_COMMA_AMONG_NUMBERS = re.compile(r", *(?=[0-9])|(?<=[0-9]),(?=.)")
_TILE_NAME = re.compile(r"[^\W\d][\w -]*")
_CELL = re.compile(r"[(\[]?\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*[)\]]?")


@dataclass(frozen=True)
class Meanings:
    """The legend as it applies to one notation."""

    floor: frozenset[str]
    walls: frozenset[str]
    start: frozenset[str]
    targets: frozenset[str]
    blockers: frozenset[str]
    # The roles of any other symbol: OPEN after --walls alone, none after --passable alone.
    others: int
    # Whether the floor or the walls were chosen by number alone.
    by_number: bool

    @cached_property
    def named(self) -> frozenset[str]:
        """The symbols with a meaning of their own."""
        return self.floor | self.walls

    def roles(self, symbol: str) -> int:
        """The bits of one symbol."""
        if symbol not in self.named:
            return self.others if self._could_be_a_tile(symbol) else UNKNOWN
        return (
            OPEN * (symbol in self.floor)
            | START * (symbol in self.start)
            | TARGET * (symbol in self.targets)
            | BLOCKER * (symbol in self.blockers)
        )

    def _could_be_a_tile(self, symbol: str) -> bool:
        """A stray tab, a 0.5 or a word among numbers is no part of "everything else"."""
        if is_whole(symbol):
            return True
        one_tile = len(symbol) == 1 or _TILE_NAME.fullmatch(symbol) is not None
        return one_tile and _is_visible(symbol) and not self.by_number


class Legend:
    """The options of `read_maps`. `as_flags` makes messages spell them as on the command line."""

    def __init__(self, options: Mapping[str, Symbols | None], *, as_flags: bool = False) -> None:
        self._as_flags = as_flags
        given = {role: _listed(role, value) for role, value in options.items() if value is not None}
        self.start_cell = _cell(options.get("start"))
        if self.start_cell is not None:
            del given["start"]
        self._given = given
        self._meanings: dict[Notation, Meanings] = {}
        self._last_table: tuple[object, NDArray[np.uint8]] | None = None

    def option(self, name: str, value: str | None = None) -> str:
        """An option as its user would type it."""
        if value is None:
            return f"--{name}" if self._as_flags else f"{name}="
        return f"--{name} {shlex.quote(value)}" if self._as_flags else f"{name}={value!r}"

    def sides(self, conjunction: str) -> str:
        """The two options that tell floor from walls, for a message."""
        return f"{self.option('passable')} {conjunction} {self.option('walls')}"

    def meanings(self, notation: Notation) -> Meanings:
        """The legend for maps in one notation."""
        if notation not in self._meanings:
            self._meanings[notation] = self._lay_over_defaults(notation)
        return self._meanings[notation]

    def _lay_over_defaults(self, notation: Notation) -> Meanings:
        given = {role: _split(value, notation) for role, value in self._given.items()}
        default = {role: frozenset(value) for role, value in _DEFAULTS[notation].items()}
        nothing: frozenset[str] = frozenset()
        passable, walls = given.get("passable", nothing), given.get("walls", nothing)
        # A default mark gives way only where it could not work: nobody starts on a blocker.
        yields_to = {
            "start": walls | given.get("blockers", nothing),
            "targets": nothing,
            "blockers": walls | given.get("start", nothing),
        }
        start, targets, blockers = (
            given.get(role, default.get(role, nothing) - yields_to[role]) for role in _MARKS
        )
        marks = start | targets | blockers
        chosen = ("passable" in given, "walls" in given)
        if not any(chosen):
            passable, walls = default["passable"], default["walls"] - marks
        others = {(False, True): OPEN, (True, False): 0}.get(chosen, UNKNOWN)
        sides = passable | walls
        numbers = sum(map(is_whole, sides))
        by_number = {
            Notation.VALUES: 0 < numbers == len(sides),
            Notation.DIGITS: numbers > 0,
        }.get(notation, False)
        floor = (passable | marks) - walls
        return Meanings(floor, walls, start, targets, blockers, others, by_number)

    def roles(self, tiles: Tiles) -> NDArray[np.uint8]:
        """The role bits of every cell. A symbol with no meaning is an error."""
        self._check_sides_differ(tiles)
        # The maps of a collection mostly list the same symbols.
        key = (tiles.notation, tiles.symbols)
        if self._last_table is None or self._last_table[0] != key:
            table = map(self.meanings(tiles.notation).roles, tiles.symbols)
            self._last_table = (key, np.fromiter(table, np.uint8))
        roles = _look_up(self._last_table[1], tiles)
        if roles.max() >= UNKNOWN:
            row, col = divmod(int(np.argmax(roles >= UNKNOWN)), roles.shape[1])
            problem = self._unknown(tiles.symbols[tiles.codes[row, col]], tiles)
            raise GridError(f"{tiles.locate(row, col)}: {problem}", "unknown_symbol")
        if tiles.notation in (Notation.DIGITS, Notation.VALUES):
            self._check_names_numbers(tiles)
        return roles

    def _check_sides_differ(self, tiles: Tiles) -> None:
        passable, walls = (
            _split(self._given.get(role, ()), tiles.notation) for role in ("passable", "walls")
        )
        # The letters of `sand` and `wall` are no clash in a map of words.
        if both := (passable & walls) and passable & walls & symbols_used(tiles):
            raise GridError(
                f"{tiles.locate(0, 0)}: {quoted(min(both))} is in both {self.sides('and')}",
                "bad_legend",
            )

    def _check_names_numbers(self, tiles: Tiles) -> None:
        """`--walls '#'` would leave every cell of a numeric map open."""
        meanings = self.meanings(tiles.notation)
        role = "walls" if meanings.others == OPEN else "passable"
        if meanings.others == UNKNOWN or not self._given[role]:
            return
        chosen = meanings.walls if role == "walls" else meanings.floor
        if not any(map(is_whole, chosen)) and all(map(is_whole, symbols_used(tiles))):
            raise GridError(
                f"{tiles.locate(0, 0)}: the map holds numbers and {self.option(role)} names none; "
                f"give values, as in {self.option(role, '0,2')}",
                "bad_legend",
            )

    def _unknown(self, symbol: str, tiles: Tiles) -> str:
        if any("\udc80" <= char <= "\udcff" for char in symbol):
            return "this is not UTF-8; save the file as UTF-8"
        if not _is_visible(symbol):
            return f"unknown symbol {symbol[:20]!a}, which takes up no cell; remove it"
        if (is_number(symbol) and not is_whole(symbol)) or symbol.lower() in ("nan", "inf", "-inf"):
            return f"{symbol} is not a whole number"
        choices = " or ".join(self._with(role, symbol, tiles) for role in ("passable", "walls"))
        return f"unknown symbol {quoted(symbol)}; say what it is with {choices}"

    def _with(self, role: str, symbol: str, tiles: Tiles) -> str:
        """The option that keeps this map's floor or walls as they are and adds `symbol` to them."""
        meanings = self.meanings(tiles.notation)
        side = OPEN if role == "passable" else 0
        kept = sorted(each for each in symbols_used(tiles) if meanings.roles(each) == side)
        value = ("," if tiles.notation is Notation.VALUES else "").join([*kept, symbol])
        return self.option(role, value if len(value) <= 40 else None)


def _is_visible(symbol: str) -> bool:
    return symbol.isprintable() and not unicodedata.category(symbol[0]).startswith("M")


def _look_up(table: NDArray[np.uint8], tiles: Tiles) -> NDArray[np.uint8]:
    if tiles.codes.dtype != np.uint8:
        return np.asarray(table[tiles.codes])
    # Several times quicker than indexing, which widens every code to 8 bytes first.
    roles = tiles.codes.tobytes().translate(table.tobytes().ljust(256))
    return np.frombuffer(roles, np.uint8).reshape(tiles.codes.shape)


def _listed(role: str, value: object) -> str | tuple[str, ...]:
    """A string, which each notation splits in its own way, or the symbols one by one."""
    if isinstance(value, str):
        return value.replace("\N{VARIATION SELECTOR-16}", "")
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, bytes) else [value]
    if not all(isinstance(item, str | Real | np.bool_) for item in items):
        raise TypeError(f"{role} must be a string, or a collection of symbols, not {value!r}")
    return tuple(symbol_of(str(item)) for item in items)


def _cell(start: object) -> tuple[int, int] | None:
    """The cell that `start` gives, if it is a pair of numbers rather than symbols."""
    if isinstance(start, tuple | list | np.ndarray) and not any(isinstance(n, str) for n in start):
        start = ",".join(symbol_of(str(number)) for number in start)
    match = _CELL.fullmatch(start.strip()) if isinstance(start, str) else None
    return (int(match[1]), int(match[2])) if match else None


def _split(given: str | tuple[str, ...], notation: Notation) -> frozenset[str]:
    """The symbols in an option.

    In a table `1,2` is two numbers and `wall,door` two words, while `#~` is still two characters.
    """
    if not isinstance(given, str):
        return frozenset(given)
    if notation is not Notation.VALUES:
        return frozenset(_COMMA_AMONG_NUMBERS.sub("", given))
    symbols: set[str] = set()
    for piece in filter(None, given.split(",")):
        parts = [symbol_of(part) for part in piece.split()]
        if parts and all(map(is_whole, parts)):
            symbols.update(parts)
        else:
            symbols.update(piece, [symbol_of(piece)])
    return frozenset(symbols)
