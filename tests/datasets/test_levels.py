"""Datasets of several levels, and of pictures of a chosen size."""

import json

import pytest

from gridaudit import tasks
from gridaudit.datasets import score, verify

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]


def test_rows_of_every_level_and_a_chosen_size_verify(command, folder):
    flags = "--count 20 --level 1-5 --image-multiple 28 --min-pixels 262144 --max-pixels 4000000"
    assert command("generate", *BOTH, *flags.split(), "--out", folder("set")).status == 0
    rows = folder("set").rows()
    sizes = {"image_multiple": 28, "min_pixels": 262_144, "max_pixels": 4_000_000}
    for number, row in enumerate(rows):
        instance = tasks.generate(BOTH[number % 2], 0, number // 2, level=row["level"], **sizes)
        assert row["images"][0]["bytes"] == instance.png
    assert {row["level"] for row in rows} == {1, 2, 3, 4, 5}
    assert verify(folder("set")).failures == ()


def test_a_board_may_pass_eight_cells_at_a_high_level(make):
    result = verify(make(tasks=BOARD, level=5, answer=30))
    assert (result.failures, result.findings[0].answers) == ((), ((30, 6),))


@pytest.mark.parametrize(("level", "code"), [(4, "wrong_row"), (None, "bad_record")])
def test_a_wrong_level_fails(make, level, code):
    dataset = make(level=2)
    dataset.edit_rows(0, lambda rows: rows[1].update(level=level))
    assert [(failure.row, failure.code) for failure in verify(dataset).failures] == [(1, code)]


def test_scores_are_given_by_level(make, command, tmp_path):
    dataset = make(tasks=BOARD, count=12, level=range(1, 3), answer=2)
    levels = [row["level"] for row in dataset.rows()]
    lines = [{"instance_id": r["instance_id"], "response": str(r["level"])} for r in dataset.rows()]
    assert [(g.level, g.instances, g.accuracy) for g in score(dataset, lines).by_level] == [
        (1, levels.count(1), 0),
        (2, levels.count(2), 1),
    ]
    (path := tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, lines)))
    table = [
        line.split() for line in command("score", dataset, path, "--by", "level").out.split("\n")
    ]
    assert [(*cells[:2], cells[3]) for cells in table[2:4]] == [
        ("level", "1", "0.0%"),
        ("level", "2", "100.0%"),
    ]


def test_the_findings_hold_the_rules_that_ignore_the_player_or_see_little(make):
    dungeons, boards = verify(make()).findings
    rules = " ".join(rule for rule, _ in dungeons.shortcuts + boards.shortcuts)
    for words in ("ignoring the player", "steps around the player", "cells beside S"):
        assert words in rules
