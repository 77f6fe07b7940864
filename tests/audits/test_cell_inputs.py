import numpy as np
import pytest
from forms import CELL_LIST_FORMS, refusal

import gridaudit as ga

OPEN = np.ones((4, 2), bool)


@pytest.mark.parametrize(
    "start",
    [(1, 0), [1, 0], np.array([1, 0]), (np.uint8(1), np.int64(0)), (1.0, 0.0), range(1, -1, -1)],
)
def test_a_cell_is_any_pair_of_integers(api, start):
    assert api.region_size(["#.", ".#"], start) == 1


@pytest.mark.parametrize("form", CELL_LIST_FORMS.values(), ids=CELL_LIST_FORMS)
def test_every_form_of_a_cell_list_reads_the_same(api, form):
    grid, cells = [".#", "..", "#."], [(0, 1), (2, 1), (1, 0)]
    assert api.reachable(grid, (0, 0), form(cells)).reached == (1, 2)
    assert api.region_size(grid, (0, 0), blocked=form(cells)) == 1
    assert api.reachable(grid, (0, 0), form([])).total == 0


@pytest.mark.parametrize("start", [(-1, 0), (0, -1), (0, 3), (4, 0), (0, 2), (-(2**63), 0)])
def test_a_start_outside_the_grid_is_refused_with_the_shape_and_the_axes(api, start):
    message = refusal("outside_grid", api.region_size, OPEN, start, allow_blocked_start=True)
    assert str(start) in message
    assert "(4, 2)" in message
    assert "(row, col)" in message


@pytest.mark.parametrize("huge", [2**32, 2**63, 2**64, -(2**64), 10**60, 1e300])
def test_a_huge_coordinate_never_wraps_into_the_grid(api, huge):
    refusal("outside_grid", api.region_size, OPEN, (huge, 0))


def test_an_unsigned_array_never_wraps_into_the_grid(api):
    refusal("outside_grid", api.coverage, OPEN, np.uint64([[2**64 - 1, 0]]), 1)


def test_any_cell_outside_the_grid_is_refused_and_its_place_named():
    cells = [(0, 0), (0, -1)]
    assert "targets[1]" in refusal("outside_grid", ga.reachable, OPEN, (0, 0), cells)
    assert "blocked[1]" in refusal("outside_grid", ga.components, OPEN, blocked=cells)
    assert "visits[1]" in refusal("outside_grid", ga.coverage, OPEN, cells, 1)
    assert "starts[1]" in refusal("outside_grid", ga.distances, OPEN, cells)
    assert "goal" in refusal("outside_grid", ga.shortest_path, OPEN, *cells)
    assert "goal" in refusal("outside_grid", ga.barriers, OPEN, *cells)


@pytest.mark.parametrize("start", [(0,), (0, 0, 0), (0.5, 0), (0, np.nan), np.zeros(3, int)])
def test_a_malformed_cell_is_refused(api, start):
    refusal("bad_cell", api.region_size, OPEN, start)


@pytest.mark.parametrize("start", [None, 0, "00", ("0", "0"), (True, False), {0, 1}, (None, 0)])
def test_something_that_is_no_cell_is_a_type_error(api, start):
    with pytest.raises(TypeError, match="start"):
        api.region_size(OPEN, start)


@pytest.mark.parametrize("hits", [[(0, 1), (1, 0)], [(0, 1)], [(0, 0), (0, 1), (1, 1)]])
def test_the_result_of_np_where_is_refused_for_argwhere(api, hits):
    where = tuple(np.array(hits).T)
    assert "np.argwhere" in refusal("bad_cell", api.reachable, OPEN, (0, 0), where)
    assert "np.argwhere" in refusal("bad_cell", api.region_size, OPEN, (0, 0), blocked=where)
    assert "np.argwhere" in refusal("bad_cell", api.distances, OPEN, where)


def test_a_bool_array_of_two_columns_is_a_mask_and_an_integer_one_is_cells(api):
    values = np.array([[0, 1], [1, 0], [0, 1], [0, 1]])
    assert api.components(OPEN, blocked=values).sizes.tolist() == [1, 5]
    assert api.components(OPEN, blocked=values == 1).sizes.tolist() == [1, 1, 2]
    assert api.components(OPEN, blocked=(values == 1).tolist()).sizes.tolist() == [1, 1, 2]


def test_a_mask_must_be_bool_and_of_the_grids_shape(api):
    assert "(2, 4)" in refusal("bad_shape", api.components, OPEN, blocked=OPEN.T)
    refusal("bad_cell", api.components, OPEN.T, blocked=np.zeros((2, 4), int))


def test_a_mask_given_as_visits_points_to_argwhere(api):
    with pytest.raises(TypeError, match=r"np\.argwhere"):
        api.coverage(OPEN.T, OPEN.T, 1)


def test_an_endless_array_of_cells_is_refused_before_it_is_read():
    refusal("too_large", ga.coverage, OPEN, np.broadcast_to(0, (2**40, 2)), 1)


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    refusal("bad_cell", ga.distances, OPEN, endless)


def test_options_are_keyword_only_and_checked(api):
    with pytest.raises(TypeError):
        api.region_size(OPEN, (0, 0), [1])
    assert "4 or 8" in refusal("bad_option", api.region_size, OPEN, (0, 0), connectivity=6)
