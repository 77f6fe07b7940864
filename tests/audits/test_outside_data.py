"""Real maps and scenes, with answers that other projects produced."""

import json

import numpy as np
import pytest

import gridaudit as ga


def scenes(path):
    found = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(found) == 1000
    return found


def tiles(rows):
    return np.array([list(row) for row in rows])


def movingai(corpus, name):
    return tiles((corpus / "movingai" / f"{name}.map").read_text().splitlines()[4:])


def scenarios(corpus, name):
    lines = (corpus / "movingai" / f"{name}-random-1.scen").read_text().splitlines()[1:]
    table = np.array([line.split("\t")[4:] for line in lines], float)
    return table[:, [1, 0]].astype(int), table[:, [3, 2]].astype(int), table[:, 4]


def test_every_trace_board_has_its_answer_and_witnesses(api, corpus):
    for scene in scenes(corpus / "trace" / "boards.jsonl"):
        region = api.region(scene["grid"], scene["start"])
        assert (region.size, region.cells.tolist()) == (scene["answer"], sorted(scene["cells"]))


def test_every_trace_dungeon_has_its_answer_and_witnesses(api, corpus):
    for scene in scenes(corpus / "trace" / "dungeons.jsonl"):
        boulders = tiles(scene["grid"]) == "O"
        found = api.reachable(
            scene["grid"], scene["start"], scene["chests"], walls="#", blocked=boulders
        )
        assert (found.count, list(found.reached)) == (scene["answer"], sorted(scene["reachable"]))


def test_maze_distances_equal_the_scenario_lengths(corpus):
    grid = ga.Grid(movingai(corpus, "maze-128-128-1"), passable=".GS")
    starts, goals, lengths = scenarios(corpus, "maze-128-128-1")
    assert np.array_equal(ga.batch.path_length([grid] * len(starts), starts, goals), lengths)
    for start, goal, length in zip(starts, goals, lengths, strict=True):
        assert ga.distances(grid, start)[tuple(goal)] == length
        assert len(ga.shortest_path(grid, start, goal)) == length + 1


@pytest.mark.parametrize("name", ["random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"])
def test_every_listed_pair_is_reachable(corpus, name):
    starts, goals, _ = scenarios(corpus, name)
    grids = [ga.Grid(movingai(corpus, name), passable=".GS")] * len(starts)
    assert ga.batch.reachable(grids, starts, goals[:, None]).all()


@pytest.mark.parametrize(
    "name", ["maze-128-128-1", "random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"]
)
def test_costs_reproduce_every_scenario_length(corpus, name):
    grid = ga.Grid(movingai(corpus, name), passable=".GS")
    (starts, goals, lengths), moves = (
        scenarios(corpus, name),
        ga.Moves(connectivity=8, open_sides=2),
    )
    found = ga.batch.path_cost([grid] * len(starts), starts, goals, moves=moves)
    assert found == pytest.approx(lengths, abs=1e-6)
    for start, goal, cost in zip(starts, goals, found, strict=True):
        assert ga.cheapest_path(grid, start, goal, moves=moves).cost == cost
        assert ga.travel_costs(grid, start, moves=moves)[tuple(goal)] == cost


def test_the_sealed_pockets_of_a_random_map_stay_sealed(corpus):
    symbols = movingai(corpus, "random512-40-0")
    grid, floor = ga.Grid(symbols, passable=".T"), symbols == "."
    for start in np.argwhere(floor)[::10_000]:
        assert np.array_equal(ga.region(grid, start).mask, floor)
        assert ga.region_size(grid, start) == 104_950
        assert ga.region_size(grid, start, connectivity=8) == 157_035
    found = ga.components(grid)
    assert (found.count, found.sizes.sum() - found.largest.size) == (6905, 52_337)


@pytest.mark.parametrize(
    ("name", "figures"),
    [("unfiltered_test_000", (1000, 19_126, 2524, 3153)), ("hard_003", (332, 3929, 525, 853))],
)
def test_boxoban_levels_give_the_figures_from_scipy(api, corpus, name, figures):
    blocks = (corpus / "boxoban" / f"{name}.txt").read_text().strip().split("\n\n")
    levels = np.array([tiles(block.splitlines()[1:]) for block in blocks])
    starts, goals, boxes = (np.argwhere(levels == symbol)[:, 1:] for symbol in "@.$")
    goals, boxes = goals.reshape(len(levels), -1, 2), boxes.reshape(len(levels), -1, 2)
    assert figures == (
        len(levels),
        api.batch.region_size(levels, starts, walls="#", blocked=boxes).sum(),
        api.batch.reachable(levels, starts, goals, walls="#", blocked=levels == "$").sum(),
        api.batch.reachable(levels, starts, boxes, walls="#", solid=True).sum(),
    )
