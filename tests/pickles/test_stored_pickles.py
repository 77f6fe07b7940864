"""`version_1.pickle` holds results as the first release stored them, each with its `to_dict()`.

It must never be made again. The engine's results are pinned in `test_result_objects.py`.
"""

import pickle
from pathlib import Path

import pytest

import gridaudit as ga

STORED = Path(__file__).with_name("version_1.pickle")


def test_results_of_version_1_open_whole():
    pairs = pickle.loads(STORED.read_bytes())
    kinds = [type(result).__name__ for result, _ in pairs]
    assert kinds == ["Map", "Instance", "Score", "Generation", "Verification", "Scorecard"]
    for result, members in pairs:
        assert members.items() <= result.to_dict().items()


def test_a_result_of_a_newer_version_is_refused():
    with pytest.raises(ga.GridError, match="Map was pickled in format 2") as caught:
        object.__new__(ga.Map).__setstate__((2,))
    assert caught.value.code == "newer_format"
