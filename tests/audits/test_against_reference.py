"""The engine and the reference give the same results and the same error codes."""

import numpy as np
import pytest
from forms import CELL_LIST_FORMS, GRID_FORMS, LAYOUTS, outcome
from hypothesis import given, settings
from hypothesis import strategies as st

import gridaudit as ga
from gridaudit import reference, testing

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
    "reachable": ([cells, cell_lists], "solid"),
    "components": ([], None),
    "distances": ([lambda grid: cells(grid) | cell_lists(grid)], None),
    "shortest_path": ([cells, cells], None),
    "barriers": ([cells, cells], "dig"),
    "coverage": ([cell_lists, lambda _: rarely(st.floats(), st.floats(0, 1))], None),
}


def search_options(data, arguments, switch):
    options = {"connectivity": data.draw(st.sampled_from([4, 8]))}
    switches = [switch] * bool(switch) + ["allow_blocked_start"] * bool(arguments)
    return options | {name: data.draw(st.booleans(), name) for name in switches}


@pytest.mark.parametrize("audit", AUDITS)
@settings(max_examples=200)
@given(st.data(), testing.grids(), grid_forms, list_forms)
def test_single_calls_agree(audit, data, grid, grid_form, list_form):
    arguments, switch = AUDITS[audit]
    values = [data.draw(argument(grid)) for argument in arguments]
    options = {}
    if audit != "coverage":
        options = search_options(data, arguments, switch)
        options["blocked"] = data.draw(st.none() | cell_lists(grid) | masks(grid))

    def ask(api):
        def written(value):
            return list_form(value) if isinstance(value, list) else value

        keywords = {name: written(value) for name, value in options.items()}
        return outcome(getattr(api, audit), grid_form(grid), *map(written, values), **keywords)

    assert ask(ga) == ask(reference)


@given(testing.grids(), st.sampled_from([4, 8]))
def test_the_largest_component_agrees(grid, connectivity):
    expected = reference.components(grid, connectivity=connectivity).largest
    assert ga.components(grid, connectivity=connectivity).largest == expected


@settings(max_examples=300)
@given(
    st.data(),
    testing.grids(max_rows=33),
    st.sampled_from(["u1", "i1", ">i2", "i8", "f4", "f8", object]),
    st.sampled_from(sorted(LAYOUTS)).map(LAYOUTS.get),
)
def test_legends_and_bad_values_agree(data, grid, dtype, arrange):
    values = grid.astype(float)
    for cell in data.draw(testing.targets(grid, max_size=3)):
        values[cell] = data.draw(st.sampled_from([2, 3, 100, 0.5]))
    array = values.astype(dtype) if dtype is object else arrange(values.astype(dtype))
    listed = st.lists(st.integers(-1, 12) | st.sampled_from([100, 257]), max_size=12)
    legend = data.draw(st.dictionaries(st.sampled_from(["passable", "walls"]), listed))
    assert outcome(ga.components, array, **legend) == outcome(reference.components, array, **legend)


BATCHES = {
    "region_size": ([cells], None),
    "reachable": ([cells, lambda grid: cell_lists(grid, 3)], "solid"),
    "component_count": ([], None),
    "largest_region_size": ([], None),
    "path_length": ([cells, cells], None),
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


@pytest.mark.parametrize("audit", BATCHES)
@settings(max_examples=150)
@given(st.data(), batches())
def test_batches_agree(audit, data, batch):
    (arguments, switch), (grids, written) = BATCHES[audit], batch

    def shared_or_per_grid(argument):
        if data.draw(st.booleans()):
            return data.draw(argument(grids[0]))
        each = [data.draw(argument(grid)) for grid in grids]
        even = len({np.shape(value) for value in each}) == 1 and np.size(each)
        return np.array(each) if even and data.draw(st.booleans()) else each

    values = [shared_or_per_grid(argument) for argument in arguments]
    options = {}
    if audit != "coverage":
        options = search_options(data, arguments, switch)
        if blockers := data.draw(st.sampled_from([None, cell_lists, masks])):
            options["blocked"] = shared_or_per_grid(blockers)
    expected = outcome(getattr(reference.batch, audit), written, *values, **options)
    assert outcome(getattr(ga.batch, audit), written, *values, **options) == expected
