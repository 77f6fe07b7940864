"""The scorer beside the values that Trace's scorer gave."""

import json

import pytest

from gridaudit import rewards, tasks


@pytest.mark.parametrize("name", ["scores.jsonl", "scores_loose.jsonl"])
def test_every_recorded_reply_gets_traces_rewards(corpus, name):
    lines = (corpus / "trace" / name).read_text(encoding="utf-8").splitlines()
    assert lines
    for row in map(json.loads, lines):
        options = {key: row[key] for key in ("mode", "formula", "format_weight")}
        given = row["response"], row["answer"], row["annotation"]
        score = tasks.score(*given, parse="strict", **options)
        assert score.to_dict() == pytest.approx(row["expected"], abs=1e-6), row["case"]
        lenient = tasks.score(*given, **options)
        assert lenient.format == score.format, row["case"]
        if row["response"].endswith((" perhaps", " final", '{"note": "sure"}')):
            assert lenient.overall == 0, row["case"]
        else:
            assert lenient.overall >= score.overall, row["case"]


def test_rows_of_traces_export_feed_the_trl_reward(corpus):
    parquet = pytest.importorskip("pyarrow.parquet")
    columns = parquet.read_table(corpus / "trace" / "export.parquet").to_pydict()
    replies = [
        json.dumps(
            {"answer": json.loads(answer)["value"], "annotation": json.loads(boxes)["value"]}
        )
        for answer, boxes in zip(columns["answer_gt"], columns["annotation_gt"], strict=True)
    ]
    assert rewards.trl_reward(completions=replies, **columns) == [1.0] * 12
