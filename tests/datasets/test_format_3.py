"""Datasets and pickles of format 3, which every release must read. Never make them again."""

import json
import pickle
from pathlib import Path

import pytest
from datasets import load_dataset

from gridaudit.datasets import score, verify

FIXTURES = Path(__file__).parent / "format_3"
SIZES = {"trl": {"train": 4, "test": 4}, "verl": {"test": 1}, "trace": {"train": 2}}


@pytest.mark.parametrize("layout", SIZES)
def test_it_still_verifies_loads_and_scores(tmp_path, layout):
    folder = FIXTURES / layout
    assert json.loads((folder / "manifest.json").read_text())["format_version"] == 3
    result = verify(folder)
    assert (result.failures, result.rows) == ((), sum(SIZES[layout].values()))

    splits = load_dataset(str(folder), cache_dir=str(tmp_path))
    assert splits.num_rows == SIZES[layout]
    replies = [
        {"instance_id": row["instance_id"], "response": str(json.loads(row["answer_gt"])["value"])}
        for split in splits.values()
        for row in split
    ]
    groups = score(folder, replies).by_split
    assert {(it.accuracy, it.both_right) for it in groups} == {(1, None if layout == "verl" else 1)}


def test_its_results_open_whole():
    pairs = pickle.loads((FIXTURES / "results.pickle").read_bytes())
    assert [type(result).__name__ for result, _ in pairs] == ["Instance", "Scorecard"]
    for result, members in pairs:
        assert members.items() <= result.to_dict().items()
