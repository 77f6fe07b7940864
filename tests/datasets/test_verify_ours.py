import errno
import io
import json
import os
import pickle
import shutil
import struct
from collections import Counter
from unittest.mock import Mock

import pyarrow as pa
import pytest
from PIL import Image

from gridaudit import GridError
from gridaudit.datasets import verify

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
SHARD_1 = "data/train-00001.parquet"


def faults(dataset):
    return [(failure.file, failure.row, failure.code) for failure in verify(dataset).failures]


def edit_json(row, column, change):
    value = json.loads(row[column])
    change(value)
    row[column] = json.dumps(value)


def wrong_answer(row):
    edit_json(row, "answer_gt", lambda field: field.update(value=field["value"] + 1))


def moved_box(row):
    def move(field):
        x0, y0, x1, y1 = field["value"][0]
        field["value"][0] = [x0 - 1, y0, x1 - 1, y1]

    edit_json(row, "annotation_gt", move)


def boxes(change):
    return lambda row: edit_json(row, "annotation_gt", lambda field: change(field["value"]))


def trace(**fields):
    return lambda row: edit_json(row, "trace", lambda value: value.update(fields))


def picture(change):
    return lambda row: row["images"][0].update(bytes=change(row["images"][0]["bytes"]))


def saved(image, **options):
    image.save(stream := io.BytesIO(), **{"format": "PNG", **options})
    return stream.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("layout", ["trl", "verl", "trace"])
@pytest.mark.parametrize("box_scale", ["pixels", 1000])
def test_a_sound_dataset_passes(make, command, layout, box_scale):
    dataset = make(layout=layout, box_scale=box_scale, count=15, shard_size=20)
    outcome = command("verify", dataset)
    assert outcome.status == 0
    assert outcome.out.endswith(f"{dataset}: ok, 30 rows checked\n")


@pytest.mark.parametrize("row", [0, 1], ids=["board", "dungeon"])
@pytest.mark.parametrize(
    ("spoil", "codes"),
    [
        (wrong_answer, ["wrong_answer"]),
        (moved_box, ["wrong_boxes"]),
        (boxes(list.pop), ["wrong_boxes"]),
        (boxes(lambda value: value.append(value[0])), ["wrong_boxes"]),
        (boxes(lambda value: value.append([0, 0, 9000, 5])), ["wrong_boxes", "box_outside"]),
        (boxes(lambda value: value.append([0, 0, float("nan"), 5])), ["bad_record"]),
        (boxes(lambda value: value.append([0, 0, 10**400, 5])), ["bad_record"]),
        (boxes(list.reverse), []),
        (trace(answer=0), ["wrong_answer"]),
        (trace(annotation_px=[]), ["wrong_boxes"]),
        (trace(blockers=[{}] * 2000), ["too_large"]),
        (trace(index=99), ["wrong_row"]),
        (trace(generator_version=99), ["wrong_row"]),
        (trace(parameters={"answer": 2}), ["wrong_row"]),
        (trace(start=[-1, 0]), ["bad_scene", "wrong_picture"]),
        (trace(start="S"), ["bad_record"]),
        (trace(grid=["." * 300]), ["too_large"]),
        (trace(grid=[]), ["bad_record"]),
        (trace(grid=["..", "."]), ["bad_scene", "wrong_picture"]),
        (trace(key_colors=None), ["wrong_picture"]),
        (lambda row: row.update(answer_gt="3"), ["bad_record"]),
        (lambda row: row.update(answer_gt='{"type": "integer", "value": true}'), ["bad_record"]),
        (lambda row: row.update(annotation_gt=None), ["bad_record"]),
        (lambda row: row.update(trace="[" * 100_000), ["bad_record"]),
        (lambda row: row.update(trace=" " * (5 << 20)), ["too_large"]),
        (lambda row: row.update(instance_id=None), ["bad_record"]),
        (lambda row: row.update(task="maze"), ["bad_record"]),
        (lambda row: row.update(prompt_mode="answer_only"), ["wrong_row"]),
        (lambda row: row.update(prompt=[]), ["bad_record"]),
        (lambda row: row.update(images=[]), ["bad_record"]),
        (lambda row: row.update(images=[{"bytes": None, "path": "../x.png"}]), ["bad_picture"]),
        (picture(lambda png: png[: len(png) // 2]), ["bad_picture"]),
        (picture(lambda png: saved(opened(png), format="GIF")), ["bad_picture"]),
        (picture(lambda png: saved(opened(png).rotate(180))), ["wrong_picture"]),
        (picture(lambda png: png[:16] + struct.pack(">II", 5000, 5000) + png[24:]), ["too_large"]),
        (picture(lambda png: png + bytes(16 << 20)), ["too_large"]),
        (picture(lambda png: saved(opened(png).convert("RGB"))), []),
    ],
)
def test_a_spoilt_row_is_named_with_its_cause(make, spoil, codes, row):
    dataset = make(answer=3, count=2, shard_size=2)
    dataset.edit_rows(1, lambda rows: spoil(rows[row]))
    assert faults(dataset) == [(SHARD_1, row, code) for code in codes]


def test_every_planted_fault_is_reported_in_one_run(make, command):
    def spoil(rows):
        wrong_answer(rows[0])
        moved_box(rows[1])
        rows[2]["images"], rows[3]["images"] = rows[0]["images"], rows[1]["images"]

    dataset = make(answer=3, count=8)
    ids = [row["instance_id"] for row in dataset.rows()]
    dataset.shard(0).unlink()
    dataset.shard(1).write_bytes(dataset.shard(1).read_bytes()[:5000])
    dataset.edit_rows(2, spoil)

    outcome = command("verify", dataset)
    assert outcome.status == 1
    for line in (
        "train-00000.parquet: the file is missing",
        "train-00001.parquet: the file has changed: it has 5,000 bytes",
        "train-00001.parquet: the file is truncated or damaged",
        f"train-00002.parquet, row 0 ({ids[8]}): the answer is 4, but the scene gives 3",
        f"train-00002.parquet, row 1 ({ids[9]}): the set of boxes wrongly holds [",
        f"train-00002.parquet, row 2 ({ids[10]}): the picture",
        f"train-00002.parquet, row 3 ({ids[11]}): the picture",
    ):
        assert f"\nFAIL data/{line}" in outcome.out
    assert outcome.out.endswith("failures, 8 rows checked\n")
    assert json.loads(command("verify", dataset, "--json").out) == verify(dataset).to_dict()


def test_a_picture_with_one_cell_repainted_fails(make):
    def repaint(rows):
        scene = json.loads(rows[0]["trace"])
        row, col = divmod("".join(scene["grid"]).index("#"), len(scene["grid"][0]))
        (left, top), (width, height) = scene["origin_px"], scene["cell_px"]
        x, y = left + col * width, top + row * height
        image = opened(rows[0]["images"][0]["bytes"]).convert("RGB")
        image.paste(scene["key_colors"]["floor"][0], (x, y, x + width, y + height))
        rows[0]["images"][0]["bytes"] = saved(image)

    dataset = make()
    dataset.edit_rows(0, repaint)
    (failure,) = verify(dataset).failures
    assert "shows floor, not wall" in failure.message


def test_scenes_outside_the_contracts_fail(make):
    def spoil(rows):
        trace(grid=["." * 9], start=[0, 0])(rows[0])
        edit_json(rows[1], "trace", lambda scene: scene.update(chests=scene["chests"][:3]))

    dataset = make()
    dataset.edit_rows(0, spoil)
    assert [f.message for f in verify(dataset).failures if f.code == "out_of_contract"] == [
        "the region has 9 cells, not 1 to 8",
        "the board has no disconnected light cell",
        "there are 3 chests, not 4 to 6",
    ]


def test_the_truth_that_verl_reads_is_checked_too(make):
    def spoil(rows):
        edit_json(rows[0]["reward_model"], "ground_truth", lambda t: t["answer_gt"].update(value=0))

    dataset = make(layout="verl", answer=2)
    dataset.edit_rows(0, spoil)
    (failure,) = verify(dataset).failures
    assert failure.message == "in reward_model, the answer is 0, but the scene gives 2"


def test_a_changed_shard_fails_its_digest_and_is_still_read(make):
    dataset = make()
    manifest = dataset.manifest()
    dataset.edit_rows(1, lambda rows: wrong_answer(rows[2]))
    manifest["shards"][1]["bytes"] = dataset.shard(1).stat().st_size
    dataset.edit_manifest(lambda edited: edited.update(manifest))
    assert faults(dataset) == [(SHARD_1, None, "wrong_digest"), (SHARD_1, 2, "wrong_answer")]


def test_a_dropped_row_and_a_stray_shard_fail(make):
    dataset = make()
    dataset.edit_rows(1, list.pop)
    shutil.copy(dataset.shard(0), dataset.path / "data" / "copy.parquet")
    assert faults(dataset) == [
        ("data/copy.parquet", None, "stray_file"),
        (SHARD_1, None, "wrong_row_count"),
    ]


@pytest.mark.slow
def test_damage_anywhere_in_a_shard_is_a_failure_and_never_a_crash(make):
    dataset = make(tasks=BOARD, count=2)
    whole = dataset.shard(0).read_bytes()
    for at in range(0, len(whole), len(whole) // 150):
        dataset.shard(0).write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        assert verify(dataset).failures[0].code == "wrong_digest"


def test_a_footer_that_contradicts_itself_is_a_failure_and_not_an_abort(make):
    dataset = make(tasks=BOARD, count=2)
    whole = dataset.shard(0).read_bytes()
    # In Thrift, a column's repetition comes just before its name. Make the optional one required.
    optional, required = (bytes([0x25, kind, 0x18, 9]) + b"answer_gt" for kind in (2, 0))
    assert whole.count(optional) == 1
    dataset.shard(0).write_bytes(whole.replace(optional, required))
    assert [code for _, _, code in faults(dataset)] == ["wrong_digest", "bad_file"]


def test_lists_that_unpack_past_the_limit_are_refused(make):
    dataset = make()
    dataset.edit_rows(1, lambda rows: rows[0].update(images=[{"bytes": b"", "path": None}] * 999))
    assert faults(dataset) == [(SHARD_1, None, "too_large")]


def test_a_row_group_past_the_limit_is_refused_and_the_next_is_read(make, monkeypatch):
    monkeypatch.setattr("gridaudit.datasets._storage._parquet.MAX_ROW_GROUP_BYTES", 1 << 20)
    dataset = make()
    dataset.edit_rows(1, lambda rows: rows[0].update(trace=" " * (1 << 20)), row_group_size=2)
    assert faults(dataset) == [(SHARD_1, None, "too_large")]
    assert verify(dataset).rows == 10


@pytest.mark.parametrize("path", ["../outside.parquet", "..\\outside.parquet", "absolute", "link"])
def test_a_path_cannot_lead_outside_the_folder(make, tmp_path, path):
    dataset = make()
    outside = dataset.shard(1).rename(tmp_path / "outside.parquet")
    if path == "link":
        if os.name != "posix":
            pytest.skip("links need a privilege")
        dataset.shard(1).symlink_to(outside)
    path = {"absolute": str(outside), "link": SHARD_1}.get(path, path)
    dataset.edit_manifest(lambda manifest: manifest["shards"][1].update(path=path))
    assert faults(dataset) == [(path, None, "outside_folder")]
    assert verify(dataset).rows == 8


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"format_version": 4, "shards": "another shape"}, "newer_format"),
        ({"format_version": "1"}, "bad_manifest"),
        ({"format": "other"}, "not_a_dataset"),
        ({"shards": []}, "bad_manifest"),
        ({"shards": [1, 2, 3]}, "bad_manifest"),
        ({"count": 10**30}, "bad_manifest"),
        ({"tasks": [BOARD, BOARD]}, "bad_manifest"),
        ({"parameters": {"rows": "6" * 5000}}, "bad_manifest"),
        ({"tasks": []}, "bad_manifest"),
        ({"shard_size": 0}, "bad_manifest"),
        ({"parameters": {"answer": [1, 2, 4]}}, "bad_manifest"),
        ({"splits": [{"name": "../up", "count": 6}]}, "bad_manifest"),
        ({"splits": []}, "bad_manifest"),
        ({"twins": "yes"}, "bad_manifest"),
        ({"parameters": None}, "bad_manifest"),
    ],
)
def test_an_unusable_manifest_is_bad_input(make, command, fields, code):
    dataset = make()
    dataset.edit_manifest(lambda manifest: manifest.update(fields))
    with pytest.raises(GridError, match=r"manifest\.json") as caught:
        verify(dataset)
    assert caught.value.code == code
    assert command("verify", dataset).status == 2


def test_what_is_no_dataset_is_bad_input(make, command, tmp_path):
    dataset = make()
    for path, words in (
        (tmp_path / "absent", "absent"),
        (tmp_path, "not a dataset"),
        (dataset.shard(0), "not a dataset"),
    ):
        for outcome in (command("verify", path), command("verify", dataset, "--against", path)):
            assert (outcome.status, outcome.out) == (2, "")
            assert words in outcome.err
    assert verify(dataset.path / "manifest.json").ok


def test_answers_and_overlap_are_findings(make):
    train = make("train", count=10)
    test = make("test", count=4, mode="answer_only", box_scale=1000)
    assert [failure.code for failure in verify(train, against=test).failures] == ["overlap"] * 2
    result = verify(train, against=test, fail_on_overlap=False)
    assert result.ok
    for findings in result.findings:
        rows = [row for row in train.rows() if row["task"].endswith(findings.task)]
        answers = Counter(json.loads(row["answer_gt"])["value"] for row in rows)
        assert dict(findings.answers) == answers
        assert (findings.rows, findings.repeats, findings.overlap) == (10, 0, 4)
    assert [f.overlap for f in verify(train, against=make("other", seed=4)).findings] == [0, 0]
    assert [f.overlap for f in verify(train).findings] == [None, None]


def test_the_same_maps_with_other_starts_overlap(make, command):
    plain, twins = make("plain", DUNGEON, count=4), make("twins", DUNGEON, twins=True)
    (findings,) = verify(twins, against=plain).findings
    assert (findings.rows, findings.overlap, findings.same_scenes) == (12, 8, 4)

    told = command("verify", twins, "--against", plain, "--no-fail-on-overlap")
    assert told.status == 0
    assert f"8 also in {plain}\n  of those, 4 share the scene, and 4 only the map" in told.out
    for flags in ((), ("--fail-on-overlap",)):
        failed = command("verify", twins, "--against", plain, *flags)
        assert failed.status == 1
        assert f"8 rows of {DUNGEON} have a map that is also in {plain}" in failed.out
    assert command("verify", twins, "--against", make("apart", DUNGEON, seed=4)).status == 0


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("pyarrow.parquet.ParquetFile.iter_batches", pa.ArrowMemoryError("malloc failed")),
        (
            "pyarrow.parquet.ParquetFile.iter_batches",
            OSError("Allocation error : not enough memory"),
        ),
        ("hashlib.file_digest", OSError(errno.ENOMEM, "Cannot allocate memory")),
        ("PIL.Image.open", MemoryError()),
    ],
)
def test_a_lack_of_memory_is_not_damage(make, command, monkeypatch, call, error):
    dataset = make()
    monkeypatch.setattr(call, Mock(side_effect=error))
    outcome = command("verify", dataset)
    assert (outcome.status, outcome.out, outcome.err) == (2, "", "gridaudit: out of memory\n")


def test_overlap_with_a_damaged_dataset_is_refused_rather_than_understated(make):
    other = make("other")
    other.shard(1).unlink()
    with pytest.raises(GridError, match=r"train-00001\.parquet: the file is missing"):
        verify(make(), against=other)


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_workers(make):
    dataset = make(tasks=BOARD, count=320, shard_size=64)
    for shard in (1, 4):
        dataset.edit_rows(shard, lambda rows: wrong_answer(rows[5]))
    result = verify(dataset, workers=2)
    assert result == verify(dataset, workers=1) == pickle.loads(pickle.dumps(result))
    assert (result.rows, result.failure_count) == (320, 2)
    with pytest.raises(TypeError, match=r"\.ok"):
        bool(result)


def test_failures_past_the_limit_are_counted(make, command, monkeypatch):
    monkeypatch.setattr("gridaudit.datasets._verify._tally.MAX_LISTED_FAILURES", 3)
    dataset = make()
    for shard in (0, 1):
        dataset.edit_rows(shard, lambda rows: [wrong_answer(row) for row in rows])
    out = command("verify", dataset).out
    assert out.count("FAIL") == 3
    assert out.endswith(f"and 5 more\n{dataset}: 8 failures, 12 rows checked\n")


def test_a_datasets_text_cannot_steer_the_terminal(make, command):
    dataset = make()
    dataset.edit_rows(0, lambda rows: rows[0].update(instance_id="a\x1b[2J\nFAIL b"))
    out = command("verify", dataset).out
    assert r"(a\x1b[2J\nFAIL b)" in out
    assert out.replace("\n", "").isprintable()
