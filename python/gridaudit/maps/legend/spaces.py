"""Whether a drawing's spaces, or a table's empty cells, are cells, margins or the outside."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import components
from gridaudit.maps.cells import Locator, Mask
from gridaudit.maps.layers.symbols import Symbols
from gridaudit.maps.legend.marks import START
from gridaudit.maps.legend.meanings import UNKNOWN, Meanings
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.wording import counted


def without_margins(map_: Symbols, meanings: Meanings, legend: Legend) -> Symbols:
    """A map whose short rows were padded. That is right only if its spaces are cells."""
    if not map_.widths or _are_cells(map_, meanings):
        return map_
    # Blank rows above and below are margins too.
    filled = [row for row, width in enumerate(map_.widths) if width] or [0]
    first, widths = filled[0], map_.widths[filled[0] : filled[-1] + 1]
    locate = partial(_locate_below, map_.locate, first)
    [(usual, _)] = Counter(widths).most_common(1)
    if min(widths) == max(widths):
        codes = map_.codes[first : first + len(widths), : usual or None]
        return replace(map_, codes=codes, locate=locate, widths=())
    row = next(row for row, width in enumerate(widths) if width != usual)
    title = "if it is a title, start it with '; '; " * (row == 0)
    raise GridError(
        f"{locate(row, min(widths[row], usual))}: this row has {counted(widths[row], 'cell')} "
        f"where others have {usual}; {title}if the rest are spaces, name a space in "
        f"{legend.spelling.sides('or')}",
        "ragged_rows",
    )


def _locate_below(locate: Locator, first: int, row: int, col: int) -> str:
    return locate(first + row, col)


def _are_cells(map_: Symbols, meanings: Meanings) -> bool:
    """A space is among "every other symbol", unless another, such as `.`, has that part."""
    if " " in meanings.named:
        return True
    if meanings.side(" ") == UNKNOWN:
        return False
    padding = map_.codes.size - sum(map_.widths)
    return int(map_.holding(" ").sum()) > padding or map_.used - {" "} <= meanings.named


def without_the_outside(map_: Symbols, floor: Mask, legend: Legend) -> tuple[Symbols, Mask]:
    """A map and its floor, less the spaces around a drawing that is walled in, all in one piece."""
    has_edges = not (legend.steps[2] or legend.side_view)
    if map_.notation.cells != "characters" or " " not in map_.used or not has_edges:
        return map_, floor
    outside = components(np.pad(floor, 1, constant_values=True)).labels[1:-1, 1:-1] == 1
    is_bare = outside.any() and map_.holding(" ")[outside].all()
    if START in legend.cells:
        row, col = legend.cells[START][1]
        is_bare = is_bare and not outside[row:, col:][:1, :1].any()
    if not (
        is_bare and (floor & ~outside).any() and components(~outside, connectivity=8).count == 1
    ):
        return map_, floor
    width = max(map_.widths, default=None)
    return replace(map_, codes=map_.codes[:, :width]), (floor & ~outside)[:, :width].copy()
