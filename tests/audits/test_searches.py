import itertools

import numpy as np
import pytest
from forms import refusal
from hypothesis import given
from hypothesis import strategies as st

import gridaudit as ga
from gridaudit import testing


def test_components_are_numbered_by_their_first_cells(api):
    found = api.components([
        ".#.#.",
        "##.#.",
        ".#...",
    ])  # fmt: skip
    assert found.labels.tolist() == [[1, 0, 2, 0, 2], [0, 0, 2, 0, 2], [3, 0, 2, 2, 2]]
    assert (found.count, found.sizes.tolist(), found.largest.size) == (3, [1, 7, 1], 7)


def test_the_largest_of_equals_is_the_first_and_of_none_is_empty(api):
    assert api.components([".#..#.."]).largest.cells.tolist() == [[0, 2], [0, 3]]
    nothing = api.components(["##"])
    assert (nothing.count, nothing.sizes.shape, nothing.largest.size) == (0, (0,), 0)
    assert nothing.largest.mask.tolist() == [[False, False]]


def test_distances_are_from_the_nearest_start(api):
    assert api.distances(["....#."], [(0, 0), (0, 3)]).tolist() == [[0, 1, 1, 0, -1, -1]]
    assert api.distances([".."], []).tolist() == [[-1, -1]]
    assert api.distances(["..", ".."], (0, 0), connectivity=8).tolist() == [[0, 1], [1, 1]]
    assert api.distances([".#"], [(0, 1), (0, 0)], allow_blocked_start=True).tolist() == [[0, -1]]


def test_equal_paths_prefer_up_then_left_then_right_then_down(api):
    square = ["..", ".."]
    assert api.shortest_path(square, (1, 1), (0, 0)).tolist() == [[1, 1], [0, 1], [0, 0]]
    assert api.shortest_path(square, (0, 1), (1, 0)).tolist() == [[0, 1], [0, 0], [1, 0]]
    assert api.shortest_path(square, (0, 0), (1, 1)).tolist() == [[0, 0], [0, 1], [1, 1]]


def test_a_path_to_the_start_is_one_cell_and_to_a_wall_is_none(api):
    assert api.shortest_path([".#."], (0, 0), (0, 0)).tolist() == [[0, 0]]
    assert api.shortest_path([".#."], (0, 0), (0, 1)) is None
    assert api.shortest_path([".#."], (0, 0), (0, 2)) is None


def test_barriers_take_a_long_way_round_to_clear_fewer(api):
    grid = [
        ".OO.",
        ".##.",
        "..O.",
    ]  # fmt: skip
    options = {"walls": "#", "blocked": [(0, 1), (0, 2), (2, 2)]}
    assert api.barriers(grid, (0, 0), (0, 3), **options).tolist() == [[2, 2]]
    assert api.barriers(grid, (0, 0), (0, 2), **options).tolist() == [[0, 1], [0, 2]]
    assert api.barriers(grid, (0, 0), (2, 1), **options).shape == (0, 2)
    assert api.barriers(grid, (0, 0), (1, 1), **options) is None
    assert api.barriers(grid, (0, 0), (1, 1), dig=True, **options).tolist() == [[1, 1]]


def test_a_blocker_on_a_wall_is_cleared_only_by_digging(api):
    assert api.barriers([".#."], (0, 0), (0, 2), blocked=[(0, 1)]) is None
    assert api.barriers([".#."], (0, 0), (0, 2), blocked=[(0, 1)], dig=True).tolist() == [[0, 1]]


@given(st.data(), testing.grids(max_rows=4, max_cols=5))
def test_barriers_open_the_way_and_no_smaller_set_does(data, grid):
    start, goal = data.draw(testing.starts(grid)), data.draw(testing.targets(grid))[:1] or [(0, 0)]

    def opens(cells):
        dug = grid.copy()
        for cell in cells:
            dug[tuple(cell)] = True
        return ga.reachable(dug, start, goal).all

    found = ga.barriers(grid, start, goal[0], dig=True)
    assert opens(found)
    if len(found):
        assert not any(map(opens, itertools.combinations(np.argwhere(~grid), len(found) - 1)))


def test_a_walk_to_a_solid_goal_ends_by_stepping_into_it(api):
    level, start = ["S.D.", "..#D"], ga.Tile("S")
    for closed in {"walls": "#D"}, {"walls": "#", "blocked": ga.Tile("D")}, {"walls": "#"}:
        assert api.path_length(level, start, (0, 2), solid=True, **closed) == 2
        path = api.shortest_path(level, start, ga.Tile("D"), solid=True, **closed)
        assert path.tolist() == [[0, 0], [0, 1], [0, 2]]
    assert api.path_length(level, start, (0, 2), walls="#D") == -1
    assert api.path_length(level, start, (1, 3), walls="#D", solid=True) == -1
    stack = np.array([[list(row) for row in level]] * 40)
    lengths = api.batch.path_length(stack, start, ga.Tile("D"), walls="#D", solid=True)
    assert lengths.tolist() == [2] * 40
    refusal("blocked_start", api.path_length, level, start, start, walls="#", solid=True)


def test_a_mask_stands_for_starts_or_targets(api):
    tiles = np.array([[3, 1, 1, 3, 0, 3]])
    for mask in tiles == 3, (tiles == 3).tolist():
        assert api.distances(tiles, mask, walls=0).tolist() == [[0, 1, 1, 0, -1, 0]]
        assert api.reachable(tiles, (0, 1), mask, walls=0).missed == (2,)
        assert api.solve(tiles, (0, 1), mask, walls=0).missed == (2,)
        assert api.batch.winnable([tiles], (0, 1), [mask], walls=0).tolist() == [False]
    assert api.distances(tiles, tiles == 9, walls=0).tolist() == [[-1] * 6]
    refusal("bad_shape", api.distances, tiles, tiles[:, :2] == 3, walls=0)
    refusal("bad_shape", api.solve, tiles, (0, 1), tiles[:, :2] == 3, walls=0)
    refusal("bad_shape", api.reachable, tiles, (0, 1), tiles[:, :2] == 3, walls=0)


@pytest.mark.parametrize("number", [2, 2.0, np.uint8(2), np.array(2)])
def test_one_number_is_a_legend(api, number):
    assert api.region_size([[0, 1, 2, 1]], (0, 0), walls=number) == 2
    assert api.region_size([[2, 2, 2, 1]], (0, 0), passable=number) == 3
    assert api.batch.component_count([[[0, 2, 0]]], walls=number).tolist() == [2]
    refusal("bad_legend", api.region_size, ["."], (0, 0), walls=number)
    refusal("bad_legend", api.region_size, [[1]], (0, 0), walls=number / 4)
