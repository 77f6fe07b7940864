import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest
from forms import refusal
from hypothesis import given
from hypothesis import strategies as st

import gridaudit as ga
from gridaudit import reference, testing


@pytest.mark.parametrize(
    ("cells", "fraction", "needed"),
    [(25, 0.28, 7), (6, 5 / 6, 5), (6, Fraction(5, 6), 5), (9, 0, 0), (9, 1, 9), (9, 5e-324, 1)],
)
def test_needed_is_the_ceiling_that_a_person_would_work_out(api, cells, fraction, needed):
    result = api.coverage(np.ones((1, cells)), [], fraction)
    assert (result.needed, result.remaining, result.met) == (needed, needed, needed == 0)


def test_every_share_asks_for_exactly_its_cells_and_the_next_float_for_one_more():
    for walkable in [*range(1, 130), 1023, 1024]:
        grid = ga.Grid(np.ones((1, walkable)))
        for count in range(walkable):
            assert ga.coverage(grid, [], count / walkable).needed == count
            assert ga.coverage(grid, [], np.nextafter(count / walkable, 2)).needed == count + 1


@pytest.mark.parametrize("number", [np.float16, np.float32, np.float64, np.longdouble])
def test_a_fraction_is_compared_in_its_own_precision(api, number):
    grid, counts = np.ones((10, 10), bool), list(range(101))
    fractions = np.array([count / 100 for count in counts], number)
    assert [api.coverage(grid, [], each).needed for each in fractions] == counts
    assert [api.Ledger(grid, each).coverage.needed for each in fractions] == counts
    for each_grid in fractions, list(fractions):
        assert api.batch.coverage([grid] * 101, [], each_grid).needed.tolist() == counts
    for shared in number(0.3), np.array(0.3, number):
        assert api.batch.coverage([grid] * 2, [], shared).needed.tolist() == [30, 30]
    record = {"walkableCellBoard": [[1] * 10] * 10, "visitedCellCoordinates": []}
    found = api.carve_percent_target(record | {"callerTargetCarveFraction": number(0.3)})
    assert found["additionalUniqueCellsToCallerTarget"] == 30


@pytest.mark.parametrize("number", [np.float16, np.float32])
def test_every_narrow_share_asks_for_its_cells_and_the_next_float_for_one_more(number):
    for walkable in [*range(1, 70), 1000]:
        grid = ga.Grid(np.ones((1, walkable)))
        for count in range(walkable):
            share = number(count / walkable)
            assert ga.coverage(grid, [], share).needed == count
            assert ga.coverage(grid, [], np.nextafter(share, number(2))).needed == count + 1


def test_a_coarse_fraction_that_is_exact_loses_no_cell(api):
    grid = np.ones((100, 100), bool)
    assert [api.coverage(grid, [], np.float16(each)).needed for each in (0.5, 1)] == [5000, 10000]


def test_a_pickled_ledger_keeps_the_target_of_a_narrow_fraction():
    ledger = ga.Ledger(np.ones((10, 10), bool), np.float32(0.3))
    assert pickle.loads(pickle.dumps(ledger)).coverage.needed == 30


def test_repeated_visits_count_once_and_a_walk_may_jump(api):
    assert api.coverage([".#.."], [(0, 0), (0, 3), (0, 0)], 0.3).to_dict() == {
        "visited": 2, "walkable": 3, "percent": 200 / 3, "needed": 1, "remaining": 0, "met": True,
    }  # fmt: skip


@pytest.mark.parametrize("fraction", [-0.01, 1.01, np.nan, np.inf, 50, 10**400], ids=range(6))
def test_a_fraction_outside_0_to_1_is_refused(api, fraction):
    refusal("bad_fraction", api.coverage, ["."], [], fraction)


@pytest.mark.parametrize("fraction", [True, "0.5", None, [0.5]])
def test_a_fraction_that_is_no_number_is_a_type_error(api, fraction):
    with pytest.raises(TypeError, match="fraction"):
        api.Ledger(["."], fraction)


def test_a_visit_on_a_wall_and_a_grid_of_walls_are_refused(api):
    assert "visits[1] (0, 1)" in refusal("visit_on_wall", api.coverage, [".#"], [(0, 0), (0, 1)], 1)
    refusal("no_open_cell", api.coverage, ["##"], [], 0)


def test_a_bad_visit_far_down_a_list_is_named():
    visits = np.zeros((200_000, 2), int)
    visits[150_001] = 0, 1
    assert "visits[150001]" in refusal("visit_on_wall", ga.coverage, [".#"], visits, 1)


@pytest.mark.parametrize("bad", [(0, 2), (0, 9), (-1, 0), (0.5, 0), None])
def test_a_refused_visit_or_extend_leaves_the_ledger_as_it_was(api, bad):
    ledger = api.Ledger(["..#"], 1)
    ledger.visit((0, 0))
    with pytest.raises((ga.GridError, TypeError)):
        ledger.visit(bad)
    with pytest.raises((ga.GridError, TypeError)):
        ledger.extend([(0, 1), bad])
    assert (ledger.coverage.visited, ledger.mask.tolist()) == (1, [[True, False, False]])


def test_a_ledger_can_be_extended_by_a_generator_that_reads_it(api):
    ledger = api.Ledger(["..."], 1)
    ledger.visit((0, 1))
    ledger.extend((0, col) for col in range(3) if (0, col) not in ledger and not ledger.met)
    assert ledger.met


def test_a_copy_of_a_ledger_goes_its_own_way():
    ledger = ga.Ledger([".."], 1)
    twin = copy.copy(ledger)
    assert twin == ledger
    twin.visit((0, 0))
    assert twin != ledger
    assert (0, 0) not in ledger


@given(st.data(), testing.grids(), st.floats(0, 1))
def test_a_ledger_equals_the_coverage_of_its_visits_at_every_moment(data, grid, fraction):
    visits = data.draw(testing.ledgers(grid, max_size=30))
    ledger, twin = ga.Ledger(grid, fraction), reference.Ledger(grid, fraction)
    for done, cell in enumerate(visits):
        assert (cell in ledger) == (cell in visits[:done])
        assert ledger.visit(cell) == twin.visit(cell) == (cell not in visits[:done])
        assert ledger.coverage == twin.coverage == ga.coverage(grid, visits[: done + 1], fraction)
        assert ledger.met == twin.met
        ledger = pickle.loads(pickle.dumps(ledger))
    at_once = ga.Ledger(grid, fraction)
    at_once.extend(visits)
    assert at_once == ledger
    assert np.array_equal(ledger.mask, twin.mask)
