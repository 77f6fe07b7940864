"""Lines of a drawing that "every other symbol" would make cells of, though they may be none.

A stray row of floor, such as a version or a rule, would join what is apart. So a row or a whole map
is refused if the legend does not name its symbols and the rest of the file does not use them.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import CHARACTERS, DIGITS, USUAL, WORD, Symbols, is_number
from gridaudit.maps.legend.marks import PASSABLE, WALLS
from gridaudit.maps.legend.meanings import OPEN, UNKNOWN, Meanings
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.wording import quoted

_RULE = re.compile(r"(?:[|:+ ]*+[-=]){3,}+[|:+ ]*+")
_SHOWN = 50


def check_rows(map_: Symbols, meanings: Meanings, legend: Legend) -> None:
    """Refuse a map's first or last row if it is mostly foreign, and a rule among its rows."""
    unnamed = map_.used - meanings.named - USUAL - {" ", *map_.notation.passable}
    if meanings.others == UNKNOWN or not (unnamed and map_.may_have_strays):
        return
    _check_words(map_, legend)
    if len(map_.codes) == 1 or (map_.notation != CHARACTERS and all(map(is_number, unnamed))):
        return
    is_unnamed = map_.holding(*unnamed)
    # The rows that hold something known.
    core = np.flatnonzero((~is_unnamed & ~map_.holding(" ")).any(axis=1))
    suspects = {0, len(map_.codes) - 1}
    if not unnamed.isdisjoint("-="):
        rules = np.flatnonzero(map_.holding(*"-=|:+ ").all(axis=1)).tolist()
        suspects.update(rules[:_SHOWN])
    for row in sorted(suspects) if len(core) else ():
        if _is_stray(map_, row, core, unnamed, meanings.others == OPEN):
            raise _refusal(map_, row, "shares little with the rest of the map", legend)


def _is_stray(
    map_: Symbols, row: int, core: NDArray[np.intp], unnamed: frozenset[str], is_floor: bool
) -> bool:
    line, cells = _line(map_, row), Counter(map_.symbols[c] for c in map_.codes[row].tolist())
    if row not in (0, len(map_.codes) - 1):
        others = map_.codes[~map_.holding(*"-=|:+ ").all(axis=1)]
        return bool(_RULE.fullmatch(line)) and map_.symbols_in(others).isdisjoint("-=")
    # A row of walls at the edge changes no answer, but a title there would move every cell down.
    if not is_floor and (row or not WORD.search(line)):
        return False
    # A ruler's numbers run down the first column too.
    others = map_.codes[core[core != row], int(line[:1] == " ") :]
    foreign = unnamed.intersection(cells) - map_.symbols_in(others)
    is_padded = bool(map_.widths) and map_.widths[row] < max(map_.widths)
    return (
        bool(foreign and is_padded)
        or 2 * sum(cells[symbol] for symbol in foreign) > cells.total() - cells[" "]
    )


def _check_words(map_: Symbols, legend: Legend) -> None:
    """Refuse a table of words that was taken for a drawing, where a flag's word stands alone."""
    flags = (legend.given.get(role) for role in (PASSABLE, WALLS))
    words = {
        w.strip() for f in flags if isinstance(f, str) for w in f.split(",") if w.strip().isalpha()
    }
    for word in sorted(filter(WORD.search, words)) if map_.may_be_a_table else ():
        for row in range(min(len(map_.codes), _SHOWN)):
            if re.search(rf"(?<![^\s,;]){word}(?![^\s,;])", _line(map_, row, None)):
                choices = " or ".join(legend.spelling("format", name) for name in ("table", "text"))
                raise GridError(
                    f"{map_.locate(row, 0)}: {quoted(word)} stands alone as a word, so it could be "
                    f"one cell or several; settle it with {choices}",
                    "ambiguous_format",
                )


def check_maps(
    maps: Sequence[Symbols], meanings: Callable[[Symbols], Meanings], legend: Legend
) -> None:
    """Refuse an untitled map that shares no symbol with the legend, or with a map that does."""
    if len(maps) < 2 or not maps[0].may_have_strays:
        return
    has_drawing = any(each.notation == CHARACTERS and len(each.codes) > 1 for each in maps)
    seen: set[str] = set()
    foreign = []
    for map_ in maps:
        meant = meanings(map_)
        # Among drawings, `1` or `10` on its own would pass for a map in digits.
        if has_drawing and map_.notation == DIGITS and len(map_.codes) == 1 and map_.name is None:
            raise _refusal(map_, 0, "shares no symbol with the other maps", legend)
        if not map_.used.isdisjoint((meant.named | USUAL) - {" "}):
            seen |= map_.used - {" "}
        elif meant.others == OPEN and map_.name is None:
            foreign.append(map_)
    for map_ in foreign:
        if seen and seen.isdisjoint(map_.used) and map_.used != {" "}:
            raise _refusal(map_, 0, "shares no symbol with the other maps", legend)


def _refusal(map_: Symbols, row: int, why: str, legend: Legend) -> GridError:
    return GridError(
        f"{map_.locate(row, 0)}: {quoted(_line(map_, row))} {why}; if it is not cells, remove "
        "it or start it with '; ', and if it is, name every symbol in "
        f"{legend.spelling.sides('and')}",
        "ambiguous_row",
    )


def _line(map_: Symbols, row: int, most: int | None = _SHOWN) -> str:
    cells = (map_.symbols[code] for code in map_.codes[row, :most].tolist())
    return "".join(cells).rstrip()
