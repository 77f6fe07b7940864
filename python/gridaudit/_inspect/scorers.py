"""The scorers and their metrics. A sample's `pair` is its own name, unless it has a twin."""

import math
from collections.abc import Callable
from statistics import fmean
from typing import Any

from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    accuracy,
    grouped,
    mean,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState

from gridaudit import tasks
from gridaudit._native.tasks import has_answer
from gridaudit.tasks._twins import Outcome, pair_score

_Factory = Callable[..., Scorer]


def _scorer(**metrics: Metric) -> Callable[[_Factory], _Factory]:
    """Register a scorer, with these metrics over all samples and then over each level's."""
    by_level = [
        grouped(each, "level", all=False, name_template=f"level_{{group_name}}_{name}")
        for name, each in metrics.items()
    ]

    def register(factory: _Factory) -> _Factory:
        # Inspect would file it under "gridaudit/NAME", but a log records only NAME, and
        # `inspect score` looks up just that. A function of no module is filed under NAME.
        factory.__module__ = ""
        return scorer(metrics=[*metrics.values(), *by_level])(factory)

    return register


def _metadata(score: SampleScore) -> dict[str, Any]:
    return score.sample_metadata or {}


def _over_pairs(name: str) -> Metric:
    def share(scores: list[SampleScore]) -> float:
        outcomes = (
            Outcome(_metadata(each)["pair"], _metadata(each)["answer"], each.score.as_float())
            for each in scores
        )
        found = pair_score(outcomes)
        return float(getattr(found, name)) if found.pairs else math.nan

    return share


@metric
def both_right() -> Metric:
    """The share of pairs of twins in which both answers are right."""
    return _over_pairs("both_right")


@metric
def ignoring_start() -> Metric:
    """The most that `both_right` can be for a model that does not look at the start."""
    return _over_pairs("ignoring_start")


@metric
def boxing_all() -> Metric:
    """The box reward for boxing every chest or light cell, reachable or not."""

    def reward(scores: list[SampleScore]) -> float:
        return fmean(_metadata(each)["boxing_all"] for each in scores)

    return reward


def _reward(name: str, parse: Any) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        boxes, mode = state.metadata["annotation"], state.metadata["mode"]
        reply = state.output.completion
        rewards = tasks.score(reply, int(target.text), boxes, mode=mode, parse=parse)
        return Score(value=getattr(rewards, name))

    return score


@_scorer(accuracy=accuracy(), stderr=stderr(cluster="pair"))
def right_answer(parse: str = "lenient") -> Scorer:
    """1 for the right count."""
    return _reward("answer_reward", parse)


@_scorer(both_right=both_right(), ignoring_start=ignoring_start())
def twin_pairs(parse: str = "lenient") -> Scorer:
    """1 for the right count, summed up over pairs of twins."""
    return _reward("answer_reward", parse)


@_scorer(mean=mean(), stderr=stderr(cluster="pair"), boxing_all=boxing_all())
def box_reward(parse: str = "lenient") -> Scorer:
    """How well the boxes fit, whether or not the count is right."""
    return _reward("annotation_reward", parse)


@_scorer(mean=mean())
def unparsed(parse: Any = "lenient") -> Scorer:
    """1 for a reply from which no answer can be read."""

    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        if has_answer(reply, parse=parse):
            return Score(value=0.0)
        hint = "; -T parse=lenient would read one" if has_answer(reply, parse="lenient") else ""
        return Score(value=1.0, explanation=f"The reply has no final answer to read{hint}.")

    return score
