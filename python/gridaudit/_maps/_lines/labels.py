"""Telling a table's header row and index column from cells of its map."""

from collections.abc import Callable, Sequence
from functools import cache
from string import ascii_lowercase

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._meanings import UNKNOWN, Meanings, meanings_of
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import VALUES, is_number, is_whole, symbol_of

# The choices of `labels`, as (header row, index column).
LABELS = {"none": (0, 0), "header": (1, 0), "index": (0, 1), "both": (1, 1)}

# pandas leaves the corner empty, and calls it this if the file is read and saved again.
_CORNERS = ("", "Unnamed: 0")
_MARKS = frozenset({"", *"S@CO"})


def find_labels(
    top: list[str], left: list[str], inner: Callable[[], set[str]], place: str, file: File
) -> tuple[int, int]:
    """How many header rows and index columns there are, given the first row, column and the rest.

    Labels are dropped only when they cannot be cells. When they could be either, it is an error.
    """
    if file.labels is not None:
        return LABELS[file.labels]
    top, left = ([label.strip() for label in edge] for edge in (top, left))
    if len(left) == 1:
        return 0, 0
    legend, meanings = file.legend, file.meanings(VALUES)
    inner = cache(inner)

    def either(edge: Sequence[str], what: str, choice: str) -> GridError:
        return GridError(
            f"{place}: {quoted(','.join(edge[:24]))} could be {what} or part of the map; settle it "
            f"with {legend.option('labels', choice)} or {legend.option('labels', 'none')}",
            "ambiguous_labels",
        )

    if top[0] in _CORNERS:
        top[1:], left[1:] = (
            [symbol_of(label).strip() for label in edge[1:]] for edge in (top, left)
        )

    # Under the column numbers of pandas, any index will do: shuffled, or with repeats.
    if top[0] in _CORNERS and len(top) > 3 and _counts_from(0, top[1:]):
        return 1, 1
    if top[0] in _CORNERS and len(top) > 1 and _are_labels(top[1:]) and _are_labels(left[1:]):
        counts = _counts_from(0, top[1:]) or _counts_from(0, left[1:])
        if (counts or len(top) > 3) and " " not in meanings.named:
            return 1, 1
        if any(_is_foreign(label, inner(), meanings) for label in (top[-1], left[-1])):
            return 1, 1
        raise either(top, "a header row", "both")

    if _counts_from(0, top) or (len(top) > 2 and _counts_from(1, top)):
        if _cannot_be_cells(top, inner() | set(left[1:]), meanings):
            return 1, 0
        raise either(top, "a header row", "header")

    if _are_names(top, left, inner, file):
        has_index = len(left) > 3 and (_counts_from(0, left[1:]) or _counts_from(1, left[1:]))
        raise either(top, "a header row", "both" if has_index else "header")

    # A first column of 0 and 1 is too ordinary to doubt, unless the cells are spelled otherwise.
    if len(top) > 1 and (_counts_from(0, left) or (len(left) > 2 and _counts_from(1, left))):
        if _cannot_be_cells(left, inner() | set(top[1:]), meanings):
            return 0, 1
        if len(left) > 2:
            raise either(left, "an index column", "index")
    return 0, 0


def _counts_from(first: int, edge: Sequence[str]) -> bool:
    return all(label == str(number) for number, label in enumerate(edge, first))


def _are_labels(edge: Sequence[str]) -> bool:
    """Whether an edge is rising numbers, or distinct names."""
    if all(map(is_whole, edge)):
        numbers = [int(symbol_of(label)) for label in edge]
        return numbers == sorted(set(numbers))
    return len(set(edge)) == len(edge) and all(any(map(str.isalpha, name)) for name in edge)


def _is_foreign(label: str, cells: set[str], meanings: Meanings) -> bool:
    """Whether a label is neither in the legend nor anywhere in the map."""
    return symbol_of(label) not in meanings.named | set(map(symbol_of, cells))


def _cannot_be_cells(edge: Sequence[str], cells: set[str], meanings: Meanings) -> bool:
    """Whether numbers that count up along an edge are surely labels."""
    # `0,1` beside `1.0`, `True` or `#`: the cells are spelled another way.
    if all(symbol_of(cell) != cell or cell in ".#" for cell in cells - _MARKS) and cells - _MARKS:
        return True
    # `0,1,2` may be a row with one rare tile. Where "everything else" has a meaning, so may more.
    # Tile numbers often count from 1, and pandas never does.
    if meanings.others != UNKNOWN and edge[0] != "0":
        return False
    shortest = 4 if meanings.others == UNKNOWN else 5
    return len(edge) >= shortest and _is_foreign(edge[-1], cells, meanings)


def _are_names(
    top: Sequence[str], left: Sequence[str], inner: Callable[[], set[str]], file: File
) -> bool:
    """Whether the first row is distinct names that occur nowhere else, such as `a,b,c`."""
    first = symbol_of(top[0])
    if is_number(first) or len(set(top)) < len(top) or not any(map(str.isalpha, first)):
        return False
    cells = set(map(symbol_of, inner() | set(left[1:])))
    known = cells | meanings_of(file.legend, VALUES, cells).named
    names = [label for label in map(symbol_of, top) if not is_number(label)]
    # A spreadsheet's letters soon come to a chest.
    is_alphabet = len(top) > 2 and "".join(top).lower() == ascii_lowercase[: len(top)]
    return first not in known and (is_alphabet or known.isdisjoint(names))
