"""A route as format 3 stored it. The file may not be made again."""

import pickle
from pathlib import Path

import pytest

import gridaudit as ga


def test_a_stored_route_opens_and_a_damaged_one_is_refused():
    route = pickle.loads(Path(__file__).with_name("route_version_3.pickle").read_bytes())
    assert route.to_dict() == {"cells": [[0, 0], [1, 0], [1, 1]], "cost": 2.5}
    restore, (version, name, (cells, cost)) = route.__reduce__()
    for state in None, (b"", cost), (cells[:-1], cost), (cells, float("nan")):
        with pytest.raises(ga.GridError, match="damaged"):
            restore(version, name, state)
