"""The games in `examples/step_rules`, against other engines, plain loops and a formula."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import gridaudit as ga
from gridaudit import reference

ROOT = Path(__file__).parents[1]
RECIPES = ROOT / "examples" / "step_rules"


def recipe(name):
    return runpy.run_path(RECIPES / f"{name}.py")


def cases(corpus, name):
    return [json.loads(line) for line in (corpus / "rules" / name).read_text().splitlines()]


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.py")), ids=lambda path: path.stem)
def test_each_runs_and_the_manual_copies_its_rules(path, capsys):
    rules = re.search(r"import gridaudit as ga\n+(.*?)\n+if __name__", path.read_text(), re.DOTALL)[
        1
    ]
    assert rules in (ROOT / "docs" / "step-rules.md").read_text("utf-8")
    runpy.run_path(path, run_name="__main__")
    assert capsys.readouterr().out


def test_dave_gives_every_answer_of_the_pcg_benchmark_s_engine(corpus):
    known = cases(corpus, "dave.jsonl")
    levels, expected = [case["level"] for case in known], [case["steps"] for case in known]
    ends, options = (ga.Tile("@"), ga.Tile("H")), {"walls": "#*", "moves": recipe("dave")["DAVE"]}
    assert ga.batch.path_length(levels, *ends, **options).tolist() == expected
    paths = [ga.shortest_path(level, *ends, **options) for level in levels]
    assert [-1 if path is None else len(path) - 1 for path in paths] == expected
    assert reference.batch.path_length(levels[:40], *ends, **options).tolist() == expected[:40]


@pytest.mark.parametrize(
    ("level", "ticks"),
    [
        (["@VH"], 2),
        (["@HV"], 3),
        (["@*VH"], -1),
        (["....", "@*VH"], 5),
        (["..V", "..#", "..#", "@H#"], -1),
    ],
)
def test_dave_needs_the_key_and_jumps_two_cells_high(level, ticks):
    ends = ga.Tile("@"), ga.Tile("H")
    assert ga.path_length(level, *ends, walls="#*", moves=recipe("dave")["DAVE"]) == ticks


@pytest.mark.parametrize("facing", range(4))
def test_the_player_who_turns_gives_every_answer_of_jaxued(corpus, facing):
    known = [case for case in cases(corpus, "facing.jsonl") if case["facing"] == facing]
    columns = [[case[name] for case in known] for name in ("level", "start", "goal")]
    found = ga.batch.path_length(*columns, moves=recipe("turning")["turner"](facing))
    assert found.tolist() == [case["steps"] for case in known] != []


def test_each_quarter_turn_costs_a_step():
    turner = recipe("turning")["turner"]
    assert [ga.path_length([".."], (0, 0), (0, 1), moves=turner(n)) for n in range(4)] == [
        1,
        2,
        3,
        2,
    ]


def reached(start, onward):
    found = [start]
    for cell in found:
        found += [near for near in dict.fromkeys(onward(*cell)) if near not in found]
    return sorted(found)


def random_levels(symbols, shares):
    levels = np.random.default_rng(0).choice(list(symbols), (40, 9, 12), p=shares)
    levels[:, 0, 5] = "."
    return [
        (level, {cell: tile for cell, tile in np.ndenumerate(level) if tile != "#"})
        for level in levels
    ]


def test_the_climber_reaches_what_a_plain_loop_does():
    moves = recipe("ladders")["CLIMBER"]
    for level, tiles in random_levels("#.H", [0.2, 0.5, 0.3]):

        def onward(row, col, tiles=tiles):
            climbs = tiles[row, col] == "H"
            is_held = climbs or tiles.get((row + 1, col)) != "."
            ways = (
                [(row + 1, col)]
                + [(row - 1, col)] * climbs
                + [(row, col - 1), (row, col + 1)] * is_held
            )
            return [near for near in ways if near in tiles]

        found = ga.region(level, (0, 5), walls="#", moves=moves)
        assert list(map(tuple, found.cells.tolist())) == reached((0, 5), onward)


def test_the_skater_stops_where_a_plain_loop_does():
    moves = recipe("ice")["SKATER"]
    for level, tiles in random_levels("#.", [0.2, 0.8]):

        def onward(*cell, tiles=tiles):
            for down, right in (-1, 0), (0, -1), (0, 1), (1, 0):
                row, col = cell
                while (row + down, col + right) in tiles:
                    row, col = row + down, col + right
                yield row, col

        found = ga.region(level, (0, 5), moves=moves)
        assert list(map(tuple, found.cells.tolist())) == reached((0, 5), onward)


def test_distances_on_an_open_hex_map_follow_the_formula():
    down, right = np.indices((9, 11)) - np.reshape([4, 6], (2, 1, 1))
    found = ga.distances(np.ones((9, 11), bool), (4, 6), moves=recipe("hexes")["HEXES"])
    assert np.array_equal(found, (abs(down) + abs(right) + abs(down + right)) // 2)
