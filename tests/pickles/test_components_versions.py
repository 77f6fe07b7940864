"""Components under diagonal steps and a thin wall, as formats 2 and 3 stored them.

Format 2 stands for regions whose diagonal steps cross the wall. Neither file may be made again.
"""

import pickle
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("version", "labels"),
    [
        (2, [[[1, 1], [1, 1]], [[1, 1], [1, 1]], [[1, 0], [1, 1]]]),
        (3, [[[1, 2], [1, 2]], [[1, 2], [1, 2]], [[1, 0], [1, 2]]]),
    ],
)
def test_stored_components_keep_their_regions(version, labels):
    path = Path(__file__).with_name(f"components_version_{version}.pickle")
    stored = pickle.loads(path.read_bytes())
    assert [each.labels.tolist() for each in stored] == labels
    assert pickle.loads(pickle.dumps(stored)) == stored
