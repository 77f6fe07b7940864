"""Stored results of `solve`, and a stored jump. The files must never be made again."""

import pickle
from pathlib import Path

import pytest

import gridaudit as ga


def stored(name):
    return pickle.loads(Path(__file__).with_name(name).read_bytes())


def test_format_3_keeps_the_events_and_the_cells_in_reach():
    result = stored("solution_version_3.pickle")
    assert result.stuck.tolist() == [[0, 2], [0, 3], [0, 2], [0, 1]]
    assert result.stuck_events == ((1, "key", 0, 0, 1), (3, "door", 0, 0, 0))
    assert result._in_reach_when_stuck.tolist() == [[1, 1, 1, 1, 0, 0]]


def test_format_4_keeps_the_kinds_and_the_footholds_and_moves_keep_their_jump():
    moves, result = stored("jump_version_4.pickle")
    areas = {"ladders": ga.Tile("H"), "platforms": [[False] * 3] * 2, "deadly": [(1, 1)]}
    assert moves == ga.Moves(jump=ga.Jump(0.25, 1.5, body=(0.5, 0.5), drop_through=True, **areas))
    assert result.path[[0, -1], 1].tolist() == [0, 2]
    assert result.path_kinds[0] == "ground"
    assert result._footholds.tolist() == [[1, 0, 1], [0, 0, 0]]


def test_format_2_says_that_it_has_no_events():
    result = stored("native_version_2.pickle")["Solution"]
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(ga.GridError, match="solve the level again"):
        _ = result.path_events
