"""The steps between levels that touch in their world, but were laid out apart."""

from collections.abc import Iterator, Sequence
from itertools import product

from gridaudit.maps.cells import OFFSETS, Cell, Cells, Step, step_array, steps_of
from gridaudit.maps.legend.marks import LEDGES, Marked
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.map.steps import MAY_ENTER, MAY_LEAVE, NO_LEDGE, both_ways
from gridaudit.maps.world.layout import Layout


def are_seams_exact(levels: Sequence[Marked], legend: Legend) -> bool:
    """Whether links can stand for steps. They cannot for a jump, or a diagonal beside a cut."""
    has_cuts = any(len(level.cuts) or not level.areas.keys().isdisjoint(LEDGES) for level in levels)
    return legend.side_view is None and not (has_cuts and legend.steps[:2] == (8, 0))


def seams(world: Marked, layout: Layout, legend: Legend) -> Cells:
    """A link for each step that the levels would have if they lay side by side."""
    connectivity, open_sides, _ = legend.steps
    # With `open_sides`, a diagonal step reaches nothing that straight ones do not.
    directions = range(4 if open_sides else connectivity)
    cuts = set(steps_of(both_ways(world.cuts))) if layout.parted else set()

    def ledge(cell: Cell) -> int:
        found = (role.which for role in LEDGES if role in world.areas and world.areas[role][cell])
        return int(next(found, NO_LEDGE))

    def is_open(here: Cell, there: Cell, direction: int) -> bool:
        down, across = OFFSETS[direction]
        # A thin wall may be in either level.
        is_cut = (here, (here[0] + down, here[1] + across)) in cuts
        is_cut |= (there, (there[0] - down, there[1] - across)) in cuts
        is_allowed = MAY_LEAVE[ledge(here), direction] and MAY_ENTER[ledge(there), direction]
        return bool(is_allowed) and not is_cut

    return step_array(
        (here, there)
        for pair in layout.parted
        for a, b in (pair, pair[::-1])
        for direction in directions
        for here, there in _steps(layout, a, b, OFFSETS[direction])
        if world.grid[here] and world.grid[there] and is_open(here, there, direction)
    )


def _steps(layout: Layout, a: int, b: int, offset: Cell) -> Iterator[Step]:
    """The steps in one direction from the level `a` into `b`, as cells of the grid."""
    here, there = layout.boxes[a], layout.boxes[b]
    rows, cols = (
        range(max(here[axis], there[axis] - step), min(here[axis + 2], there[axis + 2] - step))
        for axis, step in enumerate(offset)
    )
    (top, left), (other_top, other_left) = layout.corners[a], layout.corners[b]
    for row, col in product(rows, cols):
        yield (
            (top + row - here.top, left + col - here.left),
            (other_top + row + offset[0] - there.top, other_left + col + offset[1] - there.left),
        )
