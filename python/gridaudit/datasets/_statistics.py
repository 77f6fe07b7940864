"""The best constant guess, and 95% intervals."""

import math
from collections import Counter
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def commonest(answers: Counter[int]) -> int:
    """The commonest answer, and the smallest of several."""
    return min(answers, key=lambda answer: (-answers[answer], answer))


def wilson(share: float, trials: int) -> tuple[float, float]:
    """The trials are instances: more responses to one say nothing new about the others."""
    weight = _Z**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    # Rounding must not push the interval off the share at 0 and 1.
    return max(min(centre - reach, share), 0.0), min(max(centre + reach, share), 1.0)
