"""Datasets of format version 1, which every release must read. Never generate them again."""

import json
from pathlib import Path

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
