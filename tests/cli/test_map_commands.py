import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import ndimage

TWO_ROOMS = "; Rooms\nS.C#C\n.O##.\n#C###\n"


def test_region_prints_the_answer_and_marks_the_reached_cells(gridaudit, save):
    outcome = gridaudit("region", save(TWO_ROOMS))
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out == (
        'map.txt "Rooms": 4 of 7 open cells reachable from (0, 0) (seen from above)\n'
        "S++#.\n"
        "+!##.\n"
        "#.###\n"
        "+ reached  . cut off  ! blocker to remove  S start\n"
    )


def test_chests_says_where_each_missed_chest_is_and_why(gridaudit, save):
    outcome = gridaudit("chests", save(TWO_ROOMS))
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.splitlines()[:6] == [
        'map.txt "Rooms": 1 of 3 chests reachable from (0, 0) (seen from above)',
        "  missed (0, 4): walled off",
        "  missed (2, 1): remove the blocker at (1, 1)",
        "S+C#X",
        "+!##.",
        "#X###",
    ]


def test_components_lists_the_regions_largest_first(gridaudit, save):
    assert gridaudit("components", save(".#..\n.#..\n#.##\n")).out.splitlines()[:4] == [
        "map.txt: 3 regions (seen from above)",
        "  4 cells from (0, 2)",
        "  2 cells from (0, 0)",
        "  1 cell from (2, 1)",
    ]


def test_a_map_of_walls_has_no_region(gridaudit, save):
    outcome = gridaudit("components", save("##\n##\n"), "--png", "out.png")
    assert (outcome.status, outcome.out) == (0, "map.txt: 0 regions (seen from above)\n##\n##\n")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("region", {"start": [0, 0], "size": 4}),
        ("chests", {"start": [0, 0], "count": 1, "total": 3, "missed_cells": [[0, 4], [2, 1]]}),
        ("components", {"count": 3, "sizes": [4, 2, 1], "first_cells": [[0, 0], [0, 4], [2, 1]]}),
    ],
)
def test_json_is_one_line_for_each_map(gridaudit, save, command, fields):
    outcome = gridaudit(command, save(TWO_ROOMS * 2), save(TWO_ROOMS, "b.txt"), "--json")
    assert outcome.objects == [
        {"file": file, "index": index, "name": "Rooms", **fields, "rules": "seen from above"}
        for file, index in [("map.txt", 0), ("map.txt", 1), ("b.txt", 0)]
    ]


@pytest.mark.parametrize(
    ("row", "flags", "size"),
    [
        ("S.O..", "", 2),
        ("S.O..", "--start 0,4", 2),
        ("S.O..", "--start 0,0 --blockers=", 5),
        ("S.X.P", "--start P --blockers XY", 2),
        ("S~~#.", "--passable .~", 3),
        ("S~-|.", "--walls -|", 2),
        ("0,0,2,-1,0", "--start 0,0 --walls -1", 3),
        ("3,1,2,0,1", "--start 3 --passable 1,2", 3),
        ("S#\n#.", "", 1),
        ("S#\n#.", "--connectivity 8", 2),
    ],
)
def test_flags_change_the_legend_and_the_start(gridaudit, save, row, flags, size):
    assert gridaudit("region", save(row), "--json", *flags.split()).objects[0]["size"] == size


def test_solid_chests_block_and_count_from_beside(gridaudit, save):
    save("S.CC\nO###\nC###\n")
    assert gridaudit("chests", "map.txt", "--json").objects[0]["count"] == 2
    assert gridaudit("chests", "map.txt", "--solid").out.splitlines()[:4] == [
        "map.txt: 1 of 3 chests reachable from (0, 0) (seen from above)",
        "  missed (0, 3): behind a solid chest",
        "  missed (2, 0): remove the blocker at (1, 0)",
        "S+CX",
    ]


def test_chests_in_one_room_share_a_way(gridaudit, save):
    lines = gridaudit("chests", save("..OC\nS.#.\n..OC\n")).out.splitlines()
    assert lines[1].split(": ")[1] == lines[2].split(": ")[1]
    assert "".join(lines[3:6]).count("!") == 1


def test_a_chest_under_a_blocker_is_missed(gridaudit, save):
    outcome = gridaudit("chests", save("@$*"), "--targets", "*", "--blockers", "$*")
    assert "  missed (0, 2): remove the blockers at (0, 1), (0, 2)\n" in outcome.out


def test_a_map_with_no_chest_says_so(gridaudit, save):
    assert "--targets" in gridaudit("chests", save("S.")).out


@pytest.mark.parametrize("shape", [(2, 81), (65, 2)])
def test_a_map_too_large_for_the_terminal_is_not_drawn(gridaudit, save, shape):
    outcome = gridaudit("region", save(("." * shape[1] + "\n") * shape[0]), "--start", "0,0")
    assert len(outcome.out.splitlines()) == 1


def test_a_collection_gets_a_line_for_each_map_and_a_total(gridaudit, save):
    lines = gridaudit("chests", save("; a\nSC\n" * 11)).out.splitlines()
    assert lines[10:] == [
        'map.txt[10] "a": 1 of 1 chest reachable from (0, 0) (seen from above)',
        "11 maps: 11 of 11 chests reachable",
    ]


@pytest.mark.parametrize("command", ["chests", "components"])
@pytest.mark.parametrize("style", [[], ["--json"]])
def test_check_exits_1_and_names_each_failing_map(gridaudit, save, command, style):
    save("; good\nS.C\n; bad\nS#C\n; worse\nSOC\n")
    assert gridaudit(command, "map.txt", *style).status == 0
    outcome = gridaudit(command, "map.txt", "--check", *style)
    assert outcome.status == 1
    assert [line.split(": ")[2] for line in outcome.err.splitlines()] == [
        'map.txt[1] "bad"',
        'map.txt[2] "worse"',
    ]
    passing = gridaudit(command, save("S.C"), "--check", *style)
    assert (passing.status, passing.err) == (0, "")


def test_bad_files_are_reported_and_the_rest_are_audited(gridaudit, save):
    files = [save(".?#", "odd.txt"), "absent.txt", ".", save("; a\n.C\n; b\nS#C\n"), "dungeon.txt"]
    outcome = gridaudit("chests", *files, "--check", "--json")
    assert outcome.status == 2
    assert [(each["file"], each["count"]) for each in outcome.objects] == [
        ("map.txt", 0),
        ("dungeon.txt", 2),
    ]
    odd, absent, folder, no_start, *failures = outcome.err.splitlines()
    assert odd == (
        "gridaudit: odd.txt, line 1, column 2: unknown symbol '?'; "
        "say what it is with --passable '.?' or --walls '#?'"
    )
    assert absent == "gridaudit: absent.txt: No such file or directory"
    assert folder.startswith("gridaudit: .: ")
    assert no_start.startswith("gridaudit: map.txt, line 2, column 1: the map has no start")
    assert len(failures) == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "map.txt, line 2, column 2: a second start"),
        ("", "--start 0,0 or --start 1,1"),
        ("--start P", "no start ('P'); give its row and column, as in --start 3,4"),
        ("--start 0,2", "map.txt: start (0, 2) is on a wall"),
        ("--start -1,0", "outside the grid of shape (2, 3)"),
        ("--start 999999999999,0", "outside the grid"),
    ],
)
def test_a_bad_start_is_one_line(gridaudit, save, flags, message):
    outcome = gridaudit("region", save("S.#\n.@.\n"), *flags.split())
    assert (outcome.status, outcome.out) == (2, "")
    [line] = outcome.err.splitlines()
    assert message in line
    assert "allow_blocked_start" not in line


def test_one_fault_in_every_map_does_not_flood_the_log(gridaudit, save):
    lines = gridaudit("region", save("..\n..\n\n" * 50)).err.splitlines()
    assert lines[10:] == ["gridaudit: map.txt: 40 more maps could not be audited"]


def test_the_labels_flag_settles_a_header(gridaudit, save):
    save("0,1\n1,1\n", "map.csv")
    assert "--labels header or --labels none" in gridaudit("components", "map.csv").err
    for labels, size in (("header", 2), ("none", 3)):
        outcome = gridaudit("components", "map.csv", "--labels", labels, "--json")
        assert outcome.objects[0]["sizes"] == [size]


@given(cells=arrays("U1", (5, 6), elements=st.sampled_from(".C#OO"), fill=st.nothing()))
@pytest.mark.parametrize("solid", [False, True])
def test_removing_the_named_blockers_opens_the_way(gridaudit, save, solid, cells):
    def touches(cleared, chest):
        floor = np.isin(cleared, list("S." if solid else "S.C"))
        floor[chest] = True
        labels = ndimage.label(floor)[0]
        return labels[chest] == labels[0, 0]

    cells[0, 0] = "S"
    name = save("\n".join(map("".join, cells)))
    out = gridaudit("chests", name, *["--solid"] * solid).out
    missed = {}
    for line in out.splitlines():
        if line.startswith("  missed"):
            chest, *way = (json.loads(f"[{part.split(')')[0]}]") for part in line.split("(")[1:])
            missed[tuple(chest)] = way
    for chest in map(tuple, np.argwhere(cells == "C").tolist()):
        assert touches(cells, chest) == (chest not in missed)
        cleared = cells.copy()
        for row, col in missed.get(chest, ()):
            assert cells[row, col] == "O"
            cleared[row, col] = "."
        assert touches(cleared, chest) == touches(np.where(cells == "O", ".", cells), chest)


@pytest.mark.parametrize(("command", "text"), [("chests", "S.\n"), ("components", "##\n")])
def test_a_check_with_nothing_to_test_is_bad_input(gridaudit, save, command, text):
    outcome = gridaudit(command, save(text), "--check", "--json")
    assert (outcome.status, outcome.out) == (2, "")
    assert "map.txt: nothing to check: " in outcome.err


def test_a_check_of_components_suggests_the_walls_to_dig(gridaudit, save):
    save("..#.##.\n#######\n")
    assert "dig" not in gridaudit("components", "map.txt").out
    for flags in (["--check"], ["--png", "out.png"]):
        assert gridaudit("components", "map.txt", *flags).out.splitlines()[4:6] == [
            "  to join them, dig the walls at (0, 2), (0, 4), (0, 5)",
            "++%.%%.",
        ]
    outcome = gridaudit("components", "map.txt", "--check", "--json", "--wrap", "both")
    assert outcome.err.endswith(
        "2 regions (seen from above); to join them, dig the wall at (0, 2)\n"
    )
    assert outcome.out == gridaudit("components", "map.txt", "--json", "--wrap", "both").out


@pytest.mark.parametrize(
    ("row", "cause"), [(".O.", "blockers are in the way"), (".>.#.", "ledges are one-way")]
)
def test_where_digging_cannot_help_the_check_says_why(gridaudit, save, row, cause):
    outcome = gridaudit("components", save(row), "--check", *["--one-way", "^<>v"] * (">" in row))
    assert outcome.status == 1
    assert f"no walls are suggested to dig: {cause}" in outcome.out
