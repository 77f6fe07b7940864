"""`solve` gives the reference's answers, and both prove them with walks that can be played."""

from dataclasses import replace

import numpy as np
import pytest
from forms import outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from levels import any_levels, drawn_level, dungeons

import gridaudit as ga
from gridaudit import reference


def assert_proved(level, result):
    if not result.winnable:
        assert (result.path, result.stuck.tolist()) == (None, [list(level.start)])
        return
    assert result.missed == ()
    assert level.has_won(*level.play(result.path))
    if (stuck := result.stuck) is not None:
        assert not level.can_be_won_after(stuck)
        assert level.can_be_won_after(stuck[:-1])


def assert_agreed(level, **options):
    expected = outcome(level.solve, reference, **options)
    if not isinstance(expected, dict):
        assert outcome(level.solve, ga, **options) == expected
        return
    ours, theirs = level.solve(ga, **options), level.solve(reference, **options)
    assert ours == theirs
    assert_proved(level, ours)
    assert_proved(level, theirs)


@pytest.mark.parametrize(
    ("row", "spent", "winnable", "stuck_at", "missed"),
    [
        ("SkDC", False, True, None, ()),
        ("SDkC", False, False, 0, (0,)),
        (".DSkDC", True, True, 1, ()),
        (".DSkDC", False, True, None, ()),
        ("DkSkDC", True, True, None, ()),
        ("C<S>C", False, False, 2, ()),
        ("k.S>DC", False, True, 3, ()),
        ("SkDDC", True, False, 0, (0,)),
        ("SEC", False, True, None, ()),
        ("SE>C", False, False, 0, ()),
        ("SC>.", False, True, None, ()),
    ],
)
def test_a_corridor_is_won_or_lost_as_drawn(api, row, spent, winnable, stuck_at, missed):
    level = drawn_level(row, spent=spent)
    result = level.solve(api)
    assert (result.winnable, result.missed) == (winnable, missed)
    assert (None if result.stuck is None else result.stuck[-1, 1]) == stuck_at
    assert_proved(level, result)


def test_the_cells_of_one_door_open_for_one_key(api):
    level = drawn_level("SkDDC")
    assert replace(level, locks=[([(0, 1)], [[(0, 2), (0, 3)]], True)]).solve(api).winnable
    assert replace(level, locks=[([(0, 1)] * 2, [[(0, 2)], [(0, 3)]], True)]).solve(api).winnable


def test_an_open_door_is_still_closed_beside_a_diagonal(api):
    level = drawn_level("kSD", "##C")
    thin_wall = {"connectivity": 8, "cuts": [((0, 2), (1, 2))]}
    assert replace(level, moves=ga.Moves(open_sides=0, **thin_wall)).solve(api).winnable
    assert not replace(level, moves=ga.Moves(open_sides=1, **thin_wall)).solve(api).winnable


@pytest.mark.parametrize(("rows", "open_sides"), [(["SC#", "#.."], 1), (["SC#", "C.."], 2)])
def test_a_diagonal_step_can_slip_past_a_target_that_it_needs_as_a_side(api, rows, open_sides):
    moves = ga.Moves(
        connectivity=8, open_sides=open_sides, cuts=[((1, 2), (1, 1)), ((1, 2), (0, 1))]
    )
    level = replace(drawn_level(*rows), moves=moves)
    result = level.solve(api)
    assert result.stuck.tolist()[-1] == [1, 2]
    assert_proved(level, result)


def test_a_diagonal_step_can_slip_past_a_target_before_a_one_way_link(api):
    level = drawn_level(
        "####S",
        "####.",
        ".##.C",
        "####.",
        "####C",
    )  # fmt: skip
    level = replace(level, moves=ga.Moves(connectivity=8, open_sides=1, links=[((4, 4), (2, 0))]))
    result = level.solve(api)
    assert result.stuck.tolist()[-1] == [2, 0]
    assert_proved(level, result)


def test_a_level_with_no_meaning_is_refused(api):
    level = drawn_level("SkDC")
    refusal("no_goal", replace(level, targets=[]).solve, api)
    refusal("blocked_start", replace(level, start=(0, 2)).solve, api)
    refusal("bad_lock", replace(level, locks=level.locks * 2).solve, api)
    refusal("outside_grid", replace(level, locks=[([(1, 0)], [], False)]).solve, api)
    with pytest.raises(TypeError, match="winnable"):
        bool(level.solve(api))


def test_too_many_states_are_an_error_and_no_guess(api):
    level = drawn_level("CDkDkDkSkDkDkDC", spent=True)
    assert outcome(level.solve, api, max_states=1)[:2] == ("GridError", "too_complex")


@settings(max_examples=300)
@given(any_levels(), st.booleans())
def test_any_level_agrees(level, allow_blocked_start):
    assert_agreed(level, allow_blocked_start=allow_blocked_start)


@settings(max_examples=100)
@given(dungeons())
def test_dungeons_that_can_be_lost_agree(level):
    assert_agreed(level)


@settings(max_examples=40)
@given(dungeons(), st.sampled_from([9, 17, 33, 65]), st.sampled_from([9, 17, 33, 65, 129]))
def test_a_dungeon_agrees_in_the_corner_of_a_large_grid(level, rows, cols):
    grown = np.maximum(np.subtract((rows, cols), level.grid.shape), 0)

    def moved(cells):
        return [tuple(cell) for cell in (np.reshape(cells, (-1, 2)) + grown).astype(int).tolist()]

    steps = {"links": level.moves.links + grown, "cuts": level.moves.cuts + grown}
    assert_agreed(
        replace(
            level,
            grid=np.pad(level.grid, [(grown[0], 0), (grown[1], 0)]),
            start=moved(level.start)[0],
            targets=moved(level.targets),
            goal=level.goal and moved(level.goal)[0],
            locks=[
                (moved(keys), [*map(moved, doors)], spent) for keys, doors, spent in level.locks
            ],
            blocked=moved(level.blocked),
            moves=ga.Moves(**level.moves.to_dict() | steps),
        )
    )


@settings(max_examples=80)
@given(st.lists(any_levels(), min_size=1, max_size=4), st.booleans(), st.booleans())
def test_batches_of_different_levels_agree(levels, with_goals, allow_blocked_start):
    def ask(api):
        return outcome(
            api.batch.winnable,
            [level.grid for level in levels],
            [level.start for level in levels],
            [level.targets for level in levels],
            goals=[level.goal or level.start for level in levels] if with_goals else None,
            locks=[level.made_locks() for level in levels],
            blocked=[level.blocked for level in levels],
            moves=[level.moves for level in levels],
            allow_blocked_start=allow_blocked_start,
        )

    assert ask(ga) == ask(reference)


@settings(max_examples=15)
@given(dungeons(), st.integers(0, 999))
def test_a_stack_that_shares_its_locks_agrees(level, seed):
    stack = level.grid ^ (np.random.default_rng(seed).random((18, *level.grid.shape)) < 0.04)
    question = stack, level.start, level.targets
    options = {"locks": level.made_locks(), "moves": level.moves, "allow_blocked_start": True}
    options["goals"] = level.goal
    expected = outcome(reference.batch.winnable, *question, **options)
    assert outcome(ga.batch.winnable, *question, **options) == expected
