import numpy as np
import pytest
from forms import drawn, outcome, refusal

import gridaudit as ga

TWO = np.array([drawn("...", "#.."), drawn(".#.", "##.")])


def every_call(api, grids, **options):
    options_with_start = {"allow_blocked_start": True, **options}
    return [
        outcome(api.batch.region_size, grids, (0, 0), **options_with_start),
        outcome(api.batch.reachable, grids, (0, 0), [(0, 1), (1, 1)], **options_with_start),
        outcome(api.batch.path_length, grids, (0, 0), (1, 2), **options_with_start),
        outcome(api.batch.component_count, grids, **options),
        outcome(api.batch.largest_region_size, grids, **options),
        outcome(api.batch.coverage, grids, [], 0.5, **options),
    ]


def test_dimensions_alone_decide_what_is_shared(api):
    assert api.batch.region_size(TWO, (0, 2)).tolist() == [5, 2]
    assert api.batch.region_size(TWO, [(0, 2), (0, 0)]).tolist() == [5, 1]
    assert api.batch.reachable(TWO, (0, 0), [(0, 0), (1, 2)]).tolist() == [[1, 1], [1, 0]]
    assert api.batch.reachable(TWO, (0, 0), [[(1, 0)], [(0, 0)]]).tolist() == [[0], [1]]
    assert api.batch.path_length(TWO, (0, 0), [(1, 2), (0, 2)]).tolist() == [3, -1]
    assert api.batch.component_count(TWO, blocked=[(0, 1)]).tolist() == [2, 2]
    assert api.batch.component_count(TWO, blocked=[[], [(0, 0)]]).tolist() == [1, 1]
    assert api.batch.largest_region_size(TWO, blocked=TWO[1]).tolist() == [2, 0]
    assert api.batch.largest_region_size(TWO, blocked=TWO[::-1]).tolist() == [2, 0]


def test_walks_may_differ_in_length_and_fraction(api):
    result = api.batch.coverage(TWO, [[], [(0, 0), (0, 0), (1, 2)]], [0, 1])
    assert result.to_dict() == {
        "visited": [0, 2], "walkable": [5, 3], "percent": [0, 200 / 3],
        "needed": [0, 3], "remaining": [0, 1], "met": [True, False],
    }  # fmt: skip


def test_a_list_may_mix_shapes_and_forms(api):
    grids = [ga.Grid(["..."]), ".\n.", np.ones((70, 70)), [[1]], ["."]]
    assert api.batch.region_size(grids, (0, 0)).tolist() == [3, 2, 4900, 1, 1]
    assert api.batch.region_size(iter(grids), iter([(0, 0)] * 5)).tolist() == [3, 2, 4900, 1, 1]


@pytest.mark.parametrize("nothing", [[], np.zeros((0, 4, 4), bool)])
def test_an_empty_batch_gives_empty_arrays(api, nothing):
    *arrays, coverage = every_call(api, nothing)
    assert [shape for _, shape, _ in arrays] == [(0,), (0, 2), (0,), (0,), (0,)]
    assert coverage["met"] == []
    assert api.batch.region_size(nothing, []).shape == (0,)
    assert api.batch.reachable(nothing, np.zeros((0, 2), int), np.zeros((0, 3, 2))).shape == (0, 3)


def test_no_targets_give_no_columns_and_the_starts_are_still_checked(api):
    assert api.batch.reachable(TWO, (0, 0), []).shape == (2, 0)
    assert api.batch.reachable(TWO, (0, 0), np.zeros((2, 0, 2), int)).shape == (2, 0)
    assert "item 1" in refusal("blocked_start", api.batch.reachable, TWO, (0, 1), [[], []])


@pytest.mark.parametrize(
    "grid",
    [TWO[0], TWO[0].tolist(), list(TWO[0]), ["..", ".."], "..\n..", [[".", "."]] * 2, ga.Grid(".")],
)
def test_one_grid_is_no_batch(api, grid):
    assert "one grid" in refusal("bad_batch", api.batch.region_size, grid, (0, 0))


def test_counts_that_do_not_match_are_refused(api):
    refusal("bad_batch", api.batch.region_size, TWO, [(0, 0)])
    refusal("bad_batch", api.batch.coverage, TWO, [], [0.5] * 3)
    refusal("bad_batch", api.batch.component_count, TWO, blocked=np.zeros((3, 2, 3), bool))
    assert "item 1" in refusal("bad_batch", api.batch.reachable, TWO, (0, 0), [[(0, 0)], []])


def test_masks_and_lists_of_cells_cannot_be_mixed(api):
    for blocked in ([TWO[0], [(0, 1)]], [[(0, 1)], TWO[0]]):
        message = refusal("bad_batch", api.batch.component_count, TWO, blocked=blocked)
        assert message == "item 1 of the batch: blocked mixes masks and lists of cells"


def test_a_legend_given_as_an_iterator_serves_every_grid(api):
    assert api.batch.component_count(TWO, walls=iter([0])).tolist() == [1, 2]


def test_a_dict_is_neither_a_batch_nor_a_legend(api):
    with pytest.raises(TypeError, match="grids"):
        api.batch.component_count({"first": TWO[0]})
    with pytest.raises(TypeError, match="collection of values"):
        api.batch.component_count(TWO, passable={1: "floor", 0: "wall"})


@pytest.mark.parametrize("threads", [0, -1])
def test_threads_must_be_positive(api, threads):
    refusal("bad_option", api.batch.component_count, TWO, threads=threads)


@pytest.mark.parametrize("side", [8, 20])
@pytest.mark.parametrize("threads", [1, 2, 7])
def test_the_first_bad_item_is_named_whatever_the_threads(side, threads):
    grids, starts = np.ones((60_000, side, side), np.uint8), np.zeros((60_000, 2), int)
    grids[30_001:, 2, 3] = 9
    message = refusal("bad_value", ga.batch.region_size, grids, starts, threads=threads)
    assert message.startswith("item 30001 of the batch: grid cell (2, 3) is 9")
    starts[30_000] = 0, side
    message = refusal("outside_grid", ga.batch.region_size, grids, starts, threads=threads)
    assert message.startswith("item 30000 ")


def test_an_earlier_bad_start_is_named_before_a_later_unreadable_item(api):
    grids = [["."], ["#"], [".", ".."], None]
    assert "item 1 " in refusal("blocked_start", api.batch.region_size, grids, (0, 0))
    starts = [(0, 0), (0.5, 0), (0, 0), (0, 0)]
    assert "item 1 " in refusal("bad_cell", api.batch.region_size, grids, starts)
    assert "item 2 " in refusal("ragged_rows", api.batch.component_count, grids)
    with pytest.raises(TypeError, match="item 1 "):
        api.batch.component_count([["."], None])


@pytest.mark.parametrize("shape", [(40_001, 8, 8), (3001, 33, 31), (9, 600, 600)])
def test_results_do_not_depend_on_threads(shape):
    grids = np.random.default_rng(0).random(shape) < 0.65
    expected = every_call(ga, grids, threads=1)
    assert expected[0][2] == [ga.region_size(g, (0, 0), allow_blocked_start=True) for g in grids]
    for threads in (None, 2, 5, 10**6):
        assert every_call(ga, grids, threads=threads) == expected


def test_distances_take_one_start_or_several_for_each_grid(api):
    def first_rows(starts, **options):
        found = api.batch.distances(TWO, starts, **options)
        assert (found.dtype, found.shape) == (np.int32, TWO.shape)
        return found[:, 0].tolist()

    corners = np.array([[1, 0, 1], [0, 0, 0]], bool)
    assert first_rows((0, 2)) == [[2, 1, 0], [-1, -1, 0]]
    assert first_rows([(0, 2), (0, 0)]) == [[2, 1, 0], [0, -1, -1]]
    assert first_rows([[], [(0, 0), (1, 2)]]) == [[-1, -1, -1], [0, -1, 1]]
    assert first_rows(corners) == first_rows([corners] * 2) == [[0, 1, 0], [0, -1, 0]]
    assert first_rows(np.array([corners, ~corners]) & TWO) == [[0, 1, 0], [-1, -1, 1]]
    assert first_rows(ga.Tile(1)) == [[0, 0, 0], [0, -1, 0]]
    assert "item 1" in refusal("blocked_start", api.batch.distances, TWO, (0, 1))
    assert "item 1" in refusal("bad_batch", api.batch.distances, [["."], [".."]], (0, 0))
    assert api.batch.distances(TWO[:0], (0, 0)).shape == (0, 2, 3)
    assert api.batch.distances([], (0, 0)).shape == (0, 0, 0)


def test_masks_stand_for_targets(api):
    corners = np.array([[1, 0, 1], [0, 0, 0]], bool)
    assert api.batch.reachable(TWO, (0, 0), corners).tolist() == [[True, True], [True, False]]
    assert api.batch.reachable_count(TWO, (0, 0), TWO).tolist() == [5, 1]
    assert api.batch.reachable_count(TWO, (0, 0), [corners, ~corners]).tolist() == [2, 0]
    assert "item 1" in refusal("bad_batch", api.batch.reachable, TWO, (0, 0), TWO)
    refusal("bad_shape", api.batch.reachable_count, TWO, (0, 0), corners[:, :2])
