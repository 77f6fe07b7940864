"""Levels, ranges and versions, and the symmetries that make the tasks fair."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage, stats

from gridaudit import GridError, reference, tasks
from gridaudit.tasks._registry import TASKS

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
BOTH = pytest.mark.parametrize("task", [BOARD, DUNGEON])
LEVELS = range(1, 6)


def traces(task, count, **options):
    return [tasks.generate(task, 13, index, **options).trace for index in range(count)]


def floor_of(trace):
    return np.array([list(row) for row in trace["grid"]]) == "."


def steps_from_start(trace):
    return np.array(reference.distances(floor_of(trace), tuple(trace["start"])))


@pytest.mark.slow
@BOTH
def test_the_farthest_cell_gets_farther_with_every_level(task):
    means = []
    for level in LEVELS:
        made = traces(task, 150, level=level)
        for trace in made[:15]:
            assert trace["difficulty"] == {"level": level, "steps": steps_from_start(trace).max()}
        means.append(np.mean([trace["difficulty"]["steps"] for trace in made]))
    assert all(harder > easier * 1.1 for easier, harder in itertools.pairwise(means))
    assert means[-1] > 3 * means[0]


@pytest.mark.parametrize("level", LEVELS)
def test_a_dungeon_of_any_level_has_two_sides_and_a_true_answer(level):
    for trace in traces(DUNGEON, 60, level=level):
        labels, regions = ndimage.label(floor_of(trace))
        chests = [labels[tuple(chest["cell"])] for chest in trace["chests"]]
        assert trace["answer"] == chests.count(labels[tuple(trace["start"])])
        assert regions == 2
        assert ndimage.label(np.array([list(row) for row in trace["grid"]]) != "#")[1] == 1
        assert not list(TASKS[DUNGEON].scene.from_trace(trace).contract_faults())


@pytest.mark.parametrize(("level", "largest"), [(1, 8), (2, 8), (3, 8), (4, 16), (5, 32)])
@pytest.mark.slow
def test_board_answers_are_even_up_to_the_levels_largest(level, largest):
    made = traces(BOARD, 600, level=level)
    counts = Counter(trace["answer"] for trace in made)
    assert sorted(counts) == list(TASKS[BOARD].answers(level)) == list(range(1, largest + 1))
    assert stats.chisquare(list(counts.values())).pvalue > 0.001
    for trace in made[:100]:
        steps = steps_from_start(trace)
        assert (steps >= 0).sum() == trace["answer"]
        assert (steps == 1).sum() == min(trace["answer"] - 1, 1)
        assert not list(TASKS[BOARD].scene.from_trace(trace).contract_faults())


@pytest.mark.parametrize(("level", "side"), [(1, 6), (2, 6), (4, 10), (5, 14)])
def test_every_answer_fits_a_levels_smallest_board(level, side):
    for answer in TASKS[BOARD].answers(level):
        for trace in traces(BOARD, 3, level=level, answer=answer, rows=side, cols=side):
            assert (trace["answer"], floor_of(trace).shape) == (answer, (side, side))


def test_an_answer_past_the_contract_is_a_fault_only_below_level_4():
    trace = tasks.generate(BOARD, 0, level=4, answer=12).trace
    trace["difficulty"]["level"] = 3
    (fault,) = TASKS[BOARD].scene.from_trace(trace).contract_faults()
    assert (str(fault), fault.code) == ("the region has 12 cells, not 1 to 8", "out_of_contract")


@pytest.mark.parametrize("level", LEVELS)
def test_a_board_holds_a_region_of_every_size_that_its_answer_could_be(level):
    for trace in traces(BOARD, 30, level=level):
        sizes = np.bincount(ndimage.label(floor_of(trace))[0].ravel())[1:]
        assert set(TASKS[BOARD].answers(level)) < set(sizes)


@BOTH
def test_one_level_says_nothing_of_another(task):
    def looks(level):
        made = traces(task, 150, level=level)
        return [
            [it["answer"], it["style"]["palette"], it["prompt_variants"]["rule"]] for it in made
        ]

    # By chance, a sixth of the answers and palettes and a quarter of the rules are the same.
    assert (np.array(looks(1), str) == np.array(looks(3), str)).mean(axis=0).max() < 0.4


@BOTH
def test_instances_of_two_fixed_answers_share_no_map(task):
    one, three = ({tuple(it["grid"]) for it in traces(task, 20, answer=n)} for n in (1, 3))
    assert not one & three


def test_no_chest_is_within_sight_of_the_player_at_the_default_level():
    for trace in traces(DUNGEON, 150, answer=6):
        steps = steps_from_start(trace)
        assert min(steps[tuple(chest["cell"])] for chest in trace["chests"]) > 12


@pytest.mark.slow
def test_the_players_side_is_the_larger_one_half_of_the_time():
    larger = 0
    for trace in traces(DUNGEON, 400):
        labels, _ = ndimage.label(floor_of(trace))
        larger += labels[tuple(trace["start"])] == np.bincount(labels.ravel())[1:].argmax() + 1
    assert stats.binomtest(int(larger), 400).pvalue > 0.001


@BOTH
def test_a_range_draws_evenly_and_gives_the_instance_of_the_value_drawn(task):
    asked = {"level": range(1, 4), "answer": range(1, 6, 2)}
    counts = Counter()
    for index in range(180):
        instance = tasks.generate(task, 3, index, **asked)
        trace = instance.trace
        counts[trace["difficulty"]["level"], instance.answer] += 1
        assert TASKS[task].agrees(asked, trace["parameters"])
        assert not TASKS[task].agrees({**asked, "answer": range(2, 5, 2)}, trace["parameters"])
        if index < 20:
            assert instance == tasks.generate(task, 3, index, **trace["parameters"])
    assert set(counts) == set(itertools.product(*asked.values()))
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


@BOTH
def test_the_default_is_level_3_of_version_3(task):
    spellings = [{}, {"level": None}, {"level": range(3, 4)}, {"version": 3, "level": 3}]
    assert len({tasks.generate(task, 1, **options) for options in spellings}) == 1
    assert tasks.generate(task, 1).trace["generator_version"] == 3


@pytest.mark.parametrize(
    ("task", "options", "reason"),
    [
        (BOARD, {"level": 0}, "level must be from 1 to 5"),
        (BOARD, {"level": range(1, 7)}, "level must be from 1 to 5 .* not 6"),
        (BOARD, {"level": range(3, 3)}, r"level must be a range with a value .* range\(3, 3\)"),
        (BOARD, {"answer": range(1, 10**30)}, "answer must be from 1 to 8"),
        (BOARD, {"answer": 17, "level": 4}, r"from 1 to 16 .* not 17 \(at level 4\)"),
        (BOARD, {"answer": 12, "level": range(3, 6)}, r"not 12 \(at level 3\)"),
        (BOARD, {"rows": 9, "level": 5}, "rows must be from 14 to 40"),
        (DUNGEON, {"answer": range(3, 6), "total_chest_count": 4}, "answer=5 is impossible"),
        (DUNGEON, {"version": 2}, "version must be 3 .* not 2; .* commit 4e34d15"),
        (BOARD, {"version": 1}, "version must be 3 .* not 1; .* commit 4e34d15"),
        (BOARD, {"version": 4}, "version must be 3"),
    ],
)
def test_what_is_impossible_for_some_instance_is_refused_for_all(task, options, reason):
    for index in range(8):
        with pytest.raises(GridError, match=reason) as caught:
            tasks.generate(task, 0, index, **options)
        assert caught.value.code == "bad_parameter"
