import bz2
import gzip
import io
import json
import lzma
import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from scipy.stats import binomtest, norm

from gridaudit import GridError
from gridaudit.datasets import score, verify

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

    all_ = sum(1 / "".join(json.loads(row["trace"])["grid"]).count(".") for row in (first, second))
    card = score(dataset, path)
    assert card.unanswered == tuple(row["instance_id"] for row in rest)
    assert json.loads(command("score", dataset, path, "--json").out) == card.to_dict()
    assert command("score", dataset, path).out.splitlines() == [
        "                       answered  accuracy  95% interval  boxes  boxing all  format"
        "  best constant",
        f"reachable_region_size       2/8     62.5%    14.2-94.4%  0.688       {all_:.3f}   75.0%"
        "      2: 100.0%",
        f"  answer 2                  2/8     62.5%    14.2-94.4%  0.688       {all_:.3f}   75.0%",
        "",
        "5 responses to 2 instances",
        "2 unparsed, with no final answer to read, and counted as wrong",
        "6 unanswered; counted as wrong, accuracy is 15.6%:",
        *(f"  {name}" for name in card.unanswered[:5]),
        "  and 1 more, which --json lists",
    ]


def test_a_task_with_no_response_is_left_out(make, command, monkeypatch):
    dataset = make()
    data = jsonl(map(line, dataset.rows()[::2])).encode()
    card = score(dataset, io.BytesIO(data))
    assert ([it.task for it in card.by_task], card.total.instances) == ([BOARD], 6)
    assert card.unanswered == ()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    out = command("score", dataset, "-").out
    assert (BOARD in out, DUNGEON in out) == (True, False)


def test_the_box_reward_stands_beside_what_boxing_every_chest_earns(make):
    def boxing_all(row):
        chests = json.loads(row["trace"])["chests"]
        return line(row, json.dumps({"annotation": [chest["bbox"] for chest in chests]}))

    dataset = make(tasks=DUNGEON, count=10)
    card = score(dataset, map(boxing_all, dataset.rows()[3:]))
    assert 0 < card.total.box_reward < 1
    for group in (card.total, *card.by_answer):
        assert group.box_all_reward == pytest.approx(group.box_reward)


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
        ("instance_id,response", "bad_response", "CSV"),
        ("Instance ID,Response", "bad_response", "CSV"),
        ('"instance_id";"response"', "bad_response", "CSV"),
        ("reachable_region_size-0a-1\t3", "bad_response", "TSV"),
        ('{"custom_id": "x", "body": {}}', "bad_response", "output file, not its input"),
        ('{"custom_id": "x", "response": {}}', "bad_response", "batch output has no 'body'"),
        ('{"custom_id": 1, "response": {}}', "bad_response", "custom_id must be an instance_id"),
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


@pytest.mark.parametrize(("packer", "name"), [(gzip, "gzip"), (bz2, "bzip2"), (lzma, "xz")])
def test_a_packed_file_is_named_by_its_content(make, command, tmp_path, packer, name):
    dataset = make()
    text = jsonl(map(line, dataset.rows()))
    (path := tmp_path / "r.jsonl").write_bytes(packer.compress(text.encode()))
    outcome = command("score", dataset, path)
    assert outcome.status == 2
    assert f"{name} file; unpack it" in outcome.err


def test_a_flipped_bit_in_the_labels_is_refused_by_the_digest(make):
    dataset = make(answer=2)
    responses = [line(row) for row in dataset.rows()]
    whole = dataset.shard(1).read_bytes()
    dataset.shard(1).write_bytes(whole.replace(b'"value": 2}', b'"value": 3}', 1))
    assert truth(dataset.rows()[4])["answer"] == 3
    for read in (lambda: score(dataset, responses), lambda: verify(make("b"), against=dataset)):
        with pytest.raises(GridError, match=r"train-00001\.parquet: .* SHA-256") as caught:
            read()
        assert caught.value.code == "wrong_digest"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems start threads of their own")
def test_reading_leaves_no_thread_that_could_abort_the_exit(make):
    dataset = make()
    program = (
        "import psutil; from gridaudit.datasets import score; "
        "threads = psutil.Process().num_threads; before = threads(); "
        f"score({str(dataset)!r}, {[line(dataset.rows()[0])]}); print(threads() - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0\n"


def test_unparsed_replies_are_counted_and_lenient_parsing_is_offered(make, command, tmp_path):
    dataset = make(answer=2)
    texts = [r"So it is \boxed{2}."] * 7 + ["I cannot tell."] * 2 + ['{"answer": 1}'] * 3
    (path := tmp_path / "r.jsonl").write_text(jsonl(map(line, dataset.rows(), texts)))
    strict, lenient = (score(dataset, path, parse=parse).total for parse in ("strict", "lenient"))
    assert (strict.accuracy, strict.unparsed, strict.lenient_reads) == (0, 9, 7)
    assert (lenient.accuracy, lenient.unparsed, lenient.lenient_reads) == (7 / 12, 2, 0)
    out = command("score", dataset, path, "--parse", "strict").out
    assert out.endswith("; --parse lenient would read 7\n")
    out = command("score", dataset, path).out
    assert out.endswith("\n2 unparsed, with no final answer to read, and counted as wrong\n")
    with pytest.raises(GridError, match="parse must be strict or lenient"):
        score(dataset, path, parse="loose")


def test_openai_batch_output_is_read(make, command, tmp_path):
    def chat(*contents):
        return {"choices": [{"message": {"role": "assistant", "content": c}} for c in contents]}

    right = '{"answer": 2}'
    thought = {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "1?"}]}
    spoken = {"type": "message", "content": [{"type": "output_text", "text": right}]}
    outcomes = [
        {"response": {"status_code": 200, "body": chat(right)}, "error": None},
        {"response": {"status_code": 200, "body": chat(right, '{"answer": 1}')}},
        {"response": {"status_code": 200, "body": {"choices": [{"text": right}]}}},
        {"response": {"status_code": 200, "body": {"error": None, "output": [thought, spoken]}}},
        {"response": {"status_code": 200, "body": {"output": [thought]}}},
        {"response": {"status_code": "200", "body": chat(None)}},
        {"response": {"status_code": 429, "body": {"error": {"message": "slow down"}}}},
        {"response": None, "error": {"code": "batch_expired"}},
    ]
    dataset = make(count=4, answer=2)
    ids = [row["instance_id"] for row in dataset.rows()]
    lines = [{"id": "r", "custom_id": i, **rest} for i, rest in zip(ids, outcomes, strict=True)]
    (path := tmp_path / "r.jsonl").write_text(jsonl(lines))
    card = score(dataset, path)
    assert (card.responses, card.total.accuracy, card.total.unparsed) == (7, 3.5 / 6, 2)
    assert (card.failed_requests, card.unanswered) == (2, tuple(ids[6:]))
    assert "2 requests of the batch failed" in command("score", dataset, path).out
    with pytest.raises(GridError, match="every request failed"):
        score(dataset, lines[6:])


def test_a_baseline_is_compared_on_the_instances_that_both_answered(make, command, tmp_path):
    dataset = make(tasks=BOARD, count=42, answer=2, shard_size=50)
    rows = dataset.rows()
    # Both are right on 20, only ours on 12, only theirs on 3, and neither on 5.
    ours = [*map(line, rows[:41], "2" * 32 + "1" * 8 + "2")]
    theirs = [*map(line, rows[:40], "2" * 20 + "1" * 12 + "2" * 3 + "1" * 5), line(rows[41], "?")]
    card = score(dataset, ours, baseline=theirs[::-1])
    assert (card.total.paired, card.total.difference) == (40, 9 / 40)
    # Agresti and Min (2005): Wald's interval, with a half added to each cell of the table.
    gains, losses, pairs = 12.5, 3.5, 42
    reach = norm.ppf(0.975) * (gains + losses - (gains - losses) ** 2 / pairs) ** 0.5 / pairs
    assert card.total.difference_interval == pytest.approx((9 / 42 - reach, 9 / 42 + reach))
    assert card.baseline == score(dataset, theirs)
    assert pickle.loads(pickle.dumps(card)) == card

    (mine := tmp_path / "a.jsonl").write_text(jsonl(ours))
    (other := tmp_path / "b.jsonl").write_text(jsonl(theirs))
    words = "score", dataset, mine, "--baseline", other
    assert json.loads(command(*words, "--json").out) == card.to_dict()
    assert command(*words).out.splitlines()[-6:] == [
        "                       pairs  difference   95% interval",
        "reachable_region_size     40       +22.5  +3.9 to +38.9",
        "  answer 2                40       +22.5  +3.9 to +38.9",
        "",
        "baseline: 41 responses to 41 instances",
        "baseline: 1 unparsed, with no final answer to read, and counted as wrong",
    ]
    with pytest.raises(GridError, match="none of the same instances"):
        score(dataset, ours, baseline=theirs[-1:])


def test_rows_with_no_level_say_so(folder, command, tmp_path):
    dataset = folder(Path(__file__).parent / "format_1" / "trl")
    (path := tmp_path / "r.jsonl").write_text(jsonl(map(line, dataset.rows())))
    assert "these rows have no level" in command("score", dataset, path, "--by", "level").out
