"""Checking that each instance and its twin are a true pair."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gridaudit._errors import GridError
from gridaudit.datasets._results import Failure
from gridaudit.datasets._storage._records import Pair, Record, failure
from gridaudit.tasks._scene import Cell, Scene


class _Half(NamedTuple):
    place: tuple[str, int, str]
    layout: tuple[bytes, list[Cell]]
    reach: Hashable


@dataclass
class Pairs:
    """The rows that wait for their twin, which is the next row but may be in the next shard.

    A row whose twin never comes needs no failure here: that twin is missing or broken, and has one.
    """

    _waiting: dict[Pair, _Half] = field(default_factory=dict)

    def add(self, record: Record, scene: Scene) -> Iterator[Failure]:
        if (pair := record.pair()) is not None:
            place = record.file, record.row, record.instance_id
            layout = scene.map_fingerprint(), sorted(scene.targets)
            yield from self._meet(pair, _Half(place, layout, scene.reach()))

    def merge(self, later: "Pairs") -> Iterator[Failure]:
        for pair, half in later._waiting.items():
            yield from self._meet(pair, half)

    def _meet(self, pair: Pair, half: _Half) -> Iterator[Failure]:
        if (first := self._waiting.pop(pair, None)) is None:
            self._waiting[pair] = half
        elif half.layout != first.layout:
            yield _not_twins(half, "its map is another")
        elif half.reach == first.reach:
            yield _not_twins(half, "as much is reached from both starts")


def _not_twins(half: _Half, cause: str) -> Failure:
    error = GridError(f"it is not the twin of the row before: {cause}", "wrong_twin")
    return failure(error, *half.place)
