"""`--jump` and the flags that go with it."""

import re

import numpy as np
import pytest
from PIL import Image

from gridaudit.reports.pictures.looks import LOOKS, Mark

LEDGE = "....C/...##/...##/...##/S..##/#####"
GAP = "......../S......C/#......#"


@pytest.fixture
def solve(gridaudit, save):
    def run(rows, flags, command="solve"):
        return gridaudit(command, save(rows.replace("/", "\n")), *flags.split())

    return run


def test_a_verdict_says_whether_there_is_gravity(solve):
    assert "(seen from above)" in solve(LEDGE, "").out
    [answer] = solve(LEDGE, "--jump 3.5,6 --json").objects
    assert (answer["winnable"], answer["rules"]) == (
        False,
        "seen from the side, jumping 3.5 high and 6 far",
    )


@pytest.mark.parametrize("command", ["solve", "chests"])
def test_a_missed_chest_gets_the_height_that_reaches_it(solve, command):
    outcome = solve(LEDGE, "--jump 3.5,6 --check", command)
    assert outcome.status == 1
    assert "missed (0, 4): needs a jump 4.0 high; the player's is 3.5" in outcome.out


def test_or_else_the_distance_and_a_tenth_less_does_not_do(solve):
    told = solve(GAP, "--jump 1,3").out.split("needs a jump ")[1]
    least, rest = told.split(" ", 1)
    assert rest.startswith("far; the player's is 3.0")
    assert solve(GAP, f"--jump 1,{least} --check").status == 0
    assert solve(GAP, f"--jump 1,{float(least) - 0.1} --check").status == 1


def test_a_distance_that_would_do_as_well_as_a_height_is_told_too(solve):
    # A hole four deep is climbed out of, or jumped over.
    rows = "......./S.....E/" + "##...##/" * 4 + "#######"
    out = solve(rows, "--jump 2,2 --goal E").out
    [far] = re.findall(r"needs a jump 4.0 high; .* \(one (.*) far would do too", out)
    assert solve(rows, f"--jump 2,{far} --goal E --check --allow-stuck").status == 0


def test_a_level_that_passes_gets_the_least_jump_that_wins_and_its_jumps(solve):
    out = solve(LEDGE, "--jump 4.5,6").out
    assert "the least jump that wins is 4.0 high" in out
    assert "jump from (4, " in out


def test_a_hole_too_deep_to_leave_is_a_dead_end_and_a_pit_is_none(solve):
    outcome = solve("..../S..C/#.##/#.##/#.##/####", "--jump 1.5,3 --check")
    assert outcome.status == 1
    assert " to (4, 1)\n  then out of reach: the chest at (1, 3)" in outcome.out
    assert solve("..../S..C/#.##", "--jump 1.5,3 --check").status == 0


@pytest.mark.parametrize(
    ("rows", "needed", "others"),
    [
        ("C./#H/#H/#H/SH/##", "--ladders H", "--passable .H --walls #"),
        ("C./##/#H/#H/SH/##", "--hatches", "--ladders H"),
        ("C/=/./=/S/#", "--platforms =", "--passable .= --walls #"),
        ("S/=/C/#", "--drop-through", "--platforms ="),
        ("C./#./#./#S/##", "--air-jumps 1", ""),
        ("..#./S..C/####", "--body 0.5,0.5", ""),
    ],
)
def test_each_flag_changes_what_is_reached(solve, rows, needed, others):
    tall = " --body 0.5,1.5" * ("--body" in needed)
    assert solve(rows, f"--jump 2.2,3 --check {others}{tall}", "chests").status == 1
    assert solve(rows, f"--jump 2.2,3 --check {others} {needed}", "chests").status == 0


def test_what_is_deadly_is_no_floor_even_if_it_is_named_as_a_wall(solve):
    rows = "S.......C/#^^^^^^^#/#########"
    assert solve(rows, "--jump 1,2 --walls #^ --check").status == 0
    assert solve(rows, "--jump 1,2 --walls #^ --deadly ^ --check").status == 1


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [
        ("SHC/###", "--ladders H", "--ladders is for a side view, so it needs --jump"),
        ("S.C/###", "--hatches", "--hatches is for a side view"),
        ("S.C/###", "--jump 3", "--jump takes a height and a distance"),
        ("S.C/###", "--jump -1,3", "height"),
        ("S.C/###", "--jump 1,1e9", "distance"),
        ("S.C/###", "--jump 1,1 --body 0,1", "body"),
        ("S.C/###", "--jump 1,1 --body 1,2", "no room for the body"),
        ("S.....C/......#", "--jump 1,1", "death"),
        ("S.C/###", "--jump 1,1 --connectivity 8", "cannot be combined"),
    ],
)
def test_bad_input_gets_a_clear_error(solve, rows, flags, message):
    outcome = solve(rows, flags)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_components_has_no_answer_for_a_side_view(solve):
    assert solve("S.C/###", "--jump 1,1", "components").status == 2


def test_the_picture_shows_the_terrain_the_footholds_and_the_arcs(solve):
    rows = "......../S.....HC/#=^^##H#/########"
    solve(rows, "--jump 1.5,4 --ladders H --platforms = --deadly ^ --png out.png")
    with Image.open("out.png") as image:
        pixels = np.asarray(image.convert("RGB"))[: 4 * 32]
    for mark in (Mark.LADDER, Mark.PLATFORM, Mark.DEADLY, Mark.FOOTHOLD, Mark.AIR):
        assert (pixels == LOOKS[mark].colour).all(axis=2).any(), mark
