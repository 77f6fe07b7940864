import re
import subprocess
import sys
from pathlib import Path

from scipy import ndimage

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


def test_minigrid_levels_are_solvable_and_only_door_key_needs_a_door():
    assert printed("minigrid_check.py")[-3:] == [
        "FourRooms: 100 of 100 solvable, 0 behind a door",
        "LavaCrossingS9N2: 100 of 100 solvable, 0 behind a door",
        "DoorKey-8x8: 100 of 100 solvable, 100 behind a door",
    ]


def test_scipy_agrees_until_it_joins_corners():
    lines = printed("against_scipy.py")
    assert lines[0].startswith("SciPy agrees")
    assert [line.split()[-1] for line in lines[-2:]] == ["1", "2"]
