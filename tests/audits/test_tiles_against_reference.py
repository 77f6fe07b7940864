"""A tile means the same cells to the engine and the reference, wherever it stands."""

import numpy as np
import pytest
from effort import examples
from forms import LAYOUTS, outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import rarely

import gridaudit as ga
from gridaudit import reference, testing

# Each spelling names the wall, the floor, and then five tiles, of which no grid holds the last.
SPELLINGS = {
    "numbers": [1, 0, 2, 3, 4, 100, 7],
    "characters": [*"#.SEké?"],
    "words": ["solid", "empty", "player", "door", "k", "doorway", "bat"],
}
DTYPES = ["u1", "i1", "i2", ">i4", "i8", "u8", "f2", "f4", "f8"]


def sprinkled(chance, grid):
    """Indices into a spelling. Tiles 2 and 3 mostly stand once, and the others a few times."""
    kinds = grid.astype(int)
    for kind in (5, 4, 3, 2):
        count = chance.choice([1] * 10 + [0, 2]) if kind < 4 else chance.integers(4)
        kinds.flat[chance.integers(grid.size, size=count)] = kind
    return kinds


def written(draw, kinds, spelling):
    values = np.array(SPELLINGS[spelling])[kinds]
    if draw(st.integers(0, 3)) == 0:
        as_lines = spelling == "characters" and draw(st.booleans())
        return np.apply_along_axis("".join, -1, values).tolist() if as_lines else values.tolist()
    if spelling != "numbers":
        return values
    values = values.astype(draw(st.sampled_from(DTYPES)))
    layouts = LAYOUTS.values() if kinds.ndim == 2 else [np.asarray, np.asfortranarray]
    return draw(st.sampled_from([*layouts]))(values)


def roles(spelling, shape):
    """Strategies for one cell, and for a list of cells."""
    names = SPELLINGS[spelling]
    tiles = st.lists(st.sampled_from(names[2:]), min_size=1, max_size=2).map(lambda v: ga.Tile(*v))
    plain = st.tuples(*(st.integers(0, side - 1) for side in shape))
    one = rarely(tiles | plain, st.sampled_from(names[2:4]).map(ga.Tile), 5)
    many = rarely(st.lists(one, max_size=3), rarely(st.just(ga.Tile(names[1])), tiles), 4)
    return {"one": one, "many": many}


def search_options(data, spelling, lenient):
    names = SPELLINGS[spelling]
    options = data.draw(st.sampled_from([{"walls": names[:1]}, {"passable": names[1:]}]))
    options = options | {"connectivity": data.draw(st.sampled_from([4, 8]))}
    if lenient:
        options["allow_blocked_start"] = data.draw(st.booleans())
    if data.draw(st.integers(0, 3)) == 3:
        options["blocked"] = ga.Tile(names[5])
    return options


SINGLE = {
    "region_size": ["one"],
    "region": ["one"],
    "reachable": ["one", "many"],
    "components": [],
    "distances": ["many"],
    "shortest_path": ["one", "one"],
    "path_length": ["one", "one"],
    "barriers": ["one", "one"],
}
BATCH = {
    "region_size": ["one"],
    "reachable": ["one", "many"],
    "reachable_count": ["one", "many"],
    "path_length": ["one", "one"],
    "winnable": ["one", "many"],
    "component_count": [],
    "diameter": [],
}
spellings = st.sampled_from(["numbers", *SPELLINGS])
chances = st.integers(0, 9999).map(np.random.default_rng)


@pytest.mark.parametrize("audit", SINGLE)
@settings(max_examples=examples(80))
@given(st.data(), testing.grids(max_rows=17, max_cols=65), spellings, chances)
def test_single_calls_agree(audit, data, grid, spelling, chance):
    level = written(data.draw, sprinkled(chance, grid), spelling)
    values = [data.draw(roles(spelling, grid.shape)[role]) for role in SINGLE[audit]]
    options = search_options(data, spelling, lenient=bool(values))
    if audit == "reachable":
        options["solid"] = data.draw(st.booleans())
    expected = outcome(getattr(reference, audit), level, *values, **options)
    assert outcome(getattr(ga, audit), level, *values, **options) == expected


@pytest.mark.parametrize("audit", BATCH)
@settings(max_examples=examples(60))
@given(st.data(), testing.grids(max_rows=6, max_cols=17), spellings, chances)
def test_batches_agree(audit, data, grid, spelling, chance):
    count = data.draw(st.sampled_from([1, 2, 3, 18]))
    stack = written(data.draw, np.array([sprinkled(chance, grid) for _ in range(count)]), spelling)
    drawn = roles(spelling, grid.shape)
    drawn["one"] |= st.lists(drawn["one"], min_size=count, max_size=count)
    if audit == "winnable":
        # Every subset of the targets is a state of the reference, so there must be few.
        drawn["many"] = st.sampled_from(SPELLINGS[spelling][2:]).map(ga.Tile)
    values = [data.draw(drawn[role]) for role in BATCH[audit]]
    options = search_options(data, spelling, lenient=bool(values))
    if audit.startswith("reachable"):
        options["solid"] = data.draw(st.booleans())
    expected = outcome(getattr(reference.batch, audit), stack, *values, **options)
    assert outcome(getattr(ga.batch, audit), stack, *values, **options) == expected


@settings(max_examples=examples(150))
@given(st.data(), testing.grids(max_rows=5, max_cols=7), spellings, chances)
def test_levels_whose_locks_are_tiles_agree(data, grid, spelling, chance):
    level = written(data.draw, sprinkled(chance, grid), spelling)
    start, goal, keys, doors, nothing = map(ga.Tile, SPELLINGS[spelling][2:])
    lock = ga.Lock(
        keys, data.draw(st.sampled_from([doors, [doors]])), spent=data.draw(st.booleans())
    )
    targets = data.draw(st.sampled_from([keys, goal, nothing, []]))
    options = search_options(data, spelling, lenient=True) | {"locks": [lock]}
    options["goal"] = data.draw(st.sampled_from([goal, None]))
    ours, theirs = (outcome(api.solve, level, start, targets, **options) for api in (ga, reference))
    if isinstance(theirs, dict):
        ours, theirs = (api.solve(level, start, targets, **options) for api in (ga, reference))
    assert ours == theirs


def test_a_tile_names_visits_and_walls_to_dig(api):
    assert api.coverage(["v.v#"], ga.Tile("v"), 1, walls="#").visited == 2
    assert api.batch.coverage([["v.v#"], ["v"]], ga.Tile("v"), 1, walls="#").met.tolist() == [0, 1]
    found = api.connect([".#.", ".%."], diggable=ga.Tile("%"), passable=".")
    assert found.tolist() == [[1, 1]]


def test_as_one_cell_a_tile_has_one_match(api):
    level, twice, absent = ["SxxE"], ga.Tile("x"), ga.Tile("?")
    refusal("no_start", api.region_size, level, absent, walls="#")
    refusal("many_starts", api.region_size, level, twice, walls="#")
    refusal("no_goal", api.path_length, level, (0, 0), absent, walls="#")
    refusal("no_match", api.reachable, level, (0, 0), [absent], walls="#")
    refusal("many_matches", api.reachable, level, (0, 0), [twice], walls="#")
    assert api.path_length(level, twice, ga.Tile("E"), walls="#", allow_blocked_start=True) == 2
    assert api.region_size(level, absent, walls="#", allow_blocked_start=True) == 0


@pytest.mark.parametrize("lenient", [False, True])
def test_a_goal_with_several_matches_means_the_nearest(api, lenient):
    options = {"walls": [0], "allow_blocked_start": lenient}
    level, ends = [[5, 0, 2, 5]], (ga.Tile(2), ga.Tile(5))
    assert api.path_length(level, *ends, **options) == 1
    assert api.shortest_path(level, *ends, **options).tolist() == [[0, 2], [0, 3]]
    assert api.path_length(level, *ends, blocked=[(0, 3)], **options) == -1
    levels = [level, [[5, 1, 2, 5]], [[5, 1, 2, 0]], [[5, 0, 2, 0]]]
    for grids in levels, np.array(levels):
        assert api.batch.path_length(grids, *ends, **options).tolist() == [1, 1, 2, -1]


def test_among_equally_near_goals_the_order_of_steps_decides(api):
    # Up comes before left, though the other goal comes first in row-major order.
    tied = api.shortest_path(["E#..E", "..S##"], ga.Tile("S"), ga.Tile("E"), walls="#")
    assert tied.tolist() == [[1, 2], [0, 2], [0, 3], [0, 4]]


def test_barriers_lead_to_the_goal_that_has_the_fewest(api):
    found = api.barriers(["EOOS..O.E"], (0, 3), ga.Tile("E"), walls="#", blocked=ga.Tile("O"))
    assert found.tolist() == [[0, 6]]


@pytest.mark.parametrize("audit", ["path_length", "shortest_path", "barriers"])
@settings(max_examples=examples(50))
@given(st.data(), testing.grids(max_rows=40, max_cols=66), chances)
def test_ways_to_several_goals_agree_under_any_moves(audit, data, grid, chance):
    level, start = grid.astype("u1"), data.draw(testing.starts(grid))
    level.flat[chance.integers(grid.size, size=chance.choice([2, 5, 40]))] = 2
    moves = data.draw(st.just(ga.Moves()) | testing.moves(grid))
    options = {"moves": moves, "allow_blocked_start": True}
    options["blocked"] = chance.random(grid.shape) < 0.15
    options["dig" if audit == "barriers" else "solid"] = data.draw(st.booleans())
    options["walls"] = data.draw(st.sampled_from([0, [0, 2]]))
    expected = outcome(getattr(reference, audit), level, start, ga.Tile(2), **options)
    assert outcome(getattr(ga, audit), level, start, ga.Tile(2), **options) == expected


def test_a_tile_needs_values_of_its_kind_to_look_in(api):
    refusal("bad_cell", api.region_size, ga.Grid("."), ga.Tile("."))
    refusal("bad_cell", api.Ledger(".", 1).visit, ga.Tile("."))
    refusal("bad_cell", api.Ledger(".", 1).extend, ga.Tile("."))
    refusal("bad_cell", api.region(".", (0, 0)).__contains__, ga.Tile("."))
    refusal("bad_legend", api.region_size, ".", ga.Tile(1))
    refusal("bad_legend", api.region_size, ".", ga.Tile("player"))
    refusal("bad_legend", api.region_size, [[1]], ga.Tile("."))
