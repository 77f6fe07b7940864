"""The level metrics and `Ledger.walk` agree with the reference, or have its properties."""

import numpy as np
import pytest
from effort import examples
from forms import outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import cell_lists, cells, masks, rarely
from scipy.sparse import coo_array, csgraph

import gridaudit as ga
from gridaudit import reference, testing
from gridaudit.reference._level import Level

# The reference's exact diameter and its chokepoints take a search from every cell.
SMALL = st.one_of(
    testing.grids(max_rows=9, max_cols=9),
    testing.grids(max_rows=17, max_cols=17),
    testing.grids(max_rows=4, max_cols=65),
    testing.grids(max_rows=65, max_cols=4),
)
LARGE = testing.grids(max_rows=33, max_cols=129) | testing.grids(max_rows=66, max_cols=66)


@st.composite
def options(draw, grid):
    """Half have plain moves, which the engine has methods of their own for."""
    drawn = {"blocked": draw(rarely(cell_lists(grid) | masks(grid), st.none(), 4))}
    if draw(st.booleans()):
        return drawn | {"connectivity": draw(st.sampled_from([4, 4, 8]))}
    return drawn | {"moves": draw(rarely(testing.moves(grid), testing.moves(grid, one_way=False)))}


def agree(audit, grid, **options):
    expected = outcome(getattr(reference, audit), grid, **options)
    return outcome(getattr(ga, audit), grid, **options) == expected


def graph(level, allowed, cost=lambda cell: 1):
    """The reference's steps among `allowed`, for SciPy. Cells count in row-major order."""
    number = {cell: index for index, cell in enumerate(sorted(allowed))}
    successors = level.steps_into(allowed)
    steps = {(number[a], number[b], cost(b)) for a in allowed for b in successors(a)}
    sources, ends, costs = np.int32(list(steps)).reshape(-1, 3).T
    return number, coo_array((costs, (sources, ends)), (len(number), len(number))).tocsr()


def test_the_double_sweep_can_be_too_low(api):
    level = [
        "#...",
        "#...",
        "....",
    ]  # fmt: skip
    exact, swept = api.diameter(level), api.diameter(level, exact=False)
    assert (exact.steps, exact.ends) == (5, ((0, 3), (2, 0)))
    # From (0, 1), the first of the farthest cells is (2, 3), and nothing is 5 steps from there.
    assert (swept.steps, swept.ends) == (4, ((2, 3), (0, 1)))


def test_a_grid_with_no_step_has_no_length(api):
    assert api.diameter(["##"]).to_dict() == {"steps": 0, "ends": None}
    assert api.diameter(["#.#."]).ends == ((0, 1), (0, 1))
    assert not api.chokepoints(["#.#.."]).any()
    assert api.connect(["##"]).shape == (0, 2)


@pytest.mark.parametrize("audit", ["diameter", "chokepoints", "connect"])
@pytest.mark.parametrize("kind", ["links", "cuts"])
def test_one_way_moves_are_refused(api, audit, kind):
    refusal("bad_option", getattr(api, audit), [".."], moves=ga.Moves(**{kind: [((0, 0), (0, 1))]}))


@pytest.mark.kernels
@settings(max_examples=examples(200))
@given(st.data(), SMALL)
def test_the_exact_diameter_agrees(data, grid):
    assert agree("diameter", grid, **data.draw(options(grid)))


@pytest.mark.kernels
@settings(max_examples=examples(150))
@given(st.data(), SMALL | LARGE)
def test_the_double_sweep_agrees(data, grid):
    assert agree("diameter", grid, exact=False, **data.draw(options(grid)))


@pytest.mark.kernels
@settings(max_examples=examples(200))
@given(st.data(), SMALL)
def test_chokepoints_agree(data, grid):
    assert agree("chokepoints", grid, **data.draw(options(grid)))


@settings(max_examples=examples(30))
@given(st.data(), LARGE.filter(lambda grid: 300 < grid.sum() < 2000))
def test_large_grids_agree_with_scipy_on_the_references_steps(data, grid):
    moves = data.draw(st.just(ga.Moves()) | testing.moves(grid, one_way=False))
    level = Level(grid, moves=moves)
    number, steps = graph(level, level.open)
    far = np.nan_to_num(csgraph.shortest_path(steps, "D", unweighted=True), posinf=-1)
    ends = tuple([*number][end] for end in divmod(far.argmax(), len(far)))
    found = ga.diameter(grid, moves=moves)
    assert (found.steps, found.ends) == (far.max(), ends)

    chokepoints, labels = ga.chokepoints(grid, moves=moves), ga.components(grid, moves=moves).labels
    chance = np.random.default_rng(0)
    for kind in chokepoints, grid & ~chokepoints:
        for cell in map(tuple, chance.permutation(np.argwhere(kind))[:30]):
            after = ga.components(grid, blocked=[cell], moves=moves).labels
            assert chokepoints[cell] == (len({*after[labels == labels[cell]].tolist()} - {0}) > 1)


def spanning_tree_cost(level, walls):
    """The cost of a minimum spanning tree of the cheapest tunnels, or None if there is no tree."""
    regions, wall = level.regions(), 100_000
    if len(regions) < 2:
        return 0
    number, steps = graph(level, level.open | walls, lambda cell: wall if cell in walls else 1)
    firsts = [number[min(region)] for region in regions]
    costs = csgraph.dijkstra(steps, indices=firsts)[:, firsts]
    if np.isinf(costs).any():
        return None
    # SciPy takes a cost of 0 for no edge, but no tunnel between two regions is free.
    return csgraph.minimum_spanning_tree(costs // wall).sum()


def assert_connects(api, grid, diggable, options):
    found = api.connect(grid, diggable=diggable, **options)
    level = Level(grid, **options)
    if isinstance(diggable, np.ndarray):
        diggable = map(tuple, np.argwhere(diggable).tolist())
    walls = set(level.floor.cells if diggable is None else diggable) - level.open - level.blockers
    bound = spanning_tree_cost(level, walls)
    assert (found is None) == (bound is None)
    if found is not None:
        dug = list(map(tuple, found.tolist()))
        assert (found.dtype, found.shape[1:]) == (np.int64, (2,))
        assert dug == sorted(walls.intersection(dug))
        assert len(dug) <= bound
        repaired = grid.copy()
        repaired[*found.T] = True
        assert reference.components(repaired, **options).count == bool(level.open)


@settings(max_examples=examples(250))
@given(st.data(), SMALL | SMALL | LARGE, st.integers(0, 999).map(np.random.default_rng))
def test_connect_leaves_one_region_and_digs_no_more_than_a_spanning_tree(data, grid, chance):
    grid = grid & (chance.random(grid.shape) < data.draw(st.sampled_from([1, 0.8, 0.3, 0.05])))
    grid[0, 0] |= not grid.any()
    keywords, some = data.draw(options(grid)), chance.random(grid.shape) < 0.8
    diggable = data.draw(st.sampled_from([None, None, some, [*map(tuple, np.argwhere(some))]]))
    refused = outcome(reference.connect, grid, diggable=[], **keywords)
    if refused is not None and refused[0] == "GridError":
        assert outcome(ga.connect, grid, diggable=diggable, **keywords) == refused
        return
    # The reference searches afresh for each tunnel, which is slow on a large grid.
    for api in [ga, reference] if grid.size < 300 else [ga]:
        assert_connects(api, grid, diggable, keywords)


@settings(max_examples=examples(300))
@given(st.data(), testing.grids(), st.floats(0, 1), st.integers(0, 999).map(np.random.default_rng))
def test_walks_agree_and_leave_the_same_ledger(data, grid, fraction, chance):
    ours, theirs = ga.Ledger(grid, fraction), reference.Ledger(grid, fraction)
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(cells(grid))
        ways = chance.integers(4, size=data.draw(st.sampled_from([0, 1, 5, 70, 3000])))
        if len(ways):
            ways[chance.integers(len(ways))] = data.draw(
                rarely(st.sampled_from([-1, 4, 256]), st.just(0))
            )
        dtype = data.draw(st.sampled_from(["i8", "u1", "i1", ">i2", "u4", "u8", "f8"]))
        form = data.draw(st.sampled_from([np.asarray, np.flip, np.ndarray.tolist, tuple, iter]))
        expected = outcome(theirs.walk, start, form(ways.astype(dtype)))
        assert outcome(ours.walk, start, form(ways.astype(dtype))) == expected
        assert ours.coverage == theirs.coverage
        assert np.array_equal(ours.mask, theirs.mask)


def test_a_walk_stays_put_at_a_wall_and_stops_at_its_target(api):
    ledger = api.Ledger(["..#", "..."], 0.6)
    refusal("bad_direction", ledger.walk, (0, 0), [2, 3, 2, 4])
    with pytest.raises(TypeError, match="directions"):
        ledger.walk((0, 0), "23")
    assert ledger.coverage.visited == 0
    assert ledger.walk((0, 0), [0, 2, 2, 3, 2]) == ((1, 1), 4)
    assert ledger.walk((1, 2), [1]) == ((1, 2), 0)
    assert ledger.coverage.visited == 4


@pytest.mark.parametrize("open_sides", [0, 1])
def test_the_only_open_side_of_a_diagonal_step_past_a_thin_wall_is_a_chokepoint(api, open_sides):
    # (1, 1) is parted from its neighbours, so (0, 1) and (1, 0) meet only by way of (0, 0).
    walls = [((0, 0), (1, 1)), ((0, 1), (1, 1)), ((1, 0), (1, 1))]
    cuts = walls + [wall[::-1] for wall in walls]
    moves = ga.Moves(connectivity=8, open_sides=open_sides, cuts=cuts)
    assert np.argwhere(api.chokepoints(["..", ".."], moves=moves)).tolist() == [[0, 0]]
