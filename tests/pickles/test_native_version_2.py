"""`native_version_2.pickle` holds the native classes that came with format 2, as it stored them.

It must never be made again.
"""

import json
import pickle
from pathlib import Path

import pytest

import gridaudit as ga

STORED = Path(__file__).with_name("native_version_2.pickle")
LEDGE = ga.Moves(cuts=[((0, 1), (0, 0))])


def objects():
    lock = ga.Lock(ga.Tile("k"), ga.Tile("D"), spent=True)
    return {
        "Moves": ga.Moves(connectivity=8, open_sides=2, wrap="both", links=[((0, 1), (2, 3))]),
        "Tile": ga.Tile("S", "player"),
        "Lock": ga.Lock([(0, 1), ga.Tile(7)], [(0, 2), [(1, 4), (2, 4)]], spent=True),
        "Components": ga.components(["..."], moves=LEDGE),
        "Diameter": ga.diameter(["..#.", ".##."]),
        "Solution": ga.solve([".DSkDC"], (0, 2), [(0, 5)], locks=[lock], walls="#"),
    }


@pytest.mark.parametrize("kind", objects())
def test_they_are_frozen_compare_by_value_and_pickle(kind):
    one, other = objects()[kind], objects()[kind]
    assert (one, hash(one)) == (other, hash(other))
    assert [each for each in objects().values() if each == one] == [one]
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(one, protocol)) == one
    with pytest.raises(AttributeError):
        one.new = 0
    if hasattr(one, "to_dict"):
        assert json.loads(json.dumps(one.to_dict())) == one.to_dict()


def test_stored_ones_open_whole():
    stored = pickle.loads(STORED.read_bytes())
    assert stored.pop("Solution").to_dict() == {
        "winnable": True,
        "path": [[0, 2], [0, 3], [0, 4], [0, 5]],
        "missed": [],
        "stuck": [[0, 2], [0, 3], [0, 2], [0, 1]],
    }
    assert stored["Components"].labels.tolist() == [[1, 2, 2]]
    assert stored == {kind: each for kind, each in objects().items() if kind != "Solution"}


def test_components_with_equal_sizes_differ_by_their_labels():
    down, across = (
        ga.components(["..", ".."], moves=ga.Moves(cuts=cuts))
        for cuts in ([((0, 0), (0, 1)), ((1, 0), (1, 1))], [((0, 0), (1, 0)), ((0, 1), (1, 1))])
    )
    assert down.sizes.tolist() == across.sizes.tolist() == [2, 2]
    assert down != across


def test_an_answer_past_the_limit_is_stored_as_that():
    doors = [(1, col) for col in range(0, 24, 2)]
    lock = ga.Lock([(0, 1)] * 11, doors, spent=True)
    found = ga.solve(
        ["." * 24, ".#" * 12], (0, 0), [(0, 5)], goal=doors[0], locks=[lock], max_states=20
    )
    copy = pickle.loads(pickle.dumps(found))
    assert copy.winnable
    with pytest.raises(ga.GridError, match="within 20 states"):
        _ = copy.stuck


@pytest.mark.parametrize("kind", objects())
def test_a_damaged_or_newer_state_is_refused(kind):
    restore, (version, name, _) = objects()[kind].__reduce__()
    for arguments, code in [
        ((version, name, None), "bad_pickle"),
        ((99, name, None), "newer_format"),
    ]:
        with pytest.raises(ga.GridError) as caught:
            restore(*arguments)
        assert caught.value.code == code
