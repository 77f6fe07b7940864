from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gridaudit.reports.pictures.looks import LOOKS, Mark


def pixels(path="out.png"):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def having(mark):
    return (pixels() == LOOKS[mark].colour).all(axis=2)


def marks_in_cells(row):
    """The strongest mark that shows in each cell of a map of one row."""
    shown = {mark: np.split(having(mark)[:32, : 32 * len(row)], len(row), axis=1) for mark in Mark}
    # These have the colours of the paper, the floor and the walls.
    shown = {m: c for m, c in shown.items() if m not in (Mark.OUTSIDE, Mark.REGION, Mark.THIN_WALL)}
    return [max(m for m in shown if shown[m][col].any()).name for col in range(len(row))]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("chests", "START REACHED CHEST IN_THE_WAY CUT_OFF MISSED BLOCKER WALL CUT_OFF"),
        ("region", "START REACHED REACHED IN_THE_WAY CUT_OFF CUT_OFF BLOCKER WALL CUT_OFF"),
        ("components", "REACHED REACHED REACHED IN_THE_WAY CUT_OFF CUT_OFF BLOCKER WALL CUT_OFF"),
    ],
)
def test_each_cell_is_drawn_as_what_it_is(gridaudit, save, command, expected):
    row = "S.CO.CO#."
    outcome = gridaudit(command, save(row), "--png", "out.png", "--json")
    assert (outcome.status, outcome.err, len(outcome.objects)) == (0, "", 1)
    assert marks_in_cells(row) == expected.split()


def test_an_earlier_picture_is_replaced(gridaudit, save):
    gridaudit("chests", save("S#C"), "--png", "out.png")
    assert having(Mark.MISSED).any()
    gridaudit("chests", save("S.C"), "--png", "out.png")
    assert not having(Mark.MISSED).any()


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("dungeon.txt", "would overwrite an input"),
        ("./dungeon.txt", "would overwrite an input"),
        ("link.png", "would overwrite an input"),
        ("cave.txt", "would overwrite a file that is not a PNG"),
        ("absent/out.png", "folder that does not exist"),
        (".", "needs the name of a file"),
        ("-", "needs the name of a file"),
    ],
)
def test_a_picture_never_replaces_a_map(gridaudit, picture, message):
    Path("link.png").hardlink_to("dungeon.txt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = gridaudit("chests", "dungeon.txt", "--png", picture)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_nothing_is_written_when_nothing_was_audited(gridaudit):
    assert gridaudit("chests", "absent.txt", "--png", "out.png").status == 2
    assert not Path("out.png").exists()


def test_many_maps_share_a_sheet_that_keeps_the_failing_ones(gridaudit, save):
    outcome = gridaudit("chests", save("S.C\n\n" * 100 + "S#C\n"), "--png", "out.png")
    assert outcome.status == 0
    assert outcome.err == "gridaudit: out.png shows 64 of 101 maps, failing ones first\n"
    assert having(Mark.MISSED).any()


@pytest.mark.parametrize("others", [[], ["dungeon.txt"]])
def test_a_huge_map_is_shrunk_and_its_missed_chest_still_shows(gridaudit, save, others):
    save("S" + "." * 20_000 + "#C" + "#" * 20_000)
    assert gridaudit("chests", "map.txt", *others, "--png", "out.png").status == 0
    assert max(pixels().shape) <= 4096
    first_row = having(Mark.MISSED)[having(Mark.MISSED).any(axis=1).argmax()]
    assert 0.45 < first_row.argmax() / len(first_row) * (1 + len(others)) < 0.55


def test_searches_for_blockers_are_bounded_and_the_output_says_so(gridaudit, save):
    save("S" + "." * 4001 + "\n" + "O#" * 2001 + "\n" + "C#" * 2001)
    outcome = gridaudit("chests", "map.txt", "--png", "out.png")
    assert outcome.out.splitlines()[-2:] == [
        "  missed (2, 3998): remove the blocker at (1, 3998)",
        "  missed (2, 4000): behind blockers",
    ]
    assert "only the first" in outcome.err


def test_a_picture_never_replaces_one_that_may_be_a_map(gridaudit):
    for name in ("a.png", "b.png"):
        Image.new("1", (2, 2), 1).save(name)
    outcome = gridaudit("components", "--png", "a.png", "b.png")
    assert (outcome.status, pixels("a.png").shape) == (2, (2, 2, 3))
    for _ in range(2):
        assert gridaudit("components", "--png", "out.png", "b.png").status == 0
