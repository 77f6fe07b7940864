"""Print how often each task can be answered without tracing a path, at each level.

    python scripts/shortcut_rates.py [INSTANCES]

The rules are those of `gridaudit verify`, and a few learned models. Needs scikit-learn.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

import gridaudit as ga
from gridaudit import tasks
from gridaudit.tasks._registry import TASKS
from gridaudit.tasks._scene import Cell, Scene

SIGHT = 6
PATCH = 7


def scenes_of(task: str, count: int, **parameters: Any) -> list[Scene]:
    traces = (tasks.generate(task, 0, index, **parameters).trace for index in range(count))
    return [TASKS[task].scene.from_trace(trace) for trace in traces]


def table_rate(clues: Sequence[Hashable], answers: Sequence[int]) -> float:
    """The accuracy on the second half of a look-up table fitted on the first."""
    half = len(answers) // 2
    table: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
    for clue, answer in zip(clues[:half], answers, strict=False):
        table[clue][answer] += 1
    overall = Counter(answers[:half])
    guesses = [table.get(clue, overall).most_common(1)[0][0] for clue in clues[half:]]
    return float(np.mean(np.equal(guesses, answers[half:])))


def glimpses(scene: Scene) -> NDArray[np.float64]:
    """A row for each chest: where things are, and what a short walk from it or the player shows."""
    player = np.array(scene.start)
    boulders = np.argwhere([[kind == "O" for kind in line] for line in scene.lines])

    def walk(origin: Cell) -> NDArray[np.bool_]:
        steps = ga.distances(scene.grid, origin)
        return (steps >= 0) & (steps <= SIGHT)

    def view(seen: NDArray[np.bool_], origin: Cell, way: NDArray[np.int64]) -> list[float]:
        lean = np.argwhere(seen).mean(axis=0) - origin
        offsets = boulders - origin
        gaps = np.abs(offsets).sum(axis=1)
        nearest = offsets[gaps.argmin()]
        return [*origin, seen.sum(), *lean, lean @ way, gaps.min(), *nearest, nearest @ way]

    home, rows = walk(scene.start), []
    for chest in scene.targets:
        seen, way = walk(chest), chest - player
        low, high = np.minimum(chest, player) - 1, np.maximum(chest, player) + 1
        between = ((low <= boulders) & (boulders <= high)).all(axis=1).sum()
        both = [*way, np.abs(way).sum(), (home & seen).sum(), between, len(boulders)]
        rows.append([*both, *view(home, scene.start, way), *view(seen, chest, way)])
    return np.array(rows, float)


def short_sighted_rate(scenes: Sequence[Scene]) -> float:
    """Half of the scenes teach each chest's odds, a quarter teach the count, and the rest test."""
    half, most = len(scenes) // 2, len(scenes) * 3 // 4
    rows = [glimpses(scene) for scene in scenes]
    reached = [chest in scene.counted for scene in scenes[:half] for chest in scene.targets]
    chests = HistGradientBoostingClassifier(random_state=0).fit(np.vstack(rows[:half]), reached)
    odds = iter(chests.predict_proba(np.vstack(rows[half:]))[:, 1])
    ranked = [sorted(next(odds) for _ in scene.targets) for scene in scenes[half:]]
    inputs = [[len(each), sum(each), *each[:3], *each[-3:]] for each in ranked]
    answers, split = [len(scene.counted) for scene in scenes[half:]], most - half
    counts = RandomForestClassifier(60, min_samples_leaf=10, random_state=0)
    return float(counts.fit(inputs[:split], answers[:split]).score(inputs[split:], answers[split:]))


def forest_rate(inputs: Sequence[Sequence[float]], scenes: Sequence[Scene]) -> float:
    """The accuracy on the second half of a random forest fitted on the first."""
    answers, half = [len(scene.counted) for scene in scenes], len(scenes) // 2
    forest = RandomForestClassifier(60, min_samples_leaf=10, random_state=0)
    return float(forest.fit(inputs[:half], answers[:half]).score(inputs[half:], answers[half:]))


def spacing_rate(scenes: Sequence[Scene]) -> float:
    """From the distances between the chests, as the crow flies."""

    def spacing(chests: Sequence[Cell]) -> list[float]:
        gaps = sorted(math.dist(*pair) for pair in combinations(chests, 2))
        return [len(chests), fmean(gaps), *gaps[:4], *gaps[-4:], *np.std(chests, axis=0)]

    return forest_rate([spacing(scene.targets) for scene in scenes], scenes)


def histogram_rate(scenes: Sequence[Scene]) -> float:
    """From how many regions there are of each size."""
    sizes = (ga.components(scene.grid).sizes for scene in scenes)
    return forest_rate([np.bincount(each, minlength=40).tolist() for each in sizes], scenes)


def patch_rate(scenes: Sequence[Scene]) -> float:
    """The share of boards on which counting within the patch round S gives the answer."""

    def counted(scene: Scene) -> int:
        top, left = (max(at - PATCH // 2, 0) for at in scene.start)
        bottom, right = (at + PATCH // 2 + 1 for at in scene.start)
        patch = [line[left:right] for line in scene.lines[top:bottom]]
        return ga.region_size(patch, (scene.start[0] - top, scene.start[1] - left), passable=".")

    return fmean(counted(scene) == len(scene.counted) for scene in scenes)


def rates(scenes: Sequence[Scene]) -> dict[str, float]:
    """The accuracy of a table fitted to each rule's value, by the rule's name."""
    answers = [len(scene.counted) for scene in scenes]
    values = [
        {"nothing": 0, **guesses, **clues} for guesses, clues in (s.shortcuts() for s in scenes)
    ]
    found = {rule: table_rate([each[rule] for each in values], answers) for rule in values[0]}
    if scenes[0].targets:
        found["the spacing of the chests"] = spacing_rate(scenes)
        found["a short-sighted model"] = short_sighted_rate(scenes)
    else:
        found["the histogram of region sizes"] = histogram_rate(scenes)
        found[f"tracing only the {PATCH}×{PATCH} cells round S"] = patch_rate(scenes)
    return found


def main(count: int) -> None:
    for task in TASKS.values():
        columns = {f"level {level}": {"level": level} for level in task.levels}
        found = [rates(scenes_of(task.name, count, **given)) for given in columns.values()]
        print(f"\n{task.name:50}", *(f"{name:>9}" for name in columns))
        for rule in found[0]:
            print(f"{rule:50}", *(f"{column[rule]:9.1%}" for column in found), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 6000)
