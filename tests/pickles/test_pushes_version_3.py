"""`pushes_version_3.pickle` holds results of `push`, as format 3 stored them.

It must never be made again.
"""

import pickle
from pathlib import Path

import pytest

import gridaudit as ga

STORED = Path(__file__).with_name("pushes_version_3.pickle")


def results():
    level = ["...."], (0, 0), [(0, 1)]
    return {
        "solved": ga.push(*level, [(0, 3)]),
        "unsolvable": ga.push(*level, [(0, 0)]),
        "refused": ga.push(*level, [(0, 3)], max_states=1),
    }


def test_stored_ones_open_whole():
    stored = pickle.loads(STORED.read_bytes())
    path = [[0, 0], [0, 1], [0, 2]]
    assert stored["solved"].to_dict() == {"solvable": True, "steps": 2, "path": path}
    assert stored["solved"].any_path.tolist() == path
    assert stored["unsolvable"].to_dict() == {"solvable": False, "steps": -1, "path": None}
    with pytest.raises(ga.GridError, match="within 1 states"):
        _ = stored["refused"].solvable
    assert list(map(repr, stored.values())) == [
        "Pushes(solvable=True)",
        "Pushes(solvable=False)",
        "Pushes(<too complex>)",
    ]


@pytest.mark.parametrize("name", results())
def test_they_compare_by_value_and_pickle(name):
    one = results()[name]
    copy = pickle.loads(pickle.dumps(one))
    assert hash(copy) == hash(one)
    assert [key for key, other in results().items() if other == copy] == [name]


@pytest.mark.parametrize(
    ("version", "state", "code"),
    [(3, None, "bad_pickle"), (3, (b"", None), "bad_pickle"), (4, None, "newer_format")],
)
def test_a_damaged_or_newer_state_is_refused(version, state, code):
    restore, (_, name, _) = results()["solved"].__reduce__()
    with pytest.raises(ga.GridError) as caught:
        restore(version, name, state)
    assert caught.value.code == code
