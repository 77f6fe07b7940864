import json
import re

import pyarrow.parquet as pq
import pytest
from datasets import load_dataset

from gridaudit import GridError
from gridaudit.datasets import generate, score, verify
from gridaudit.tasks._scene import Scene

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]


def rows_of(dataset, split):
    shards = sorted(dataset.path.glob(f"data/{split}-*"))
    return [row for shard in shards for row in pq.read_table(shard).to_pylist()]


@pytest.fixture
def few_maps(monkeypatch):
    """Take boards for one map if they begin with the same cells, so that maps collide."""

    def limit(cells):
        def fingerprint(scene):
            return scene.lines[0][:cells].ljust(8).encode()

        monkeypatch.setattr(Scene, "map_fingerprint", fingerprint)

    return limit


def test_load_dataset_finds_the_splits_by_name(command, folder, tmp_path):
    sizes = {"train": 5, "test": 2, "no": 1, "train_2": 1, "007": 1}
    flags = [word for name, count in sizes.items() for word in ("--split", f"{name}={count}")]
    dataset = folder("set")
    assert command("generate", *BOTH, *flags, "--shard-size", 4, "--out", dataset).status == 0
    loaded = load_dataset(str(dataset), cache_dir=str(tmp_path / "cache"))
    assert {name: len(rows) // 2 for name, rows in loaded.items()} == sizes
    grids = {str(json.loads(trace)["grid"]) for rows in loaded.values() for trace in rows["trace"]}
    assert len(grids) == 20
    assert command("verify", dataset, "--fail-on-overlap").status == 0


def test_a_splits_rows_follow_its_name_in_any_order_and_in_any_run(make):
    def made(name, **splits):
        return make(name, count=None, splits=splits)

    both, alone = made("both", train=6, test=2, dev=1), made("alone", test=3)
    assert rows_of(both, "train") == make().rows()
    assert rows_of(both, "test") == rows_of(alone, "test")[:4]
    assert made("reversed", dev=1, test=2, train=6).files() == both.files()
    assert verify(alone, against=make()).ok
    assert verify(made("dev", dev=3), against=alone).ok


def test_an_instance_on_the_map_of_an_earlier_split_is_drawn_again(make, few_maps):
    settings = {"tasks": BOARD, "count": None, "splits": {"train": 12, "dev": 12, "test": 12}}
    unaware = make("unaware", **settings)
    few_maps(6)
    assert {failure.code for failure in verify(unaware).failures} == {"overlap"}

    dataset = make(**settings)
    train, dev, test = (
        {json.loads(row["trace"])["grid"][0][:6] for row in rows_of(dataset, split)}
        for split in settings["splits"]
    )
    assert len(train | dev | test) == len(train) + len(dev) + len(test)
    assert len({row["instance_id"] for row in dataset.rows()}) == 36
    assert verify(dataset).ok

    whole = dataset.files()
    for name in ("train-00001", "test-00000", "test-00002"):
        (dataset.path / "data" / f"{name}.parquet").unlink()
    assert make(**settings).files() == whole
    assert make("other", **settings, shard_size=50, workers=1).rows() == dataset.rows()


def test_too_few_maps_for_the_splits_is_an_error(make, few_maps):
    few_maps(0)
    with pytest.raises(GridError, match="too few maps") as caught:
        make(tasks=BOARD, count=None, splits={"train": 1, "test": 1}, workers=1)
    assert caught.value.code == "too_few_maps"


def test_a_row_of_another_split_fails(make):
    dataset = make(tasks=BOARD, count=None, splits={"a": 2, "train": 2})
    stray = rows_of(dataset, "a")[0]
    table = pq.read_table(dataset.shard(0))
    pq.write_table(table.from_pylist([stray, table.to_pylist()[1]], table.schema), dataset.shard(0))
    codes = [failure.code for failure in verify(dataset).failures]
    assert codes == ["wrong_digest", "wrong_row", "overlap"]


def test_each_split_that_was_asked_is_scored_apart(make, command, tmp_path):
    dataset = make(tasks=BOARD, count=None, splits={"train": 5, "test": 3}, answer=2)
    lines = [{"instance_id": r["instance_id"], "response": "2"} for r in rows_of(dataset, "test")]
    (path := tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert command("score", dataset, path).out.endswith("3 responses to 3 instances of test\n")

    lines.append({"instance_id": rows_of(dataset, "train")[0]["instance_id"], "response": "1"})
    card = score(dataset, lines)
    assert [(g.split, g.answered, g.instances, g.accuracy) for g in card.by_split] == [
        ("test", 3, 3, 1),
        ("train", 1, 5, 0),
    ]
    assert (card.total, card.by_task) == (None, ())
    assert [g.accuracy for g in card.by_answer + card.by_level] == [1, 0, 1, 0]
    path.write_text("\n".join(map(json.dumps, lines)))
    out = command("score", dataset, path).out
    assert re.findall(rf"^{BOARD}, (\w+) +\S+ +(\S+)", out, re.MULTILINE) == [
        ("test", "100.0%"),
        ("train", "0.0%"),
    ]
    assert not re.search(r"75\.0%|37\.5%|^all", out, re.MULTILINE)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "--count --split"),
        ("--count 2 --split a=2", "not allowed with"),
        ("--split test", "test=200"),
        ("--split test=0.2", "test=200"),
        ("--split a=1 --split b=0", "the count of b"),
        ("--split a=1 --split a=2", "named twice"),
        ("--split a=1 --split A=2", "named twice"),
        ("--split ../a=1", "letters, digits or underscores"),
        ("--split my-test=1", "letters, digits or underscores"),
        ("--split all=1", "other than 'all'"),
    ],
)
def test_impossible_splits_are_refused(command, tmp_path, flags, words):
    outcome = command("generate", BOARD, *flags.split(), "--out", tmp_path / "set")
    assert outcome.status == 2
    assert words in outcome.err
    assert not list(tmp_path.iterdir())


def test_a_count_and_splits_together_are_refused(tmp_path):
    with pytest.raises(GridError, match="not both"):
        generate(BOARD, count=1, splits={"test": 1}, out=tmp_path)
