"""The best constant guess, and 95% intervals."""

import math
from collections import Counter
from collections.abc import Sequence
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


def paired_interval(differences: Sequence[float]) -> tuple[float, float]:
    """Agresti and Min's interval for the mean of differences that lie between -1 and 1.

    It adds half a pair of each of the four outcomes. Otherwise two models that agree on a few
    instances would get an interval of no width.
    """
    pairs = len(differences) + 2
    centre = math.fsum(differences) / pairs
    mean_square = (math.fsum(each**2 for each in differences) + 1) / pairs
    reach = _Z * math.sqrt((mean_square - centre**2) / pairs)
    return max(centre - reach, -1.0), min(centre + reach, 1.0)
