"""Datasets and pickles of format 2, which every release must read. Never make them again."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from datasets import load_dataset

from gridaudit.datasets import score, verify

FIXTURES = Path(__file__).parent / "format_2"
SIZES = {"trl": {"train": 4, "test": 2}, "verl": {"train": 2}, "trace": {"train": 2}}


@pytest.mark.parametrize("layout", SIZES)
def test_it_still_verifies_loads_and_scores(tmp_path, layout):
    folder, count = FIXTURES / layout, sum(SIZES[layout].values())
    assert json.loads((folder / "manifest.json").read_text())["format_version"] == 2
    result = verify(folder)
    assert (result.failures, result.rows) == ((), count)

    splits = load_dataset(str(folder), cache_dir=str(tmp_path))
    assert splits.num_rows == SIZES[layout]
    rows = [row for split in splits.values() for row in split]
    assert {row["images"][0].mode for row in rows} == {"RGB"}
    replies = [
        {"instance_id": row["instance_id"], "response": str(json.loads(row["answer_gt"])["value"])}
        for row in rows
    ]
    total = score(folder, replies).total
    assert (total.answered, total.accuracy) == (count, 1)


@pytest.mark.parametrize("layout", SIZES)
def test_its_command_still_makes_a_lost_shard(folder, command, layout):
    dataset = folder("set")
    shutil.copytree(FIXTURES / layout, dataset)
    rows = dataset.rows()
    dataset.shards()[0].unlink()
    words = (dataset.path / "README.md").read_text().splitlines()[-2].split()
    assert command(*words[1:-1], dataset).status == 0
    assert dataset.rows() == rows


def test_its_results_open_whole():
    pairs = pickle.loads((FIXTURES / "results.pickle").read_bytes())
    assert [type(result).__name__ for result, _ in pairs] == ["Verification", "Scorecard"]
    for result, members in pairs:
        assert members.items() <= result.to_dict().items()
