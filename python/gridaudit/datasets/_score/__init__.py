"""Scoring a model's responses to a dataset."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from statistics import fmean
from typing import Any, Literal

from gridaudit._errors import GridError
from gridaudit.datasets._results import GroupScore, Scorecard
from gridaudit.datasets._score._marking import Paper, Truth, marked, read_truths
from gridaudit.datasets._score._responses import Response, Responses, name_of, read_responses
from gridaudit.datasets._settings import one_of
from gridaudit.datasets._statistics import commonest, paired_interval, wilson


def score(
    path: str | os.PathLike[str],
    responses: Responses,
    *,
    parse: Literal["strict", "lenient"] = "strict",
    baseline: Responses | None = None,
) -> Scorecard:
    """Score a model's responses to a gridaudit or Trace dataset, each in its row's mode.

    `responses` is a JSON Lines file, by path or open, or an iterable of mappings. Each has an
    `instance_id` and the text `response`, or is a line of OpenAI's batch output. Several responses
    to one instance are averaged, so every answered instance weighs the same. A broken line or an
    unknown id raises `GridError`.

    `parse` is that of `gridaudit.tasks.score`. `baseline` is another model's responses, to compare
    on the instances that both answered.
    """
    one_of("parse", parse, ("strict", "lenient"))
    given = [responses] if baseline is None else [responses, baseline]
    opened = [_opened(each) for each in given]
    truths = read_truths(path)
    paper, *others = (marked(os.fspath(path), truths, lines, parse) for lines in opened)
    for source, each in zip(given, (paper, *others), strict=True):
        if not each.marks:
            message = f"{name_of(source)}: there are no responses, as every request failed"
            raise GridError(message, "bad_response")
    if not others:
        return _scorecard(truths.values(), paper, None)
    if paper.marks.keys().isdisjoint(others[0].marks):
        raise GridError("the baseline answers none of the same instances", "bad_response")
    card = _scorecard(truths.values(), paper, others[0])
    return replace(card, baseline=_scorecard(truths.values(), others[0], None))


def _opened(responses: Responses) -> Iterator[Response]:
    """The lines. Reading the first now refuses a wrong file before a large dataset is read."""
    lines = read_responses(responses)
    if (first := next(lines, None)) is None:
        raise GridError(f"{name_of(responses)}: there are no responses", "bad_response")
    return chain([first], lines)


def _scorecard(dataset: Collection[Truth], paper: Paper, baseline: Paper | None) -> Scorecard:
    # A model that was asked the test split has not left the training split unanswered.
    asked = {truth.split for truth in dataset if truth.instance_id in paper.marks}
    truths = [truth for truth in dataset if truth.split in asked]

    def by(*names: str) -> tuple[GroupScore, ...]:
        groups: defaultdict[tuple[Any, ...], list[Truth]] = defaultdict(list)
        for truth in truths:
            if None not in (key := tuple(getattr(truth, name) for name in names)):
                groups[key].append(truth)
        return tuple(
            replace(_summary(groups[key], paper, baseline), **dict(zip(names, key, strict=True)))
            for key in sorted(groups)
        )

    return Scorecard(
        sum(marks.responses for marks in paper.marks.values()),
        _summary(truths, paper, baseline),
        by("task"),
        by("task", "answer"),
        tuple(truth.instance_id for truth in truths if truth.instance_id not in paper.marks),
        by("task", "level"),
        by("task", "split"),
        paper.failed_requests,
    )


def _summary(members: list[Truth], paper: Paper, baseline: Paper | None) -> GroupScore:
    answered = [truth for truth in members if truth.instance_id in paper.marks]
    if not answered:
        return GroupScore(None, None, len(members), 0, None, None, None, None, None, None, 0, 0)
    marks = [paper.marks[truth.instance_id] for truth in answered]
    accuracy = fmean(each.accuracy for each in marks)
    box_rewards = [
        each.box_reward / each.responses
        for each, truth in zip(marks, answered, strict=True)
        if truth.wants_boxes
    ]
    answers = Counter(truth.answer for truth in answered)
    guess = commonest(answers)
    group = GroupScore(
        None,
        None,
        len(members),
        len(answered),
        accuracy,
        wilson(accuracy, len(answered)),
        fmean(box_rewards) if box_rewards else None,
        fmean(each.well_formed / each.responses for each in marks),
        guess,
        answers[guess] / len(answered),
        sum(each.unparsed for each in marks),
        sum(each.lenient_reads for each in marks),
    )
    if baseline is None:
        return group
    leads = [
        each.accuracy - baseline.marks[truth.instance_id].accuracy
        for each, truth in zip(marks, answered, strict=True)
        if truth.instance_id in baseline.marks
    ]
    if not leads:
        return replace(group, paired=0)
    interval = paired_interval(leads)
    return replace(group, paired=len(leads), difference=fmean(leads), difference_interval=interval)
