"""Every task as an evaluation for Inspect, which finds this package by its entry point."""

from collections.abc import Callable
from typing import Any

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._extras import needs_extra
from gridaudit._native.tasks import GENERATOR_VERSION
from gridaudit.tasks._registry import TASKS

with needs_extra("inspect"):
    from inspect_ai import Task, task
    from inspect_ai.dataset import MemoryDataset

    from gridaudit._inspect import samples, scorers


def _evaluation(name: str) -> Callable[..., Task]:
    def evaluation(
        count: int | None = None,
        dataset: str | None = None,
        split: str | None = None,
        parse: Any = "lenient",
        **parameters: Any,
    ) -> Task:
        """Ask about `count` fresh instances, or about a `split` of the stored `dataset`.

        `parameters` choose the fresh ones: `seed`, `mode`, `twins` and those of `tasks.generate`.
        """
        # A wrong argument is refused now, and not once the model has been paid.
        tasks.score("", 0, [], parse=parse)
        if count is not None and (type(count) is not int or not 1 <= count <= samples.MAX_COUNT):
            raise _refusal(f"count must be from 1 to {samples.MAX_COUNT:,}, not {count!r:.60}")
        if dataset is None:
            if split is not None:
                raise _refusal("split needs a dataset; give its folder as dataset")
            chosen = samples.fresh(name, count or samples.DEFAULT_COUNT, **parameters)
        elif parameters:
            raise _refusal(f"{min(parameters)} cannot be chosen for a stored dataset")
        else:
            # `-T` makes a number of a name such as 2024.
            chosen = samples.stored(
                name, str(dataset), split if split is None else str(split), count
            )

        first = chosen[0].metadata or {}
        boxes = [] if first["mode"] == "answer_only" else [scorers.box_reward(parse)]
        pairs = [scorers.twin_pairs(parse)] if first["twins"] else []
        return Task(
            MemoryDataset(chosen, name),
            scorer=[scorers.right_answer(parse), *pairs, *boxes, scorers.unparsed(parse)],
            version=GENERATOR_VERSION,
        )

    return evaluation


def _refusal(message: str) -> GridError:
    return GridError(message, "bad_parameter")


for _name in TASKS:
    task(name=_name)(_evaluation(_name))
