"""The answers are even, and nothing short of tracing a path finds them.

Run with `-s` to see the rates.
"""

import runpy
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage, stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gridaudit import tasks
from gridaudit.tasks._registry import TASKS

pytestmark = pytest.mark.slow

COUNT = 10_000


class Scene:
    def __init__(self, task, index):
        instance = tasks.generate(task, 0, index)
        trace = instance.trace
        self.recorded = TASKS[task].scene.from_trace(trace)
        self.answer = instance.answer
        self.png_bytes = len(instance.png)
        self.palette = trace["style"]["palette"]
        self.grid = "\n".join(trace["grid"])
        self.tiles = np.frombuffer("".join(trace["grid"]).encode(), "S1").reshape(
            len(trace["grid"]), -1
        )
        self.start = tuple(trace["start"])
        self.chests = np.array([chest["cell"] for chest in trace.get("chests", ())])
        self.boulders = np.argwhere(self.tiles == b"O")

    def region_sizes(self, structure=None):
        """The size of the start's region, and of every region."""
        labels, _ = ndimage.label(self.tiles == b".", structure)
        sizes = np.bincount(labels.ravel())
        return sizes[labels[self.start]], sizes[1:]

    def gaps_to_boulders(self, cells):
        return np.abs(np.reshape(cells, (-1, 1, 2)) - self.boulders).max(axis=2)


@pytest.fixture(scope="module")
def boards():
    return [Scene("reachable_region_size", index) for index in range(COUNT)]


@pytest.fixture(scope="module")
def dungeons():
    return [Scene("reachable_chest_count", index) for index in range(COUNT)]


def assert_even(answers, allowed):
    counts = Counter(answers)
    assert sorted(counts) == list(allowed)
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_board_answers_are_even_over_1_to_8(boards):
    assert_even([board.answer for board in boards], range(1, 9))


def test_dungeon_answers_are_even_for_each_total(dungeons):
    assert_even([len(dungeon.chests) for dungeon in dungeons], range(4, 7))
    for total in (4, 5, 6):
        assert_even([d.answer for d in dungeons if len(d.chests) == total], range(total + 1))


@pytest.mark.parametrize(("task", "most_bytes"), [("boards", 15_000), ("dungeons", 40_000)])
def test_grids_rarely_repeat_and_pictures_are_small(request, task, most_bytes):
    scenes = request.getfixturevalue(task)
    repeats = COUNT - len({scene.grid for scene in scenes})
    mean_bytes = np.mean([scene.png_bytes for scene in scenes])
    print(f"\n{task}: {repeats} repeats, mean PNG {mean_bytes:.0f} bytes")
    assert repeats < COUNT / 100
    assert mean_bytes < most_bytes


def assert_rule_fails(name, rule, scenes, ceiling):
    """Fit a look-up table from the rule's value on half the scenes, and try it on the rest."""
    table = defaultdict(Counter)
    for scene in scenes[: COUNT // 2]:
        table[rule(scene)][scene.answer] += 1
    guesses = {value: answers.most_common(1)[0][0] for value, answers in table.items()}
    rate = np.mean([guesses.get(rule(scene)) == scene.answer for scene in scenes[COUNT // 2 :]])
    print(f"\n{name}: {rate:.1%}")
    assert rate < ceiling


BOARD_RULES = {
    "board palette": (lambda s: s.palette, 0.15),
    "light cells": (lambda s: s.grid.count("."), 0.17),
    "largest region": (lambda s: s.region_sizes()[1].max(), 0.17),
    "commonest region size": (lambda s: np.bincount(s.region_sizes()[1]).argmax(), 0.17),
    "diagonal steps": (lambda s: s.region_sizes(np.ones((3, 3)))[0], 0.17),
}


def chests_clear_of_boulders(radius):
    return lambda s: (len(s.chests), (s.gaps_to_boulders(s.chests).min(axis=1) > radius).sum())


DUNGEON_RULES = {
    "dungeon palette": (lambda s: s.palette, 0.20),
    "chests": (lambda s: len(s.chests), 0.20),
    "chests and boulders": (lambda s: (len(s.chests), len(s.boulders)), 0.20),
    "boulders near the player": (lambda s: (s.gaps_to_boulders(s.start) <= 4).sum(), 0.22),
    **{f"no boulder within {r}": (chests_clear_of_boulders(r), 0.25) for r in (2, 3, 4)},
}


@pytest.mark.parametrize("name", BOARD_RULES)
def test_no_simple_rule_answers_a_board(boards, name):
    rule, ceiling = BOARD_RULES[name]
    assert_rule_fails(name, rule, boards, ceiling)


@pytest.mark.parametrize("name", DUNGEON_RULES)
def test_no_simple_rule_answers_a_dungeon(dungeons, name):
    rule, ceiling = DUNGEON_RULES[name]
    assert_rule_fails(name, rule, dungeons, ceiling)


def board_features(board):
    sizes = board.region_sizes()[1]
    counts = np.bincount(sizes, minlength=16)
    return [*board.tiles.shape, *board.start, len(sizes), sizes.sum(), sizes.max(), *counts]


def dungeon_features(dungeon):
    """Totals, positions, and the boulders near the player, near the chests and between them."""

    def padded(values, length=6):
        return [*np.sort(values), *[99] * (length - len(values))][:length]

    chests, boulders, start = dungeon.chests, dungeon.boulders, np.array(dungeon.start)
    gaps = dungeon.gaps_to_boulders(chests)
    low, high = np.minimum(chests, start)[:, None], np.maximum(chests, start)[:, None]
    between = ((low - 1 <= boulders) & (boulders <= high + 1)).all(axis=2).sum(axis=1)
    apart = [abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in combinations(chests.tolist(), 2)]
    return [
        *(len(chests), len(boulders), *dungeon.tiles.shape, *start),
        *(*chests.mean(axis=0), *chests.std(axis=0), *boulders.mean(axis=0)),
        *padded(np.abs(chests - start).sum(axis=1)),
        *padded(dungeon.gaps_to_boulders(start)[0], 4),
        *padded(gaps.min(axis=1)),
        *padded(between),
        *padded(apart, 3),
        *(np.mean(apart), between.mean(), (between == 0).sum(), gaps.min(axis=1).mean()),
        *((gaps <= radius).sum() / len(chests) for radius in (2, 3, 4, 6)),
        *((gaps.min(axis=1) > radius).sum() for radius in (2, 3, 4)),
    ]


@pytest.mark.parametrize(
    ("task", "features"), [("boards", board_features), ("dungeons", dungeon_features)]
)
def test_a_learned_model_stays_under_30_percent(request, task, features):
    scenes = request.getfixturevalue(task)
    x, y = np.array([features(scene) for scene in scenes]), [scene.answer for scene in scenes]
    split = COUNT * 7 // 10
    for name, model in {
        "forest": RandomForestClassifier(60, min_samples_leaf=10, random_state=0),
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=300, tol=1e-3)),
    }.items():
        rate = model.fit(x[:split], y[:split]).score(x[split:], y[split:])
        print(f"\n{task}, {name}: {rate:.1%}")
        assert rate < 0.30


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "shortcut_rates.py"))


def test_seeing_little_or_ignoring_the_start_does_not_answer(script, boards, dungeons):
    assert script["rates"]([it.recorded for it in boards[:3000]])["the open cells beside S"] < 0.30
    rates = script["rates"]([it.recorded for it in dungeons[:2000]])
    assert rates["the chests of each region, ignoring the player"] < 0.60
    assert rates["6 steps around the player and each chest"] < 0.22
    assert rates["a short-sighted model"] < 0.25


def test_the_spacing_of_the_chests_is_no_better_than_chance(script, dungeons):
    assert script["spacing_rate"]([it.recorded for it in dungeons]) < 0.17 + 0.02


@pytest.mark.parametrize(("level", "chance"), [(4, 1 / 16), (5, 1 / 32)])
def test_the_histogram_of_region_sizes_is_no_better_than_chance(script, level, chance):
    scenes = script["scenes_of"]("reachable_region_size", 4000, level=level)
    assert script["histogram_rate"](scenes) < chance + 0.02
