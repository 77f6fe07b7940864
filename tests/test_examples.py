import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

import gridaudit as ga

EXAMPLES = Path(__file__).parents[1] / "examples"


def printed(name):
    command = [sys.executable, "-X", "utf8", EXAMPLES / name]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def regions(rows):
    return ndimage.label([[symbol == "." for symbol in row] for row in rows])[1]


def test_the_carver_stops_at_its_fraction_with_one_region():
    *cave, summary = printed("carver.py")
    assert summary == "carved 258 of 644 cells"
    assert ("".join(cave).count("."), regions(cave)) == (258, 1)


def test_the_cave_filter_keeps_connected_caves():
    summary, *cave = printed("cave_filter.py")
    kept, steps = map(int, re.match(r"kept (\d+) of 100000 .* (\d+) steps", summary).groups())
    assert 0 < kept < 100_000
    assert steps >= 40
    assert regions(cave) == 1


@pytest.mark.slow
def test_only_the_obstructed_maze_has_levels_that_cannot_be_won():
    *others, maze = printed("minigrid_check.py")[-5:]
    assert others == [
        "FourRooms: 0 of 100 cannot be won",
        "LavaCrossingS9N2: 0 of 100 cannot be won",
        "DoorKey-8x8: 0 of 100 cannot be won",
        "KeyCorridorS4R3: 0 of 100 cannot be won",
    ]
    assert maze.startswith(
        "ObstructedMaze-2Dlhb: 76 of 1000 cannot be won, such as seeds 7, 40, 51"
    )


def test_a_minigrid_level_with_nothing_to_reach_is_refused_and_not_passed():
    example = runpy.run_path(EXAMPLES / "minigrid_check.py")
    world = example["gymnasium"].make("MiniGrid-Playground-v0").unwrapped
    world.reset(seed=0)
    with pytest.raises(ga.GridError) as caught:
        example["solve"](world)
    assert caught.value.code == "no_goal"


@pytest.mark.slow
def test_scipy_agrees_until_it_joins_corners():
    lines = printed("against_scipy.py")
    assert lines[0].startswith("SciPy agrees")
    assert [line.split()[-1] for line in lines[-2:]] == ["1", "2"]


def plain_steps(level, starts, walls):
    """Each reached cell's steps from the nearest of `starts`."""
    steps, queue = dict.fromkeys(starts, 0), list(starts)
    for row, col in queue:
        for near in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if near in level and level[near] not in walls and near not in steps:
                steps[near] = steps[row, col] + 1
                queue.append(near)
    return steps


def plain_zelda_statistics(array):
    level = dict(np.ndenumerate(array))
    players, keys, doors, enemies = (
        [cell for cell in level if level[cell] in tiles] for tiles in ([2], [3], [4], [5, 6, 7])
    )

    def nearest(starts, goals, walls):
        steps = plain_steps(level, starts, walls)
        return min((steps[goal] for goal in goals if goal in steps), default=-1)

    return {
        "players": len(players),
        "keys": len(keys),
        "doors": len(doors),
        "enemies": len(enemies),
        "regions": ndimage.label((array != 1) & (array != 4))[1],
        "player to key": nearest(players[:1], keys, (1, 4)),
        "key to door": nearest(keys[:1], doors, (1,)),
        "nearest enemy": nearest(players[:1], enemies, (1, 3, 4)),
    }


def test_the_zelda_statistics_are_those_of_plain_loops():
    example = runpy.run_path(EXAMPLES / "zelda_stats.py")
    levels = example["random_levels"](100_000)
    found = example["statistics"](levels)
    for index in [*range(0, len(levels), 50), len(levels) - 1]:
        own = {name: values[index] for name, values in found.items()}
        assert own == plain_zelda_statistics(levels[index]), index


def test_the_zelda_example_draws_a_playable_level_with_its_statistics():
    _, *rows, summary = printed("zelda_stats.py")
    stats = plain_zelda_statistics(
        np.array([[".#PkDbcs".index(tile) for tile in row] for row in rows])
    )
    assert summary == ", ".join(f"{name} {value}" for name, value in stats.items())
    assert stats["regions"] == stats["players"] == 1


@pytest.mark.slow
def test_the_jax_example_counts_regions_under_jit_and_vmap(monkeypatch):
    monkeypatch.setenv("JAX_PLATFORMS", "cpu")
    assert printed("jax_regions.py") == ["[2, 1, 0]"]
