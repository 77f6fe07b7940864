"""The engine and the reference give the same results and the same error codes."""

import numpy as np
import pytest
from effort import examples
from forms import LAYOUTS, outcome
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import (
    AUDITS,
    BATCHES,
    batches,
    cell_lists,
    grid_forms,
    list_forms,
    masks,
    search_options,
)

import gridaudit as ga
from gridaudit import reference, testing


@pytest.mark.kernels
@pytest.mark.parametrize("audit", AUDITS)
@settings(max_examples=examples(200))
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


@pytest.mark.kernels
@settings(max_examples=examples(300))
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


@pytest.mark.parametrize("audit", BATCHES)
@settings(max_examples=examples(150))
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
