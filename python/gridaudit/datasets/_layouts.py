"""The columns of each layout, and instances as rows."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit.datasets._settings import REDRAW, Recipe, instance_id
from gridaudit.tasks._registry import TASKS
from gridaudit.tasks._scene import level_of

Row = dict[str, Any]
# Those of scenes or of maps, eight bytes each.
Fingerprints = NDArray[np.uint64]

IMAGE_TOKEN = "<image>"

# Indexes then stay below 2**53, which any JSON reader holds exactly.
_MAX_DRAWS = 1000

_TEXT = pa.string()
_MESSAGES = pa.list_(pa.struct({"role": _TEXT, "content": _TEXT}))
_EVERY_LAYOUT = {
    "instance_id": _TEXT,
    "task": _TEXT,
    "images": pa.list_(pa.struct({"bytes": pa.binary(), "path": _TEXT})),
    "answer_gt": _TEXT,
    "annotation_gt": _TEXT,
    "prompt_mode": _TEXT,
    "trace": _TEXT,
}
TRACE_PROMPTS = (
    "prompt",
    "prompt_active",
    "prompt_answer",
    "prompt_answer_only",
    "prompt_answer_and_annotation",
)
_OWN_COLUMNS = {
    "trl": {"prompt": _MESSAGES},
    "verl": {
        "prompt": _MESSAGES,
        "data_source": _TEXT,
        "reward_model": pa.struct({"style": _TEXT, "ground_truth": _TEXT}),
        "extra_info": pa.struct({"index": pa.int64(), "instance_id": _TEXT}),
    },
    "trace": dict.fromkeys((*TRACE_PROMPTS, "reward_contract"), _TEXT),
}
_REWARD_CONTRACT = json.dumps(
    {
        "annotation": {"id": "bbox_set_soft_iou_v0", "type": "bbox_set"},
        "answer": {"id": "answer_exact_match_v0", "type": "integer"},
        "reward_contract_version": "v0",
    }
)


def schema_of(recipe: Recipe) -> pa.Schema:
    """The columns, with the metadata that makes `datasets` decode the pictures."""
    return _schema(recipe.layout, recipe.has_levels)


@cache
def _schema(layout: str, has_levels: bool) -> pa.Schema:
    columns = _EVERY_LAYOUT | _OWN_COLUMNS[layout] | ({"level": pa.int64()} if has_levels else {})
    features = {name: _feature(kind) for name, kind in columns.items()}
    # The PNGs have a palette, and an array made of one would hold its indices.
    features["images"] = [{"mode": "RGB", "_type": "Image"}]
    return pa.schema(columns, {"huggingface": json.dumps({"info": {"features": features}})})


def _feature(kind: pa.DataType) -> object:
    # A bare list is the one spelling that `datasets` reads both before and since its version 4.
    if pa.types.is_list(kind):
        return [_feature(kind.value_type)]
    if pa.types.is_struct(kind):
        return {member.name: _feature(member.type) for member in kind}
    return {"dtype": str(kind), "_type": "Value"}


def make_rows(
    recipe: Recipe, seed: int, numbers: Iterable[int], taken: Fingerprints | None = None
) -> Iterator[Row]:
    """These rows of the series `seed`, off the sorted `taken` maps."""
    prefixes = {task: recipe.id_prefix(task, seed) for task in recipe.tasks}
    series: dict[str, Callable[..., tasks.Instance]] = {
        task: partial(tasks.generate, task, seed, **recipe.keywords(task)) for task in recipe.tasks
    }
    for number in numbers:
        task, index, twin = recipe.place(number)
        draw = partial(series[task], twin=twin)
        # Twins have one map, so both are drawn again equally often.
        instance = draw(index) if taken is None else _on_a_free_map(draw, index, taken)
        yield _row(recipe, number, instance_id(prefixes[task], instance.index, twin), instance)


def _on_a_free_map(
    draw: Callable[[int], tasks.Instance], index: int, taken: Fingerprints
) -> tasks.Instance:
    for attempt in range(_MAX_DRAWS):
        instance = draw(index + attempt * REDRAW)
        scene = TASKS[instance.task].scene.from_trace(instance.trace)
        (found,) = np.frombuffer(scene.map_fingerprint(), np.uint64)
        if found != taken.take(taken.searchsorted(found), mode="clip"):
            return instance
    raise GridError(
        f"{instance.task} has too few maps with these parameters: {_MAX_DRAWS:,} in a row were in "
        "another split; ask for fewer rows, or for larger scenes",
        "too_few_maps",
    )


def _row(recipe: Recipe, number: int, name: str, instance: tasks.Instance) -> Row:
    boxes = [[float(edge) for edge in edges] for edges in instance.annotation]
    answer_gt = {"type": "integer", "value": instance.answer}
    annotation_gt = {"type": "bbox_set", "value": boxes}
    prompts = instance.prompts
    prompt = prompts[recipe.mode]
    row: Row = {
        "instance_id": name,
        "task": TASKS[instance.task].id,
        "images": [{"bytes": instance.png, "path": None}],
        "answer_gt": json.dumps(answer_gt),
        "annotation_gt": json.dumps(annotation_gt),
        "prompt_mode": recipe.mode,
        "trace": instance._trace_json,
    }
    if recipe.layout == "trl":
        row["prompt"] = [{"role": "user", "content": prompt}]
    elif recipe.layout == "verl":
        truth = {"answer_gt": answer_gt, "annotation_gt": annotation_gt, "prompt_mode": recipe.mode}
        row["prompt"] = [{"role": "user", "content": IMAGE_TOKEN + prompt}]
        row["data_source"] = f"gridaudit/{instance.task}"
        row["reward_model"] = {"style": "rule", "ground_truth": json.dumps(truth)}
        row["extra_info"] = {"index": number, "instance_id": name}
    else:
        row["prompt"] = row["prompt_active"] = IMAGE_TOKEN + prompt
        row["prompt_answer"] = row["prompt_answer_only"] = IMAGE_TOKEN + prompts["answer_only"]
        row["prompt_answer_and_annotation"] = IMAGE_TOKEN + prompts["answer_and_annotation"]
        row["reward_contract"] = _REWARD_CONTRACT
    # Parsing the trace is slow beside making the row, and only a range needs it.
    level = recipe.parameters.get("level", TASKS[instance.task].default_level)
    row["level"] = level_of(instance.trace) if isinstance(level, list) else level
    return row
