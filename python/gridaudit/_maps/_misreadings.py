"""Warnings for a legend that a file's symbols suggest was meant another way."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from gridaudit._maps._legend import Given, Legend
from gridaudit._maps._marks import BLOCKERS, PASSABLE, START, TARGETS, WALLS, Role
from gridaudit._maps._meanings import (
    NUMBER_LIST,
    OPEN,
    RANGE,
    UNKNOWN,
    WALL,
    meanings_of,
    pieces_of,
    symbols_in,
)
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import Notation, is_whole

_NOUNS = {START: "the start", TARGETS: "a chest", BLOCKERS: "a blocker"}
# For the side of every other symbol: the option that is given alone, that side's name and option,
# and the default symbol that changes sides.
_ALONE = {OPEN: (WALLS, "floor", PASSABLE, "#"), WALL: (PASSABLE, "a wall", WALLS, ".")}
_WORD = re.compile(r"[^\W\d][\w -]+")
_SPAN = re.compile("([0-9])-([0-9])|([a-z])-([a-z])|([A-Z])-([A-Z])")


def warn_of_misreadings(held: set[str], notation: Notation, source: str, legend: Legend) -> None:
    """Warn, given the symbols that a file's maps hold."""
    problems = list(_defaults_in_doubt(held, notation, legend))
    for role, given in legend.given.items():
        if not isinstance(given, str):
            problems += _items_in_doubt(role, given, held, notation, legend)
        elif role.kind != "one_way":
            problems += _split_in_doubt(role, given, held, notation, legend)
        # A misspelt word is no wall, as a lock that is in no map is no lock.
        by_word = role in (PASSABLE, WALLS) and any(map(_WORD.fullmatch, held))
        if role.kind in ("key", "door", "links") or (by_word and notation.cells == "values"):
            for piece in filter(_WORD.search if by_word else None, pieces_of(given, notation)):
                spelling: Given = piece if isinstance(given, str) else (piece,)
                legend.look_for(role, piece, bool(held & symbols_in(spelling, notation, held)))
        elif role.kind == "one_way":
            message = f"no map holds any of the symbols of {legend.option(role)}"
            legend.doubts.look_for(
                role.kind, bool(held & symbols_in(given, notation, held)), message
            )
    for problem in problems:
        legend.doubts.warn(f"{source}: {problem}", problem)


def _defaults_in_doubt(held: set[str], notation: Notation, legend: Legend) -> Iterator[str]:
    meanings = meanings_of(legend, notation, held)
    given = {role: symbols_in(value, notation, held) for role, value in legend.given.items()}
    lifted = "".join(sorted(held.intersection(notation.blockers, given.get(PASSABLE, ()))))
    if lifted and BLOCKERS not in given:
        yield (
            f"{quoted(lifted)} is floor, as {legend.option(PASSABLE)} says, and not a blocker; "
            f"settle it with {legend.option(BLOCKERS, '')} or {legend.option(BLOCKERS, lifted)}"
        )
    if meanings.others == UNKNOWN:
        return
    flag, side, usual, symbol = _ALONE[meanings.others]
    words = {_folded(word): word for word in meanings.named if _WORD.fullmatch(word)}
    for word in sorted(held - meanings.named) if words else ():
        if twin := words.get(_folded(word)):
            yield (
                f"{legend.option(flag)} makes every other symbol {side}, even {quoted(word)}, "
                f"which is spelt almost as {quoted(twin)} is; mend it, or name it too"
            )
    # Numbers are left alone: 0 is floor as often as it is a wall.
    if symbol in held and symbol not in meanings.named and legend.given[flag]:
        yield (
            f"{legend.option(flag)} makes every other symbol {side}, even {quoted(symbol)}; add it "
            f"to {legend.option(flag)}, or name every symbol that is {side} in "
            f"{legend.option(usual)}"
        )
    # Under --walls alone, a start or a chest is floor like every other symbol.
    for role in [BLOCKERS] if meanings.others == OPEN else _NOUNS:
        kept = "".join(sorted((held & meanings.marks[role]).difference(*given.values())))
        if kept:
            yield (
                f"{legend.option(flag)} makes every other symbol {side}, but {quoted(kept)} is "
                f"still {_NOUNS[role]}; settle it with {legend.option(role, kept)} or "
                f"{legend.option(role, '')}"
            )


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def _items_in_doubt(
    role: Role, items: Sequence[str], held: set[str], notation: Notation, legend: Legend
) -> Iterator[str]:
    for item in items if notation.cells in ("characters", "digits") else ():
        if len(item) > 1 and not RANGE.fullmatch(item) and held.intersection(item) - set(items):
            yield (
                f"{quoted(item)} in the list of {legend.option(role)} matches no cell, since each "
                "is one character; list its characters one by one"
            )


def _split_in_doubt(
    role: Role, given: str, held: set[str], notation: Notation, legend: Legend
) -> Iterator[str]:
    option = legend.option(role)
    if notation.cells == "characters":
        if "," in held and NUMBER_LIST.fullmatch(given):
            with_comma = legend.option(role, re.sub("[, ]", "", given) + ",")
            yield (
                f"the commas of {legend.option(role, given)} part its numbers, and are not the "
                f"map's ','; to name that too, write {with_comma}"
            )
        elif "," in held and role != PASSABLE and re.search(",[0-9]", given):
            yield f"the comma in {legend.option(role, given)} is a symbol, which the map holds"
        for span in _SPAN.finditer(given):
            if "-" not in held and any(
                span[0][0] < s < span[0][2] and s not in given for s in held
            ):
                yield f"{span[0]} in {option} is three characters; a drawn map takes no ranges"
    elif notation.cells == "values":
        matches = not held.isdisjoint(symbols_in(given, notation, held))
        has_words = any(map(_WORD.fullmatch, held))
        for piece in pieces_of(given, notation):
            if piece in held or RANGE.fullmatch(piece):
                continue
            if is_whole(piece) and (held >= set(piece) or (not matches and held & set(piece))):
                yield (
                    f"{option} names {piece}, which is absent while its digits are present; "
                    f"for several values write {legend.option(role, ','.join(piece))}"
                )
            elif has_words and _WORD.fullmatch(word := piece.strip()) and word not in held:
                if letters := sorted(held.intersection(word)):
                    yield (
                        f"no cell is {quoted(word)}, so {option} takes its letters for symbols; if "
                        f"that is meant, write {legend.option(role, ','.join(letters))}"
                    )
            elif re.search(r"[0-9][^\w]+[0-9]", piece):
                yield (
                    f"{quoted(piece)} in {option} is neither a number nor a range, so each of its "
                    "characters is taken for a symbol; write numbers as 1,2 or 10-40"
                )
