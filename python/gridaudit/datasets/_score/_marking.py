"""Marking one model's responses against a dataset's labels."""

import os
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._native.tasks import has_answer
from gridaudit.datasets._score._responses import Response
from gridaudit.datasets._storage import sound_records, trusting
from gridaudit.datasets._storage._records import Pair, Part


@dataclass(frozen=True, slots=True)
class Truth:
    """A row's labels, and the groups that it counts in.

    `edges` are its boxes, packed, and `part` is the number of the part that holds it.
    """

    instance_id: str
    task: str
    answer: int
    level: int | None
    split: str
    edges: bytes
    wants_boxes: bool
    pair: Pair | None
    part: int


@dataclass(slots=True)
class Marks:
    """Sums over the responses to one instance."""

    responses: int = 0
    right: float = 0.0
    box_reward: float = 0.0
    well_formed: float = 0.0
    unparsed: int = 0
    lenient_reads: int = 0

    @property
    def accuracy(self) -> float:
        return self.right / self.responses

    def add(self, truth: Truth, response: str, parse: Any) -> None:
        edges = iter(memoryview(truth.edges).cast("d"))
        boxes = list(zip(edges, edges, edges, edges, strict=True))
        mode: Any = "answer_and_annotation" if truth.wants_boxes else "answer_only"
        rewards = tasks.score(response, truth.answer, boxes, mode=mode, parse=parse)
        self.responses += 1
        self.right += rewards.answer_reward
        self.box_reward += rewards.annotation_reward
        self.well_formed += rewards.format
        if not (rewards.answer_reward or has_answer(response, parse=parse)):
            self.unparsed += 1
            self.lenient_reads += has_answer(response, parse="lenient")


@dataclass
class Paper:
    """One model's `marks`, by the id of each instance that it answered."""

    marks: defaultdict[str, Marks] = field(default_factory=lambda: defaultdict(Marks))
    failed_requests: int = 0


def read_truths(path: str | os.PathLike[str], parts: Sequence[Part]) -> dict[str, Truth]:
    """Every row's, by its id."""
    truths = {}
    for number, part in enumerate(parts):
        for record in sound_records(path, [part], "labels"):
            with trusting(path, record):
                if record.instance_id in truths:
                    raise GridError("an earlier row has the same instance_id", "wrong_row")
                answer, boxes = record.labels()
                level = record.level()
            truths[record.instance_id] = Truth(
                record.instance_id,
                str(record.task),
                answer,
                level,
                record.split,
                array("d", chain(*boxes)).tobytes(),
                record.mode != "answer_only",
                record.pair(),
                number,
            )
    return truths


def rewards_for_boxing_all(
    path: str | os.PathLike[str], parts: Sequence[Part], truths: Iterable[Truth]
) -> dict[str, float]:
    """What boxing everything earns on these rows, by id. Only their scenes are read."""
    part_of = {truth.instance_id: truth.part for truth in truths if truth.wants_boxes}
    rewards = {}
    for record in sound_records(path, (parts[at] for at in set(part_of.values())), "scenes"):
        if record.instance_id in part_of:
            with trusting(path, record):
                rewards[record.instance_id] = record.scene().reward_for_boxing_all()
    return rewards


def marked(dataset: str, truths: dict[str, Truth], lines: Iterable[Response], parse: str) -> Paper:
    """The marks of these lines. `dataset` is what messages call it."""
    paper = Paper()
    for line in lines:
        if (truth := truths.get(line.instance_id)) is None:
            message = f"{line.place}: {dataset} has no instance {line.instance_id!r:.100}"
            raise GridError(message, "unknown_id")
        paper.failed_requests += not line.texts
        try:
            for text in line.texts:
                paper.marks[truth.instance_id].add(truth, text, parse)
        except GridError as error:
            message = f"{dataset}: the labels of {line.instance_id:.100} are broken: {error}"
            raise GridError(message, "bad_record") from None
    return paper
