"""Which of the legend's options the symbols of a file match."""

from collections.abc import Collection
from functools import partial

from gridaudit.maps.layers.symbols import Notation, is_whole
from gridaudit.maps.legend.marks import (
    BLOCKERS,
    GOAL,
    LEDGES,
    PASSABLE,
    START,
    TARGETS,
    WALLS,
    Role,
)
from gridaudit.maps.legend.meanings import Meanings, pieces_of, symbols_in, words_of
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.usage import Usage
from gridaudit.maps.wording import quoted

_MOST_LISTED = 20


def note_symbols(
    held: set[str],
    notation: Notation,
    meanings: Meanings,
    source: str,
    legend: Legend,
    usage: Usage,
) -> None:
    """Each word and each link must match, and otherwise some symbol of each option.

    A start or a goal that is missing is the fault of its own map, and is told when it is asked for.
    """
    words, advice = words_of(legend, notation, held), partial(_offer, held)
    usual = {PASSABLE: notation.passable, WALLS: notation.walls}
    usual |= {TARGETS: notation.targets, BLOCKERS: notation.blockers}
    is_plain = held <= meanings.named.union(*usual.values()) and not all(map(is_whole, held))
    for role, given in legend.given.items():
        if role in (START, GOAL, *LEDGES[1:]):
            continue
        # The four directions of the ledges are one option.
        options = [legend.given[each] for each in LEDGES] if role in LEDGES else [given]
        matches = {}
        for option in options:
            is_split = isinstance(option, str) and notation.cells == "values"
            for piece in pieces_of(option, notation):
                symbols = symbols_in(piece if is_split else (piece,), notation, held, words)
                matches[piece] = role not in legend.fields and not held.isdisjoint(symbols)
        for piece, is_matched in matches.items() if role not in LEDGES else ():
            if is_whole(piece) and len(piece) > 1 and held >= set(piece):
                usage.look_for(
                    role,
                    [piece],
                    is_matched,
                    source,
                    partial(_digits, role, piece, legend),
                    is_needed=True,
                )
            elif role.kind == "links" or piece in words:
                usage.look_for(role, [piece], is_matched, source, advice)
        # To name a default symbol, for a map that has only those, changes nothing.
        is_matched = any(matches.values()) or (
            is_plain and set(matches) <= set(usual.get(role, ()))
        )
        whole = [given] if isinstance(given, str) and role not in LEDGES else list(matches)
        if matches:
            usage.look_for(
                role, whole, is_matched, source, advice, is_needed=role == WALLS and not is_plain
            )
    usage.see_unused(sorted(held - meanings.named), source)


def _offer(held: Collection[str]) -> str:
    listed = ", ".join(map(quoted, sorted(held, key=lambda s: (len(s), s))[:_MOST_LISTED]))
    return f"The file holds {listed}" + f" and {len(held) - _MOST_LISTED:,} more" * (
        len(held) > _MOST_LISTED
    )


def _digits(role: Role, number: str, legend: Legend) -> str:
    return f"For several values, write {legend.option(role, ','.join(dict.fromkeys(number)))}"
