"""Scoring a model's responses to a dataset."""

import os
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from statistics import fmean
from typing import Any

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit.datasets._results import GroupScore, Scorecard
from gridaudit.datasets._score._responses import Response, Responses, name_of, read_responses
from gridaudit.datasets._statistics import commonest, wilson
from gridaudit.datasets._storage import sound_records, trusting


@dataclass(slots=True)
class _Instance:
    """A ground truth, and the sums of its responses' rewards. `edges` are its boxes, packed."""

    task: str
    answer: int
    edges: bytes
    wants_boxes: bool
    responses: int = 0
    right: float = 0.0
    box_reward: float = 0.0
    well_formed: float = 0.0

    def take(self, response: str) -> None:
        edges = iter(memoryview(self.edges).cast("d"))
        boxes = list(zip(edges, edges, edges, edges, strict=True))
        mode: Any = "answer_and_annotation" if self.wants_boxes else "answer_only"
        rewards = tasks.score(response, self.answer, boxes, mode=mode)
        self.responses += 1
        self.right += rewards.answer_reward
        self.box_reward += rewards.annotation_reward
        self.well_formed += rewards.format


def score(path: str | os.PathLike[str], responses: Responses) -> Scorecard:
    """Score a model's responses to a gridaudit or Trace dataset, each in its row's mode.

    `responses` is a JSON Lines file, by path or open, or an iterable of mappings. Each has an
    `instance_id` and the text `response`. Several responses to one instance are averaged, so every
    answered instance weighs the same. A broken line or an unknown id raises `GridError`.
    """
    lines = read_responses(responses)
    # A wrong file is then refused before a large dataset is read.
    first = next(lines, None)
    if first is None:
        raise GridError(f"{name_of(responses)}: there are no responses", "bad_response")
    instances = _instances(path)
    for response in chain([first], lines):
        _take(path, instances, response)

    groups: defaultdict[tuple[str, int], list[_Instance]] = defaultdict(list)
    for instance in instances.values():
        groups[instance.task, instance.answer].append(instance)
    keys = sorted(groups)
    return Scorecard(
        sum(instance.responses for instance in instances.values()),
        _summary(None, None, instances.values()),
        tuple(
            _summary(task, None, chain(*(groups[key] for key in keys if key[0] == task)))
            for task in sorted({task for task, _ in keys})
        ),
        tuple(_summary(*key, groups[key]) for key in keys),
        tuple(name for name, instance in instances.items() if not instance.responses),
    )


def _instances(path: str | os.PathLike[str]) -> dict[str, _Instance]:
    instances = {}
    for record in sound_records(path, "labels"):
        with trusting(path, record):
            if record.instance_id in instances:
                raise GridError("an earlier row has the same instance_id", "wrong_row")
            answer, boxes = record.labels()
        instances[record.instance_id] = _Instance(
            str(record.task),
            answer,
            array("d", chain(*boxes)).tobytes(),
            record.mode != "answer_only",
        )
    return instances


def _take(path: str | os.PathLike[str], instances: dict[str, _Instance], line: Response) -> None:
    if (instance := instances.get(line.instance_id)) is None:
        message = f"{line.place}: {os.fspath(path)} has no instance {line.instance_id!r:.100}"
        raise GridError(message, "unknown_id")
    try:
        instance.take(line.text)
    except GridError as error:
        message = f"{os.fspath(path)}: the labels of {line.instance_id:.100} are broken: {error}"
        raise GridError(message, "bad_record") from None


def _summary(task: str | None, answer: int | None, members: Iterable[_Instance]) -> GroupScore:
    everyone = list(members)
    answered = [instance for instance in everyone if instance.responses]
    if not answered:
        return GroupScore(task, answer, len(everyone), 0, None, None, None, None, None, None)
    accuracy = fmean(each.right / each.responses for each in answered)
    box_rewards = [each.box_reward / each.responses for each in answered if each.wants_boxes]
    answers = Counter(each.answer for each in answered)
    guess = commonest(answers)
    return GroupScore(
        task,
        answer,
        len(everyone),
        len(answered),
        accuracy,
        wilson(accuracy, len(answered)),
        fmean(box_rewards) if box_rewards else None,
        fmean(each.well_formed / each.responses for each in answered),
        guess,
        answers[guess] / len(answered),
    )
