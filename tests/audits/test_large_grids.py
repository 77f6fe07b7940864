from random import Random

import numpy as np
import pytest
from scipy import ndimage

import gridaudit as ga
from gridaudit.testing._patterns import PATTERNS, spiral

pytestmark = pytest.mark.kernels


@pytest.mark.slow
def test_an_open_4096_square_is_filled_exactly():
    assert ga.region_size(np.ones((4096, 4096), bool), (4095, 17)) == 4096**2


@pytest.mark.slow
def test_a_spiral_of_4096_is_one_corridor_whose_distances_do_not_wrap():
    grid = spiral(4096, 4096, Random(0))
    cells = np.count_nonzero(grid)
    assert cells > 4096**2 // 2
    assert ga.region_size(grid, (0, 0)) == cells
    assert ga.distances(grid, (0, 0)).max() == cells - 1


def test_labels_do_not_wrap_on_a_checkerboard():
    grid = np.indices((700, 701)).sum(axis=0) % 2 == 0
    assert np.array_equal(ga.components(grid).labels[grid], np.arange(grid.sum()) + 1)


@pytest.mark.parametrize("shape", [(1, 200_000), (200_000, 1)])
def test_one_long_line_is_walked_end_to_end(shape):
    line, end = np.ones(shape, bool), (shape[0] - 1, shape[1] - 1)
    assert ga.region_size(line, end) == 200_000
    assert len(ga.shortest_path(line, (0, 0), end)) == 200_000
    assert np.array_equal(ga.distances(line, (0, 0)).ravel(), np.arange(200_000))


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("connectivity", [4, 8])
def test_every_method_for_large_grids_agrees_with_scipy(pattern, connectivity):
    chance, structure = Random(1), ndimage.generate_binary_structure(2, connectivity // 4)
    for rows, cols in [(300, 333), (40, 2000), (2000, 40), (320, 256)]:
        grid = pattern(rows, cols, chance)
        labels, _ = ndimage.label(grid, structure)
        assert np.array_equal(ga.components(grid, connectivity=connectivity).labels, labels)
        for start in np.random.default_rng(0).choice(np.argwhere(grid), 8):
            expected = labels == labels[tuple(start)]
            assert np.array_equal(ga.region(grid, start, connectivity=connectivity).mask, expected)
            assert ga.region_size(grid, start, connectivity=connectivity) == expected.sum()
            assert np.array_equal(
                ga.distances(grid, start, connectivity=connectivity) >= 0, expected
            )


def test_distances_from_many_starts_match_the_taxicab_transform():
    starts = np.random.default_rng(0).random((400, 500)) < 0.03
    expected = ndimage.distance_transform_cdt(~starts, metric="taxicab")
    assert np.array_equal(ga.distances(np.ones_like(starts), np.argwhere(starts)), expected)
