"""Datasets of format version 1, which every release must read. Never generate them again."""

import hashlib
import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from datasets import Image, load_dataset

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


def test_a_cast_gives_its_pictures_as_rgb(tmp_path):
    stored = load_dataset(str(FIXTURES / "trl"), split="train", cache_dir=str(tmp_path))
    cast = stored.cast_column("images", [Image(mode="RGB")])
    for before, after in zip(stored, cast, strict=True):
        assert after["images"][0].tobytes() == before["images"][0].convert("RGB").tobytes()


def command_of(dataset):
    """The words of the card's command, up to the folder."""
    card = (dataset.path / "README.md").read_text().splitlines()
    (words,) = (line.split() for line in card if line.startswith("gridaudit generate"))
    return words[1:-1]


def zero_some(shard):
    with shard.open("r+b") as stream:
        stream.seek(100)
        stream.write(bytes(4096))


def test_a_shard_whose_damage_is_in_its_digest_is_found_and_made_again(folder, command):
    dataset = folder("set")
    shutil.copytree(FIXTURES / "trl", dataset)
    rows = dataset.rows()
    zero_some(dataset.shard(0))
    sha256 = hashlib.sha256(dataset.shard(0).read_bytes()).hexdigest()
    dataset.edit_manifest(lambda manifest: manifest["shards"][0].update(sha256=sha256))

    (damaged,) = {failure.file for failure in verify(dataset).failures}
    (dataset.path / damaged).unlink()
    assert command(*command_of(dataset), dataset).status == 0
    assert verify(dataset).ok
    assert dataset.rows() == rows


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("layout", ["trl", "verl", "trace"])
def test_the_command_that_began_it_completes_it(folder, command, layout, finished):
    stored, dataset = folder("stored"), folder("set")
    for copy in (stored, dataset):
        shutil.copytree(FIXTURES / layout, copy)
    words = command_of(dataset)
    if not finished:
        dataset.edit_manifest(lambda manifest: manifest.update(complete=False, shards=[]))
    zero_some(dataset.shard(0))

    assert command(*words, dataset).status == 0
    assert dataset.rows() == stored.rows()
    schemas = (pq.read_schema(each.shard(0)) for each in (dataset, stored))
    assert next(schemas).equals(next(schemas), check_metadata=True)
    # Another pyarrow writes the same rows as other bytes.
    assert dataset.manifest() | {"shards": []} == stored.manifest() | {"shards": []}
    assert verify(dataset).ok

    assert command(*words, folder("new"), "--version", 1).status == 0
    assert folder("new").rows() == stored.rows()
