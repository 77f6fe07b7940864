"""How often the rules that guess an answer without tracing a path are right."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from gridaudit.datasets._statistics import commonest
from gridaudit.tasks._scene import Scene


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
        guesses, clues = scene.shortcuts()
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
