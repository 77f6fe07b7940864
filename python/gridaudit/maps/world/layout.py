"""Where each level goes in a world's one grid.

Levels keep their positions wherever that wastes little room. A group of levels whose box is mostly
empty is halved until each part is compact, and the parts are packed side by side with wall between.
So the grid has a few times the cells of the levels, however far apart they are.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product
from statistics import median
from typing import NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.cells import Cell
from gridaudit.maps.legend.marks import Marked, Position
from gridaudit.maps.wording import quoted

# Between parts. It holds a pit and a wall, and in a picture it shows that they are apart.
GAP = 3
# A part is compact if its box has at most this many times its cells, and this many more.
_WASTE, _SPARE = 8, 1024
_OFF_GRID = 1e-6


class Box(NamedTuple):
    """A rectangle of cells."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def area(self) -> int:
        """How many cells it has."""
        return (self.bottom - self.top) * (self.right - self.left)


class Layout(NamedTuple):
    """The grid's shape, and each level's box in its own space and its first cell in the grid."""

    shape: tuple[int, int]
    boxes: Sequence[Box]
    corners: Sequence[Cell]
    # The levels that touch in their space, if only at a corner, but not so in the grid.
    parted: Sequence[tuple[int, int]]


def lay_out(
    levels: Sequence[Marked], names: Sequence[str], place: str, *, may_part: bool
) -> Layout:
    """Unless it `may_part` them, levels that touch stay side by side."""
    spaces: defaultdict[Hashable, list[int]] = defaultdict(list)
    for number, level in enumerate(levels):
        spaces[level.position.space if level.position else number].append(number)
    boxes: dict[int, Box] = {}
    touching: list[tuple[int, int]] = []
    parts: list[list[int]] = []
    for members in spaces.values():
        boxes.update((n, _box(levels, names, n, members[0], place)) for n in members)
        pairs = sorted(_touching(members, boxes))
        for a, b in ((a, b) for a, b in pairs if _overlap(boxes[a], boxes[b], margin=0)):
            raise GridError(
                f"{place}: the levels {quoted(names[a])} and {quoted(names[b])} overlap",
                "bad_world",
            )
        touching += pairs
        parts += _compact_parts(_clusters(members, pairs), boxes, may_part)

    bounds = [_around([boxes[n] for n in part]) for part in parts]
    shape, starts = _packed(bounds)
    shifts = {
        n: (row - box.top, col - box.left)
        for part, box, (row, col) in zip(parts, bounds, starts, strict=True)
        for n in part
    }
    ordered = [boxes[n] for n in range(len(levels))]
    corners = [(box.top + shifts[n][0], box.left + shifts[n][1]) for n, box in enumerate(ordered)]
    return Layout(shape, ordered, corners, [(a, b) for a, b in touching if shifts[a] != shifts[b]])


def _box(
    levels: Sequence[Marked], names: Sequence[str], number: int, first: int, place: str
) -> Box:
    """A level's cells, counted from the first level of its space."""
    own, other = (levels[n].position or Position(None, 0, 0, (1, 1)) for n in (number, first))
    row, col = own.row - other.row, own.col - other.col
    problem = None
    if own.cell_size != other.cell_size:
        sizes = " and ".join("{:g} by {:g}".format(*each.cell_size) for each in (other, own))
        problem = f"their cells are {sizes} pixels"
    elif max(abs(row - round(row)), abs(col - round(col))) > _OFF_GRID:
        problem = f"the second is {col:g} cells right of the first, and {row:g} below"
    if problem:
        both = f"{quoted(names[first])} and {quoted(names[number])}"
        raise GridError(f"{place}: the levels {both} do not share a grid: {problem}", "bad_world")
    rows, cols = levels[number].grid.shape
    return Box(round(row), round(col), round(row) + rows, round(col) + cols)


def _overlap(a: Box, b: Box, margin: int) -> bool:
    rows = a.top < b.bottom + margin and b.top < a.bottom + margin
    return rows and a.left < b.right + margin and b.left < a.right + margin


def _touching(members: Sequence[int], boxes: dict[int, Box]) -> Iterator[tuple[int, int]]:
    """Only the levels that share a bucket, about a level in size, need to be compared."""
    down = int(median(boxes[n].bottom - boxes[n].top for n in members))
    across = int(median(boxes[n].right - boxes[n].left for n in members))
    buckets: defaultdict[Cell, list[int]] = defaultdict(list)
    for n in members if len(members) > 1 else ():
        top, left, bottom, right = boxes[n]
        for key in product(
            range(top // down, bottom // down + 1), range(left // across, right // across + 1)
        ):
            buckets[key].append(n)
    seen = set()
    for pair in (pair for bucket in buckets.values() for pair in combinations(bucket, 2)):
        if pair not in seen and _overlap(boxes[pair[0]], boxes[pair[1]], margin=1):
            seen.add(pair)
            yield pair
            # A heap of levels in one place is refused without listing every pair of them.
            if _overlap(boxes[pair[0]], boxes[pair[1]], margin=0):
                return


def _clusters(members: Sequence[int], pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
    """The sets of levels that touch, directly or through others."""
    cluster_of = {n: [n] for n in members}
    for a, b in pairs:
        if cluster_of[a] is not cluster_of[b]:
            small, large = sorted((cluster_of[a], cluster_of[b]), key=len)
            large += small
            cluster_of.update(dict.fromkeys(small, large))
    return list({id(cluster): cluster for cluster in cluster_of.values()}.values())


def _around(boxes: Sequence[Box]) -> Box:
    tops, lefts, bottoms, rights = zip(*boxes, strict=True)
    return Box(min(tops), min(lefts), max(bottoms), max(rights))


def _compact_parts(
    groups: list[list[int]], boxes: dict[int, Box], may_part: bool
) -> list[list[int]]:
    """Halve some groups of levels across their longer side. A group is halved only when alone."""
    members = [n for group in groups for n in group]
    around = _around([boxes[n] for n in members])
    is_compact = around.area <= _WASTE * sum(boxes[n].area for n in members) + _SPARE
    if is_compact or len(members) == 1 or (len(groups) == 1 and not may_part):
        return [members]
    axis = int(around.right - around.left > around.bottom - around.top)
    groups = groups if len(groups) > 1 else [[n] for n in members]
    groups = sorted(groups, key=lambda group: min(boxes[n][axis] for n in group))
    halves = groups[: len(groups) // 2], groups[len(groups) // 2 :]
    return [part for half in halves for part in _compact_parts(half, boxes, may_part)]


def _packed(boxes: Sequence[Box]) -> tuple[tuple[int, int], list[Cell]]:
    """A roughly square grid's shape, and where each box is on its shelves, the tallest first."""
    shapes = [(box.bottom - box.top + GAP, box.right - box.left + GAP) for box in boxes]
    room = max(math.isqrt(2 * sum(map(math.prod, shapes))), *(cols for _, cols in shapes))
    starts: dict[int, Cell] = {}
    top = left = bottom = right = 0
    for number in sorted(range(len(shapes)), key=lambda n: -shapes[n][0]):
        rows, cols = shapes[number]
        if left + cols > room:
            top, left = bottom, 0
        starts[number] = (top, left)
        left += cols
        bottom, right = max(bottom, top + rows), max(right, left)
    return (bottom - GAP, right - GAP), [starts[number] for number in range(len(shapes))]
