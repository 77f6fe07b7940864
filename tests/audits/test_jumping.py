"""`Jump` does what its rules say, and gives the reference's answers."""

import json
import pickle
from itertools import product

import numpy as np
import pytest
from forms import outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from side_view import jumping, side_levels, solved

import gridaudit as ga
from gridaudit import reference

START, CHESTS = ga.Tile("S"), ga.Tile("C")


def reaches(rows, api=ga, **jump):
    return api.reachable(rows, START, CHESTS, **jumping(**jump)).all


@pytest.mark.parametrize("ledge", [1, 2, 4])
def test_a_ledge_needs_a_jump_of_its_own_height(ledge):
    rows = ["..", ".C", *[".#"] * (ledge - 1), "S#", "##"]
    assert (reaches(rows, height=ledge - 0.01), reaches(rows, height=ledge)) == (False, True)


@pytest.mark.parametrize(("height", "gap"), list(product([1, 3.5], [2, 5, 9])))
def test_a_gap_needs_its_width_less_the_body(height, gap):
    rows = ["." * (gap + 4)] * 4 + [f"S{'.' * (gap + 2)}E", f"#{'.' * gap}###"]
    # The goal is far enough behind the gap to be touched only after a landing, or a longer jump.
    least = gap - 0.75
    wins = [solved(ga, rows, height=height, distance=least + more).winnable for more in (-0.2, 0.2)]
    assert wins == [False, True]


@pytest.mark.parametrize(
    ("level", "jump", "reached"),
    [
        ("C . . S #", {"height": 2.125}, False),
        ("C . . S #", {"height": 2.25}, True),
        ("C . . S #", {"height": 1.125, "air_jumps": 1}, True),
        ("C . . S #", {"height": 1, "air_jumps": 1}, False),
        ("C . . S #", {"height": 0.5, "body": (0.75, 2.75)}, True),
        ("C H H H S #", {"height": 0.25}, True),
        ("C . = S #", {"height": 1}, False),
        ("C . = S #", {"height": 2}, True),
        ("S = C #", {}, False),
        ("S = C #", {"drop_through": True}, True),
        ("S H C #", {}, True),
        (".#. S.C ###", {}, True),
        (".#. S.C ###", {"body": (0.75, 1.125)}, False),
        ("S^C ###", {}, False),
        ("... ... S^C ###", {"height": 2, "distance": 3}, True),
        ("S.. #.# #C# ###", {"body": (1, 1)}, True),
        ("S.. #.# #C# ###", {"body": (1.1, 1)}, False),
        ("S#C ###", {"links": [((0, 0), (0, 2))]}, True),
        (".#. S#C ###", {"links": [((0, 0), (0, 2))]}, True),
    ],
)
def test_a_chest_is_reached_as_the_rules_say(api, level, jump, reached):
    assert reaches(level.split(), api, **{"height": 1.25, "distance": 2} | jump) == reached


def test_a_low_ceiling_shortens_a_jump():
    floor = ["S.....E", "#....##"]
    assert solved(ga, ["......."] * 3 + floor, height=3, distance=4).winnable
    assert not solved(ga, ["#######", *floor], height=3, distance=4).winnable


def test_a_ladder_is_open_on_a_wall_but_not_under_a_blocker(api):
    moves = ga.Moves(jump=ga.Jump(0.5, 1, ladders=[(1, 0)]))
    assert api.region_size([".", "#", ".", "#"], (2, 0), moves=moves) == 3
    assert api.region_size([".", "#", ".", "#"], (2, 0), moves=moves, blocked=[(1, 0)]) == 1


def test_a_deadly_wall_is_no_floor(api):
    moves = ga.Moves(jump=ga.Jump(0.25, 0.5, deadly=[(1, 1), (1, 2)]))
    assert not api.reachable(["....", "####"], (0, 0), [(0, 3)], moves=moves).all


def test_a_forced_link_fires_when_it_is_touched(api):
    rows, link = ["S.C#.", "#####"], [((0, 1), (0, 4))]
    assert reaches(rows, api, links=link)
    assert not reaches(rows, api, links=link, cuts=[((0, 1), (0, 0)), ((0, 1), (0, 2))])


def test_a_hole_is_a_dead_end_and_a_pit_is_none(api):
    rows = ["S.E", "#.#", "#.#"]
    assert solved(api, rows, height=1, distance=1.5).stuck is None
    result = solved(api, [*rows, "###"], height=1, distance=1.5)
    assert (result.stuck[-1].tolist(), result.stuck_kinds[-1]) == ([2, 1], "ground")
    assert np.argwhere(result._footholds).tolist() == [[0, 0], [0, 2], [2, 1]]
    assert np.argwhere(result._in_reach_when_stuck).tolist() == [[1, 1], [2, 1]]


def test_a_chest_that_costs_a_life_does_not_help_to_the_goal(api):
    result = solved(api, ["SE.", "##.", "##.", "##C"], height=0.5, distance=1)
    assert (result.winnable, result.missed) == (False, ())


def test_one_fall_takes_every_chest_on_its_way_but_not_those_of_another_shaft():
    assert solved(ga, ["S.", "#C", "#C", "#C", "#E", "##"], height=1).winnable
    assert not solved(ga, [".S.", "C#C", ".#.", ".#.", ".E.", "###"], height=1).winnable


def test_a_player_cannot_be_stuck_without_a_chest_that_they_cannot_avoid():
    assert solved(ga, ["SC.", "##.", "##.", "##E", "###"], height=1).stuck is None
    assert solved(ga, ["CS.", "##.", "##.", "##E", "###"], height=1).stuck is not None


def test_a_key_in_mid_air_counts(api):
    result = solved(api, ["k##", "SDE", "###"], height=0.5, distance=1)
    assert [event[1] for event in result.path_events] == ["key", "door"]
    assert not solved(api, ["k##", ".##", "SDE", "###"], height=0.5, distance=1).winnable


def test_only_the_top_of_a_door_is_stood_on():
    assert solved(ga, ["Sk..E", "#DDD#", "#...#"], height=0.25, distance=0.5).winnable
    assert solved(ga, ["Sk.", "#D#", "#E#"], height=0.25, distance=0.5).winnable
    assert not solved(ga, ["#E", "#.", "#D", "kD", "SD", "##"], height=1).winnable


def test_a_key_that_is_spent_on_the_wrong_door_is_a_dead_end(api):
    result = solved(api, ["DSkDE", "#####"], spent=True, height=0.25, distance=0.5)
    assert [event[1:4] for event in result.stuck_events] == [("key", 0, 0), ("door", 0, 0)]


def test_a_walk_tells_ground_ladder_air_and_link_apart(api):
    rows = ["...#.", "H#.#.", "H###.", "S###E", "#####"]
    result = solved(api, rows, height=0.25, distance=0.5, links=[((1, 2), (0, 4))])
    walk = list(zip(map(tuple, result.path.tolist()), result.path_kinds, strict=True))
    steps = [
        ((3, 0), "ground"),
        ((2, 0), "ladder"),
        ((0, 1), "ground"),
        ((0, 4), "link"),
        ((2, 4), "air"),
    ]
    places = [walk.index(step) for step in steps]
    assert places == sorted(places)
    assert api.solve([".."], (0, 0), goal=(0, 1)).path_kinds is None


def test_a_walk_does_not_jump_where_it_can_go_on_foot():
    result = solved(ga, ["......#.....", "......#.....", "S..k..D...E.", "#" * 12])
    assert result.path.tolist() == [[2, col] for col in range(10)]
    assert set(result.path_kinds) == {"ground"}


def test_a_row_of_doors_with_a_spent_key_before_each_is_safe():
    rows = ["." + "..C.#" * 20 + ".", "." + "....#" * 20 + ".", "S" + "..k.D" * 20 + "E", "#" * 102]
    result = solved(ga, rows, spent=True)
    assert (result.winnable, result.stuck) == (True, None)


def test_a_field_of_coins_is_solved_in_few_states():
    rows = ["." * 60] + ["." + "C" * 58 + "."] * 4 + ["S" + "." * 58 + "E", "#" * 60]
    result = ga.solve(rows, START, CHESTS, goal=ga.Tile("E"), max_states=100_000, **jumping(4, 5))
    assert (len(result.path_events), result.stuck) == (4 * 58, None)


@pytest.mark.parametrize(
    ("level", "jump"),
    [("S. ##", {"body": (0.75, 1.5)}), ("S# ##", {"body": (1.5, 1)}), ("S. ..", {}), ("S ^ #", {})],
)
def test_a_start_that_does_not_fit_or_must_die_is_refused(api, level, jump):
    refusal("blocked_start", api.region, level.split(), START, **jumping(**jump))
    refusal("blocked_start", api.solve, level.split(), START, goal=(0, 0), **jumping(**jump))


@pytest.mark.parametrize(
    "wrong",
    [
        *({"height": value} for value in (0, -1, 0.1, 33, float("nan"), 10**400)),
        *({"distance": value} for value in (0, 65, float("inf"))),
        *({"body": value} for value in ((0, 1), (1, 9), (1,), (1, 1, 1))),
        *({"air_jumps": value} for value in (-1, 9)),
    ],
)
def test_a_number_past_its_limits_is_refused_by_name(wrong):
    with pytest.raises(ga.GridError, match=next(iter(wrong))) as caught:
        ga.Jump(**{"height": 3, "distance": 4} | wrong)
    assert caught.value.code == "bad_option"


@pytest.mark.parametrize(
    "wrong", [{"height": "3"}, {"distance": True}, {"body": 1}, {"drop_through": "no"}]
)
def test_a_value_of_the_wrong_kind_is_refused_by_name(wrong):
    with pytest.raises(TypeError, match=next(iter(wrong))):
        ga.Jump(**{"height": 3, "distance": 4} | wrong)


def test_what_a_jump_does_not_model_is_refused(api):
    rows, jump = ["...", "###"], ga.Jump(1, 2)
    refusal("bad_option", ga.Moves, jump=jump, connectivity=8)
    refusal("bad_option", ga.Moves, jump=jump, wrap="horizontal")
    refusal("bad_option", api.region, rows, (0, 0), **jumping(cuts=[((0, 1), (0, 0))]))
    refusal("bad_shape", api.region, rows, (0, 0), **jumping(ladders=np.ones((3, 3), bool)))
    moves = ga.Moves(jump=jump)
    for call in api.components, api.diameter, api.chokepoints, api.connect:
        refusal("bad_option", call, rows, moves=moves)
    for call in api.path_length, api.shortest_path, api.barriers, api.cheapest_path:
        refusal("bad_option", call, rows, (0, 0), (0, 2), moves=moves)
    for call in api.distances, api.travel_costs:
        refusal("bad_option", call, rows, (0, 0), moves=moves)
    stack = np.ones((20, 4, 4), bool)
    for call in api.batch.component_count, api.batch.diameter, api.batch.largest_region_size:
        refusal("bad_option", call, stack, moves=moves)
    refusal("bad_option", api.batch.path_length, stack, (0, 0), (0, 2), moves=moves)
    refusal("bad_option", api.batch.distances, stack, (0, 0), moves=moves)


def test_batches_give_the_answers_of_single_calls():
    stack = np.random.default_rng(0).random((40, 8, 12)) < 0.8
    stack[:, 3, 0], stack[:, 4, 0] = True, False
    question, options = ((3, 0), [(2, 9), (6, 5)]), {"moves": ga.Moves(jump=ga.Jump(2, 3))}
    for many, one in [
        (
            ga.batch.region_size(stack, (3, 0), **options),
            lambda grid: ga.region_size(grid, (3, 0), **options),
        ),
        (
            ga.batch.reachable_count(stack, *question, **options),
            lambda grid: ga.reachable(grid, *question, **options).count,
        ),
        (
            ga.batch.reachable(stack, *question, **options).all(1),
            lambda grid: ga.reachable(grid, *question, **options).all,
        ),
        (
            ga.batch.winnable(stack, *question, **options),
            lambda grid: ga.solve(grid, *question, **options).winnable,
        ),
    ]:
        assert many.tolist() == list(map(one, stack))
        assert len(set(many.tolist())) > 1


def test_a_jump_is_a_value():
    mask = np.eye(2, dtype=bool)
    jump = ga.Jump(
        3.5, 5, body=[1, 2], air_jumps=1, ladders=ga.Tile("H"), platforms=mask, deadly=[(0, 1)]
    )
    moves = ga.Moves(jump=jump)
    assert (jump.body, jump.ladders, jump.platforms.tolist()) == (
        (1, 2),
        ga.Tile("H"),
        mask.tolist(),
    )
    assert (moves.jump, ga.Moves().jump) == (jump, None)
    assert moves != ga.Moves(jump=ga.Jump(3.5, 5))
    copy = pickle.loads(pickle.dumps(moves))
    assert (copy, hash(copy)) == (moves, hash(moves))
    assert repr(ga.Moves(jump=ga.Jump(3.5, 5))) == "Moves(jump=Jump(height=3.5, distance=5.0))"
    stored = json.loads(json.dumps(moves.to_dict()))["jump"]
    assert (stored["ladders"], stored["platforms"]) == ({"tile": ["H"]}, [[0, 0], [1, 1]])


SMALL, LARGER = [(3, 4), (4, 3)], [(3, 6), (4, 5), (6, 3)]
THINGS = ["C", "CE", "CC", "kDC", "kDE", "kDDC"]


def assert_regions_agree(level):
    rows, jump = level
    ours, theirs = (outcome(api.region, rows, START, **jumping(**jump)) for api in (ga, reference))
    assert ours == theirs


def assert_solutions_agree(level, spent):
    rows, jump = level
    ours, theirs = (solved(api, rows, spent=spent, lenient=True, **jump) for api in (ga, reference))
    assert ours == theirs
    for name in "_in_reach", "_in_reach_at_start", "_footholds":
        assert np.array_equal(getattr(ours, name), getattr(theirs, name))


@settings(max_examples=12)
@given(side_levels(SMALL))
def test_small_regions_agree(level):
    assert_regions_agree(level)


@settings(max_examples=6)
@given(side_levels(SMALL, THINGS), st.booleans())
def test_small_levels_agree(level, spent):
    assert_solutions_agree(level, spent)


@pytest.mark.slow
@settings(max_examples=60)
@given(side_levels(LARGER))
def test_larger_regions_agree(level):
    assert_regions_agree(level)


@pytest.mark.slow
@settings(max_examples=30)
@given(side_levels(LARGER, THINGS), st.booleans())
def test_larger_levels_agree(level, spent):
    assert_solutions_agree(level, spent)


def region_of(rows, jump):
    return ga.region(rows, START, allow_blocked_start=True, **jumping(**jump)).mask


@settings(max_examples=200)
@given(side_levels([(10, 14), (40, 9)]), st.floats(1, 1.5), st.floats(1, 1.5))
def test_a_stronger_jump_never_reaches_less(level, scale, further):
    rows, jump = level
    stronger = {"height": jump["height"] * scale, "distance": jump["distance"] * scale * further}
    assert not (region_of(rows, jump) & ~region_of(rows, jump | stronger)).any()


@settings(max_examples=100)
@given(side_levels([(6, 9), (8, 20), (40, 6)], ["CCE", "kDC", "kkDDCE"]), st.booleans())
def test_a_mirrored_level_gives_the_mirrored_answer(level, spent):
    rows, jump = level
    steps = {
        name: [[(row, len(rows[0]) - 1 - col) for row, col in step] for step in jump[name]]
        for name in ("links", "cuts")
    }
    mirrored = [row[::-1] for row in rows], jump | steps
    assert np.array_equal(region_of(*level), region_of(*mirrored)[:, ::-1])
    one, other = (
        solved(ga, own, spent=spent, lenient=True, **options) for own, options in (level, mirrored)
    )
    assert (one.winnable, one.stuck is None) == (other.winnable, other.stuck is None)
    assert np.array_equal(one._in_reach, other._in_reach[:, ::-1])
