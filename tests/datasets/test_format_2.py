"""Datasets and pickles of format 2, which every release must read. Never make them again."""

import json
import pickle
import re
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
    groups = score(folder, replies).by_split
    assert (sum(it.answered for it in groups), {it.accuracy for it in groups}) == (count, {1})


@pytest.mark.parametrize("stored", ["format_1/trl", "format_2/trl", "format_2/verl"])
@pytest.mark.parametrize("finished", [True, False])
def test_generating_over_an_earlier_format_overwrites_nothing(folder, command, stored, finished):
    dataset = folder("set")
    shutil.copytree(FIXTURES.parent / stored, dataset)
    dataset.shards()[0].unlink()
    if not finished:
        dataset.edit_manifest(lambda manifest: manifest.update(complete=False, shards=[]))
    before = dataset.files()
    card = (dataset.path / "README.md").read_text()
    (words,) = re.findall("^gridaudit (generate.*) FOLDER$", card, re.MULTILINE)
    for asked in (words, re.sub(r"--version \d", "", words)):
        outcome = command(*asked.split(), dataset)
        assert (outcome.status, "4e34d15" in outcome.err) == (2, True)
        assert dataset.files() == before


def test_its_results_open_whole():
    pairs = pickle.loads((FIXTURES / "results.pickle").read_bytes())
    assert [type(result).__name__ for result, _ in pairs] == ["Verification", "Scorecard"]
    for result, members in pairs:
        assert members.items() <= result.to_dict().items()
