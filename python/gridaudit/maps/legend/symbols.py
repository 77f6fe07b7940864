"""Finding the marks in maps that hold one symbol in each cell."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from gridaudit._errors import GridError
from gridaudit.maps.cells import Mask, cells_at
from gridaudit.maps.layers.symbols import Doubt, Notation, Symbols, is_number, is_whole
from gridaudit.maps.legend import strays
from gridaudit.maps.legend.conflicts import adding, check_legend, check_splits
from gridaudit.maps.legend.marks import (
    AREAS,
    BLOCKERS,
    PASSABLE,
    START,
    WALLS,
    Found,
    Marked,
    Role,
)
from gridaudit.maps.legend.meanings import (
    UNKNOWN,
    Meanings,
    is_visible,
    meanings_of,
)
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.spaces import without_margins, without_the_outside
from gridaudit.maps.legend.symbol_usage import note_symbols
from gridaudit.maps.legend.usage import Usage
from gridaudit.maps.wording import quoted


class SymbolMarker:
    """Gives each symbol of one file's maps its meaning. A symbol with none is an error."""

    def __init__(self, maps: Sequence[Symbols], source: str, legend: Legend, usage: Usage) -> None:
        self._legend = legend
        self._held: defaultdict[Notation, set[str]] = defaultdict(set)
        for map_ in maps:
            self._held[map_.notation] |= map_.used
        self._meanings: dict[Notation, Meanings] = {}
        # For each notation, the symbols that the legend is known to suit.
        self._checked: defaultdict[Notation, set[str]] = defaultdict(set)
        self._tables: _Tables | None = None
        for doubt in (doubt for map_ in maps for doubt in map_.doubts):
            if self._is_raised(doubt):
                raise doubt.error
        strays.check_maps(maps, lambda map_: self._meant(map_.notation), legend)
        for above, below in pairwise(maps):
            self._check_gap(above, below)
        for notation, held in self._held.items():
            check_splits(held, notation, source, legend)
            note_symbols(held, notation, self._meant(notation), source, legend, usage)

    def _meant(self, notation: Notation) -> Meanings:
        if notation not in self._meanings:
            held = self._held.get(notation, ())
            self._meanings[notation] = meanings_of(self._legend, notation, held)
        return self._meanings[notation]

    def _is_raised(self, doubt: Doubt) -> bool:
        held = doubt.symbols.union(self._held.get(doubt.notation, ()))
        meanings = meanings_of(self._legend, doubt.notation, held)
        if doubt.when == "allowed":
            return UNKNOWN not in map(meanings.side, doubt.symbols)
        if doubt.when == "named":
            return doubt.symbols <= meanings.named
        return doubt.symbols.isdisjoint(meanings.named)

    def _check_gap(self, above: Symbols, below: Symbols) -> None:
        """Two maps of one width, with one start between them, may be one map with a slip in it."""
        if below.gap is None:
            return
        starts = sum(
            not m.used.isdisjoint(self._meant(m.notation).marks[START]) for m in (above, below)
        )
        has_a_scrap = any(len(map_.codes) == 1 and map_.name is None for map_ in (above, below))
        if starts == 1 or (not starts and has_a_scrap):
            raise GridError(
                f"{below.gap}: this line could part two maps, or be a slip inside one; remove it, "
                "or put a blank line and then a title above each map",
                "ambiguous_row",
            )

    def mark(self, map_: Symbols) -> Marked:
        """One of the file's maps."""
        legend, notation = self._legend, map_.notation
        meanings = self._meant(notation)
        map_ = without_margins(map_, meanings, legend)
        strays.check_rows(map_, meanings, legend)
        # The maps of a collection mostly list the same symbols.
        if self._tables is None or self._tables.key != (notation, map_.symbols):
            self._tables = _Tables(map_, meanings)
        sides = map_.looked_up(self._tables.sides)
        if not self._checked[notation] >= map_.used:
            if sides.max() == UNKNOWN:
                row, col = divmod(int(sides.argmax()), sides.shape[1])
                problem = _unknown(map_.symbols[map_.codes[row, col]], map_, meanings, legend)
                raise GridError(f"{map_.locate(row, col)}: {problem}", "unknown_symbol")
            check_legend(map_, meanings, legend)
            self._checked[notation] |= map_.used
        map_, floor = without_the_outside(map_, sides.view(np.bool_), legend)
        roles = self._tables.roles_of(map_.used)
        return Marked(
            map_.name,
            floor,
            self._tables.find(map_, [role for role in roles if role.kind not in AREAS]),
            {role: self._tables.area(map_, role) for role in roles if role.kind in AREAS},
            map_.locate,
            meanings.marks,
            pushes=notation.pushes and BLOCKERS not in legend.given,
        )


class _Tables:
    """For each code of a map, its side and whether it is a mark that is counted."""

    def __init__(self, map_: Symbols, meanings: Meanings) -> None:
        self.key = (map_.notation, map_.symbols)
        self.sides = np.fromiter(map(meanings.side, map_.symbols), np.uint8)
        self._roles: defaultdict[str, list[Role]] = defaultdict(list)
        for role, symbols in meanings.marks.items():
            for symbol in symbols:
                self._roles[symbol].append(role)
        self._codes: defaultdict[Role, list[int]] = defaultdict(list)
        self._tables: dict[Role, Mask] = {}
        self._is_counted = np.zeros(len(map_.symbols), np.uint8)
        for code, symbol in enumerate(map_.symbols):
            for role in self._roles.get(symbol, ()):
                self._codes[role].append(code)
                self._is_counted[code] |= role.kind not in AREAS

    def roles_of(self, symbols: Collection[str]) -> list[Role]:
        return sorted({role for symbol in symbols for role in self._roles.get(symbol, ())})

    def find(self, map_: Symbols, roles: Sequence[Role]) -> dict[Role, Found]:
        """One pass over the map finds every mark, however many roles there are."""
        if not roles:
            return {}
        indices = np.flatnonzero(map_.looked_up(self._is_counted).view(np.bool_))
        cells = cells_at(indices, map_.codes.shape[1])
        codes = map_.codes[cells[:, 0], cells[:, 1]]
        found = {}
        for role in roles:
            first, *others = self._codes[role]
            found[role] = Found(cells[self._table(role)[codes] if others else codes == first])
        return found

    def area(self, map_: Symbols, role: Role) -> Mask:
        return map_.looked_up(self._table(role).view(np.uint8)).view(np.bool_)

    def _table(self, role: Role) -> Mask:
        if role not in self._tables:
            self._tables[role] = np.zeros(len(self.sides), np.bool_)
            self._tables[role][self._codes[role]] = True
        return self._tables[role]


def _unknown(symbol: str, map_: Symbols, meanings: Meanings, legend: Legend) -> str:
    if "\N{REPLACEMENT CHARACTER}" in symbol:
        return "this is not UTF-8; save the file as UTF-8"
    if not is_visible(symbol):
        return f"unknown symbol {symbol[:20]!a}, which takes up no cell; remove it"
    if (is_number(symbol) and not is_whole(symbol)) or symbol.lower() in ("nan", "inf", "-inf"):
        return f"{symbol} is not a whole number"
    floor, wall = (adding([symbol], role, map_, meanings, legend) for role in (PASSABLE, WALLS))
    roles = ("ladders", "platforms", "deadly") if legend.side_view else ("lock", "goal", "one_way")
    others = f", or give it a role, as with {', '.join(legend.spelling(role) for role in roles)}"
    may_have_a_role = symbol.isalpha() or legend.side_view is not None
    advice = f"{floor} or {wall}" + others * (legend.spelling.as_flags and may_have_a_role)
    return f"unknown symbol {quoted(symbol)}; say what it is with {advice}"
