"""Strategies for what a call is asked, which the cross-checks share."""

import numpy as np
from forms import CELL_LIST_FORMS, GRID_FORMS, LAYOUTS
from hypothesis import strategies as st

from gridaudit import testing

ARRAY_FORMS = sorted(name for name in GRID_FORMS if name.startswith(tuple(LAYOUTS)))
OTHER_FORMS = sorted(set(GRID_FORMS) - set(ARRAY_FORMS))
grid_forms = (st.sampled_from(ARRAY_FORMS) | st.sampled_from(OTHER_FORMS)).map(GRID_FORMS.get)
list_forms = st.sampled_from(sorted(CELL_LIST_FORMS)).map(CELL_LIST_FORMS.get)


def rarely(odd, usual, one_in=8):
    return st.integers(1, one_in).flatmap(lambda roll: odd if roll == 2 else usual)


def cells(grid, one_in=8):
    """Open cells, and now and then a wall or a cell just outside."""
    rows, cols = grid.shape
    anywhere = st.tuples(st.integers(-1, rows), st.integers(-1, cols))
    return rarely(anywhere, testing.starts(grid), one_in)


def cell_lists(grid, size=None):
    return st.lists(cells(grid, 30), min_size=size or 0, max_size=6 if size is None else size)


def masks(grid):
    seeds = st.integers(0, 999).map(np.random.default_rng)
    return seeds.map(lambda rng: rng.random(grid.shape) < 0.1)


# The arguments after the grid, and the switch, of each audit.
AUDITS = {
    "region_size": ([cells], None),
    "region": ([cells], None),
    "reachable": ([cells, lambda grid: cell_lists(grid) | masks(grid)], "solid"),
    "components": ([], None),
    "distances": ([lambda grid: cells(grid) | cell_lists(grid) | masks(grid)], None),
    "shortest_path": ([cells, cells], "solid"),
    "path_length": ([cells, cells], "solid"),
    "barriers": ([cells, cells], "dig"),
    "coverage": ([cell_lists, lambda _: rarely(st.floats(), st.floats(0, 1))], None),
}


def search_options(data, arguments, switch):
    options = {"connectivity": data.draw(st.sampled_from([4, 8]))}
    switches = [switch] * bool(switch) + ["allow_blocked_start"] * bool(arguments)
    return options | {name: data.draw(st.booleans(), label=name) for name in switches}


BATCHES = {
    "region_size": ([cells], None),
    "reachable": ([cells, lambda grid: cell_lists(grid, 3)], "solid"),
    "component_count": ([], None),
    "largest_region_size": ([], None),
    "path_length": ([cells, cells], "solid"),
    "distances": ([cells], None),
    "coverage": AUDITS["coverage"],
}


@st.composite
def batches(draw):
    """Grids, and the batch that holds them: a stack in some layout, or a list of any forms."""
    small = testing.grids(max_rows=9, max_cols=9) | testing.grids(max_rows=33, max_cols=65)
    if draw(st.booleans()):
        grids = draw(st.lists(small, min_size=1, max_size=4))
        return grids, [draw(grid_forms)(grid) for grid in grids]
    first = draw(small)
    grids = [first | draw(masks(first)) for _ in range(draw(st.integers(1, 10)))]
    stack = np.array(grids, draw(st.sampled_from(["?", "u1", "i8", ">f4"])))
    layouts = [stack, np.asfortranarray(stack), stack[::-1].copy()[::-1], stack.tolist()]
    return grids, layouts[draw(st.integers(0, 3))]
