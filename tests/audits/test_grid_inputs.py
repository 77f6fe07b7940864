import numpy as np
import pytest
from forms import DTYPES, GRID_FORMS, drawn, refusal

import gridaudit as ga


@pytest.mark.parametrize("form", GRID_FORMS)
def test_every_form_of_a_grid_reads_the_same(api, form):
    assert api.region_size(GRID_FORMS[form](drawn("..#", "###")), (0, 0)) == 2


@pytest.mark.kernels
@pytest.mark.parametrize("shape", [(1, 1), (5, 7), (17, 33), (70, 130)])
def test_every_form_keeps_every_cell_in_its_place(shape):
    mask = np.random.default_rng(0).random(shape) < 0.5
    for name, form in GRID_FORMS.items():
        assert np.array_equal(ga.Grid(form(mask)).mask, mask), name


def test_a_broadcast_array_is_read_through_its_zero_strides(api):
    assert api.region_size(np.broadcast_to(np.uint8([1, 1, 0, 1]), (40, 4)), (0, 0)) == 80
    assert api.region_size(np.broadcast_to(np.uint8(1), (40, 40)), (0, 0)) == 1600


@pytest.mark.parametrize(
    ("grid", "value"),
    [
        ([[1, 2], [1, 1]], "2"),
        ([[1, 0.5], [1, 1]], "0.5"),
        ([[1, float("nan")], [1, 1]], "nan"),
        ([[1, float("inf")], [1, 1]], "inf"),
        ([[1, -1], [1, 1]], "-1"),
        ([[1, 256], [1, 1]], "256"),
        ([[1, 2**32 + 1], [1, 1]], "4294967297"),
    ],
)
@pytest.mark.parametrize("form", [list, np.array, np.asfortranarray])
def test_an_unknown_value_is_refused_with_its_cell(api, grid, value, form):
    message = refusal("bad_value", api.region_size, form(grid), (0, 0))
    assert f"(0, 1) is {value}" in message
    assert ("passable=" if value.lstrip("-").isdigit() else "a mask of the open cells") in message


@pytest.mark.kernels
@pytest.mark.parametrize("dtype", DTYPES[1:])
@pytest.mark.parametrize("order", "CF")
def test_the_first_bad_cell_in_reading_order_is_named(dtype, order):
    grid = np.ones((70, 70), dtype, order)
    grid[68, 69], grid[69, 0] = 2, 3
    assert "(68, 69) is 2" in refusal("bad_value", ga.Grid, grid)


@pytest.mark.parametrize("odd", [None, "ab", "", [1], b"1", 1j, ".", 10**50])
def test_a_cell_that_is_no_small_number_is_refused(api, odd):
    assert "(0, 1)" in refusal("bad_value", api.region_size, [[1, odd]], (0, 0))


@pytest.mark.parametrize("symbol", ["S", " ", "1", "é", "█", "\ud800"])
def test_an_unknown_symbol_is_refused_unless_the_legend_has_it(api, symbol):
    grid = ["..", f"#{symbol}"]
    assert "(1, 1)" in refusal("bad_value", api.region_size, grid, (0, 0))
    assert api.region_size(grid, (0, 0), passable=f".{symbol}") == 3
    assert api.region_size(grid, (0, 0), walls=["#", symbol]) == 2


@pytest.mark.parametrize("dtype", DTYPES[1:])
def test_a_legend_lists_one_kind_and_the_rest_are_the_other(api, dtype):
    grid = np.array([[0, 3, 2, 1]], dtype)
    assert api.region_size(grid, (0, 0), passable={0, 3}) == 2
    assert api.region_size(grid, (0, 0), walls=(1,)) == 3
    assert api.region_size(grid, (0, 0), walls=[]) == 4
    assert api.region_size(grid, (0, 0), passable=np.array([0.0, 3.0])) == 2
    assert api.region_size(grid, (0, 0), walls=range(4, 300)) == 4
    assert api.region_size(grid, (0, 0), walls=[256 + 3, -253]) == 4


def test_signed_and_huge_values_match_only_themselves(api):
    assert api.region_size(np.int8([[-1, -1, 5]]), (0, 0), passable=[-1]) == 2
    assert api.region_size(np.int8([[-1, -1, 5]]), (0, 0), walls=[255]) == 3
    assert api.region_size(np.uint64([[1, 2**64 - 1]]), (0, 0), walls=[-1]) == 2
    assert api.region_size(np.uint64([[1, 2**64 - 1]]), (0, 0), walls=[2**64 - 1]) == 1


@pytest.mark.parametrize(
    ("legend", "expected"),
    [
        ({"passable": [False]}, [[0, 1]]),
        ({"walls": [True]}, [[0, 1]]),
        ({"passable": [1]}, [[1, 0]]),
        ({"passable": [0, 1]}, [[1, 1]]),
        ({"passable": [255]}, [[0, 0]]),
    ],
)
def test_a_legend_sees_any_true_byte_as_one(legend, expected):
    assert np.array_equal(ga.Grid(np.uint8([[255, 0]]).view("?"), **legend).mask, expected)


def test_no_legend_makes_a_fraction_or_nan_a_cell(api):
    refusal("bad_value", api.region_size, np.array([[1, np.nan]]), (0, 0), walls=[0])
    refusal("bad_value", api.region_size, [[1, 0.5]], (0, 0), passable=[1])


@pytest.mark.parametrize(
    ("grid", "legend"),
    [
        ([[1]], {"passable": [1], "walls": [0]}),
        ([[1]], {"passable": "1"}),
        (np.ones((1, 1)), {"walls": "#"}),
        (["."], {"passable": [46]}),
        (["."], {"passable": [".S"]}),
        ([[1]], {"passable": [0.5]}),
        (ga.Grid([[1]]), {"passable": [1]}),
    ],
)
def test_a_legend_that_cannot_apply_is_refused(api, grid, legend):
    refusal("bad_legend", api.region_size, grid, (0, 0), **legend)


@pytest.mark.parametrize(
    ("grid", "code"),
    [
        ([], "empty_grid"),
        ([[]], "empty_grid"),
        ("", "empty_grid"),
        (np.ones((0, 3)), "empty_grid"),
        ([[1, 1], [1]], "ragged_rows"),
        (["..", "..."], "ragged_rows"),
        ("..\n\n..", "ragged_rows"),
        ([1, 1], "bad_shape"),
        ([b".."], "bad_shape"),
        (np.ones(3), "bad_shape"),
        (np.ones((1, 2, 2)), "bad_shape"),
        (np.ones((1, 1, 1, 1)), "bad_shape"),
        (np.ones((1, 1), complex), "bad_value"),
        (np.broadcast_to(True, (2**14, 2**14 + 1)), "too_large"),
        ([[1] * 2**15] * 2**15, "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_grid_is_refused(api, grid, code):
    refusal(code, api.region_size, grid, (0, 0))


@pytest.mark.parametrize("grid", [None, 3, {0: [1]}, b"..", np.ma.masked_equal([[1, 0]], 0)])
def test_something_that_is_no_grid_is_a_type_error(api, grid):
    with pytest.raises(TypeError):
        api.region_size(grid, (0, 0))


def test_inputs_are_never_changed_and_a_grid_is_a_snapshot():
    array, blocked = np.ones((3, 3), np.uint8), np.eye(3, dtype=bool)
    grid = ga.Grid(array)
    for source in (array, grid):
        ga.reachable(source, (0, 1), [(0, 2)], solid=True, blocked=blocked)
    assert array.all()
    assert np.array_equal(blocked, np.eye(3))
    array[:] = grid.mask[:] = 0
    assert ga.region_size(grid, (0, 0)) == 9


@pytest.mark.parametrize("legend", [{}, {"passable": [1]}, {"walls": [0]}])
@pytest.mark.parametrize("value", [np.inf, -np.inf, np.nan, 0.25])
@pytest.mark.parametrize("form", [np.array, list])
def test_a_value_that_no_legend_can_cover_is_not_sent_to_one(api, form, value, legend):
    message = refusal("bad_value", api.region_size, form([[1, value]]), (0, 0), **legend)
    assert "passable" not in message
    assert "a mask of the open cells" in message


@pytest.mark.parametrize("value", [np.inf, -np.inf, np.nan, 0.25])
def test_the_mask_that_is_advised_can_be_read(value):
    grid = np.array([[1, 1, value, 1]])
    advised = refusal("bad_value", ga.region_size, grid, (0, 0)).split("such as ")[1]
    assert ga.region_size(eval(advised, {"np": np, "grid": grid}), (0, 0)) == 2
