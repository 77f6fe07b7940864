import itertools

import numpy as np
import pytest
from forms import drawn, refusal
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import gridaudit as ga
from gridaudit import testing

ROOMS = [
    "..#..",
    "..#..",
    "##...",
]  # fmt: skip


@pytest.mark.parametrize("width", [2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 128])
@pytest.mark.parametrize("height", [2, 70])
def test_the_end_of_a_row_does_not_touch_the_start_of_the_next(api, width, height):
    grid = np.zeros((height, width), bool)
    grid[0, -1] = grid[1, 0] = True
    for start in [(0, width - 1), (1, 0)]:
        assert api.region_size(grid, start) == 1
        assert api.region_size(grid, start, connectivity=8) == (2 if width == 2 else 1)
        assert (api.distances(grid, start) >= 0).sum() == 1
    assert api.components(grid).count == 2


@pytest.mark.parametrize("shape", [(1, 1), (1, 64), (64, 1), (1, 65), (65, 1), (8, 8), (65, 65)])
def test_an_open_grid_is_filled_from_every_corner_and_edge(api, shape):
    for start in itertools.product(*({0, side // 2, side - 1} for side in shape)):
        assert api.region_size(np.ones(shape), start) == shape[0] * shape[1]


def test_corners_connect_only_with_connectivity_8(api):
    assert api.region_size(ROOMS, (0, 0)) == 4
    assert api.region_size(ROOMS, (0, 0), connectivity=8) == 11


def test_a_region_lists_its_cells_in_row_major_order(api):
    region = api.region(ROOMS, (2, 2))
    assert region.size == 7
    assert region.cells.tolist() == [[0, 3], [0, 4], [1, 3], [1, 4], [2, 2], [2, 3], [2, 4]]
    assert np.array_equal(region.mask, drawn("###..", "###..", "##..."))
    assert [cell in region for cell in [(2, 4), (0, 0), (-1, -1), (3, 0)]] == [1, 0, 0, 0]


@pytest.mark.parametrize("closed", [{"grid": ["#."]}, {"grid": [".."], "blocked": [(0, 0)]}])
def test_a_closed_start_is_an_error_or_if_allowed_reaches_nothing(api, closed):
    refusal("blocked_start", api.region_size, start=(0, 0), **closed)
    options = {"start": (0, 0), "allow_blocked_start": True, **closed}
    assert api.region_size(**options) == 0
    assert api.region(**options).cells.shape == (0, 2)
    assert api.reachable(targets=[(0, 0), (0, 1)], **options).count == 0
    assert api.shortest_path(goal=(0, 1), **options) is None
    assert api.barriers(goal=(0, 1), dig=True, **options) is None


def test_targets_count_when_their_own_cell_is_reached(api):
    on_start, twice, sealed, wall = (0, 0), (1, 1), (2, 2), (0, 2)
    found = api.reachable(ROOMS, (0, 0), [on_start, twice, sealed, twice, wall])
    assert found.to_dict() == {
        "count": 3, "total": 5, "all": False, "reached": [0, 1, 3], "missed": [2, 4],
    }  # fmt: skip
    assert api.reachable(ROOMS, (0, 0), []).all


def test_solid_targets_block_and_count_when_touched(api):
    assert api.reachable(["...."], (0, 0), [(0, 1), (0, 3)]).all
    assert api.reachable(["...."], (0, 0), [(0, 1), (0, 3)], solid=True).reached == (0,)
    on_a_wall, by_a_corner = (0, 2), (2, 2)
    assert api.reachable(ROOMS, (0, 0), [on_a_wall, by_a_corner], solid=True).reached == (0,)
    assert api.reachable(ROOMS, (0, 0), [by_a_corner], solid=True, connectivity=8).all
    refusal("blocked_start", api.reachable, ROOMS, (0, 0), [(0, 0)], solid=True)


@pytest.mark.kernels
def test_every_4x4_board_from_every_start_agrees_with_scipy():
    boards = (np.arange(2**16)[:, None] >> np.arange(16) & 1).astype(bool).reshape(-1, 4, 4)
    within_a_board = np.zeros((3, 3, 3), bool)
    within_a_board[1] = ndimage.generate_binary_structure(2, 1)
    labels, _ = ndimage.label(boards, within_a_board)
    expected = np.bincount(labels.ravel())[labels] * boards
    for start in np.ndindex(4, 4):
        sizes = [ga.region_size(board, start, allow_blocked_start=True) for board in boards]
        assert np.array_equal(sizes, expected[:, *start])
        assert np.array_equal(ga.batch.region_size(boards, start, allow_blocked_start=True), sizes)


@given(st.data(), testing.grids(), st.sampled_from([4, 8]))
def test_transposing_or_mirroring_changes_no_count(data, grid, connectivity):
    cells = np.array([data.draw(testing.starts(grid)), *data.draw(testing.targets(grid))])

    def counts(grid, cells):
        return (
            ga.region_size(grid, cells[0], connectivity=connectivity),
            ga.reachable(grid, cells[0], cells[1:], connectivity=connectivity).reached,
            sorted(ga.components(grid, connectivity=connectivity).sizes),
            ga.distances(grid, cells[0], connectivity=connectivity).sum(),
            ga.coverage(grid, cells[:1], 0.5),
        )

    rows, cols = grid.shape
    expected = counts(grid, cells)
    assert counts(grid.T, cells[:, ::-1]) == expected
    assert counts(grid[::-1], cells * (-1, 1) + (rows - 1, 0)) == expected
    assert counts(grid[:, ::-1], cells * (1, -1) + (0, cols - 1)) == expected
