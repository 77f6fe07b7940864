"""Datasets of format version 1, which every release must read. Never generate them again."""

import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from datasets import load_dataset

from gridaudit.datasets import score, verify

FIXTURES = Path(__file__).parent / "format_1"


@pytest.mark.parametrize(("layout", "count"), [("trl", 4), ("verl", 2), ("trace", 2)])
def test_it_still_verifies_loads_and_scores(tmp_path, layout, count):
    folder = FIXTURES / layout
    assert json.loads((folder / "manifest.json").read_text())["format_version"] == 1
    result = verify(folder)
    assert (result.failures, result.rows) == ((), count)

    responses = []
    for row in load_dataset(str(folder), split="train", cache_dir=str(tmp_path)):
        assert list(row["images"][0].size) == json.loads(row["trace"])["image_size"]
        reply = {key: json.loads(row[f"{key}_gt"])["value"] for key in ("answer", "annotation")}
        responses.append({"instance_id": row["instance_id"], "response": json.dumps(reply)})
    total = score(folder, responses).total
    assert (total.answered, total.accuracy) == (count, 1)


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("layout", ["trl", "verl", "trace"])
def test_the_command_that_began_it_completes_it(folder, command, layout, finished):
    stored, dataset = folder("stored"), folder("set")
    for copy in (stored, dataset):
        shutil.copytree(FIXTURES / layout, copy)
    card = (dataset.path / "README.md").read_text().splitlines()
    (words,) = (line.split() for line in card if line.startswith("gridaudit generate"))
    if not finished:
        dataset.edit_manifest(lambda manifest: manifest.update(complete=False, shards=[]))
    with dataset.shard(0).open("r+b") as stream:
        stream.seek(100)
        stream.write(bytes(4096))

    assert command(*words[1:-1], dataset).status == 0
    assert dataset.rows() == stored.rows()
    schemas = (pq.read_schema(each.shard(0)) for each in (dataset, stored))
    assert next(schemas).equals(next(schemas), check_metadata=True)
    # Another pyarrow writes the same rows as other bytes.
    assert dataset.manifest() | {"shards": []} == stored.manifest() | {"shards": []}
    assert verify(dataset).ok

    assert command(*words[1:-1], folder("new"), "--version", 1).status == 0
    assert folder("new").rows() == stored.rows()
