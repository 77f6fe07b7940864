"""Pictures drawn at a size that a model's processor keeps."""

import io
import random
import re

import numpy as np
import pytest
from PIL import Image

from gridaudit import GridError, tasks
from gridaudit.tasks._readback import picture_faults

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
BOTH = pytest.mark.parametrize("task", [BOARD, DUNGEON])
USUAL = {"min_pixels": 262_144, "max_pixels": 1_003_520}


def checked_picture(instance, image_multiple=1, min_pixels=0, max_pixels=2**24):
    image, trace = Image.open(io.BytesIO(instance.png)), instance.trace
    assert image.width % image_multiple == image.height % image_multiple == 0
    assert min_pixels <= image.width * image.height <= max_pixels
    assert picture_faults(trace, np.asarray(image), image.getpalette()) == []
    words = f"{image.width} pixels wide and {image.height} pixels high"
    assert words in instance.prompts["answer_and_annotation"]
    return image


@BOTH
@pytest.mark.parametrize("multiple", [28, 32])
@pytest.mark.parametrize("level", range(1, 6))
def test_every_level_fits_the_usual_limits(task, multiple, level):
    for index in range(12):
        instance = tasks.generate(task, 5, index, level=level, image_multiple=multiple, **USUAL)
        checked_picture(instance, multiple, **USUAL)
        assert level > 3 or min(instance.trace["cell_px"]) >= (32 if task == DUNGEON else 28)


@BOTH
@pytest.mark.parametrize("level", range(1, 6))
def test_the_default_size_is_one_that_qwen_keeps(task, level):
    for index in range(12):
        checked_picture(tasks.generate(task, 6, index, level=level), 28, max_pixels=1_003_520)


@pytest.mark.slow
@BOTH
@pytest.mark.parametrize("patch", [14, 16], ids=["Qwen2.5-VL", "Qwen3-VL"])
def test_the_real_processor_keeps_the_size(task, patch):
    qwen = pytest.importorskip("transformers.models.qwen2_vl.image_processing_pil_qwen2_vl")
    edges = {"shortest_edge": USUAL["min_pixels"], "longest_edge": USUAL["max_pixels"]}
    processor = qwen.Qwen2VLImageProcessorPil(patch_size=patch, size=edges)

    def is_kept(instance):
        image = Image.open(io.BytesIO(instance.png))
        _, down, across = processor(images=image, return_tensors="np")["image_grid_thw"][0]
        return (across * patch, down * patch) == image.size

    for level in range(1, 6):
        options = {"level": level, "image_multiple": 2 * patch, **USUAL}
        assert is_kept(tasks.generate(task, 0, level, **options))
    assert is_kept(tasks.generate(task, 0, level=5)) or patch != 14
    assert not is_kept(tasks.generate(task, 0, level=5, image_multiple=1, max_pixels=2**24))


@BOTH
def test_any_limits_are_met_by_every_instance_or_by_none(task):
    rng, refused = random.Random(0), 0
    for _ in range(60):
        least = rng.choice([0, rng.randrange(2_500_000)])
        limits = {
            "image_multiple": rng.choice([1, 7, 14, 28, 32, 48, 112, 448]),
            "min_pixels": least,
            "max_pixels": least + rng.choice([1, 3000, rng.randrange(1, 900_000)]),
        }
        level, outcomes = rng.randint(1, 5), set()
        for index in range(3):
            try:
                instance = tasks.generate(task, 1, index, level=level, **limits)
            except GridError as error:
                outcomes.add(error.code)
            else:
                checked_picture(instance, **limits)
                outcomes.add("drawn")
        assert outcomes in ({"drawn"}, {"bad_parameter"})
        refused += outcomes != {"drawn"}
    assert 10 < refused < 50


@BOTH
def test_the_size_changes_neither_the_scene_nor_the_colours(task):
    usual = tasks.generate(task, 4)
    colors = Image.open(io.BytesIO(usual.png)).getpalette()
    for limits in ({"max_pixels": 600_000}, {"min_pixels": 5_000_000}):
        sized = tasks.generate(task, 4, **limits)
        assert checked_picture(sized, **limits).getpalette() == colors
        assert all(sized.trace[key] == usual.trace[key] for key in ("grid", "start", "answer"))


@pytest.mark.parametrize(
    ("task", "options", "reason"),
    [
        (DUNGEON, {"max_pixels": 200_000}, "max_pixels=200000 is too few: .* 564480 pixels"),
        (BOARD, {"max_pixels": 40_000}, "12 . 12 cells is legible only from 280 . 280"),
        (BOARD, {"min_pixels": 9, "max_pixels": 8}, "at least min_pixels=9, not 8"),
        (BOARD, {"max_pixels": 0}, "max_pixels must be at least 1, not 0"),
        (BOARD, {"min_pixels": 2**40}, "min_pixels must be from 0 to 16777216"),
        (BOARD, {"image_multiple": 0}, "image_multiple must be from 1 to 4096"),
        (BOARD, {"image_multiple": 28, "min_pixels": 500_000, "max_pixels": 500_001}, "widen"),
    ],
)
def test_limits_that_no_legible_picture_meets_are_refused(task, options, reason):
    with pytest.raises(GridError, match=reason) as caught:
        tasks.generate(task, 0, **options)
    assert caught.value.code == "bad_parameter"


def test_the_area_that_a_refusal_names_is_enough():
    with pytest.raises(GridError) as caught:
        tasks.generate(DUNGEON, 0, max_pixels=1)
    area = int(re.search(r"= (\d+) pixels", str(caught.value))[1])
    checked_picture(tasks.generate(DUNGEON, 0, max_pixels=area), max_pixels=area)
