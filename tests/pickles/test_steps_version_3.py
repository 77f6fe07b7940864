"""`steps_version_3.pickle` holds a `Moves` with step rules, as format 3 stored it.

It must never be made again.
"""

import pickle
from pathlib import Path

import pytest

import gridaudit as ga

STORED = Path(__file__).with_name("steps_version_3.pickle")
CLIMB = ga.Step(
    (-1, 0),
    when={(0, 0): ga.Tile("H"), (-1, 0): "open"},
    unless={(0, 0): [[False, False], [False, True]]},
    mode=(0, 5),
)
MOVES = ga.Moves(
    steps=[CLIMB, ga.Step((0, 1))], reached_in=[5], wrap="horizontal", cuts=[((1, 1), (1, 0))]
)


def test_a_stored_one_opens_whole():
    stored = pickle.loads(STORED.read_bytes())
    assert stored == MOVES
    assert ga.region(["..", "HH"], (1, 0), walls="#", moves=stored).cells.tolist() == [[0, 0]]


def test_moves_with_no_rules_keep_the_format_that_older_releases_read():
    assert ga.Moves(wrap="both").__reduce__()[1][0] == 2


@pytest.mark.parametrize("value", [CLIMB, MOVES])
def test_a_damaged_or_newer_state_is_refused(value):
    restore, (version, name, state) = value.__reduce__()
    for arguments, code in [
        ((version, name, (state[0], None, *state[2:])), "bad_pickle"),
        ((version + 1, name, state), "newer_format"),
    ]:
        with pytest.raises(ga.GridError) as caught:
            restore(*arguments)
        assert caught.value.code == code
