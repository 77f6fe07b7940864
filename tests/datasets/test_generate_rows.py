import hashlib
import inspect
import json
import multiprocessing
import pickle
import subprocess
import sys
from dataclasses import FrozenInstanceError

import datasets as huggingface
import numpy as np
import pyarrow.parquet as pq
import pytest
from PIL import Image

import gridaudit
from gridaudit import GridError, rewards, tasks
from gridaudit.datasets import generate, verify
from gridaudit.datasets._settings import Choices

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]
EVERY_LAYOUT = [
    "instance_id",
    "task",
    "images",
    "answer_gt",
    "annotation_gt",
    "prompt_mode",
    "trace",
]
LAYOUTS = ["trl", "verl", "trace"]


def load(dataset, cache):
    return huggingface.load_dataset(str(dataset), split="train", cache_dir=str(cache))


def perfect_reply(row):
    values = (json.loads(row[key])["value"] for key in ("answer_gt", "annotation_gt"))
    return json.dumps(dict(zip(("answer", "annotation"), values, strict=True)))


def test_the_tasks_take_turns_and_rows_are_their_instances(make):
    rows = make().rows()
    assert len({row["instance_id"] for row in rows}) == len(rows) == 12
    for number, row in enumerate(rows):
        instance = tasks.generate(BOTH[number % 2], 3, number // 2)
        boxes = [[float(edge) for edge in box] for box in instance.annotation]
        assert row["task"] == instance.trace["task"]
        assert row["images"] == [{"bytes": instance.png, "path": None}]
        assert row["answer_gt"] == json.dumps({"type": "integer", "value": instance.answer})
        assert row["annotation_gt"] == json.dumps({"type": "bbox_set", "value": boxes})
        assert json.loads(row["trace"]) == instance.trace
        assert row["prompt_mode"] == "answer_and_annotation"
        assert row["prompt"] == [{"role": "user", "content": instance.prompts[row["prompt_mode"]]}]
        assert row.pop("level") == instance.trace["difficulty"]["level"] == 3
        assert list(row) == [*EVERY_LAYOUT, "prompt"]


def test_the_manifest_records_the_settings_and_digests(make):
    dataset = make(rows=7, box_scale=1000, mode="answer_only")
    assert dataset.manifest() == {
        "format": "gridaudit",
        "format_version": 3,
        "generator_version": tasks.generate(BOARD, 0).trace["generator_version"],
        "tasks": BOTH,
        "count": 6,
        "splits": [{"name": "train", "count": 6}],
        "twins": False,
        "seed": 3,
        "parameters": {"rows": 7, "box_scale": 1000},
        "mode": "answer_only",
        "layout": "trl",
        "shard_size": 4,
        "complete": True,
        "shards": [
            {
                "path": f"data/{shard.name}",
                "rows": 4,
                "bytes": shard.stat().st_size,
                "sha256": hashlib.sha256(shard.read_bytes()).hexdigest(),
            }
            for shard in dataset.shards()
        ],
    }
    assert {path.name for path in dataset.path.iterdir()} == {"README.md", "data", "manifest.json"}


def test_the_trace_layout_has_the_exports_types_and_encodings(make, corpus):
    theirs = pq.read_table(corpus / "trace" / "export.parquet")
    dataset = make(layout="trace")
    schema = pq.read_schema(dataset.shard(0))
    prompts = [name for name in theirs.schema.names if name.startswith("prompt")]
    assert set(schema.names) - {"level"} == {*EVERY_LAYOUT, *prompts, "reward_contract"}
    for name in set(schema.names) - {"trace", "level"}:
        assert schema.field(name).type == theirs.schema.field(name).type
    for key in ("task", "reward_contract"):
        assert {row[key] for row in dataset.rows()} == set(theirs[key].to_pylist())


@pytest.mark.parametrize("mode", ["answer_only", "answer_and_annotation"])
def test_the_trace_layout_holds_both_prompts(make, mode):
    row = make(layout="trace", mode=mode).rows()[0]
    prompts = {key: f"<image>{text}" for key, text in tasks.generate(BOARD, 3).prompts.items()}
    assert row["prompt"] == row["prompt_active"] == prompts[mode]
    assert row["prompt_answer"] == row["prompt_answer_only"] == prompts["answer_only"]
    assert row["prompt_answer_and_annotation"] == prompts["answer_and_annotation"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_load_dataset_decodes_the_pictures_and_rows_feed_the_reward(make, tmp_path, layout):
    dataset = make(layout=layout)
    (dataset.path / "data" / "train-00003.parquet.tmp").write_bytes(dataset.shard(0).read_bytes())
    rows = load(dataset, tmp_path / "cache")
    assert list(rows["instance_id"]) == [row["instance_id"] for row in dataset.rows()[:12]]
    for row in rows:
        (picture,) = row["images"]
        assert isinstance(picture, Image.Image)
        width, height = json.loads(row["trace"])["image_size"]
        assert np.array(picture).shape == (height, width, 3)
    replies = [[{"role": "assistant", "content": perfect_reply(row)}] for row in rows]
    assert rewards.trl_reward(completions=replies, **rows[:]) == [1.0] * 12


@pytest.mark.parametrize("other", [{"seed": 4}, {"mode": "answer_only"}, {"answer": 2}])
def test_a_namesake_is_not_served_from_the_cache(make, tmp_path, other):
    for dataset in (make("a/train"), make("b/train", **other)):
        rows = load(dataset, tmp_path / "cache").remove_columns("images")
        assert list(rows) == [{k: v for k, v in r.items() if k != "images"} for r in dataset.rows()]


@pytest.mark.parametrize(("mode", "bare"), [("answer_only", 1.0), ("answer_and_annotation", 0.5)])
def test_verl_rows_load_file_by_file_and_feed_compute_score(make, tmp_path, mode, bare):
    shard = str(make(layout="verl", mode=mode).shard(1))
    rows = huggingface.load_dataset("parquet", data_files=shard, cache_dir=str(tmp_path / "cache"))
    for number, row in enumerate(rows["train"], 4):
        (message,) = row["prompt"]
        assert message["content"].startswith("<image>")
        assert message["content"].count("<image>") == len(row["images"]) == 1
        assert row["images"][0].mode == "RGB"
        assert row["extra_info"] == {"index": number, "instance_id": row["instance_id"]}
        for reply, reward in (
            (perfect_reply(row), 1.0),
            (str(json.loads(row["answer_gt"])["value"]), bare),
            ("99", 0.0),
        ):
            result = rewards.compute_score(
                data_source=row["data_source"],
                solution_str=reply,
                ground_truth=row["reward_model"]["ground_truth"],
                extra_info=row["extra_info"],
            )
            assert result["score"] == reward


@pytest.mark.slow
def test_rows_depend_on_neither_workers_nor_shard_size(make):
    alone = make("alone", BOARD, count=2100, shard_size=5000, workers=1)
    threads = make("threads", BOARD, count=2100, shard_size=5000, workers=3)
    processes = make("processes", BOARD, count=2100, shard_size=333, workers=2)
    assert alone.files() == threads.files()
    assert alone.rows() == processes.rows()
    assert len(processes.shards()) == 7


def test_an_id_names_one_instance_in_any_dataset(make):
    def ids(name, **settings):
        return {row["instance_id"] for row in make(name, **settings).rows()}

    plain = ids("plain")
    assert ids("part", tasks=DUNGEON, count=2, layout="verl", mode="answer_only") < plain
    for name, value in {"seed": 4, "answer": 3, "box_scale": 1000}.items():
        assert not ids(name, **{name: value}) & plain


def test_each_parameter_goes_to_the_tasks_that_take_it(command, folder):
    flags = "--count 3 --answer 4 --rows 6 --cols 9 --total-chest-count 5 --box-scale 1000"
    outcome = command("generate", *BOTH, *flags.split(), "--out", folder("set"))
    assert (outcome.status, outcome.out) == (0, f"{folder('set')}: 6 rows in 1 shard\n")
    assert outcome.err == ""
    traces = [json.loads(row["trace"]) for row in folder("set").rows()]
    assert {(trace["answer"], trace["box_scale"]) for trace in traces} == {(4, 1000)}
    assert {(len(trace["grid"]), len(trace["grid"][0])) for trace in traces[::2]} == {(6, 9)}
    assert {len(trace["chests"]) for trace in traces[1::2]} == {5}
    assert verify(folder("set")).ok


@pytest.mark.parametrize(
    "settings",
    [
        {"layout": "verl", "cols": 8, "total_chest_count": 4},
        {"twins": True, "answer": range(1, 4), "count": None, "splits": {"b": 3, "a": 1}},
    ],
)
def test_the_cards_command_makes_the_same_dataset(make, command, folder, settings):
    dataset = make(**settings)
    card = (dataset.path / "README.md").read_text().splitlines()
    (words,) = (line.split() for line in card if line.startswith("gridaudit generate"))
    assert command(*words[1:-1], folder("again")).status == 0
    assert folder("again").files() == dataset.files()


def test_the_card_gives_a_call_for_a_range_that_no_flag_can_say(make, tmp_path, monkeypatch):
    dataset = make(answer=range(3, 0, -2))
    assert {json.loads(row["trace"])["answer"] for row in dataset.rows()} == {1, 3}
    assert verify(dataset).ok
    monkeypatch.chdir(tmp_path)
    exec((dataset.path / "README.md").read_text().splitlines()[-2], {"gridaudit": gridaudit})
    assert type(dataset)(tmp_path / "FOLDER").files() == dataset.files()


def test_each_spelling_of_one_choice_is_the_same_dataset(make):
    files = make(answer=2).files()
    assert make(answer=range(2, 3), level=3, rows=None, box_scale=None).files() == files


def test_every_keyword_of_an_instance_is_one_of_a_dataset():
    keywords = set(inspect.signature(tasks.generate).parameters) - {"task", "seed", "index", "twin"}
    assert set(Choices.__annotations__) == {*keywords, "mode", "twins"}
    assert keywords < set(inspect.signature(generate).parameters)


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"tasks": "maze"}, "unknown_task", "maze"),
        ({"tasks": []}, "bad_parameter", "one or more"),
        ({"tasks": [BOARD, f"task_puzzles__cell_board__{BOARD}"]}, "bad_parameter", "once"),
        ({"count": 0}, "bad_parameter", "count"),
        ({"count": 10**5000}, "bad_parameter", "count"),
        ({"count": 10**9}, "too_large", "shard size"),
        ({"seed": -1}, "bad_parameter", "seed"),
        ({"answer": 7}, "bad_parameter", DUNGEON),
        ({"tasks": DUNGEON, "rows": 8}, "bad_parameter", BOARD),
        ({"box_scale": "1000"}, "bad_parameter", "box_scale"),
        ({"mode": "boxes"}, "bad_parameter", "answer_only"),
        ({"layout": "jax"}, "bad_parameter", "verl"),
        ({"shard_size": 0}, "bad_parameter", "shard_size"),
        ({"workers": 0}, "bad_parameter", "workers"),
        ({"workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "bad_parameter", "not both"),
        ({"version": 0}, "bad_parameter", "version"),
        ({"version": 2}, "bad_parameter", "commit 4e34d15"),
        ({"level": range(10**18)}, "bad_parameter", "level"),
        ({"answer": range(0)}, "bad_parameter", "answer"),
        ({"out": ""}, "bad_parameter", "out"),
    ],
)
def test_impossible_settings_are_refused_before_a_folder_is_made(tmp_path, change, code, words):
    with pytest.raises(GridError, match=words) as caught:
        generate(**{"tasks": BOTH, "count": 2, "out": tmp_path / "set", **change})
    assert caught.value.code == code
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "change",
    [{"count": 2.0}, {"count": True}, {"seed": "7"}, {"tasks": 3}, {"count": None}, {"twins": 1}],
)
def test_arguments_of_the_wrong_kind_are_type_errors(tmp_path, change):
    with pytest.raises(TypeError):
        generate(**{"tasks": BOTH, "count": 2, "out": tmp_path / "set", **change})


def test_the_result_is_a_frozen_value(tmp_path):
    made = generate(BOARD, count=np.int64(3), rows=np.uint8(6), shard_size=2, out=tmp_path)
    shards = [str(tmp_path / "data" / f"train-0000{number}.parquet") for number in (0, 1)]
    assert made.to_dict() == {"path": str(tmp_path), "rows": 3, "shards": shards, "kept": 0}
    assert pickle.loads(pickle.dumps(made)) == made
    assert b"_results" not in pickle.dumps(made)
    with pytest.raises(FrozenInstanceError):
        made.rows = 4


@pytest.mark.slow
def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from gridaudit import datasets\n"
        "print('once')\n"
        f"print(datasets.generate({BOARD!r}, count=2001, out='set', workers=2).rows)\n"
    )
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout.split(), run.stderr) == (["once", "2001"], "")


@pytest.mark.parametrize(
    ("absent", "words", "status", "expected"),
    [
        ("pyarrow PIL tqdm filelock blake3", "--help", 0, "generate"),
        ("pyarrow PIL tqdm filelock blake3", "generate --help", 0, "--shard-size"),
        ("pyarrow", "verify set", 2, "'datasets' extra"),
        ("distributed", f"generate {BOARD} --count 1 --out set --scheduler x", 2, "'dask' extra"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, absent, words, status, expected):
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({absent.split()})); "
        "from gridaudit.cli import main; sys.exit(main())"
    )
    run = subprocess.run(
        [sys.executable, "-c", program, *words.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == status
    assert expected in run.stdout + run.stderr


@pytest.mark.slow
def test_a_worker_of_the_callers_own_pool_can_generate(tmp_path):
    settings = {"count": 2001, "out": tmp_path, "workers": 2}
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(generate, [BOARD], settings).rows == 2001
