import json

import pytest
from forms import outcome, refusal
from hypothesis import given
from hypothesis import strategies as st

import gridaudit as ga
from gridaudit import reference

BOARD, VISITS, FRACTION = "walkableCellBoard", "visitedCellCoordinates", "callerTargetCarveFraction"
RECORD = {BOARD: [[1, 1], [1, 0]], VISITS: [[0, 0], [0, 0]], FRACTION: 1}


def test_the_contracts_example_comes_out_to_the_last_digit(api):
    assert json.dumps(api.carve_percent_target(RECORD)) == json.dumps({
        "distinctVisitedWalkableCells": 1,
        "totalDeclaredWalkableCells": 3,
        "observedVisitedSharePercent": 33.333333333333336,
        "additionalUniqueCellsToCallerTarget": 2,
        "callerTargetMet": False,
    })  # fmt: skip


def test_whole_floats_are_numbers_like_any_other(api):
    floats = json.loads(json.dumps(RECORD), parse_int=float)
    assert api.carve_percent_target(floats) == api.carve_percent_target(RECORD)


def test_no_visits_is_valid_and_the_remaining_count_is_never_negative(api):
    assert list(api.carve_percent_target(RECORD | {VISITS: []}).values()) == [0, 3, 0, 3, False]
    overshot = RECORD | {VISITS: [[0, 0], [0, 1], [1, 0]], FRACTION: 0.1}
    assert list(api.carve_percent_target(overshot).values()) == [3, 3, 100, 0, True]


def test_the_largest_record_is_accepted(api):
    record = {BOARD: [[1] * 32] * 32, VISITS: [[31, 31]] * 10_000, FRACTION: 0.5}
    assert api.carve_percent_target(record)["additionalUniqueCellsToCallerTarget"] == 511


FAULTS = [
    (BOARD, [[1, True]], "bad_value", "(0, 1)"),
    (BOARD, [[1], ["1"]], "bad_value", "(1, 0)"),
    (BOARD, [[1, 2]], "bad_value", "(0, 1)"),
    (BOARD, [[1, 0.5]], "bad_value", "(0, 1)"),
    (BOARD, [[1, None]], "bad_value", "(0, 1)"),
    (BOARD, [[1, 1], [1]], "ragged_rows", "row 1"),
    (BOARD, [[1], "1"], "bad_shape", "row 1"),
    (BOARD, "..", "bad_shape", "list"),
    (BOARD, [], "empty_grid", "(0, 0)"),
    (BOARD, [[]], "empty_grid", "(1, 0)"),
    (BOARD, [[0]], "no_open_cell", "no open cell"),
    (BOARD, [[1]] * 33, "too_large", "32"),
    (BOARD, [[1] * 33], "too_large", "32"),
    (VISITS, [[0, 0], [0, 0.5]], "bad_cell", "[1]"),
    (VISITS, [[0, 0], [True, 0]], "bad_cell", "[1]"),
    (VISITS, [[0, 0], ["0", 0]], "bad_cell", "[1]"),
    (VISITS, [[0, 0], [0]], "bad_cell", "[1]"),
    (VISITS, [0, 0], "bad_cell", "[0]"),
    (VISITS, None, "bad_cell", "list"),
    (VISITS, [[0, 0], [2, 0]], "outside_grid", "[1] (2, 0)"),
    (VISITS, [[-1, 0]], "outside_grid", "[0] (-1, 0)"),
    (VISITS, [[1e30, 0]], "outside_grid", "[0]"),
    (VISITS, [[0, 0], [1, 1]], "visit_on_wall", "[1] (1, 1)"),
    (VISITS, [[0, 0]] * 10_001, "too_large", "10000"),
    (FRACTION, True, "bad_fraction", "True"),
    (FRACTION, "1", "bad_fraction", "'1'"),
    (FRACTION, 1.5, "bad_fraction", "1.5"),
    (FRACTION, float("nan"), "bad_fraction", "0 to 1"),
]


@pytest.mark.parametrize(("field", "value", "code", "place"), FAULTS)
def test_a_bad_field_is_refused_by_name_and_place(field, value, code, place):
    message = refusal(code, ga.carve_percent_target, RECORD | {field: value})
    assert field in message
    assert place in message
    refusal(code, reference.carve_percent_target, RECORD | {field: value})


@pytest.mark.parametrize("field", RECORD)
def test_a_missing_or_extra_field_is_named(field):
    missing = {name: value for name, value in RECORD.items() if name != field}
    assert f"no field '{field}'" in refusal("bad_record", ga.carve_percent_target, missing)
    assert "'seed'" in refusal("bad_record", ga.carve_percent_target, RECORD | {"seed": 1})


def test_a_record_that_is_no_dict_is_a_type_error(api):
    with pytest.raises(TypeError, match="dict"):
        api.carve_percent_target([RECORD])


MOSTLY_GOOD = st.sampled_from([0, 1, 1.0] * 12 + [2, -1, 0.5, True, "1", None])
PAIRS = st.lists(st.lists(MOSTLY_GOOD, min_size=2, max_size=2), max_size=3)


@given(st.fixed_dictionaries({BOARD: PAIRS, VISITS: PAIRS, FRACTION: MOSTLY_GOOD}))
def test_the_reference_accepts_and_refuses_the_same_records(record):
    expected = outcome(reference.carve_percent_target, record)
    assert outcome(ga.carve_percent_target, record) == expected
