"""Every task as an evaluation for Inspect, which finds this module by its entry point."""

import base64
import re
from collections.abc import Callable
from typing import Any

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._extras import needs_extra
from gridaudit._native.tasks import has_answer
from gridaudit.tasks._registry import TASKS
from gridaudit.tasks._scene import level_of

with needs_extra("inspect"):
    from inspect_ai import Task, task
    from inspect_ai.dataset import MemoryDataset, Sample
    from inspect_ai.model import ChatMessageUser, ContentImage, ContentText
    from inspect_ai.scorer import (
        Metric,
        Score,
        Scorer,
        Target,
        accuracy,
        grouped,
        mean,
        scorer,
        stderr,
    )
    from inspect_ai.solver import TaskState

# Inspect holds every sample in memory, each with its picture.
MAX_COUNT = 100_000


def _with_levels(**metrics: Metric) -> list[Metric]:
    """The metrics over all samples, and then over those of each level."""
    by_level = (
        grouped(metric, "level", all=False, name_template=f"level_{{group_name}}_{name}")
        for name, metric in metrics.items()
    )
    return [*metrics.values(), *by_level]


def _rewards(state: TaskState, target: Target, parse: Any) -> tasks.Score:
    truth = int(target.text), state.metadata["annotation"]
    return tasks.score(state.output.completion, *truth, mode=state.metadata["mode"], parse=parse)


@scorer(metrics=_with_levels(accuracy=accuracy(), stderr=stderr()))
def answer(parse: str = "strict") -> Scorer:
    """1 for the right count."""

    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=_rewards(state, target, parse).answer_reward)

    return score


@scorer(metrics=_with_levels(mean=mean(), stderr=stderr()))
def box_reward(parse: str = "strict") -> Scorer:
    """How well the boxes fit, whether or not the count is right."""

    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=_rewards(state, target, parse).annotation_reward)

    return score


@scorer(metrics=_with_levels(mean=mean()))
def unparsed(parse: Any = "strict") -> Scorer:
    """1 for a reply from which no answer can be read."""

    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        if has_answer(reply, parse=parse):
            return Score(value=0.0)
        hint = "; -T parse=lenient would read one" if has_answer(reply, parse="lenient") else ""
        return Score(value=1.0, explanation=f"The reply has no answer in the form asked for{hint}.")

    return score


def _sample(instance: tasks.Instance, mode: str) -> Sample:
    picture = ContentImage(image=f"data:image/png;base64,{base64.b64encode(instance.png).decode()}")
    return Sample(
        [ChatMessageUser(content=[picture, ContentText(text=instance.prompts[mode])])],
        target=str(instance.answer),
        id=f"{instance.task}-{instance.index}",
        metadata={
            "level": level_of(instance.trace) or TASKS[instance.task].default_level,
            "seed": instance.seed,
            "index": instance.index,
            "mode": mode,
            "annotation": instance.annotation,
        },
    )


def _drawn_from(value: object) -> Any:
    """`-T level=1-3` arrives as text."""
    if isinstance(value, str) and (ends := re.fullmatch(r"(\d{1,9})-(\d{1,9})", value)):
        return range(int(ends[1]), int(ends[2]) + 1)
    return value


def _evaluation(name: str) -> Callable[..., Task]:
    def evaluation(
        count: int = 200,
        seed: int = 0,
        mode: str = "answer_and_annotation",
        parse: Any = "strict",
        **parameters: object,
    ) -> Task:
        """Ask about `count` instances. The `parameters` are those of `tasks.generate`."""
        if type(count) is not int or not 1 <= count <= MAX_COUNT:
            message = f"count must be from 1 to {MAX_COUNT:,}, not {count!r:.60}"
            raise GridError(message, "bad_parameter")
        # A wrong mode or parse is refused now, and not once the model has been paid.
        chosen: Any = mode
        tasks.score("", 0, [], mode=chosen, parse=parse)
        keywords = {key: _drawn_from(value) for key, value in parameters.items()}
        instances = [tasks.generate(name, seed, index, **keywords) for index in range(count)]
        boxes = [] if mode == "answer_only" else [box_reward(parse)]
        return Task(
            MemoryDataset([_sample(instance, mode) for instance in instances], name),
            scorer=[answer(parse), *boxes, unparsed(parse)],
            version=instances[0].trace["generator_version"],
        )

    return evaluation


for _name in TASKS:
    task(name=_name)(_evaluation(_name))
