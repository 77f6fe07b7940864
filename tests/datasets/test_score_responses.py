import io
import json
import pickle
import sys
from collections import Counter

import pytest
from scipy.stats import binomtest

from gridaudit import GridError
from gridaudit.datasets import score

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"


def truth(row):
    return {key: json.loads(row[f"{key}_gt"])["value"] for key in ("answer", "annotation")}


def line(row, response=None):
    text = json.dumps(truth(row)) if response is None else response
    return {"instance_id": row["instance_id"], "response": text}


def jsonl(responses):
    return "".join(json.dumps(response, ensure_ascii=False) + "\n" for response in responses)


def test_rates_are_given_per_task_and_per_answer(make):
    dataset = make(count=20, shard_size=16)
    rows = dataset.rows()
    card = score(dataset, [line(row) for row in rows[::2]] + [line(r, "2") for r in rows[1::2]])
    dungeons, boards = card.by_task
    assert (boards.task, boards.accuracy, boards.box_reward, boards.format_rate) == (BOARD, 1, 1, 1)
    answers = Counter(truth(row)["answer"] for row in rows[1::2])
    assert (dungeons.accuracy, dungeons.box_reward) == (answers[2] / 20, 0)
    assert dungeons.format_rate == 0
    assert answers[dungeons.constant_guess] == max(answers.values())
    assert dungeons.constant_accuracy == max(answers.values()) / 20
    assert [(g.answer, g.instances, g.accuracy) for g in card.by_answer if g.task == DUNGEON] == [
        (answer, count, answer == 2) for answer, count in sorted(answers.items())
    ]
    assert card.total.accuracy == (20 + answers[2]) / 40
    for group in (card.total, *card.by_task, *card.by_answer):
        test = binomtest(round(group.accuracy * group.answered), group.answered)
        assert group.interval == pytest.approx(tuple(test.proportion_ci(method="wilson")))
    assert pickle.loads(pickle.dumps(card)) == card


def test_each_response_is_scored_in_its_rows_mode(make):
    for mode, boxes, well_formed in (("answer_only", None, 1), ("answer_and_annotation", 0, 0)):
        dataset = make(mode, mode=mode, answer=3)
        total = score(dataset, [line(row, '{"answer": 3}') for row in dataset.rows()]).total
        assert (total.accuracy, total.box_reward, total.format_rate) == (1, boxes, well_formed)


def test_several_responses_are_averaged_and_the_unanswered_shown(make, command, tmp_path):
    dataset = make(tasks=BOARD, count=8, answer=2)
    first, second, *rest = dataset.rows()
    one_box = json.dumps({"answer": 1, "annotation": truth(first)["annotation"][:1]})
    responses = [line(first), line(second), line(first, one_box), *[line(first, "")] * 2]
    (path := tmp_path / "r.jsonl").write_text(jsonl(responses))

    card = score(dataset, path)
    assert card.unanswered == tuple(row["instance_id"] for row in rest)
    assert json.loads(command("score", dataset, path, "--json").out) == card.to_dict()
    assert command("score", dataset, path).out.splitlines() == [
        "                       answered  accuracy  95% interval  boxes  format  best constant",
        "reachable_region_size       2/8     62.5%    14.2-94.4%  0.688   75.0%      2: 100.0%",
        "  answer 2                  2/8     62.5%    14.2-94.4%  0.688   75.0%",
        "",
        "5 responses to 2 instances",
        "6 unanswered; counted as wrong, accuracy is 15.6%:",
        *(f"  {name}" for name in card.unanswered[:5]),
        "  and 1 more, which --json lists",
    ]


def test_a_task_with_no_responses_has_no_rates(make, command, monkeypatch):
    dataset = make()
    data = jsonl([line(dataset.rows()[0])]).encode()
    dungeons = score(dataset, io.BytesIO(data)).by_task[0]
    assert (dungeons.instances, dungeons.answered, dungeons.accuracy) == (6, 0, None)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    row = command("score", dataset, "-").out.splitlines()[1]
    assert row.split() == [DUNGEON, "0/6", "-", "-", "-", "-"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252", "replace"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n").encode() + b"\x1a",
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \n\n\t").encode(),
        lambda text: text.replace("\n", "\n\ufeff").encode(),
        lambda text: text.replace('{"instance_id"', '{"model": 1, "instance_id"').encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(make, tmp_path, save):
    dataset = make()
    responses = [line(row, f"Voilà\u2028\x85 {json.dumps(truth(row))}") for row in dataset.rows()]
    (path := tmp_path / "r.jsonl").write_bytes(save(jsonl(responses)))
    card = score(dataset, path)
    assert (card.responses, card.total.accuracy, card.total.box_reward) == (12, 1, 1)


def test_an_open_file_stays_open(make):
    dataset = make()
    text = jsonl(map(line, dataset.rows()))
    for stream in (io.StringIO(text), io.BytesIO(text.encode())):
        assert score(dataset, stream).responses == 12
        assert not stream.closed


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('{"instance_id": "x\\u001b", "response": "1"}', "unknown_id", r"no instance 'x\x1b'"),
        ('{"instance_id": "x", "response": "1', "bad_response", "column 34: not JSON"),
        ("{", "bad_response", "one whole object on each line"),
        ("[", "bad_response", "the start of an array"),
        ("```json", "bad_response", "a Markdown fence"),
        ("# run 2", "bad_response", "a comment"),
        ('{"instance_id": "x", }', "bad_response", "a trailing comma"),
        ("{'instance_id': 'x'}", "bad_response", "single quotes"),
        ("[]", "bad_response", "expected one object"),
        ('{"id": "x", "response": "1"}', "bad_response", "no instance_id among the keys ['id',"),
        ('{"instance_id": 4, "response": "1"}', "bad_response", "instance_id must be text"),
        ('{"instance_id": "x", "response": null}', "bad_response", "must be text, not null"),
        ('{"instance_id": "x", "response": ["1"]}', "bad_response", "its own line"),
        ('{"response": "1", "response": "2"}', "bad_response", "response appears twice"),
        pytest.param("[" * 100_000, "bad_response", "nested too deeply", id="deep"),
        pytest.param("x" * (17 << 20), "too_large", "limit", id="long"),
    ],
)
def test_a_bad_line_is_an_error_that_gives_the_line(make, command, tmp_path, text, code, words):
    dataset = make()
    (path := tmp_path / "r.jsonl").write_text(jsonl([line(dataset.rows()[0])]) + f"\n{text}\n")
    with pytest.raises(GridError) as caught:
        score(dataset, path)
    assert caught.value.code == code
    assert str(caught.value).startswith(f"{path}, line 3")
    assert words in str(caught.value)
    outcome = command("score", dataset, path)
    assert (outcome.status, outcome.out, outcome.err) == (2, "", f"gridaudit: {caught.value}\n")


def test_no_responses_or_a_damaged_dataset_is_an_error(make):
    dataset = make()
    responses = [line(dataset.rows()[0])]
    with pytest.raises(GridError, match="no responses"):
        score(dataset, [])
    with pytest.raises(TypeError, match="list of mappings"):
        score(dataset, responses[0])
    dataset.shard(2).unlink()
    with pytest.raises(GridError, match=r"train-00002\.parquet: the file is missing"):
        score(dataset, responses)
