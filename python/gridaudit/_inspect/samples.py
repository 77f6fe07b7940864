"""Instances as Inspect's samples: fresh ones, or the rows of a stored dataset."""

import base64
import re
from collections.abc import Sequence
from typing import Any

from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit.tasks._registry import TASKS
from gridaudit.tasks._scene import Scene
from gridaudit.tasks._series import EVALUATION, series_seed

DEFAULT_COUNT = 200
# Inspect holds every sample in memory, each with its picture.
MAX_COUNT = 100_000


def fresh(
    task: str,
    count: int,
    seed: int = 0,
    mode: Any = "answer_and_annotation",
    twins: bool = False,
    **parameters: object,
) -> list[Sample]:
    """Instances of a series that no dataset's split has, each followed by its twin if `twins`."""
    if "twin" in parameters:
        raise GridError("write twins, which gives each instance with its twin", "bad_parameter")
    keywords = {key: _drawn_from(value) for key, value in parameters.items()}
    # These refuse a wrong mode, seed or twins, in the words of any other call.
    tasks.score("", 0, [], mode=mode)
    tasks.generate(task, seed, twin=twins, **keywords)
    series = series_seed(seed, EVALUATION)

    def sample(index: int, twin: bool) -> Sample:
        instance = tasks.generate(task, series, index, twin=twin, **keywords)
        name = f"{task}-{index}"
        return _sample(
            f"{name}-twin" if twin else name,
            instance.png,
            instance.prompts[mode],
            TASKS[task].scene.from_trace(instance.trace),
            instance.answer,
            annotation=instance.annotation,
            mode=mode,
            twins=twins,
            pair=name,
            seed=series,
            index=index,
            twin=twin,
        )

    halves = (False, True) if twins else (False,)
    return [sample(index, twin) for index in range(count) for twin in halves]


def _drawn_from(value: object) -> Any:
    """`-T level=1-3` arrives as text."""
    if isinstance(value, str) and (ends := re.fullmatch(r"(\d{1,9})-(\d{1,9})", value)):
        return range(int(ends[1]), int(ends[2]) + 1)
    return value


def stored(task: str, path: str, split: str | None, count: int | None) -> list[Sample]:
    """A split's rows of one task: all, or the first `count` instances with any twins."""
    from gridaudit.datasets._storage import sound_parts, sound_records, trusting

    parts = sound_parts(path)
    split = _chosen_split(path, split, list(dict.fromkeys(part.split for part in parts)))
    found: list[Sample] = []
    pairs = set()
    for record in sound_records(path, (it for it in parts if it.split == split), "everything"):
        if record.task != task:
            continue
        pairs.add(pair := str(record.pair() or record.instance_id))
        if count is not None and len(pairs) > count:
            break
        if len(pairs) > MAX_COUNT:
            message = f"{path}: {split} has over {MAX_COUNT:,} instances; give a count"
            raise GridError(message, "too_large")
        with trusting(path, record):
            answer, boxes = record.labels()
            sample = _sample(
                record.instance_id,
                record.picture(),
                record.prompt(),
                record.scene(),
                answer,
                annotation=list(map(list, boxes)),
                mode=record.mode,
                twins=record.pair() is not None,
                pair=pair,
            )
        found.append(sample)
    if not found:
        raise GridError(f"{path}: {split} has no row of {task}", "unknown_task")
    return found


def _chosen_split(path: str, asked: str | None, splits: Sequence[str]) -> str:
    split = asked or (splits[0] if len(splits) == 1 else "test")
    if split not in splits:
        message = f"{path}: split must be {' or '.join(splits)}, not {split!r:.80}"
        raise GridError(message, "bad_parameter")
    return split


def _sample(
    name: str, png: bytes, prompt: str, scene: Scene, answer: int, **metadata: object
) -> Sample:
    """The metadata is all that a scorer sees of the instance, so a log can be scored again."""
    picture = ContentImage(image=f"data:image/png;base64,{base64.b64encode(png).decode()}")
    return Sample(
        [ChatMessageUser(content=[picture, ContentText(text=prompt)])],
        target=str(answer),
        id=name,
        metadata={
            "level": scene.level or "none",
            "answer": answer,
            "boxing_all": scene.reward_for_boxing_all(),
            **metadata,
        },
    )
