"""Stacks of small boards, which the engine packs many to a vector, in every shape up to 17×17."""

from random import Random

import numpy as np
import pytest
from forms import outcome

import gridaudit as ga
from gridaudit import reference
from gridaudit.testing._patterns import PATTERNS, noise

pytestmark = pytest.mark.kernels

DTYPES = ["?", "u1", "i8", "i4", "f4", "i2", "f2"]
# More than two vectors of 16 boards, and some over.
COUNT = 37


def questions(chance, shape, boards):
    starts, goals = chance.integers(shape, size=(2, len(boards), 2))
    targets = chance.integers(shape, size=(len(boards), 3, 2))
    lenient = {"allow_blocked_start": True}
    yield "region_size", [starts], lenient
    yield "reachable", [starts, targets], lenient | {"solid": bool(chance.integers(2))}
    yield "reachable_count", [starts, targets], lenient | {"solid": bool(chance.integers(2))}
    yield "path_length", [starts, goals], lenient
    yield "component_count", [], {}
    yield "largest_region_size", [], {}
    yield "diameter", [], {"exact": False}
    if chance.random() < 40 / np.prod(shape):
        yield "diameter", [], {"exact": True}


QUICK_ROWS = [1, 2, 7, 8, 9, 16, 17, 33]
SLOW_ROWS = [3, 4, 5, 6, 10, 11, 12, 13, 14, 15, 31, 32]


@pytest.mark.parametrize(
    "rows", QUICK_ROWS + [pytest.param(rows, marks=pytest.mark.slow) for rows in SLOW_ROWS]
)
def test_every_batch_agrees_on_every_shape(rows):
    for cols in range(1, 18):
        chance, seed = np.random.default_rng([rows, cols]), Random(rows * 100 + cols)
        patterns = [noise, noise, *seed.sample(PATTERNS, 2)]
        boards = np.array([pattern(rows, cols, seed) for pattern in patterns])
        # The reference answers each board once, and the engine meets it in many lanes.
        order = chance.integers(len(boards), size=COUNT)
        for audit, values, options in questions(chance, (rows, cols), boards):
            options = options | {"connectivity": seed.choice([4, 4, 8])}
            expected = getattr(reference.batch, audit)(boards, *values, **options)[order]
            for dtype in DTYPES:
                stack, own = boards[order].astype(dtype), [each[order] for each in values]
                found = outcome(getattr(ga.batch, audit), stack, *own, **options)
                place = (audit, cols, dtype, options)
                assert found == (expected.dtype, expected.shape, expected.tolist()), place
