"""Datasets in which each instance is followed by its twin."""

import json

import pytest
from scipy.stats import binomtest

from gridaudit import tasks
from gridaudit.datasets import rows, score, verify

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]


def answer_of(row):
    return json.loads(row["answer_gt"])["value"]


def replies(asked, answers):
    pairs = zip(asked, answers, strict=False)
    return [{"instance_id": row["instance_id"], "response": str(answer)} for row, answer in pairs]


def test_each_instance_is_followed_by_its_twin(make):
    stored = make(twins=True, count=3, shard_size=5).rows()
    assert stored[::2] == make("plain", count=3).rows()
    assert stored == list(rows(BOTH, 3, 3, twins=True))
    for number, (row, twin) in enumerate(zip(stored[::2], stored[1::2], strict=True)):
        assert twin["instance_id"] == row["instance_id"] + "-twin"
        instance = tasks.generate(BOTH[number % 2], 3, number // 2, twin=True)
        assert (twin["images"][0]["bytes"], answer_of(twin)) == (instance.png, instance.answer)


def test_twins_in_splits_verify_and_are_no_repeats(command, folder):
    flags = "--twins --split train=4 --split test=3 --level 1-4 --answer 1-3 --shard-size 3"
    assert command("generate", *BOTH, *flags.split(), "--out", folder("set")).status == 0
    result = verify(folder("set"))
    assert (result.failures, result.rows) == ((), 28)
    assert [findings.repeats for findings in result.findings] == [0, 0]


@pytest.mark.parametrize("task", BOTH)
@pytest.mark.parametrize("shard_size", [4, 3], ids=["in one shard", "across shards"])
@pytest.mark.parametrize(("stand_in", "cause"), [(1, "its map is another"), (2, "both starts")])
def test_a_sound_row_that_poses_as_a_twin_fails(make, task, shard_size, stand_in, cause):
    dataset = make(tasks=task, twins=True, count=2, shard_size=shard_size)
    stored = dataset.rows()
    claims = {key: json.loads(stored[3]["trace"])[key] for key in ("index", "parameters")}
    trace = json.dumps(json.loads(stored[stand_in]["trace"]) | claims)
    posing = stored[stand_in] | {"instance_id": stored[3]["instance_id"], "trace": trace}
    dataset.edit_rows(3 // shard_size, lambda shard: shard[-1].update(posing))
    (failure,) = verify(dataset).failures
    assert (failure.code, failure.instance_id) == ("wrong_twin", posing["instance_id"])
    assert cause in failure.message


def test_a_model_that_ignores_the_player_gets_the_stated_share_of_pairs(make):
    dataset = make(tasks=DUNGEON, twins=True, count=20, total_chest_count=4, shard_size=15)
    stored = dataset.rows()
    blind = [answer_of(row) for row in stored[::2] for _ in range(2)]
    halves = blind.count(2) / 40
    total = score(dataset, replies(stored, blind)).total
    assert 0 < halves == total.both_right == total.ignoring_start < 0.5 < total.accuracy


def test_pairs_count_only_when_both_are_answered(make, command, tmp_path):
    dataset = make(tasks=BOARD, twins=True, count=5)
    stored = dataset.rows()
    answers = [*map(answer_of, stored[:5]), 99, *map(answer_of, stored[6:9])]
    lines = replies(stored, answers)
    card = score(dataset, lines)
    assert (card.total.twin_pairs, card.total.both_right, card.total.ignoring_start) == (4, 0.75, 0)
    assert {group.both_right for group in card.by_answer} == {None}

    (path := tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert (
        "                       twin pairs  both right  best ignoring the start\n"
        "reachable_region_size           4       75.0%                     0.0%\n"
    ) in command("score", dataset, path).out


def test_a_pair_is_one_trial_in_an_interval(make):
    dataset = make(tasks=BOARD, twins=True, count=5)
    total = score(dataset, replies(dataset.rows(), map(answer_of, dataset.rows()))).total
    assert total.interval == pytest.approx(tuple(binomtest(5, 5).proportion_ci(method="wilson")))
