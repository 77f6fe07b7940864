import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import gridaudit as ga
from gridaudit import reference
from gridaudit.reports.pictures.looks import LOOKS, Mark

KEPT, SPENT, LEDGES = "--lock k=D", "--spent-lock k=D", "--one-way ^<>v"
TWO = "--lock a=A --lock b=B"


@pytest.fixture
def solve(gridaudit, save):
    def run(rows, flags=""):
        return gridaudit("solve", save(rows.replace("/", "\n")), *flags.split())

    return run


def details(outcome):
    return [line.strip() for line in outcome.out.splitlines() if line.startswith("  ")]


@pytest.mark.parametrize(
    ("row", "flags", "winnable", "stuck", "missed"),
    [
        ("SkDC", KEPT, True, False, []),
        ("SDkC", KEPT, False, True, [[0, 3]]),
        (".DSkDC", SPENT, True, True, []),
        ("DkSkDC", SPENT, True, False, []),
        ("C<S>C", LEDGES, False, True, []),
        ("k.S>DC", f"{KEPT} {LEDGES}", True, True, []),
        ("S.E", "--goal E", True, False, []),
        ("S.#.", "--goal 0,3", False, True, []),
        ("S1#1C", "--links 1", True, False, []),
        ("ScCE", "--lock c=C --goal E", True, False, []),
        ("3,4,5,6", "--start 3 --lock 4=5 --targets 6 --walls 5-6", False, True, [[0, 3]]),
    ],
)
def test_both_answers_and_the_check(solve, row, flags, winnable, stuck, missed):
    outcome = solve(row, f"{flags} --json --check")
    [found] = outcome.objects
    assert (found["winnable"], found["can_get_stuck"], found["missed_cells"]) == (
        winnable,
        stuck,
        missed,
    )
    assert outcome.status == int(stuck)
    assert outcome.err.startswith("gridaudit: check failed: map.txt: ") == stuck
    assert solve(row, flags).status == 0


def test_a_won_level_gets_the_order_of_its_keys_and_doors(solve):
    assert solve("bAaS.BCE", f"{TWO} --goal E").out.splitlines() == [
        "map.txt: can be won from (0, 3), and nobody can get stuck (seen from above)",
        "  to win:",
        "    take the a key at (0, 2)",
        "    open the door at (0, 1) with the a key",
        "    take the b key at (0, 0)",
        "    open the door at (0, 5) with the b key",
        "    reach the chest at (0, 6)",
        "    reach the goal at (0, 7)",
        "bAaS*BCG",
        "* walk  AB door  ab key  C chest  G goal  S start",
    ]


@pytest.mark.parametrize(
    ("rows", "flags", "expected"),
    [
        ("SDkC", KEPT, "the door at (0, 1) stays shut: the key at (0, 2) is behind that same door"),
        ("aBSAC#b", TWO, "(0, 3) stays shut: the a key at (0, 0) is behind the door at (0, 1)"),
        ("k#SDC", KEPT, "the key at (0, 0) is walled off"),
        ("kOSDC", KEPT, "the key at (0, 0) needs you to remove the blocker at (0, 1)"),
        ("k>SDC", f"{KEPT} {LEDGES}", "(0, 0) is on the wrong side of the ledge at (0, 1)"),
        ("k<SDC", f"{KEPT} {LEDGES}", "the key at (0, 0) is past a ledge"),
        ("SkDDC", SPENT, "(0, 3) stays shut: the key at (0, 1) is used up on the way"),
        ("SDEk", f"{KEPT} --goal E", "missed the goal at (0, 2): behind the door at (0, 1)"),
        ("SkD#C", KEPT, "missed (0, 4): walled off"),
        ("C<CS>C", LEDGES, "reaches both (0, 0), (0, 5): a ledge bars the way back"),
        ("CDkSDC", SPENT, "no one walk reaches both (0, 0), (0, 5): the keys run out"),
        ("E.S>C", f"{LEDGES} --goal E", "the chest at (0, 4) and then the goal at (0, 0): a ledge"),
    ],
)
def test_a_level_that_cannot_be_won_gets_its_cause(solve, rows, flags, expected):
    outcome = solve(rows, flags)
    assert outcome.out.startswith("map.txt: cannot be won from ")
    assert expected in outcome.out


def test_a_dead_end_gets_the_choice_that_loses(solve):
    outcome = solve(".DSkDC", SPENT)
    assert details(outcome)[-4:] == [
        "to get stuck:",
        "take the key at (0, 3)",
        "open the door at (0, 1) with your only key",
        "then out of reach: the chest at (0, 5)",
    ]
    assert outcome.out.splitlines()[-2] == "+?SkDX"
    assert details(solve("k.S>DC", f"{KEPT} {LEDGES}"))[-2:] == [
        "go over the ledge at (0, 3)",
        "then out of reach: the chest at (0, 5); the key at (0, 0)",
    ]


def test_the_png_shows_the_walk_and_where_it_loses(solve):
    solve(".D.SkDC", f"{SPENT} --png out.png")
    with Image.open("out.png") as image:
        pixels = np.asarray(image.convert("RGB"))[:32]

    def cells(mark):
        shown = (pixels == LOOKS[mark].colour).all(axis=2)
        return sorted(set((np.nonzero(shown)[1] // 32).tolist()))

    assert cells(Mark.DOOR) == cells(Mark.KEY) == [1, 4, 5]
    assert cells(Mark.MISSED) == [6]
    # The frame lies on either side of the door that loses.
    assert (cells(Mark.STUCK), cells(Mark.CUT_OFF)) == ([0, 2], [5, 6])
    assert 2 in cells(Mark.WALK)


@pytest.mark.parametrize(
    ("row", "flags", "message"),
    [
        ("SkD", KEPT, "map.txt: the map has no chest and no goal"),
        ("S.C", "--goal E", "the map has no goal ('E')"),
        ("SEE", "--goal E", "column 3: a second goal"),
        ("SkDC", "--lock kD", "--lock takes a key, '=' and its door"),
        ("SkDC", "--lock k=D,b=B", "once for each lock"),
        ("SkDC", f"{KEPT} --lock b=D", "'D' is named twice"),
        ("SkDEC", f"{SPENT} --spent-lock k=E", "'k' is named twice"),
        ("SkDC", f"{KEPT} --start 0,2", "start (0, 2) is on a"),
        ("CDkSkDC/D#D.D#D/.#.#.#.", f"{SPENT} --max-states 2", "--max-states allows more"),
    ],
)
def test_bad_input_is_one_line_and_status_2(solve, row, flags, message):
    outcome = solve(row, flags)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err.splitlines()[-1]
    assert not re.search(r"\w_\w+=", outcome.err)


def test_the_example_levels_each_have_a_dead_end(gridaudit):
    flags = f"--lock r=R --lock b=B --goal E {LEDGES}".split()
    assert "go over the ledge at (4, " in gridaudit("solve", "keys.txt", *flags).out
    outcome = gridaudit("solve", "tower.tmx", "--config", "gridaudit.toml")
    assert "open the door at (6, 11) [Closet door #3] with your only key" in outcome.out
    assert (outcome.status, outcome.err) == (0, "")


def test_every_command_heeds_the_locks_or_says_that_it_does_not(gridaudit, save):
    save("S.Dk.C")
    assert gridaudit("region", "map.txt", *KEPT.split(), "--json").objects[0]["size"] == 2
    outcome = gridaudit("chests", "map.txt", *KEPT.split(), "--check")
    assert (outcome.status, details(outcome)[0]) == (1, "missed (0, 5): behind the door at (0, 2)")
    assert "with every door open" in gridaudit("components", "map.txt", *KEPT.split()).out


def test_solid_chests_block_the_way_to_the_goal(solve):
    assert solve("SC.E", "--goal E --check").status == 0
    outcome = solve("SC.E", "--goal E --solid --check")
    assert (outcome.status, details(outcome)) == (
        1,
        ["missed the goal at (0, 3): behind a solid chest"],
    )
    assert solve("SC.E/....", "--goal E --solid --check").status == 0


def test_the_json_says_when_only_the_goal_is_missed(solve):
    [answer] = solve("SC#E", "--goal E --json").objects
    assert (answer["winnable"], answer["missed_cells"], answer["missed_goal"]) == (False, [], True)
    assert solve("SE#C", "--goal E --json").objects[0]["missed_goal"] is False


def test_allow_stuck_checks_only_that_a_level_can_be_won(solve):
    assert solve(".DSkDC", f"{SPENT} --check").status == 1
    assert solve(".DSkDC", f"{SPENT} --check --allow-stuck").status == 0
    assert solve("SDkC", f"{SPENT} --check --allow-stuck").status == 1


def test_a_level_that_can_be_won_is_told_even_if_getting_stuck_is_undecided(solve):
    rows = "S.DkD../k#k.#DD/D.kDkDC"
    limits = (f"{SPENT} --max-states {2**power}" for power in range(2, 20))
    flags = next(f for f in limits if "to win:" in solve(rows, f).out)
    [answer] = solve(rows, f"{flags} --json").objects
    assert (answer["winnable"], answer["can_get_stuck"]) == (True, None)
    outcome = solve(rows, f"{flags} --check")
    assert (outcome.status, details(outcome)[0]) == (1, "to win:")
    assert "undecided" in outcome.err
    assert "--max-states" in outcome.err
    assert solve(rows, f"{flags} --check --allow-stuck").status == 0


def test_a_cell_with_two_roles_is_drawn_as_both(solve):
    outcome = solve("SkD.", "--lock k=D --targets k --png out.png")
    assert outcome.out.endswith("a chest is also a key\n")
    with Image.open("out.png") as image:
        cell = np.asarray(image.convert("RGB"))[:32, 32:64]
    assert all((cell == LOOKS[mark].colour).all(axis=2).any() for mark in (Mark.KEY, Mark.CHEST))


@pytest.mark.parametrize(
    ("rows", "status", "told"),
    [
        ("######/#@ $.#/######", 0, ["to win in 2 moves, the fewest:", "rR"]),
        ("#####/#.  #/#$  #/#  @#/#####", 0, ["to win in 3 moves, the fewest:", "llU"]),
        ("#####/#$ .#/# @ #/#####", 1, ["the box at (1, 1) is in a corner, and not on a goal"]),
        ("#######/#@$ $.#/#######", 1, ["there are 2 boxes, and 1 goal"]),
        ("######/#.@$ #/######", 1, ["no order of pushes puts every box on a goal"]),
    ],
)
def test_a_sokoban_level_is_solved_by_pushing(gridaudit, save, rows, status, told):
    outcome = gridaudit("solve", save(rows.replace("/", "\n"), "a.xsb"), "--check")
    assert (outcome.status, details(outcome)) == (status, told)
    [answer] = gridaudit("solve", "a.xsb", "--json").objects
    assert (answer["winnable"], answer["solution"]) == (not status, None if status else told[1])
    assert answer["rules"].endswith("pushing boxes")


@settings(max_examples=150)
@given(
    arrays("U1", (2, 5), elements=st.sampled_from("...C#OaAAbB<>v"), fill=st.nothing()),
    st.sampled_from([{}, {"connectivity": 8, "open_sides": 1}, {"wrap": "horizontal"}]),
)
def test_every_level_gets_the_references_answers_and_an_explanation(solve, cells, moves):
    cells[0, 2], cells[1, 4] = "S", "E"
    # Each flag must match something, if only beyond a wall.
    cells = np.array([*cells, list("#####"), list("aAbBv")])
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in moves.items())
    flags += f" --spent-lock a=A --lock b=B --goal E {LEDGES} --png out.png"
    outcome = solve("/".join(map("".join, cells)), flags)
    [level] = ga.read_maps(
        "map.txt", spent_lock="a=A", lock="b=B", goal="E", one_way="^<>v", **moves
    )
    truth = reference.solve(
        level.grid,
        level.start,
        level.targets,
        goal=level.goal,
        locks=level.locks,
        blocked=level.blocked,
        moves=level.moves,
    )
    assert outcome.status == 0
    assert ("cannot be won" in outcome.out) == (not truth.winnable)
    assert ("to get stuck:" in outcome.out) == (truth.winnable and truth.stuck is not None)
    assert details(outcome)
    for noun, row, col in re.findall(
        r"(key|door|ledge|blocker|chest)s? at \((\d+), (\d+)", outcome.out
    ):
        symbols = {"key": "ab", "door": "AB", "ledge": "<>v", "blocker": "O", "chest": "C"}
        assert cells[int(row), int(col)] in symbols[noun]


def test_a_lock_whose_key_is_in_another_file_says_so(gridaudit, save):
    outcome = gridaudit("solve", save("aBSAC"), save("SbC", "b.txt"), *TWO.split())
    assert "the door at (0, 1) stays shut: the map has no b key" in outcome.out
