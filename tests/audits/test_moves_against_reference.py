"""Under any moves, the engine and the reference give the same results and error codes."""

import numpy as np
import pytest
from effort import examples
from forms import outcome
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import AUDITS, BATCHES, cell_lists, masks, rarely, search_options
from scipy.sparse import coo_array, csgraph

import gridaudit as ga
from gridaudit import reference, testing

SEARCHES = [name for name in AUDITS if name != "coverage"]
# The engine changes its methods at these sides, and the reference is slow on large squares.
GRIDS = st.one_of(
    testing.grids(max_rows=9, max_cols=9),
    testing.grids(max_rows=33, max_cols=33),
    testing.grids(max_rows=17, max_cols=129),
    testing.grids(max_rows=129, max_cols=17),
    testing.grids(max_rows=66, max_cols=66),
)


def switches(data, arguments, switch):
    options = search_options(data, arguments, switch)
    del options["connectivity"]
    return options


def agree(audit, *values, **options):
    expected = outcome(getattr(reference, audit), *values, **options)
    return outcome(getattr(ga, audit), *values, **options) == expected


@pytest.mark.parametrize("audit", SEARCHES)
@settings(max_examples=examples(80))
@given(st.data(), GRIDS)
def test_single_calls_agree(audit, data, grid):
    arguments, switch = AUDITS[audit]
    values = [data.draw(argument(grid)) for argument in arguments]
    options = switches(data, arguments, switch)
    options["blocked"] = data.draw(st.none() | cell_lists(grid) | masks(grid))
    options["moves"] = data.draw(testing.moves(grid))
    form = data.draw(st.sampled_from([np.asarray, ga.Grid]))
    assert agree(audit, form(grid), *values, **options)


@pytest.mark.kernels
@pytest.mark.parametrize("side", [8, 9, 16, 17, 32, 33, 64, 65, 97])
@settings(max_examples=examples(3))
@given(st.data(), st.integers(0, 999))
def test_every_search_agrees_on_squares_at_each_threshold(side, data, seed):
    chance = np.random.default_rng(seed)
    grid = chance.random((side, side)) < 0.75
    start, goal, *targets = chance.permutation(np.argwhere(grid))[:8].tolist()
    moves = data.draw(testing.moves(grid).filter(lambda moves: moves != ga.Moves()))
    assert agree("region", grid, start, moves=moves)
    assert agree("reachable", grid, start, targets, solid=True, moves=moves)
    assert agree("components", grid, moves=moves)
    assert agree("distances", grid, targets, moves=moves)
    assert agree("shortest_path", grid, start, goal, moves=moves)
    assert agree("barriers", grid, start, goal, blocked=targets, dig=True, moves=moves)


@settings(max_examples=examples(200))
@given(st.data(), testing.grids(max_rows=4, max_cols=4))
def test_links_and_cuts_that_do_not_fit_are_refused_alike(data, grid):
    cells = st.tuples(*(rarely(st.integers(-1, n), st.integers(0, n - 1)) for n in grid.shape))
    steps = st.lists(st.tuples(cells, cells), max_size=2)
    rules = data.draw(testing.moves(grid)).to_dict()
    moves = ga.Moves(**rules | {"links": data.draw(steps), "cuts": data.draw(steps)})
    assert agree("components", grid, moves=moves)


@pytest.mark.parametrize("audit", [name for name in BATCHES if name != "coverage"])
@settings(max_examples=examples(40))
@given(st.data(), testing.grids(max_rows=17, max_cols=17) | testing.grids(max_rows=9, max_cols=65))
def test_batches_agree(audit, data, first):
    arguments, switch = BATCHES[audit]
    layout = data.draw(st.sampled_from(["stack", "list", "mixed shapes"]))
    count = data.draw(st.sampled_from([1, 2, 3, 18] if first.size < 100 else [1, 2, 3]))
    if layout == "mixed shapes":
        grids = [first, data.draw(testing.grids(max_rows=9, max_cols=33))]
    else:
        grids = [first | data.draw(masks(first)) for _ in range(count)]

    def shared_or_per_grid(argument):
        if layout != "mixed shapes" and data.draw(st.booleans()):
            return data.draw(argument(first))
        return [data.draw(argument(grid)) for grid in grids]

    values = [shared_or_per_grid(argument) for argument in arguments]
    options = switches(data, arguments, switch) | {"moves": shared_or_per_grid(testing.moves)}
    if data.draw(st.booleans()):
        options["blocked"] = shared_or_per_grid(masks)
    written = np.array(grids) if layout == "stack" else grids
    expected = outcome(getattr(reference.batch, audit), written, *values, **options)
    assert outcome(getattr(ga.batch, audit), written, *values, **options) == expected


@given(st.data(), testing.grids(max_rows=9, max_cols=9))
def test_the_reference_agrees_with_scipy_on_a_graph_made_by_shifting_arrays(data, grid):
    moves, start = data.draw(testing.moves(grid)), data.draw(testing.starts(grid))
    numbers = np.arange(grid.size).reshape(grid.shape)
    around = np.pad(np.where(grid, numbers, -1), 1, "wrap")
    if moves.wrap not in ("vertical", "both"):
        around[[0, -1]] = -1
    if moves.wrap not in ("horizontal", "both"):
        around[:, [0, -1]] = -1
    shifted = np.lib.stride_tricks.sliding_window_view(around, grid.shape)
    # One more row and column, for the -1 of a cell that is outside.
    is_cut = np.zeros((grid.size + 1, grid.size + 1), bool)
    for a, b in moves.cuts:
        is_cut[numbers[*a], numbers[*b]] = True
    steps = set()
    for row, col in np.ndindex(3, 3):
        allowed = grid & (shifted[row, col] >= 0)
        if 1 not in (row, col):
            sides = np.array([np.roll(numbers, 1 - row, 0), np.roll(numbers, 1 - col, 1)])
            has_cut = is_cut[numbers, sides] | is_cut[sides, shifted[row, col]]
            needed = np.maximum(moves.open_sides, has_cut.any(axis=0))
            allowed &= (grid.flat[sides] & ~has_cut).sum(axis=0) >= needed
            allowed &= moves.connectivity == 8
        steps |= set(zip(numbers[allowed], shifted[row, col][allowed], strict=True))
    steps -= {(numbers[*a], numbers[*b]) for a, b in moves.cuts}
    steps |= {(numbers[*a], numbers[*b]) for a, b in moves.links if grid[*a] and grid[*b]}
    graph = coo_array(([1] * len(steps), np.int32(list(steps)).T), (grid.size, grid.size)).tocsr()

    far = csgraph.shortest_path(graph, unweighted=True, indices=numbers[start])
    found = reference.distances(grid, start, moves=moves)
    assert found.ravel().tolist() == np.where(np.isinf(far), -1, far).tolist()
    theirs = csgraph.connected_components(graph, connection="strong")[1][grid.ravel()]
    ours = reference.components(grid, moves=moves)
    assert len(set(zip(theirs, ours.labels[grid], strict=True))) == len(set(theirs)) == ours.count


@pytest.mark.parametrize("open_sides", [0, 1, 2])
def test_no_diagonal_step_crosses_a_thin_wall(api, open_sides):
    wall = [((0, 0), (0, 1)), ((1, 0), (1, 1))]
    cuts = wall + [step[::-1] for step in wall]
    moves = ga.Moves(connectivity=8, open_sides=open_sides, cuts=cuts)
    assert api.path_length(["..", ".."], (0, 0), (0, 1), moves=moves) == -1
    assert api.region_size(["..", ".."], (0, 0), moves=moves) == 2
    assert api.components(["..", ".."], moves=moves).count == 2


@pytest.mark.parametrize(
    ("grid", "open_sides", "steps"),
    [(["..", ".."], 0, 1), (["..", ".."], 1, 1), (["..", ".."], 2, 2), (["..", "#."], 0, -1)],
)
def test_a_cut_closes_one_side_of_a_diagonal_step(api, grid, open_sides, steps):
    for cut in ((0, 0), (0, 1)), ((0, 1), (1, 1)):
        moves = ga.Moves(connectivity=8, open_sides=open_sides, cuts=[cut])
        assert api.path_length(grid, (0, 0), (1, 1), moves=moves) == steps
        assert api.path_length(grid, (1, 1), (0, 0), moves=moves) == 1


@given(st.data(), testing.grids(max_rows=9, max_cols=9), st.sampled_from([1, 2]))
def test_diagonals_that_need_a_side_reach_what_straight_steps_do(data, grid, open_sides):
    rules = data.draw(testing.moves(grid).filter(lambda moves: moves.connectivity == 4)).to_dict()
    start = data.draw(testing.starts(grid))
    expected = reference.region(grid, start, moves=ga.Moves(**rules)).mask
    moves = ga.Moves(**rules | {"connectivity": 8, "open_sides": open_sides})
    assert np.array_equal(ga.distances(grid, start, moves=moves) >= 0, expected)
    assert np.array_equal(ga.region(grid, start, moves=moves), expected)
