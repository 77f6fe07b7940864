import itertools

import numpy as np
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
