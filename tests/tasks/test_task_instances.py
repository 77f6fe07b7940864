"""`tasks.generate`: determinism, refusals, and the result as a value."""

import base64
import copy
import dataclasses
import hashlib
import io
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from gridaudit import GridError, tasks

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"

# A change here is a change of generator: it needs a new version. The PNG's bytes are
# free to change, so its pixels are pinned instead.
QWEN_3 = {"image_multiple": 32, "min_pixels": 262_144, "twin": True}
PINNED = [
    (BOARD, {}, "e80e274f39f1743b 5c304baa7ba1db06 e0b1edea890126af"),
    (BOARD, QWEN_3, "22741e1441b0bb1c 5f07851423c9eeb0 03a5cba9732fe3e8"),
    (DUNGEON, {}, "3fbd868a50e833fc ae9bc6de28d0e2eb a0c8d4dbeb81a232"),
    (DUNGEON, QWEN_3, "942d531d869f04a9 112fff153a305cb4 4a65a90a7c4fa2ef"),
]


def digests(task, **options):
    hashes = {name: hashlib.sha256() for name in ("scenes", "pixels", "words")}
    for seed, index in [*((0, index) for index in range(40)), (2**64 - 1, 2**64 - 1)]:
        instance = tasks.generate(task, seed, index, **options)
        trace = instance.trace
        chests = [chest["cell"] for chest in trace.get("chests", ())]
        hashes["scenes"].update(json.dumps([trace["grid"], trace["start"], chests]).encode())
        hashes["pixels"].update(Image.open(io.BytesIO(instance.png)).convert("RGB").tobytes())
        hashes["words"].update(json.dumps([instance.prompts, trace], sort_keys=True).encode())
    return {name: digest.hexdigest()[:16] for name, digest in hashes.items()}


@pytest.mark.parametrize(("task", "options", "pinned"), PINNED)
def test_generator_version_3_is_pinned(task, options, pinned):
    assert " ".join(digests(task, version=3, level=range(1, 6), **options).values()) == pinned


def test_another_process_makes_the_same_instances_in_another_order():
    requests = [(task, 8, index) for index in range(10) for task in (BOARD, DUNGEON)]
    program = (
        "import pickle, sys; from gridaudit import tasks; "
        f"pickle.dump([tasks.generate(*r) for r in {requests[::-1]}], sys.stdout.buffer)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "99"}
    made = subprocess.check_output([sys.executable, "-c", program], env=environment)
    with ThreadPoolExecutor(4) as threads:
        here = list(threads.map(lambda request: tasks.generate(*request), requests))
    assert pickle.loads(made)[::-1] == here


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
def test_neighbouring_seeds_share_no_scene(task):
    made = [tasks.generate(task, seed, index) for seed in range(10) for index in range(10)]
    assert len({tuple(instance.trace["grid"]) for instance in made}) == 100


@pytest.mark.parametrize(
    ("task", "options", "reason"),
    [
        (BOARD, {"answer": 0}, "answer must be from 1 to 8 for reachable_region_size, not 0"),
        (BOARD, {"answer": 9}, "answer must be from 1 to 8"),
        (BOARD, {"rows": 5}, "rows must be from 6 to 32"),
        (BOARD, {"cols": 33}, "cols must be from 6 to 32"),
        (BOARD, {"rows": 2**70}, "rows must be"),
        (BOARD, {"rows": 10**5000}, "rows must be"),
        (BOARD, {"total_chest_count": 4}, "total_chest_count=4 does not apply"),
        (DUNGEON, {"answer": -1}, "answer must be from 0 to 6"),
        (DUNGEON, {"answer": 7}, "answer must be from 0 to 6"),
        (DUNGEON, {"total_chest_count": 3}, "total_chest_count must be from 4 to 6"),
        (DUNGEON, {"answer": 5, "total_chest_count": 4}, "more reachable chests than chests"),
        (DUNGEON, {"rows": 10}, "rows=10 does not apply"),
        (DUNGEON, {"cols": 10}, "cols=10 does not apply"),
        (DUNGEON, {"box_scale": 100}, "box_scale must be 'pixels' or 1000, not 100"),
        (DUNGEON, {"box_scale": "1000"}, "box_scale must be 'pixels' or 1000, not '1000'"),
        (BOARD, {"seed": -1}, "seed must be from 0 to"),
        (BOARD, {"seed": 2**64}, "seed must be from 0 to"),
        (BOARD, {"index": -1}, "index must be from 0 to"),
    ],
)
def test_impossible_parameters_are_refused_with_the_reason(task, options, reason):
    with pytest.raises(GridError, match=reason) as caught:
        tasks.generate(task, **{"seed": 0, **options})
    assert caught.value.code == "bad_parameter"


@pytest.mark.parametrize("name", ["maze", "", "\ud800"])
def test_an_unknown_task_is_refused_with_the_known_ones(name):
    with pytest.raises(GridError, match=f"{BOARD} or {DUNGEON}") as caught:
        tasks.generate(name, 0)
    assert caught.value.code == "unknown_task"


@pytest.mark.parametrize(
    "options",
    [{"task": None}, {"seed": "1"}, {"seed": None}, {"index": 1.0}, {"answer": True}, {"twin": 1}],
)
def test_an_argument_of_the_wrong_kind_is_named(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        tasks.generate(**{"task": BOARD, "seed": 0, **options})


def test_numpy_integers_are_integers():
    made = tasks.generate(BOARD, np.uint64(3), np.int8(2), rows=np.int64(7))
    assert made == tasks.generate(BOARD, 3, 2, rows=7)
    assert type(made.seed) is type(made.index) is int


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
def test_an_instance_is_a_frozen_value(task):
    instance = tasks.generate(task, 1, answer=2)
    assert repr(instance) == f"Instance(task={task!r}, seed=1, index=0, answer=2)"
    with pytest.raises(dataclasses.FrozenInstanceError):
        instance.answer = 3
    instance.annotation[0].clear()
    instance.trace.clear()
    instance.prompts.clear()
    twins = [tasks.generate(task, 1, answer=2), pickle.loads(pickle.dumps(instance))]
    assert len({instance, copy.deepcopy(instance), *twins}) == 1
    assert instance != tasks.generate(task, 1, 1, answer=2)

    record = json.loads(json.dumps(instance.to_dict()))
    assert base64.b64decode(record.pop("png_base64")) == instance.png
    assert all(value == getattr(twins[0], name) for name, value in record.items())


def test_a_pickle_from_a_later_release_is_refused():
    instance = tasks.generate(BOARD, 1)
    with pytest.raises(GridError, match="format 2; upgrade"):
        copy.copy(instance).__setstate__((2, "anything"))
    restore, _ = tasks.score("", 0, []).__reduce__()
    with pytest.raises(GridError, match="format 2; upgrade"):
        restore(2, "anything")
