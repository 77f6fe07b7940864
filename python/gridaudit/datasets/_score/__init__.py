"""Scoring a model's responses to a dataset."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Literal

from gridaudit._errors import GridError
from gridaudit.datasets._results import Scorecard
from gridaudit.datasets._score._marking import marked, read_truths, rewards_for_boxing_all
from gridaudit.datasets._score._responses import Response, Responses, name_of, read_responses
from gridaudit.datasets._score._scorecard import Summary
from gridaudit.datasets._settings import one_of
from gridaudit.datasets._storage import sound_parts


def score(
    path: str | os.PathLike[str],
    responses: Responses,
    *,
    parse: Literal["strict", "lenient"] = "lenient",
    baseline: Responses | None = None,
) -> Scorecard:
    """Score a model's responses to a gridaudit or Trace dataset, each in its row's mode.

    Several responses to one instance are averaged, so every answered instance weighs the same.

    Args:
        path: The dataset's folder.
        responses: A JSON Lines file, by path or open, or an iterable of mappings. Each has an
            `instance_id` and the text `response`, or is a line of OpenAI's batch output.
        parse: "lenient" reads the answer that ends a reply; "strict" is Trace's exact rules.
        baseline: Another model's responses, to compare on the instances that both answered.

    Returns:
        A `Scorecard`, in which each split is scored apart.

    Raises:
        GridError: A line is broken or names no instance, or the dataset is damaged.
        OSError: A file cannot be opened.
        TypeError: `responses` is none of those forms.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> first = datasets.rows("reachable_region_size")[0]
        >>> reply = {"instance_id": first["instance_id"], "response": "99"}
        >>> total = datasets.score("boards", [reply]).total
        >>> total.answered, total.instances, total.accuracy
        (1, 5, 0.0)
    """
    one_of("parse", parse, ("strict", "lenient"))
    given = [responses] if baseline is None else [responses, baseline]
    opened = [_opened(each) for each in given]
    parts = sound_parts(path)
    truths = read_truths(path, parts)
    paper, *others = (marked(os.fspath(path), truths, lines, parse) for lines in opened)
    for source, each in zip(given, (paper, *others), strict=True):
        if not each.marks:
            message = f"{name_of(source)}: there are no responses, as every request failed"
            raise GridError(message, "bad_response")
    other = others[0] if others else None
    if other and paper.marks.keys().isdisjoint(other.marks):
        raise GridError("the baseline answers none of the same instances", "bad_response")
    answered = (truths[name] for each in (paper, *others) for name in each.marks)
    boxing_all = rewards_for_boxing_all(path, parts, answered)
    card = Summary(paper, other, boxing_all).scorecard(truths.values())
    if other is None:
        return card
    return replace(card, baseline=Summary(other, None, boxing_all).scorecard(truths.values()))


def _opened(responses: Responses) -> Iterator[Response]:
    """The lines. Reading the first now refuses a wrong file before a large dataset is read."""
    lines = read_responses(responses)
    if (first := next(lines, None)) is None:
        raise GridError(f"{name_of(responses)}: there are no responses", "bad_response")
    return chain([first], lines)
