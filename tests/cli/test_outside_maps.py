"""Published maps, against figures that this project did not produce."""

import numpy as np
import pytest

import gridaudit as ga

SOKOBAN = ["--walls", "#", "--start", "@", "--blockers", "$", "--json"]
SCENARIOS = ["maze-128-128-1", "random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"]


@pytest.mark.parametrize(
    ("name", "levels", "cells", "goals", "boxes"),
    [("unfiltered_test_000.txt", 1000, 19126, 2524, 3153), ("hard_003.txt", 332, 3929, 525, 853)],
)
def test_boxoban(gridaudit, corpus, name, levels, cells, goals, boxes):
    def total(key, command, *flags):
        objects = gridaudit(command, corpus / "boxoban" / name, *SOKOBAN, *flags).objects
        assert [each["name"] for each in objects] == [str(n) for n in range(levels)]
        return sum(each[key] for each in objects)

    assert total("size", "region") == cells
    assert total("count", "chests", "--targets", ".") == goals
    assert total("count", "chests", "--targets", "$", "--solid") == boxes


def test_the_total_of_a_collection_is_its_last_line(gridaudit, corpus):
    outcome = gridaudit("chests", corpus / "boxoban/hard_003.txt", *SOKOBAN[:-1], "--targets", ".")
    assert outcome.out.endswith("332 maps: 525 of 1328 chests reachable\n")


def test_the_sealed_pockets_of_a_random_map(gridaudit, corpus):
    path = corpus / "movingai/random512-40-0.map"
    rows = path.read_text().splitlines()[4:]
    start = ["--start", f"256,{rows[256].index('.')}"]

    def audit(command, *flags):
        [result] = gridaudit(command, path, "--passable", ".T", "--json", *flags).objects
        return result

    assert audit("region", *start)["size"] == 104_950
    assert audit("region", *start, "--connectivity", "8")["size"] == 157_035
    assert audit("components")["count"] == 6905
    pockets = audit("chests", *start, "--targets", "T")
    assert (pockets["count"], pockets["total"]) == (0, 52_337)
    assert gridaudit("components", path, "--json").objects[0]["sizes"] == [104_950]


def test_a_perfect_maze_is_one_region(gridaudit, corpus):
    path = corpus / "movingai/maze512-1-0.map"
    cells = path.read_text().count(".")
    outcome = gridaudit("region", path, "--start", "1,1")
    assert (
        outcome.out
        == f"{path}: {cells} of {cells} open cells reachable from (1, 1) (seen from above)\n"
    )


def scenario(corpus, name):
    """Rows of start (row, col), goal (row, col) and length."""
    path = corpus / f"movingai/{name}-random-1.scen"
    return np.loadtxt(path, skiprows=1, usecols=(5, 4, 7, 6, 8)).astype(int)


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_pair_of_a_scenario_is_reachable(gridaudit, corpus, name):
    path = corpus / f"movingai/{name}.map"
    assert gridaudit("components", path, "--check").status == 0
    [level] = ga.read_maps(path)
    assert level.grid[tuple(scenario(corpus, name)[:, :4].reshape(-1, 2).T)].all()


def test_path_lengths_in_the_narrow_maze(corpus):
    [level] = ga.read_maps(corpus / "movingai/maze-128-128-1.map")
    for *ends, length in scenario(corpus, "maze-128-128-1").tolist():
        assert ga.distances(level.grid, ends[:2])[ends[2], ends[3]] == length
