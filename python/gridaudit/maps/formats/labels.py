"""Telling a table's header row and index column from cells of its map.

Labels with an empty corner, as pandas and R write them, are dropped. So is a row or a column alone
that counts from 0, unless the legend would let it be cells. Any other that looks like labels is
refused.
"""

from collections.abc import Callable, Sequence
from string import ascii_lowercase

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import USUAL, VALUES, Doubt, is_number, is_whole, symbol_of
from gridaudit.maps.source.file import File
from gridaudit.maps.wording import quoted

# The choices of `labels`, as (header row, index column).
LABELS = {"none": (0, 0), "header": (1, 0), "index": (0, 1), "both": (1, 1)}

# pandas leaves the corner empty, and calls it this if the file is read and saved again.
_CORNERS = ("", "Unnamed: 0")
# Enough of a row to hold its first cell.
_FIRST_CELL = 200


def find_labels(
    rows: Sequence[str], split: Callable[[str], Sequence[str]], place: str, file: File
) -> tuple[int, int, Sequence[Doubt]]:
    """How many header rows and index columns there are, and the legends that would doubt it."""
    if file.labels is not None or len(rows) == 1:
        return *LABELS[file.labels or "none"], ()
    top = [label.strip() for label in split(rows[0])] or [""]
    left = [next(iter(split(row[:_FIRST_CELL])), "").strip() for row in rows]

    def either(edge: Sequence[str], choice: str) -> GridError:
        what = "an index column" if choice == "index" else "a header row"
        return GridError(
            f"{place}: {quoted(','.join(edge[:24]))} could be {what} or part of the map; settle it "
            f"with {file.option('labels', choice)} or {file.option('labels', 'none')}",
            "ambiguous_labels",
        )

    def body(header: int, index: int) -> set[str]:
        return {
            cell.strip() for cell in set().union(*(split(row)[index:] for row in rows[header:]))
        }

    if top[0] in _CORNERS:
        columns, index = ([symbol_of(label) for label in edge[1:]] for edge in (top, left))
        # Under the column numbers of pandas, any index will do: shuffled, or with repeats.
        if (len(columns) > 2 and _count_from(0, columns)) or (
            _are_labels(columns) and _are_labels(index)
        ):
            return (
                1,
                1,
                [Doubt("named", frozenset({" ", *columns, *index}), VALUES, either(top, "both"))],
            )
        return 0, 0, ()

    # A first column of 0 and 1 is too ordinary to doubt, unless the cells are spelled otherwise.
    for edge, choice, shortest in (
        (top, "header", 1),
        (left if len(top) > 1 else [""], "index", 3),
    ):
        if _count_from(0, edge):
            cells = body(*LABELS[choice]) - set("S@CO")
            if cells and all(symbol_of(cell) != cell or cell in ".#" for cell in cells):
                return *LABELS[choice], ()
            if len(edge) > 2 and edge[-1] not in cells:
                return *LABELS[choice], [
                    Doubt("allowed", frozenset(edge), VALUES, either(edge, choice))
                ]
        if (_count_from(0, edge) and len(edge) >= shortest) or (
            _count_from(1, edge) and len(edge) > 2
        ):
            raise either(edge, choice)

    if not is_number(top[0]) and any(map(str.isalpha, top[0])) and len(set(top)) == len(top):
        names, cells = set(map(symbol_of, top)), set(map(symbol_of, body(1, 0)))
        # A spreadsheet's letters soon come to a chest.
        if len(top) > 2 and "".join(top).lower() == ascii_lowercase[: len(top)]:
            names = {top[0]}
        if (names := {name for name in names if not is_number(name)}) and names.isdisjoint(
            cells | USUAL
        ):
            has_index = len(left) > 3 and (_count_from(0, left[1:]) or _count_from(1, left[1:]))
            return (
                0,
                0,
                [
                    Doubt(
                        "unnamed",
                        frozenset(names),
                        VALUES,
                        either(top, "both" if has_index else "header"),
                    )
                ],
            )
    return 0, 0, ()


def _count_from(first: int, edge: Sequence[str]) -> bool:
    return all(label == str(number) for number, label in enumerate(edge, first))


def _are_labels(edge: Sequence[str]) -> bool:
    """Whether an edge is rising numbers, or distinct names."""
    if all(map(is_whole, edge)):
        numbers = list(map(int, edge))
        return bool(numbers) and numbers == sorted(set(numbers))
    return (
        len(set(edge)) == len(edge)
        and all(any(map(str.isalpha, name)) for name in edge if name not in USUAL)
        and USUAL.isdisjoint(edge[:2])
    )
