import json
import pickle

import numpy as np
import pytest
from forms import refusal

import gridaudit as ga


def results(grid):
    ledger = ga.Ledger(grid, 0.5)
    ledger.visit((0, 0))
    return {
        "Grid": ga.Grid(grid),
        "Region": ga.region(grid, (0, 0)),
        "Reachability": ga.reachable(grid, (0, 0), [(0, 1), (1, 2)]),
        "Coverage": ledger.coverage,
        "Coverages": ga.batch.coverage([grid], [(0, 0)], 0.5),
        "Components": ga.components(grid, connectivity=8),
        "Ledger": ledger,
    }


GRID, OTHER = ["..#", "##."], ["...", "##."]
KINDS = list(results(GRID))
FROZEN = KINDS[:-1]

# The states of format version 1, which every later release must open.
VERSION_1 = {
    "Grid": (2, 3, b"\x03\x04"),
    "Region": (2, 3, b"\x03\x00"),
    "Reachability": [True, False],
    "Coverage": (1, 3, 2),
    "Coverages": [(1, 3, 2)],
    "Components": ((2, 3, b"\x03\x04"), True),
    "Ledger": ((2, 3, b"\x03\x04"), 0.5, (2, 3, b"\x01\x00")),
}


def unpickled(version, kind, state):
    arguments = pickle.dumps((version, kind, state), 0).removesuffix(b".")
    return pickle.loads(b"cgridaudit._native\n_restore\n" + arguments + b"R.")


@pytest.mark.parametrize("kind", KINDS)
def test_results_compare_by_value_and_pickle(kind):
    result = results(GRID)[kind]
    assert result == results(GRID)[kind]
    assert result != results(OTHER)[kind]
    assert result != kind
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(result, protocol)) == result


@pytest.mark.parametrize("kind", KINDS)
def test_pickles_of_version_1_open(kind):
    assert unpickled(1, kind, VERSION_1[kind]) == results(GRID)[kind]


def test_a_newer_pickle_is_refused():
    assert "format 2" in refusal("newer_format", unpickled, 2, "Grid", None)


@pytest.mark.parametrize(
    ("kind", "state"),
    [
        ("Grid", (2, 3, b"\x03")),
        ("Grid", (2, 3, b"\x08\x00")),
        ("Grid", (2**40, 2**40, b"")),
        ("Coverage", (0, 0, 0)),
        ("Ledger", ((1, 2, b"\x01"), 0.5, (1, 2, b"\x02"))),
        ("Ledger", ((1, 2, b"\x01"), 0.5, (2, 1, b"\x01\x00"))),
        ("Unknown", None),
    ],
)
def test_a_damaged_pickle_is_refused(kind, state):
    assert "damaged" in refusal("bad_pickle", unpickled, 1, kind, state)


@pytest.mark.parametrize("kind", FROZEN)
def test_results_are_frozen_and_hashable(kind):
    result = results(GRID)[kind]
    assert hash(result) == hash(results(GRID)[kind])
    for name in [name for name in dir(result) if not name.startswith("_")] + ["new"]:
        with pytest.raises(AttributeError):
            setattr(result, name, 0)


@pytest.mark.parametrize("kind", FROZEN[1:])
def test_to_dict_is_plain_json(kind):
    plain = results(GRID)[kind].to_dict()
    assert json.loads(json.dumps(plain)) == plain


def test_writing_to_a_results_array_does_not_change_the_result():
    found = ga.components(GRID)
    found.labels[:] = found.sizes[:] = 0
    assert found.to_dict() == {"count": 2, "sizes": [2, 1], "labels": [[1, 1, 0], [0, 0, 2]]}


def test_a_result_that_would_always_pass_an_if_raises(api):
    with pytest.raises(TypeError, match=r"\.all"):
        bool(api.reachable(GRID, (0, 0), []))
    with pytest.raises(TypeError, match=r"\.met"):
        bool(api.coverage(GRID, [], 0))
    with pytest.raises(TypeError, match=r"\.met"):
        bool(api.batch.coverage([GRID], [], 0))


def test_reprs_show_the_answer():
    assert list(map(repr, results(GRID).values())) == [
        "Grid(shape=(2, 3), open=3)",
        "Region(size=2, grid_shape=(2, 3))",
        "Reachability(count=1, total=2, reached=(0,), missed=(1,))",
        "Coverage(visited=1, walkable=3, percent=33.333333333333336, needed=2, remaining=1, "
        "met=False)",
        "Coverages(0 of 1 met)",
        "Components(count=1, sizes=[3])",
        "Ledger(visited=1, walkable=3, needed=2)",
    ]


def test_errors_and_functions_cross_process_boundaries():
    with pytest.raises(ValueError, match="outside") as caught:
        ga.region_size(GRID, (5, 5))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.code, str(copy)) == (ga.GridError, "outside_grid", str(caught.value))
    for function in (ga.region_size, ga.batch.region_size):
        assert pickle.loads(pickle.dumps(function)) is function


def test_a_region_or_a_grid_as_an_array_is_its_mask(api):
    region, grid = api.region(["..#."], (0, 0)), ga.Grid(["..#."])
    for given, mask in (region, [[1, 1, 0, 0]]), (grid, [[1, 1, 0, 1]]):
        assert (np.asarray(given).dtype, np.asarray(given).tolist()) == (bool, mask)
        assert given.__array__(np.uint8).dtype == np.uint8
        assert np.array([given, given]).shape == (2, 1, 4)
        with pytest.raises(ValueError, match="always a copy"):
            given.__array__(copy=False)


def test_a_region_stands_for_its_mask(api):
    region = api.region(["..#."], (0, 0))
    assert api.region_size(region, (0, 0)) == 2
    assert api.region_size(["...."], (0, 3), blocked=region) == 2
    assert api.batch.region_size([region, region], (0, 0)).tolist() == [2, 2]
    assert api.batch.region_size([["...."]], (0, 3), blocked=[region]).tolist() == [2]
    assert api.batch.region_size([["...."]], (0, 3), blocked=region).tolist() == [2]
