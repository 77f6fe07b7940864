"""Legends that a map's symbols show to be ambiguous, or to be split otherwise than they seem."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import Notation, Symbols, is_whole
from gridaudit.maps.legend.marks import BLOCKERS, PASSABLE, START, TARGETS, WALLS, Role
from gridaudit.maps.legend.meanings import (
    NUMBER_LIST,
    OPEN,
    RANGE,
    UNKNOWN,
    WALL,
    Meanings,
    pieces_of,
)
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.wording import quoted

_NOUNS = {START: "the start", TARGETS: "a chest", BLOCKERS: "a blocker"}
_SPAN = re.compile("([0-9])-([0-9])|([a-z])-([a-z])|([A-Z])-([A-Z])")
# Tiled's CSV export writes a tile's flips in the top bits of a signed number.
_FLIP_BITS = 0xE000_0000
_LONGEST_ADVICE = 40


def check_legend(map_: Symbols, meanings: Meanings, legend: Legend) -> None:
    """Refuse a legend that gives a map's symbols two meanings, or could."""
    used, given = map_.used, meanings.given
    if both := used.intersection(given.get(PASSABLE, ()), given.get(WALLS, ())):
        problem = f"{quoted(min(both))} is in both {legend.spelling.sides('and')}"
        raise GridError(f"{map_.place_of(both)}: {problem}", "bad_legend")
    marks = {role: sorted(symbols & used) for role, symbols in meanings.marks.items()}
    legend.check_distinct(marks, map_.locate(0, 0))
    for symbol, problem in (
        *_defaults_in_doubt(map_, meanings, legend),
        *_flipped_tiles(map_, meanings, legend),
        *_lookalikes(map_, meanings),
    ):
        raise GridError(f"{map_.place_of([symbol])}: {problem}", "bad_legend")


def adding(
    symbols: Collection[str], role: Role, map_: Symbols, meanings: Meanings, legend: Legend
) -> str:
    """`passable` or `walls`, keeping a map's floor or walls as they are and adding some symbols."""
    marked = frozenset().union(*meanings.marks.values()) - meanings.given.get(role, frozenset())
    side = OPEN if role == PASSABLE else WALL
    kept = sorted(each for each in map_.used - marked - set(symbols) if meanings.side(each) == side)
    value = ("," if map_.notation.cells in ("values", "pixels") else "").join([*kept, *symbols])
    return legend.option(role, value if len(value) <= _LONGEST_ADVICE else None)


def _defaults_in_doubt(
    map_: Symbols, meanings: Meanings, legend: Legend
) -> Iterator[tuple[str, str]]:
    """Where "every other symbol" and a default symbol disagree on whether a cell is open."""
    if meanings.others == UNKNOWN:
        return
    is_open, notation = meanings.others == OPEN, map_.notation
    flag, other = (WALLS, PASSABLE) if is_open else (PASSABLE, WALLS)
    rule = f"{legend.option(flag)} makes every other symbol {'floor' if is_open else 'a wall'}"
    unnamed = map_.used.difference(*meanings.given.values())
    # Numbers are left alone: 0 is floor as often as it is a wall.
    usual = sorted(
        s for s in unnamed.intersection(notation.walls if is_open else notation.passable)
    )
    if (usual := [symbol for symbol in usual if not is_whole(symbol)]) and legend.given[flag]:
        yield (
            usual[0],
            (
                f"{rule}, even {quoted(usual[0])}; give "
                f"{adding(usual, flag, map_, meanings, legend)}, or "
                f"if that is meant, add {adding(usual, other, map_, meanings, legend)}"
            ),
        )
    for role in [BLOCKERS] if is_open else [START, TARGETS]:
        kept = "".join(sorted(unnamed & meanings.marks[role]))
        if kept and not _is_needed(role, kept, map_, legend):
            settled = legend.option(role, kept)
            if role in legend.cells:
                settled = adding(list(kept), flag, map_, meanings, legend)
            lifted = adding(list(kept), other, map_, meanings, legend)
            yield (
                kept[0],
                (
                    f"{rule}, but by default {quoted(kept)} is {_NOUNS[role]}; settle it "
                    f"with {settled} "
                    f"or {lifted if role in legend.cells else legend.option(role, '')}"
                ),
            )


def _is_needed(role: Role, symbols: str, map_: Symbols, legend: Legend) -> bool:
    if role not in legend.cells:
        return role in legend.needs
    row, col = legend.cells[role][1]
    return any(map_.symbols[code] in symbols for code in map_.codes[row:, col:][:1, :1].flat)


def _lookalikes(map_: Symbols, meanings: Meanings) -> Iterator[tuple[str, str]]:
    """Another code for a symbol of the legend, such as a full-width `#`."""
    for symbol in sorted(map_.used - meanings.named):
        if (
            plain := unicodedata.normalize("NFKC", symbol)
        ) in meanings.named and not plain.isalnum():
            yield symbol, f"{symbol!a} looks like {quoted(plain)}; replace it, or name it too"


def _flipped_tiles(map_: Symbols, meanings: Meanings, legend: Legend) -> Iterator[tuple[str, str]]:
    for symbol in sorted(each for each in map_.used - meanings.named if len(each) > 8):
        if is_whole(symbol) and -(1 << 31) <= int(symbol) < 1 << 32 and int(symbol) & _FLIP_BITS:
            tile = int(symbol) % (1 << 32) & ~_FLIP_BITS
            for role in (
                role for role in legend.given if _gives(tile, role, map_.notation, legend)
            ):
                yield (
                    symbol,
                    (
                        f"{symbol} is how Tiled writes the tile {tile} when it is flipped; add "
                        "it to "
                        f"{legend.option(role)}, or audit the Tiled map itself"
                    ),
                )


def _gives(number: int, role: Role, notation: Notation, legend: Legend) -> bool:
    pieces = pieces_of(legend.given[role], notation)
    ranges = filter(None, map(RANGE.fullmatch, pieces))
    return str(number) in pieces or any(int(ends[1]) <= number <= int(ends[2]) for ends in ranges)


def check_splits(held: Collection[str], notation: Notation, source: str, legend: Legend) -> None:
    """Refuse an option that the symbols of a file show to be split otherwise than it was meant."""
    held = set(held)
    for role, given in legend.given.items():
        if role.kind == "one_way" or role in legend.fields:
            continue
        if not isinstance(given, str):
            problems = _items(role, given, held, notation, legend)
        elif notation.cells == "characters":
            problems = _characters(role, given, held, legend)
        else:
            problems = _values(role, pieces_of(given, notation), held, legend)
        for problem in problems:
            raise GridError(f"{source}: {problem}", "bad_legend")


def _items(
    role: Role, items: tuple[str, ...], held: set[str], notation: Notation, legend: Legend
) -> Iterator[str]:
    for item in items:
        is_value = notation.cells in ("values", "pixels") and any(map(str.isalnum, item))
        is_no_cell = len(item) > 1 and not (is_value or RANGE.fullmatch(item) or item in held)
        if is_no_cell and held.intersection(item) - set(items):
            yield (
                f"{quoted(item)} in the list of {legend.option(role)} matches no cell, since each "
                "is one character; list its characters one by one"
            )


def _characters(role: Role, given: str, held: set[str], legend: Legend) -> Iterator[str]:
    if "," in held and (
        NUMBER_LIST.fullmatch(given) or (role != PASSABLE and re.search(",[0-9]", given))
    ):
        bare = re.sub("[, ]" if NUMBER_LIST.fullmatch(given) else ",", "", given)
        yield (
            f"the comma in {legend.option(role, given)} could part its symbols, or be the "
            "map's ','; "
            f"write {legend.option(role, bare)} or {legend.option(role, bare + ',')}"
        )
    for span in _SPAN.finditer(given):
        between = sorted(s for s in held if span[0][0] < s < span[0][2] and s not in given)
        if between and "-" not in held:
            listed = given.replace(span[0], span[0][0] + "".join(between) + span[0][2])
            yield (
                f"{span[0]} is three characters, since a drawn map takes no ranges; write "
                f"{legend.option(role, listed)}"
            )


def _values(role: Role, pieces: list[str], held: set[str], legend: Legend) -> Iterator[str]:
    for piece in pieces:
        if piece in held or RANGE.fullmatch(piece) or is_whole(piece):
            continue
        if re.search(r"[0-9][^\w]+[0-9]", piece):
            yield (
                f"{quoted(piece)} in {legend.option(role)} is neither a number nor a range; write "
                "numbers as 1,2 or 10-40"
            )
