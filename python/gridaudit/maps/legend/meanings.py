"""What each symbol means: the user's choices laid over the defaults of a notation."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import BYTE_VALUES, Notation, is_whole, symbol_of
from gridaudit.maps.legend.marks import BLOCKERS, LINKS, PASSABLE, START, TARGETS, WALLS, Role
from gridaudit.maps.legend.matching import Matcher
from gridaudit.maps.legend.options import Given, Legend

# What a symbol is to a walker.
WALL, OPEN, UNKNOWN = 0, 1, 2

RANGE = re.compile(r" *(-?[0-9]{1,40}) *[-\N{EN DASH}] *(-?[0-9]{1,40}) *")
NUMBER_LIST = re.compile(r"[0-9]+(?:, *[0-9]+)+")
# A table's cell that is a name, and not one symbol or a number.
TILE_WORD = re.compile(r"[^\W\d][\w\u0300-\u036f -]+")

_COMMA_AMONG_NUMBERS = re.compile(r", *(?=[0-9])|(?<=[0-9]),(?=.)")
_NOTHING: frozenset[str] = frozenset()
# What is no wall, even if the walls are named to include it.
_NO_WALLS = ("door", "ladders", "platforms", "deadly")
_TERRAIN = {"one_way", "links", *_NO_WALLS}
# A default mark gives way only where it could not work: nobody starts on a blocker.
_YIELDS_TO = {
    START: {"walls", "blockers", "key", *_TERRAIN},
    TARGETS: _TERRAIN,
    BLOCKERS: {"passable", "walls", "start", "goal", "key", *_TERRAIN},
}


@dataclass(frozen=True)
class Meanings:
    """The legend as it applies to some symbols in one notation."""

    # The symbols of each role that the user gives.
    given: Mapping[Role, frozenset[str]]
    floor: frozenset[str]
    walls: frozenset[str]
    # The symbols of each role but those two, with the defaults.
    marks: Mapping[Role, frozenset[str]]
    # The symbols with a meaning of their own, less a comma that may only have parted two others.
    named: frozenset[str]
    # What any other symbol is: OPEN after --walls alone, WALL after --passable alone.
    others: int
    # Whether the floor or the walls were chosen by number alone.
    by_number: bool
    # Whether a space can be among the others. A table's empty cell has to be named.
    has_blanks: bool

    def side(self, symbol: str) -> int:
        """WALL, OPEN or UNKNOWN."""
        if symbol in self.floor or symbol in self.walls:
            return OPEN if symbol in self.floor else WALL
        return self.others if self._could_be_a_tile(symbol) else UNKNOWN

    def _could_be_a_tile(self, symbol: str) -> bool:
        """A stray tab, a 0.5 or a word among numbers is no part of "everything else"."""
        if is_whole(symbol) or (symbol == " " and not self.has_blanks):
            return symbol != " "
        one_tile = len(symbol) == 1 or TILE_WORD.fullmatch(symbol) is not None
        return one_tile and is_visible(symbol) and not self.by_number


def meanings_of(legend: Legend, notation: Notation, held: Collection[str] = ()) -> Meanings:
    """The legend for a map in some notation. Ranges and words are read among the symbols `held`."""
    words = words_of(legend, notation, held)
    given = {
        role: symbols_in(value, notation, held, words)
        for role, value in legend.given.items()
        if role not in legend.fields
    }
    marks = {role: symbols for role, symbols in given.items() if role not in (PASSABLE, WALLS)}
    links = [words.get(name, [name]) for name in marks.pop(LINKS, ())]
    marks.update((Role("links", min(names)), frozenset(names)) for names in sorted(links))
    defaults = {START: notation.start, TARGETS: notation.targets, BLOCKERS: notation.blockers}
    for role, default in defaults.items():
        taken = (symbols for other, symbols in given.items() if other.kind in _YIELDS_TO[role])
        marks.setdefault(role, frozenset(default).difference(*taken))
    marked = _NOTHING.union(*marks.values())

    passable, walls = given.get(PASSABLE, _NOTHING), given.get(WALLS, _NOTHING)
    chosen = (PASSABLE in given, WALLS in given)
    if not any(chosen):
        passable = frozenset(notation.passable).union(*defaults.values())
        walls = frozenset(notation.walls) - marked
    numbers = sum(map(is_whole, passable | walls))
    by_number = {"values": 0 < numbers == len(passable | walls), "digits": numbers > 0}
    walls = walls.difference(*(marks[role] for role in marks if role.kind in _NO_WALLS))
    floor = (passable | marked) - walls
    return Meanings(
        given,
        floor,
        walls,
        marks,
        (floor | walls) - _doubtful(legend.given.values(), notation),
        {(False, True): OPEN, (True, False): WALL}.get(chosen, UNKNOWN),
        by_number.get(notation.cells, False),
        notation.cells != "values",
    )


def _doubtful(options: Collection[Given], notation: Notation) -> set[str]:
    """In `#,0`, which serves drawings and tables alike, the comma is no sign of a drawing."""
    if notation.cells != "characters":
        return set()
    sure = (
        _COMMA_AMONG_NUMBERS.sub("", each) if isinstance(each, str) else each for each in options
    )
    return set(", ").difference(notation.passable, *sure)


def words_of(legend: Legend, notation: Notation, held: Collection[str]) -> dict[str, list[str]]:
    """For a table that has words, the cells that each word of the legend is."""
    cells = list(filter(TILE_WORD.fullmatch, held)) if notation.cells == "values" else []
    if not cells:
        return {}
    pieces = (piece for given in legend.given.values() for piece in pieces_of(given, notation))
    found: dict[str, list[str]] = {piece: [] for piece in pieces if is_a_name(piece)}
    match = Matcher(found)
    for cell in cells:
        for piece in match(cell):
            found[piece].append(cell)
    return {piece: each or [piece] for piece, each in found.items()}


def is_a_name(piece: str) -> bool:
    """Whether a piece of an option could name a table's word."""
    return len(piece) > 1 and any(map(str.isalpha, piece))


def pieces_of(given: Given, notation: Notation) -> list[str]:
    """The characters, values and ranges in an option."""
    if not isinstance(given, str):
        return [symbol_of(item) for item in given]
    if notation.cells == "characters":
        return list(re.sub("[, ]", "", given) if NUMBER_LIST.fullmatch(given) else given)
    if notation.cells == "digits":
        ranges = [piece for piece in given.split(",") if RANGE.fullmatch(piece)]
        rest = ",".join(piece for piece in given.split(",") if piece not in ranges)
        return [*ranges, *_COMMA_AMONG_NUMBERS.sub("", rest)]
    pieces: list[str] = []
    for piece in filter(None, given.split(",")):
        parts = [symbol_of(part) for part in piece.split()]
        are_numbers = parts and all(is_whole(part) or RANGE.fullmatch(part) for part in parts)
        pieces += (
            parts
            if are_numbers
            else [
                symbol_of(piece) if len(piece.strip()) > 1 and piece.strip()[0].isalnum() else piece
            ]
        )
    return pieces


def symbols_in(
    given: Given, notation: Notation, held: Collection[str], words: Mapping[str, list[str]] = {}
) -> frozenset[str]:
    """The symbols in an option.

    In a table `1,2` is two numbers and `wall,door` two words. In one that has no words, `#~` is
    also its characters.
    """
    symbols: set[str] = set()
    for piece in pieces_of(given, notation):
        if (ends := range_of(piece)) is not None:
            numbers = BYTE_VALUES[:10] if notation.cells == "digits" else held
            symbols.update(map(str, ends))
            symbols.update(s for s in numbers if is_whole(s) and ends[0] <= int(s) <= ends[1])
        elif notation.cells == "pixels":
            symbols.add(_colour(piece))
        elif piece in words:
            symbols.update(words[piece])
        elif isinstance(given, str) and notation.cells == "values" and not is_whole(piece):
            symbols.update([symbol_of(piece)], "" if symbol_of(piece) in held else piece)
        else:
            symbols.add(piece)
    return frozenset(symbols)


def range_of(piece: str) -> tuple[int, int] | None:
    """The first and last number of a range such as `10-40`."""
    if (match := RANGE.fullmatch(piece)) is None:
        return None
    low, high = int(match[1]), int(match[2])
    if low > high:
        raise GridError(f"the range {piece.strip()} is empty; write {high}-{low}", "bad_legend")
    return low, high


def _colour(piece: str) -> str:
    """One spelling for each colour: `#F00` is `#ff0000`."""
    piece = piece.strip().lower()
    return re.sub("([0-9a-f])", r"\1\1", piece) if re.fullmatch("#[0-9a-f]{3}", piece) else piece


def is_visible(symbol: str) -> bool:
    """Whether a symbol takes up a cell when it is printed, and is no byte that was not text."""
    is_mark = unicodedata.category(symbol[0]).startswith("M")
    return symbol.isprintable() and not is_mark and "\N{REPLACEMENT CHARACTER}" not in symbol
