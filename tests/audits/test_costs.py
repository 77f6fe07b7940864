"""Travel costs and cheapest paths: the contract, the reference, and SciPy."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from effort import examples
from forms import LAYOUTS, outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import cell_lists, cells, masks
from scipy.sparse import coo_array, csgraph

import gridaudit as ga
from gridaudit import reference, testing

INF = math.inf
COSTS = {
    "none": lambda chance, shape: None,
    "whole": lambda chance, shape: chance.integers(1, 10, shape, "u1"),
    "two kinds": lambda chance, shape: chance.choice([1, 1, 1, 300], shape),
    "tenths": lambda chance, shape: chance.choice([0.1, 0.2, 0.3], shape),
    "real": lambda chance, shape: 1 - chance.random(shape),
    "lost in the sum": lambda chance, shape: chance.choice([1e-9, 1, 1e30], shape),
    "far apart": lambda chance, shape: 10 ** chance.uniform(-320, 300, shape),
    "overflowing": lambda chance, shape: chance.choice([1, 1e308], shape),
}
chances = st.integers(0, 999).map(np.random.default_rng)
kinds_of_cost = st.sampled_from(sorted(COSTS)).map(COSTS.get)


def any_options(data, grid):
    return {
        "moves": data.draw(testing.moves(grid) | st.just(ga.Moves(connectivity=8))),
        "diagonal": data.draw(st.sampled_from([math.sqrt(2), 1, 2, 0.4])),
        "blocked": data.draw(st.none() | masks(grid)),
        "allow_blocked_start": data.draw(st.booleans()),
    }


@pytest.mark.kernels
@settings(max_examples=examples(150))
@given(st.data(), testing.grids(max_rows=33, max_cols=66), kinds_of_cost, chances)
def test_fields_agree_with_the_reference_to_the_last_bit(data, grid, costs, chance):
    starts = data.draw(cell_lists(grid))
    options = any_options(data, grid) | {"cost": costs(chance, grid.shape)}
    if scale := data.draw(st.sampled_from([0, 3, 1e4, 1e200])):
        options["start_costs"] = scale * chance.normal(size=len(starts))
    expected = outcome(reference.travel_costs, grid, starts, **options)
    assert outcome(ga.travel_costs, grid, starts, **options) == expected


@settings(max_examples=examples(200))
@given(st.data(), testing.grids(max_rows=33, max_cols=66), kinds_of_cost, chances)
def test_routes_agree_with_the_reference_in_every_cell(data, grid, costs, chance):
    level, start = grid.astype("u1"), data.draw(cells(grid))
    level.flat[chance.integers(grid.size, size=3)] = 2
    goal = data.draw(cells(grid, 3) | st.just(ga.Tile(2)))
    options = any_options(data, grid) | {"cost": costs(chance, grid.shape), "walls": 0}
    options["solid"] = data.draw(st.booleans())
    expected = outcome(reference.cheapest_path, level, start, goal, **options)
    assert outcome(ga.cheapest_path, level, start, goal, **options) == expected


@settings(max_examples=examples(40))
@given(st.data(), testing.grids(max_rows=9, max_cols=9), kinds_of_cost, chances)
def test_batches_agree_with_the_reference(data, grid, costs, chance):
    grids = np.array([grid | data.draw(masks(grid)) for _ in range(3)])
    ends = [data.draw(cells(grid)), [data.draw(cells(grid, 3)) for _ in grids]]
    cost = costs(chance, data.draw(st.sampled_from([grid.shape, grids.shape])))
    cost = list(cost) if cost is not None and data.draw(st.booleans()) else cost
    options = any_options(data, grid) | {"cost": cost, "solid": data.draw(st.booleans())}
    expected = outcome(reference.batch.path_cost, grids, *ends, **options)
    assert outcome(ga.batch.path_cost, grids, *ends, **options) == expected


@pytest.mark.parametrize("kind", sorted(set(COSTS) - {"none", "overflowing"}))
def test_a_large_field_is_that_of_scipy(kind):
    chance = np.random.default_rng(0)
    grid, cost = chance.random((300, 260)) < 0.8, COSTS[kind](chance, (300, 260))
    grid[:2] = True
    numbers = np.arange(grid.size).reshape(grid.shape)
    pairs = [(numbers[1:], numbers[:-1]), (numbers[:, 1:], numbers[:, :-1])]
    steps = np.hstack([np.reshape(pair, (2, -1)) for pair in pairs])
    steps = steps[:, grid.flat[steps].all(axis=0)]
    steps = np.hstack([steps, steps[::-1]])
    graph = coo_array((cost.flat[steps[1]].astype(float), tuple(steps)), (grid.size,) * 2)
    expected = csgraph.dijkstra(graph.tocsr(), indices=0).reshape(grid.shape)
    assert np.array_equal(ga.travel_costs(grid, (0, 0), cost=cost), expected)
    # Near goals are searched for with nothing prepared, and far ones by the kernel.
    for goal in (0, 0), (1, 3), (1, 20), (1, 259), (299, 259):
        route = ga.cheapest_path(ga.Grid(grid), (0, 0), goal, cost=cost)
        assert (route.cost if route else INF) == expected[goal]
        if route:
            assert (abs(np.diff(route.cells, axis=0)).sum(axis=1) == 1).all()
            assert np.cumsum([0.0, *cost[*route.cells[1:].T]])[-1] == route.cost


@settings(max_examples=examples(50))
@given(st.data(), testing.grids(max_rows=70, max_cols=70))
def test_with_equal_steps_the_cheapest_path_is_the_shortest(data, grid):
    ends = [data.draw(testing.starts(grid)) for _ in range(2)]
    moves = data.draw(testing.moves(grid))
    route = ga.cheapest_path(grid, *ends, moves=moves, diagonal=1)
    assert np.array_equal(route and route.cells, ga.shortest_path(grid, *ends, moves=moves))


def test_a_step_costs_the_cell_that_it_enters(api):
    cost = [[7, 2], [math.nan, 3]]
    assert api.travel_costs(["..", "#."], (0, 0), cost=cost).tolist() == [[0, 2], [INF, 5]]
    assert api.travel_costs(["..", "#."], (0, 0), cost=cost, connectivity=8)[1, 1] == 3 * 2**0.5
    link = ga.Moves(connectivity=8, links=[((0, 0), (1, 1))])
    assert api.cheapest_path(["..", "#."], (0, 0), (1, 1), cost=cost, moves=link).cost == 3


@pytest.mark.parametrize("dtype", ["u1", "i1", ">u2", "i4", "u4", "i8", "f2", "f4", ">f8", "f8"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_costs_may_be_any_array_of_numbers(dtype, layout):
    cost = LAYOUTS[layout](np.array([[1, 2, 3], [9, 0, 4]], dtype))
    assert ga.travel_costs(["...", ".#."], (0, 0), cost=cost).tolist() == [[0, 2, 5], [9, INF, 9]]


def test_costs_may_be_any_of_pythons_numbers(api):
    cost = [[1, Fraction(1, 2), 2**70]]
    assert api.travel_costs(["..."], (0, 0), cost=cost).tolist() == [[0, 0.5, 2**70]]


def test_a_dict_gives_the_costs_of_tiles(api):
    for level, cost, walls in [
        ([".~^=#"], {ga.Tile("~", "^"): 5, "=": 0.5, "#": INF, "?": 2}, "#"),
        ([[1, 2, 3, 4, 0]], {2: 5, 3: np.uint8(5), 4: 0.5, 0: 0}, 0),
        ([["grass", "mud", "mud", "road", "rock"]], {"mud": 5, "road": 0.5}, ["rock"]),
    ]:
        assert api.travel_costs(level, (0, 0), cost=cost, walls=walls)[0, 3] == 10.5
        found = api.batch.path_cost([level] * 2, (0, 0), (0, 3), cost=[cost, {}], walls=walls)
        assert found.tolist() == [10.5, 3]
    refusal("bad_cost", api.travel_costs, ["."], (0, 0), cost={".": 2, ga.Tile(".", "~"): 3})
    refusal("bad_legend", api.travel_costs, ["."], (0, 0), cost={1: 2})
    refusal("bad_cell", api.travel_costs, ga.Grid("."), (0, 0), cost={".": 2})


@pytest.mark.parametrize("bad", [0, -1, INF, math.nan])
def test_a_bad_cost_is_refused_with_its_cell_even_out_of_reach(api, bad):
    level, cost = ["..#."], [[1, 1, 1, bad]]
    assert "(0, 3)" in refusal("bad_cost", api.travel_costs, level, (0, 0), cost=cost)
    refusal("bad_cost", api.cheapest_path, ga.Grid(level), (0, 0), (0, 1), cost=cost)
    stack = [np.ones((1, 4)), cost]
    message = refusal("bad_cost", api.batch.path_cost, [level] * 2, (0, 0), (0, 1), cost=stack)
    assert "item 1" in message
    assert api.cheapest_path(level, (0, 0), (0, 1), cost=cost, blocked=[(0, 3)]).cost == 1
    assert "diagonal" in refusal("bad_cost", api.travel_costs, level, (0, 0), diagonal=bad)


def test_on_a_large_grid_a_short_route_checks_the_costs_that_it_reads():
    floor, cost = np.ones((300, 300), bool), np.ones((300, 300))
    cost[200, 200] = -1
    assert ga.cheapest_path(ga.Grid(floor), (0, 0), (2, 2), cost=cost).cost == 4
    for grid, start, goal in [
        (ga.Grid(floor), (199, 199), (202, 202)),
        (ga.Grid(floor), (0, 0), (0, 100)),
        (floor, (0, 0), (2, 2)),
    ]:
        assert "(200, 200)" in refusal("bad_cost", ga.cheapest_path, grid, start, goal, cost=cost)


def test_costs_of_the_wrong_form_are_refused(api):
    for cost in [[1, 1, 1]], [1, 1], np.ones((1, 1, 2)):
        refusal("bad_shape", api.travel_costs, [".."], (0, 0), cost=cost)
    refusal("ragged_rows", api.travel_costs, ["..", ".."], (0, 0), cost=[[1, 1], [1]])
    refusal("bad_batch", api.batch.path_cost, [["."]], (0, 0), (0, 0), cost=np.ones((2, 1, 1)))
    for keyword in {"cost": 2}, {"cost": ["12"]}, {"cost": {".": "2"}}, {"diagonal": "2"}:
        with pytest.raises(TypeError, match=next(iter(keyword))):
            api.travel_costs([".."], (0, 0), **keyword)


def test_each_start_begins_at_its_own_cost(api):
    def field(starts, start_costs):
        options = {"start_costs": start_costs, "allow_blocked_start": True}
        return api.travel_costs(["....#"], starts, **options)[0, :4].tolist()

    assert field([(0, 4), (0, 0), (0, 3), (0, 3)], [-9, 5, 1, -2]) == [1, 0, -1, -2]
    assert field(np.array([[1, 0, 0, 1, 0]], bool), np.array([0, 1.5])) == [0, 1, 2, 1.5]
    assert field((0, 0), -1) == field((0, 0), iter([-1])) == [-1, 0, 1, 2]
    assert field([], []) == [INF] * 4
    refusal("bad_shape", field, [(0, 0), (0, 1)], [1])
    refusal("bad_cost", field, [(0, 0), (0, 1)], [1, math.nan])


def test_a_sum_that_no_float_holds_is_not_taken_for_no_way(api):
    cost = [[1, 1e308, 1e308]]
    assert api.cheapest_path(["..."], (0, 0), (0, 1), cost=cost).cost == 1e308
    refusal("bad_cost", api.cheapest_path, ["..."], (0, 0), (0, 2), cost=cost)
    refusal("bad_cost", api.travel_costs, ["..."], (0, 0), cost=cost)


def test_steps_that_are_lost_in_a_huge_sum_are_still_the_fewest(api):
    level = ["S~....", "##....", "##...G"]
    route = api.cheapest_path(level, ga.Tile("S"), ga.Tile("G"), cost={"~": 1e300}, walls="#")
    assert (route.cost, len(route.cells)) == (1e300, 8)


def test_a_solid_goal_costs_its_cell_unless_it_is_a_wall(api):
    options = {"cost": {"D": 5}, "solid": True}
    ends = ga.Tile("S"), ga.Tile("D")
    assert api.cheapest_path(["S.D"], *ends, walls="#", blocked=ends[1], **options).cost == 6
    assert api.cheapest_path(["S.D"], *ends, walls="D", **options).cost == 2
    assert api.cheapest_path(["S.D"], *ends, walls="D") is None


def test_a_route_is_frozen_and_compares_by_value():
    route, same, other = (ga.cheapest_path(["..."], (0, 0), (0, col)) for col in (1, 1, 2))
    assert route == same == pickle.loads(pickle.dumps(route)) != other
    assert route == reference.cheapest_path(["..."], (0, 0), (0, 1))
    assert hash(route) == hash(same)
    assert route.to_dict() == {"cells": [[0, 0], [0, 1]], "cost": 1}
    with pytest.raises(AttributeError):
        route.cost = 0
