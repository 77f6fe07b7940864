"""Batches that go through lanes, at each width, on their sides and under each rule.

The single calls use other kernels, and are themselves checked against the reference.
"""

import numpy as np
import pytest

import gridaudit as ga

pytestmark = pytest.mark.kernels

SHAPES = [(2, 2), (16, 16), (12, 18), (14, 28), (24, 24), (3, 90), (33, 33), (43, 80), (100, 20)]
RULES = [
    {},
    {"connectivity": 8},
    {"connectivity": 8, "open_sides": 1, "wrap": "horizontal"},
    {"connectivity": 8, "open_sides": 2},
    {"connectivity": 8, "wrap": "both"},
    {"wrap": "vertical"},
]
COUNT = 41
START, GOAL, BOULDER = 2, 3, 4


def with_steps(chance, shape, rules, two_way):
    links = chance.integers(shape, size=(2, 2, 2))
    firsts = chance.integers(np.subtract(shape, 1), size=(np.prod(shape) // 8, 2))
    cuts = np.stack(
        [firsts, firsts + np.eye(2, dtype=int)[chance.integers(2, size=len(firsts))]], 1
    )
    steps = {"links": links} if "connectivity" in rules else {"links": links, "cuts": cuts}
    if two_way:
        steps = {name: np.concatenate([each, each[:, ::-1]]) for name, each in steps.items()}
    return ga.Moves(**rules, **steps)


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_batch_gives_what_each_grid_does_alone(shape, rules):
    chance = np.random.default_rng([*shape, len(str(rules))])
    grids = chance.choice(5, (COUNT, *shape), p=[0.25, 0.68, 0.02, 0.02, 0.03]).astype("u1")
    starts, ends = chance.integers(shape, size=(COUNT, 2)), (ga.Tile(START), ga.Tile(GOAL))
    for moves, batch, blocked in [
        (ga.Moves(**rules), grids, None),
        (with_steps(chance, shape, rules, two_way=True), list(grids), ga.Tile(BOULDER)),
        ([with_steps(chance, shape, rules, two_way=False) for _ in grids], grids, grids == BOULDER),
        ([with_steps(chance, shape, rules, two_way=True) for _ in grids], grids[:, ::-1], None),
    ]:
        shared = {"walls": 0, "moves": moves, "blocked": blocked}
        own = [shared.copy() for _ in grids]
        for index, options in enumerate(own):
            for name in "moves", "blocked":
                if isinstance(shared[name], list | np.ndarray):
                    options[name] = shared[name][index]
        regions = [ga.components(grid, **options) for grid, options in zip(batch, own, strict=True)]
        assert ga.batch.component_count(batch, **shared).tolist() == [e.count for e in regions]
        largest = [each.largest.size for each in regions]
        assert ga.batch.largest_region_size(batch, **shared).tolist() == largest

        for options in shared, *own:
            options["allow_blocked_start"] = True
        levels = list(zip(batch, starts, own, strict=True))
        sizes = [ga.region_size(grid, start, **options) for grid, start, options in levels]
        assert ga.batch.region_size(batch, starts, **shared).tolist() == sizes
        counts = [ga.reachable(grid, *ends, **options).count for grid, _, options in levels]
        assert ga.batch.reachable_count(batch, *ends, **shared).tolist() == counts
        for solid in False, True:
            lengths = [ga.path_length(g, *ends, solid=solid, **options) for g, _, options in levels]
            assert ga.batch.path_length(batch, *ends, solid=solid, **shared).tolist() == lengths


def test_a_list_of_packed_grids_has_no_tiles_to_find():
    with pytest.raises(ga.GridError, match=r"item 0 .* keeps no values"):
        ga.batch.region_size([ga.Grid(["."])] * COUNT, ga.Tile(1))


@pytest.mark.parametrize(
    "shape", [(33, 33), (38, 50), (44, 64), (48, 20), (43, 80), (90, 90)], ids=str
)
def test_the_diameter_of_a_middling_grid_is_that_of_a_queue(shape):
    grid = np.random.default_rng(shape).random(shape) < 0.66
    # A cut that changes nothing sends the question to a plain queue.
    grid[0, 0], idle = False, [((0, 0), (0, 1)), ((0, 1), (0, 0))]
    for rules in {}, {"connectivity": 8, "open_sides": 2}, {"wrap": "horizontal"}:
        for exact in False, True:
            expected = ga.diameter(grid, exact=exact, moves=ga.Moves(**rules, cuts=idle))
            assert ga.diameter(grid, exact=exact, moves=ga.Moves(**rules)) == expected
