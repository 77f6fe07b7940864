"""Ordinary levels are answered within a budget that is linear in their size."""

import numpy as np
import pytest

import gridaudit as ga


@pytest.mark.parametrize("closets", [18, 300])
def test_closets_behind_kept_locks_and_a_harmless_ledge(closets):
    grid = np.ones((4, 2 * closets), bool)
    grid[2:, 1::2] = False
    locks = [ga.Lock([(0, col)], [(2, col)]) for col in range(0, 2 * closets, 2)]
    targets = [(3, col) for col in range(0, 2 * closets, 2)]
    # The ledge leads through a cell of its own, and back to the hall.
    grid[3, 1], grid[3, 0], grid[3, 2] = True, False, False
    moves = ga.Moves(links=[((0, 1), (3, 1)), ((3, 1), (1, 1))])
    result = ga.solve(grid, (1, 0), targets[2:], locks=locks, moves=moves, max_states=100 * closets)
    assert (result.winnable, result.stuck) == (True, None)


@pytest.mark.parametrize(("target", "can_get_stuck"), [((149, 149), False), ((70, 70), True)])
def test_a_field_that_is_crossed_only_right_and_down(target, can_get_stuck):
    cells = np.argwhere(np.ones((150, 150)))
    cuts = [(cell, cell - way) for way in np.eye(2, dtype=int) for cell in cells[cells @ way > 0]]
    result = ga.solve(
        np.ones((150, 150), bool), (0, 0), [target], moves=ga.Moves(cuts=cuts), max_states=150 * 150
    )
    assert (result.winnable, result.stuck is not None) == (True, can_get_stuck)


def test_a_world_of_levels_that_cannot_be_entered_again():
    levels = 2000
    grid = ["..#" * levels]
    links = [((0, 3 * level + 1), (0, 3 * level + 3)) for level in range(levels - 1)]
    locks = [ga.Lock([(0, 3 * level)], [(0, 3 * level + 1)]) for level in range(0, levels, 5)]
    targets = [(0, 3 * level) for level in range(levels)]
    result = ga.solve(grid, (0, 0), targets, locks=locks, moves=ga.Moves(links=links))
    assert (len(result.path), result.stuck) == (2 * levels - 1, None)


def test_the_other_answers_stay_when_the_dead_end_is_refused():
    lock = ga.Lock([(0, 1)] * 11, [(1, col) for col in range(0, 24, 2)], spent=True)
    result = ga.solve(["." * 24, ".#" * 12], (0, 0), goal=(1, 0), locks=[lock], max_states=20)
    with pytest.raises(ga.GridError) as caught:
        _ = result.stuck
    assert caught.value.code == "too_complex"
    assert (result.winnable, result.missed, result.path[-1].tolist()) == (True, (), [1, 0])
