"""Rules that guess an answer without tracing a path, and how often they are right."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

import gridaudit as ga
from gridaudit.datasets._statistics import commonest
from gridaudit.datasets._storage._scenes import Cell, Scene


@dataclass
class Shortcuts:
    """A tally over one task's scenes.

    A plain rule gives a number. A fitted rule gives a clue, which a table learnt from the other
    half of the scenes turns into a number, so a rule gains nothing by memorising.
    """

    scenes: int = 0
    hits: Counter[str] = field(default_factory=Counter)
    # Keyed by rule, half, clue and answer.
    clues: Counter[tuple[str, int, Hashable, int]] = field(default_factory=Counter)

    def add(self, scene: Scene, half: int) -> None:
        answer = len(scene.counted)
        guesses, clues = _board(scene) if scene.chests is None else _dungeon(scene, scene.chests)
        self.scenes += 1
        for rule, guess in guesses.items():
            self.hits[rule] += guess == answer
        for rule, clue in clues.items():
            self.clues[f"a table fitted to {rule}", half, clue, answer] += 1

    def merge(self, other: "Shortcuts") -> None:
        self.scenes += other.scenes
        self.hits.update(other.hits)
        self.clues.update(other.clues)

    def shares(self, answers: Counter[int]) -> tuple[tuple[str, float], ...]:
        """Each rule and the share of scenes where it gives the answer, the best first."""
        if not self.scenes:
            return ()
        tables: defaultdict[tuple[object, ...], Counter[int]] = defaultdict(Counter)
        for (rule, half, clue, answer), scenes in self.clues.items():
            tables[rule, half, clue][answer] += scenes
            tables[rule, half][answer] += scenes
        hits = self.hits.copy()
        for (rule, half, clue, answer), scenes in self.clues.items():
            table = tables.get((rule, 1 - half, clue)) or tables.get((rule, 1 - half))
            hits[rule] += scenes if table and commonest(table) == answer else 0
        hits["always the commonest answer"] = max(answers.values())
        # Among equals the plain rules stay first, as the simpler explanation.
        return tuple((rule, count / self.scenes) for rule, count in hits.most_common())


def _board(scene: Scene) -> tuple[dict[str, int], dict[str, Hashable]]:
    sizes = ga.components(scene.grid).sizes
    light, largest = int(sizes.sum()), int(sizes.max())
    diagonal = ga.region_size(scene.grid, scene.start, connectivity=8)
    guesses = {
        "count the light cells": light,
        "largest region, ignoring S": largest,
        "commonest region size, ignoring S": int(np.bincount(sizes).argmax()),
        "allow diagonal steps": diagonal,
    }
    return guesses, {
        "the number of light cells": light,
        "the largest region's size": largest,
        "the count with diagonal steps": diagonal,
    }


def _dungeon(scene: Scene, chests: list[Cell]) -> tuple[dict[str, int], dict[str, Hashable]]:
    def boulders_near(cell: Cell, radius: int) -> int:
        row, col = cell
        left, right = max(col - radius, 0), col + radius + 1
        lines = scene.lines[max(row - radius, 0) : row + radius + 1]
        return sum(line.count("O", left, right) for line in lines)

    total, boulders = len(chests), "".join(scene.lines).count("O")
    clear = sum(not boulders_near(chest, 3) for chest in chests)
    guesses = {
        "chests minus boulders": max(total - boulders, 0),
        "count the chests": total,
        "chests with no boulder within 3 cells": clear,
    }
    return guesses, {
        "the numbers of chests and boulders": (total, boulders),
        "the boulders near the player": boulders_near(scene.start, 4),
        "the chests with no boulder near": (total, clear),
    }
