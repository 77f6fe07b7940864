"""Under any step rules, the engine and the reference give the same results and error codes."""

import numpy as np
import pytest
from effort import examples
from forms import outcome
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import cell_lists, cells, masks

import gridaudit as ga
from gridaudit import reference, testing
from gridaudit.reference._graphs import spread
from gridaudit.reference._level import AnyLevel
from gridaudit.reference._solve import _Game

SMALL = testing.grids(max_rows=7, max_cols=7)
# Past 64 rows or columns, the engine goes from whole rows to a queue.
GRIDS = SMALL | testing.grids(max_rows=5, max_cols=66) | testing.grids(max_rows=66, max_cols=5)
# The tiles are 0 for a wall, and 1 to 3 for floor.
TILES = st.sampled_from([ga.Tile(2), ga.Tile(3), ga.Tile(0, 1)])


def painted(rng, grid):
    return grid * rng.choice([1, 2, 3], np.shape(grid), p=[0.6, 0.3, 0.1])


@st.composite
def rules(draw, grid):
    """Rules from `testing.moves`, with tiles in place of some of their masks."""
    moves = draw(testing.moves(grid, steps=True))

    def with_tiles(conditions):
        return {offset: draw(st.just(old) | TILES) for offset, old in conditions.items()}

    steps = [
        ga.Step(
            step.offset, when=with_tiles(step.when), unless=with_tiles(step.unless), mode=step.mode
        )
        for step in moves.steps
    ]
    return ga.Moves(**moves.to_dict() | {"steps": steps})


def goals(grid):
    return cells(grid) | st.just(ga.Tile(3))


def targets(grid):
    return cell_lists(grid) | st.just(ga.Tile(3))


# The arguments after the grid, and the keywords beside the shared ones.
CALLS = {
    "region": ([cells], []),
    "region_size": ([cells], []),
    "reachable": ([cells, targets], ["solid"]),
    "distances": ([targets], []),
    "path_length": ([cells, goals], ["solid"]),
    "shortest_path": ([cells, goals], ["solid"]),
    "travel_costs": ([targets], ["cost"]),
    "cheapest_path": ([cells, goals], ["solid", "cost"]),
}
KEYWORDS = {"solid": st.booleans(), "cost": st.just({2: 3, 3: 0.5})}


@pytest.mark.kernels
@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=examples(60))
@given(st.data(), GRIDS, st.integers(0, 999))
def test_single_calls_agree(name, data, grid, seed):
    arguments, keywords = CALLS[name]
    values = [painted(np.random.default_rng(seed), grid)] + [
        data.draw(each(grid)) for each in arguments
    ]
    options = {keyword: data.draw(KEYWORDS[keyword]) for keyword in keywords} | {
        "walls": [0],
        "moves": data.draw(rules(grid)),
        "blocked": data.draw(st.none() | masks(grid)),
        "allow_blocked_start": data.draw(st.booleans()),
    }
    expected = outcome(getattr(reference, name), *values, **options)
    assert outcome(getattr(ga, name), *values, **options) == expected


BATCHES = {
    "region_size": lambda starts, ends: [starts],
    "reachable": lambda starts, ends: [starts, ends[:, None]],
    "reachable_count": lambda starts, ends: [starts, ga.Tile(3)],
    "path_length": lambda starts, ends: [starts, ends],
    "distances": lambda starts, ends: [ga.Tile(3)],
    "path_cost": lambda starts, ends: [starts, ga.Tile(3)],
    "winnable": lambda starts, ends: [starts, ends[:, None]],
}


@pytest.mark.kernels
@pytest.mark.parametrize(
    "shape", [(1, 1), (4, 5), (3, 16), (2, 17), (2, 32), (2, 33), (1, 64), (1, 65)]
)
@settings(max_examples=examples(12))
@given(st.data(), st.sampled_from(list(BATCHES)), st.integers(0, 999))
def test_batches_agree(shape, data, name, seed):
    rng, count = np.random.default_rng(seed), data.draw(st.sampled_from([5, 35]))
    grids = painted(rng, rng.random((count, *shape)) < 0.85)
    values = BATCHES[name](*rng.integers(shape, size=(2, count, 2)))
    options = {"walls": [0], "allow_blocked_start": True, "moves": data.draw(rules(grids[0] > 0))}
    if data.draw(st.booleans()):
        options["blocked"] = rng.random(grids.shape) < 0.1
    expected = outcome(getattr(reference.batch, name), grids, *values, **options)
    for form in np.asarray, list:
        assert outcome(getattr(ga.batch, name), form(grids), *values, **options) == expected


@pytest.mark.kernels
@settings(max_examples=examples(60))
@given(st.data(), st.sampled_from([(13, 13), (22, 32), (64, 64), (64, 9)]), st.integers(0, 999))
def test_whole_rows_agree_with_the_queue_on_larger_boards(data, shape, seed):
    rng = np.random.default_rng(seed)
    grids = painted(rng, rng.random((9, *shape)) < 0.8)
    starts, ends = rng.integers(shape, size=(2, len(grids), 2))
    given = data.draw(rules(grids[0] > 0)).to_dict() | {"links": [], "cuts": []}

    def answers(moves):
        options = {"walls": [0], "allow_blocked_start": True, "moves": moves}
        return [
            ga.batch.region_size(grids, starts, **options).tolist(),
            ga.batch.path_length(grids, starts, ends, **options).tolist(),
            ga.batch.distances(grids, starts, **options).tolist(),
        ]

    # A link from a cell to itself changes no answer, but only the queue takes links.
    by_queue = answers(ga.Moves(**given | {"links": [((0, 0), (0, 0))]}))
    assert answers(ga.Moves(**given)) == answers([ga.Moves(**given)] * len(grids)) == by_queue


def test_a_batch_of_several_shapes_or_with_a_bad_item(api):
    grids, moves = (
        [np.ones((2, 3), bool)] * 40 + [np.ones((2, 4), bool)],
        ga.Moves(steps=[ga.Step((0, 1))]),
    )
    assert api.batch.region_size(grids, (0, 0), moves=moves).tolist() == [3] * 40 + [4]
    starts = [(0, 0)] * 35 + [(5, 5)] * 6
    found = outcome(api.batch.path_length, grids, starts, (0, 2), moves=moves)
    assert found == ("GridError", "outside_grid", "item 35 of the batch")


def plays_along(game, walk):
    """The states in which the reference's player can be at the end of `walk`."""
    first, *others = map(tuple, walk.tolist())
    states = set(game.firsts([first]))
    for cell in others:
        onward = (
            after for state in states if not game.has_won(state) for after in game.successors(state)
        )
        states = {state for state in onward if state.place[:2] == cell}
    return states


@settings(max_examples=examples(200))
@given(st.data(), st.integers(0, 2**32), st.booleans(), st.booleans())
def test_solve_agrees_and_its_walks_can_be_played(data, seed, solid, has_goal):
    rng = np.random.default_rng(seed)
    grid = rng.random(rng.integers(2, 6, 2)) < 0.9
    grid[0, 0] = True
    spots = list(map(tuple, rng.permutation(np.argwhere(grid | True))[:8].tolist()))
    start, goal, doors = spots[0], spots[1] if has_goal else None, spots[3:][: rng.integers(4)]
    wanted, keys = (
        list(map(tuple, rng.integers(grid.shape, size=(rng.integers(1, 3), 2)).tolist()))
        for _ in "ab"
    )
    locks = [ga.Lock(keys, doors, spent=bool(rng.integers(2)))]
    tiles = painted(rng, grid)
    options = {"walls": [0], "allow_blocked_start": True, "moves": data.draw(rules(grid))}
    ours, theirs = (
        api.solve(tiles, start, wanted, goal=goal, locks=locks, solid=solid, **options)
        for api in (ga, reference)
    )
    assert theirs == ours
    assert np.array_equal(ours._in_reach, theirs._in_reach)
    assert np.array_equal(ours._in_reach_at_start, theirs._in_reach_at_start)
    if ours.winnable:
        game = _Game(AnyLevel(tiles, **options), locks, wanted, goal and [goal], solid)
        assert any(map(game.has_won, plays_along(game, ours.path)))
        if ours.stuck is not None:
            futures = (spread([state], game.successors) for state in plays_along(game, ours.stuck))
            assert any(not any(game.has_won(state) for state, _ in each) for each in futures)
