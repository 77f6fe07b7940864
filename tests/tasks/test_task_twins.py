"""A twin is the same map with another start, from which other things are reached."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from gridaudit import tasks

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
LEVELS = pytest.mark.parametrize("level", range(1, 6))


def pairs(task, count, **options):
    for index in range(count):
        yield [tasks.generate(task, 4, index, twin=twin, **options) for twin in (False, True)]


def region_of_start(trace):
    labels, _ = ndimage.label(np.array([list(row) for row in trace["grid"]]) == ".")
    return labels == labels[tuple(trace["start"])]


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
@pytest.mark.parametrize("options", [{"level": 1}, {"level": 5}, {"answer": range(1, 4)}])
def test_twins_differ_only_in_the_two_cells_of_their_starts(task, options):
    for one, twin in pairs(task, 8, **options):
        assert one.prompts == twin.prompts
        first, second = (np.array(Image.open(io.BytesIO(it.png))) for it in (one, twin))
        differs = first != second
        for trace in (one.trace, twin.trace):
            (left, top), (width, height) = trace["origin_px"], trace["cell_px"]
            row, col = trace["start"]
            cell = differs[top + row * height :, left + col * width :][:height, :width]
            assert cell.any()
            cell[...] = False
        assert not differs.any()


@LEVELS
def test_a_dungeons_twin_reaches_exactly_the_other_chests(level):
    for one, twin in pairs(DUNGEON, 25, level=level):
        trace = twin.trace
        region = region_of_start(trace)
        reached = [chest["bbox"] for chest in trace["chests"] if region[tuple(chest["cell"])]]
        assert (twin.answer, twin.annotation) == (len(reached), reached)
        everything = [chest["bbox"] for chest in one.trace["chests"]]
        assert sorted(one.annotation + twin.annotation) == sorted(everything)


@pytest.mark.parametrize("options", [{"level": 1}, {}, {"level": 5}, {"rows": 6, "cols": 6}])
def test_a_boards_twin_is_in_a_region_of_another_size(options):
    largest = 32 if options.get("level") == 5 else 8
    for one, twin in pairs(BOARD, 60, **options):
        assert one.trace["grid"] == twin.trace["grid"]
        assert one.answer != twin.answer == region_of_start(twin.trace).sum() <= largest


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
def test_a_twins_trace_holds_what_makes_it_again(task):
    twin = tasks.generate(task, 4, twin=True, level=range(1, 3), answer=range(1, 4))
    assert tasks.generate(task, 4, **twin.trace["parameters"]) == twin
