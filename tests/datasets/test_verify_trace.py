import json
import shutil
from collections import Counter

import pyarrow as pa
import pytest

from gridaudit import GridError
from gridaudit.datasets import score, verify
from gridaudit.datasets._verify._shortcuts import Shortcuts
from gridaudit.tasks._board import Board
from gridaudit.tasks._dungeon import Dungeon

ROWS = "train_instances.jsonl"
SIDECAR = "traces/trace_shard_0001.jsonl.zst"


def read(path):
    with pa.input_stream(path) as stream:
        return [json.loads(line) for line in stream.read().splitlines()]


def edit(path, change):
    records = read(path)
    change(records)
    lines = [record if isinstance(record, str) else json.dumps(record) for record in records]
    with pa.output_stream(path) as stream:
        stream.write("".join(f"{line}\n" for line in lines).encode())


def faults(path):
    return [(failure.file, failure.row, failure.code) for failure in verify(path).failures]


def test_their_dataset_passes_and_chests_minus_boulders_always_works(corpus, command):
    path = corpus / "trace" / "dataset"
    result = verify(path, against=path, fail_on_overlap=False)
    assert (result.ok, result.format, result.rows) == (True, "trace", 12)
    dungeons, boards = result.findings
    assert dungeons.shortcuts[0] == ("chests minus boulders", 1.0)
    for findings, rows in ((dungeons, read(path / ROWS)[:6]), (boards, read(path / ROWS)[6:])):
        assert dict(findings.answers) == Counter(row["answer_gt"]["value"] for row in rows)
        assert findings.overlap == 6
    assert "100.0%  chests minus boulders" in command("verify", path).out


def shares(path):
    tally, answers = Shortcuts(), Counter()
    for record in read(path):
        kind = Dungeon if "chests" in record else Board
        chests = [tuple(cell) for cell in record.get("chests", ())]
        scene = kind(record["grid"], tuple(record["start"]), None, chests)
        assert len(scene.counted) == record["answer"]
        tally.add(scene, scene.fingerprint()[0] % 2)
        answers[record["answer"]] += 1
    return dict(tally.shares(answers))


def test_the_shortcuts_of_a_thousand_of_their_scenes(corpus):
    dungeons = shares(corpus / "trace" / "dungeons.jsonl")
    assert dungeons["chests minus boulders"] == 1
    assert dungeons["a table fitted to the numbers of chests and boulders"] == 1
    boards = shares(corpus / "trace" / "boards.jsonl")
    assert boards["largest region, ignoring S"] == pytest.approx(0.67, abs=0.03)


def test_a_fitted_rule_gains_nothing_by_memorising():
    tally = Shortcuts()
    for half, line in enumerate([".#.", "..#..", "...#...", "....#...."]):
        tally.add(Board([line], (0, 0), None), half % 2)
    found = dict(tally.shares(Counter([1, 2, 3, 4])))
    assert found["a table fitted to the number of light cells"] == 0
    assert found["largest region, ignoring S"] == 1
    assert found["always the commonest answer"] == 0.25


@pytest.mark.parametrize("row", [0, 11], ids=["dungeon", "board"])
def test_labels_that_are_wrong_in_both_files_fail(trace_build, command, row):
    def spoil(records):
        records[row]["answer_gt"]["value"] += 1
        records[row]["annotation_gt"]["value"][0][0] += 2

    for name in (ROWS, SIDECAR):
        edit(trace_build / name, spoil)
    assert faults(trace_build) == [(ROWS, row, "wrong_answer"), (ROWS, row, "wrong_boxes")]
    outcome = command("verify", trace_build)
    assert outcome.status == 1
    assert f"FAIL {ROWS}, line {row + 1} (blake3:" in outcome.out


def test_swapped_missing_and_truncated_pictures_fail(trace_build):
    pictures = [trace_build / row["images"][0]["path"] for row in read(trace_build / ROWS)]
    shutil.copy(pictures[0], pictures[1])
    pictures[2].unlink()
    pictures[7].write_bytes(pictures[7].read_bytes()[:400])
    found = faults(trace_build)
    assert {row for _, row, _ in found} == {1, 2, 7}
    for fault in ((1, "wrong_picture"), (2, "missing_file"), (7, "bad_picture")):
        assert (ROWS, *fault) in found


@pytest.mark.parametrize("keep", [None, 0, 9000, -1])
def test_a_missing_or_truncated_sidecar_fails(trace_build, keep):
    whole = (trace_build / SIDECAR).read_bytes()
    (trace_build / SIDECAR).unlink()
    if keep is not None:
        (trace_build / SIDECAR).write_bytes(whole[:keep])
    result = verify(trace_build)
    assert result.rows == 12
    assert SIDECAR in str(result.failures[0])


def test_rows_may_come_in_any_order(trace_build):
    before = verify(trace_build)
    edit(trace_build / ROWS, list.reverse)
    assert verify(trace_build) == before


def test_a_repeated_scene_is_a_finding_and_a_repeated_id_a_failure(trace_build):
    def repeat(records):
        records[1] = {**records[0], "instance_id": "again"}
        if "trace_ref" in records[1]:
            records[1]["trace_ref"] = {**records[0]["trace_ref"], "line_index": 1}

    for name in (ROWS, SIDECAR):
        edit(trace_build / name, repeat)
    result = verify(trace_build)
    assert (result.ok, [findings.repeats for findings in result.findings]) == (True, [1, 0])
    edit(trace_build / ROWS, lambda rows: rows.__setitem__(3, rows[2]))
    assert faults(trace_build) == [(ROWS, 3, "wrong_row")]


def test_lost_broken_and_oversized_lines_fail_and_the_rest_is_read(trace_build):
    def spoil(rows):
        rows[0:2] = "{broken", json.dumps("x" * (5 << 20))
        rows.pop()

    edit(trace_build / ROWS, spoil)
    edit(trace_build / SIDECAR, lambda scenes: scenes[4].update(padding="x" * (9 << 20)))
    assert faults(trace_build) == [
        (ROWS, 0, "bad_record"),
        (ROWS, 1, "too_large"),
        *[(ROWS, None, "wrong_row_count")] * 2,
        (ROWS, 4, "too_large"),
    ]
    assert verify(trace_build).rows == 9


def test_a_huge_map_is_refused_before_it_is_built(trace_build):
    edit(
        trace_build / SIDECAR, lambda s: s[0]["execution_trace"]["renderer"].update(grid_rows=10**9)
    )
    assert faults(trace_build) == [(ROWS, 0, "too_large")]


def test_paths_cannot_lead_outside_the_folder(trace_build, tmp_path):
    def spoil(rows):
        shutil.copy(trace_build / rows[0]["images"][0]["path"], tmp_path / "outside.png")
        shutil.copy(trace_build / SIDECAR, tmp_path / "outside.zst")
        rows[0]["images"][0]["path"] = "../outside.png"
        rows[1]["images"][0]["path"] = str(tmp_path / "outside.png")
        rows[2]["images"][0]["path"] = "a\0b"
        rows[3]["trace_ref"]["shard_id"] = "../../outside.zst"

    edit(trace_build / ROWS, spoil)
    assert faults(trace_build) == [
        (ROWS, 0, "outside_folder"),
        (ROWS, 1, "outside_folder"),
        (ROWS, 2, "missing_file"),
        ("traces/../../outside.zst", None, "outside_folder"),
        (ROWS, 3, "missing_scene"),
    ]


def test_rows_of_other_tasks_are_skipped_and_counted(trace_build, command):
    (trace_build / "build_report.json").unlink()
    edit(trace_build / ROWS, lambda rows: rows[0].update(task="task_charts__bars"))
    assert "ok, 11 rows checked, 1 of other tasks skipped" in command("verify", trace_build).out
    edit(trace_build / ROWS, lambda rows: [row.update(task="task_charts__bars") for row in rows])
    with pytest.raises(GridError, match="no row is of a task"):
        verify(trace_build)


def test_their_dataset_can_be_scored(corpus):
    path = corpus / "trace" / "dataset"
    responses = [
        {
            "instance_id": row["instance_id"],
            "response": json.dumps(
                {key: row[f"{key}_gt"]["value"] for key in ("answer", "annotation")}
            ),
        }
        for row in read(path / ROWS)
    ]
    total = score(path, responses).total
    assert (total.answered, total.accuracy, total.box_reward, total.format_rate) == (12, 1, 1, 1)


def test_a_hopeless_file_is_given_up(tmp_path):
    (tmp_path / ROWS).write_bytes(b"x\n" * 50_000)
    assert verify(tmp_path).failure_count == 10_001
    (tmp_path / ROWS).write_bytes(b"x" * (70 << 20))
    assert "the rest is unread" in verify(tmp_path).failures[-1].message
