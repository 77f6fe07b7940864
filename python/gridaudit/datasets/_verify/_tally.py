"""What `verify` gathers from a part of a dataset, in a form that adds up over parts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from gridaudit.datasets._layouts import Fingerprints
from gridaudit.datasets._pool import Advance
from gridaudit.datasets._results import Failure, Findings
from gridaudit.datasets._storage._records import Part
from gridaudit.datasets._verify._checks import Inspection, inspect
from gridaudit.datasets._verify._gallery import Exhibit, exhibit
from gridaudit.datasets._verify._pairs import Pairs
from gridaudit.datasets._verify._shortcuts import Shortcuts

MAX_LISTED_FAILURES = 10_000

_FAILED_EXHIBITS = 48
_SOUND_EXHIBITS = 12
_PROGRESS_ROWS = 50


@dataclass(frozen=True)
class Seen:
    """Another dataset's scenes and maps."""

    scenes: Fingerprints
    maps: Fingerprints


@dataclass
class TaskTally:
    """One task's scenes. Only the fingerprints grow with the dataset, by sixteen bytes a row.

    Those of the `maps` are kept by split.
    """

    answers: Counter[int] = field(default_factory=Counter)
    scenes: bytearray = field(default_factory=bytearray)
    maps: defaultdict[str, bytearray] = field(default_factory=lambda: defaultdict(bytearray))
    shortcuts: Shortcuts = field(default_factory=Shortcuts)
    exhibits: list[Exhibit] = field(default_factory=list)

    def findings(self, task: str, other: Seen | None) -> Findings:
        scenes = np.frombuffer(self.scenes, np.uint64)
        return Findings(
            task,
            len(scenes),
            tuple(sorted(self.answers.items())),
            len(scenes) - len(np.unique(scenes)),
            None if other is None else _among(b"".join(self.maps.values()), other.maps),
            self.shortcuts.shares(self.answers),
            None if other is None else _among(self.scenes, other.scenes),
        )

    def leaks(self) -> Iterator[tuple[str, int]]:
        """Each split that has rows on a map of an earlier split, and how many."""
        earlier = b""
        for split, maps in self.maps.items():
            if rows := _among(maps, np.frombuffer(earlier, np.uint64)):
                yield split, rows
            earlier += maps


def _among(fingerprints: bytes | bytearray, others: Fingerprints) -> int:
    return int(np.isin(np.frombuffer(fingerprints, np.uint64), others).sum())


@dataclass
class Tally:
    """`exhibits` are failed rows. Sound ones are under their tasks."""

    rows: int = 0
    skipped: int = 0
    failure_count: int = 0
    failures: list[Failure] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    tasks: defaultdict[str, TaskTally] = field(default_factory=lambda: defaultdict(TaskTally))
    pairs: Pairs = field(default_factory=Pairs)

    def fail(self, failures: Iterable[Failure]) -> None:
        for failure in failures:
            self.failure_count += 1
            if len(self.failures) < MAX_LISTED_FAILURES:
                self.failures.append(failure)

    def add(self, task: str, row: Inspection, gallery: bool) -> None:
        self.rows += 1
        self.fail(map(row.record.failure, row.faults))
        if gallery and row.faults and len(self.exhibits) < _FAILED_EXHIBITS:
            self.exhibits.append(exhibit(row))
        if row.scene and row.truth:
            self.fail(self.pairs.add(row.record, row.scene))
            tally, layout = self.tasks[task], row.scene.map_fingerprint()
            tally.answers[row.truth.answer] += 1
            tally.scenes += row.scene.fingerprint()
            tally.maps[row.record.split] += layout
            # Halving by the map keeps twins and repeats together, whatever the order of rows.
            tally.shortcuts.add(row.scene, layout[0] % 2)
            if gallery and not row.faults and len(tally.exhibits) < _SOUND_EXHIBITS:
                tally.exhibits.append(exhibit(row))

    def merge(self, other: "Tally") -> None:
        self.rows += other.rows
        self.skipped += other.skipped
        self.fail(self.pairs.merge(other.pairs))
        self.failure_count += other.failure_count
        self.failures += other.failures[: MAX_LISTED_FAILURES - len(self.failures)]
        self.exhibits += other.exhibits[: _FAILED_EXHIBITS - len(self.exhibits)]
        for task, theirs in other.tasks.items():
            ours = self.tasks[task]
            ours.answers.update(theirs.answers)
            ours.scenes += theirs.scenes
            for split, maps in theirs.maps.items():
                ours.maps[split] += maps
            ours.shortcuts.merge(theirs.shortcuts)
            ours.exhibits += theirs.exhibits[: _SOUND_EXHIBITS - len(ours.exhibits)]


def check_part(part: Part, gallery: bool, advance: Advance) -> Tally:
    """Check every row of a part, keeping some pictures if `gallery`."""
    tally = Tally()
    for item in part.read("everything"):
        if isinstance(item, Failure):
            tally.fail([item])
            continue
        if item.task is None:
            tally.skipped += 1
        else:
            tally.add(item.task, inspect(item), gallery)
        if (tally.rows + tally.skipped) % _PROGRESS_ROWS == 0:
            advance(_PROGRESS_ROWS)
    advance((tally.rows + tally.skipped) % _PROGRESS_ROWS)
    return tally
