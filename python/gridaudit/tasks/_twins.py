"""Scoring an instance together with its twin."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Outcome(NamedTuple):
    """How a model did on one instance of a `pair`. `accuracy` is the mean over its replies."""

    pair: Hashable
    answer: int
    accuracy: float


class PairScore(NamedTuple):
    """Over the `pairs` that have both outcomes. The shares are None if there is no such pair."""

    pairs: int
    both_right: float | None
    ignoring_start: float | None


def pair_score(outcomes: Iterable[Outcome]) -> PairScore:
    """The share of pairs with both right, and the most that a model blind to the start could get.

    Twins differ only in the start, so such a model gives both one answer. That is right twice only
    where the two true answers are equal.
    """
    by_pair: defaultdict[Hashable, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        by_pair[outcome.pair].append(outcome)
    pairs = [members for members in by_pair.values() if len(members) == 2]
    if not pairs:
        return PairScore(0, None, None)
    both_right = sum(one.accuracy * other.accuracy for one, other in pairs)
    equal = sum(one.answer == other.answer for one, other in pairs)
    return PairScore(len(pairs), both_right / len(pairs), equal / len(pairs))
