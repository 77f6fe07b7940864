"""`solve` gives the reference's answers, and both prove them with walks that can be played."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from effort import examples
from forms import outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from levels import any_levels, drawn_level, dungeons

import gridaudit as ga
from gridaudit import reference


def events_on(level, walk):
    """The first visit to each door, key and target, from the level's own lists."""
    walk = list(map(tuple, walk.tolist()))
    things = [
        (order, kind, lock, index, cells)
        for lock, (keys, doors, _) in enumerate(level.locks)
        for order, kind, lists in ((0, "door", doors), (1, "key", [[key] for key in keys]))
        for index, cells in enumerate(lists)
    ] + [(2, "target", -1, index, [cell]) for index, cell in enumerate(level.targets)]
    visits = sorted(
        (min(walk.index(cell) for cell in cells if cell in walk), *thing)
        for *thing, cells in things
        if not set(cells).isdisjoint(walk)
    )
    held = Counter()
    for step, _, kind, lock, index in visits:
        held[lock] += (kind == "key") - (kind == "door" and level.locks[lock][2])
        yield step, kind, lock, index, held[lock]


def assert_proved(level, result):
    if result._in_reach.any():
        for walk, events in (result.path, result.path_events), (result.stuck, result.stuck_events):
            assert events == (None if walk is None else tuple(events_on(level, walk)))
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
    assert np.array_equal(ours._in_reach, theirs._in_reach)
    assert np.array_equal(ours._in_reach_at_start, theirs._in_reach_at_start)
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


def test_a_result_says_what_happens_on_its_walks_and_what_is_left_in_reach(api):
    result = drawn_level(".DSkDC#.", spent=True).solve(api)
    assert result.path_events == (
        (1, "key", 0, 0, 1),
        (2, "door", 0, 1, 0),
        (3, "target", -1, 0, 0),
    )
    assert result.stuck_events == ((1, "key", 0, 0, 1), (3, "door", 0, 0, 0))
    assert result._in_reach.tolist() == [[1, 1, 1, 1, 1, 1, 0, 0]]
    assert result._in_reach_at_start.tolist() == [[0, 0, 1, 1, 0, 0, 0, 0]]
    assert result._in_reach_when_stuck.tolist() == [[1, 1, 1, 1, 0, 0, 0, 0]]
    safe = drawn_level("SkDC").solve(api)
    assert (safe.stuck_events, safe._in_reach_when_stuck) == (None, None)


@pytest.mark.parametrize("allow_blocked_start", [False, True])
@pytest.mark.parametrize(
    ("row", "ends_at", "can_get_stuck"),
    [("E#S.E", 4, False), ("E.S#E", 0, False), ("E<S>.#E", 0, True), ("E#S#E", None, True)],
)
def test_a_goal_tile_is_any_of_its_cells(api, row, ends_at, can_get_stuck, allow_blocked_start):
    start, goal = ga.Tile("S"), ga.Tile("E")
    options = {"walls": "#", "moves": drawn_level(row).moves}
    options["allow_blocked_start"] = allow_blocked_start
    result = api.solve([row], start, [], goal=goal, **options)
    assert (result.path[-1, 1] if result.winnable else None) == ends_at
    assert (result.stuck is not None) == can_get_stuck
    assert api.batch.winnable([[row]], start, [[]], goals=goal, **options) == [result.winnable]


def test_a_goal_needs_no_targets(api):
    assert api.solve([".."], (0, 0), goal=(0, 1)).path.tolist() == [[0, 0], [0, 1]]
    assert api.batch.winnable([[".."], [".#"]], (0, 0), goals=(0, 1)).tolist() == [True, False]
    refusal("no_goal", api.solve, [".."], (0, 0))


def test_a_solid_target_blocks_the_way_and_counts_from_beside_it(api):
    result = drawn_level("SkD.C").solve(api, solid=True)
    assert (result.path[-1].tolist(), result.path_events[-1]) == ([0, 3], (3, "target", -1, 0, 0))
    assert drawn_level("S.C.C").solve(api, solid=True).missed == (1,)
    assert drawn_level("SDC").solve(api, solid=True).missed == (0,)
    assert api.solve(["..#"], (0, 0), [(0, 2)], solid=True).winnable
    refusal("blocked_start", api.solve, [".."], (0, 0), [(0, 0)], solid=True)


@settings(max_examples=examples(200))
@given(any_levels() | dungeons())
def test_solid_targets_agree(level):
    options = {"solid": True, "allow_blocked_start": True}
    expected = outcome(level.solve, reference, **options)
    if not isinstance(expected, dict):
        assert outcome(level.solve, ga, **options) == expected
        return
    ours, theirs = level.solve(ga, **options), level.solve(reference, **options)
    assert ours == theirs
    assert np.array_equal(ours._in_reach, theirs._in_reach)


def test_the_cells_of_one_door_open_for_one_key(api):
    level = drawn_level("SkDDC")
    assert replace(level, locks=[([(0, 1)], [[(0, 2), (0, 3)]], True)]).solve(api).winnable
    assert replace(level, locks=[([(0, 1)] * 2, [[(0, 2)], [(0, 3)]], True)]).solve(api).winnable


def test_an_open_door_is_still_closed_beside_a_diagonal(api):
    level = replace(drawn_level("Sk.D", "###C"), moves=ga.Moves(connectivity=8, open_sides=1))
    assert level.solve(api).path[-3:].tolist() == [[0, 2], [0, 3], [1, 3]]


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


@settings(max_examples=examples(300))
@given(any_levels(), st.booleans())
def test_any_level_agrees(level, allow_blocked_start):
    assert_agreed(level, allow_blocked_start=allow_blocked_start)


@settings(max_examples=examples(100))
@given(dungeons())
def test_dungeons_that_can_be_lost_agree(level):
    assert_agreed(level)


@settings(max_examples=examples(40))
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


@settings(max_examples=examples(80))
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


@settings(max_examples=examples(15))
@given(dungeons(), st.integers(0, 999))
def test_a_stack_that_shares_its_locks_agrees(level, seed):
    stack = level.grid ^ (np.random.default_rng(seed).random((18, *level.grid.shape)) < 0.04)
    question = stack, level.start, level.targets
    options = {"locks": level.made_locks(), "moves": level.moves, "allow_blocked_start": True}
    options["goals"] = level.goal
    expected = outcome(reference.batch.winnable, *question, **options)
    assert outcome(ga.batch.winnable, *question, **options) == expected
