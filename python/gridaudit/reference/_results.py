"""Plain twins of the native results. Each compares equal to its twin."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gridaudit._typing import Cell, Event, Footing, Ints, Mask
from gridaudit.reference._cells import read_cell
from gridaudit.reference._inputs import Pair


def as_array(cells: Iterable[Pair]) -> Ints:
    return np.array(list(cells), np.int64).reshape(-1, 2)


def as_mask(shape: Pair, cells: Iterable[Pair]) -> Mask:
    mask = np.zeros(shape, np.bool_)
    for cell in cells:
        mask[cell] = True
    return mask


class Result:
    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    @staticmethod
    def _compared(result: Any) -> Any:
        return result.to_dict()

    def __eq__(self, other: Any) -> bool:
        if type(other).__name__ != type(self).__name__ or not hasattr(other, "to_dict"):
            return NotImplemented
        return bool(self._compared(self) == self._compared(other))


@dataclass(frozen=True, eq=False)
class Coverage(Result):
    visited: int
    walkable: int
    percent: float
    needed: int
    remaining: int
    met: bool

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Coverage is neither true nor false; use .met")


@dataclass(frozen=True, eq=False)
class Coverages(Result):
    visited: Ints
    walkable: Ints
    percent: NDArray[np.float64]
    needed: Ints
    remaining: Ints
    met: Mask

    def to_dict(self) -> dict[str, Any]:
        return {name: values.tolist() for name, values in asdict(self).items()}

    def __bool__(self) -> NoReturn:
        raise TypeError("a batch of coverages is neither true nor false; use .met")


@dataclass(frozen=True, eq=False)
class Region(Result):
    _shape: Pair
    _members: frozenset[Pair]

    @property
    def size(self) -> int:
        return len(self._members)

    @property
    def cells(self) -> Ints:
        return as_array(sorted(self._members))

    @property
    def mask(self) -> Mask:
        return as_mask(self._shape, self._members)

    def to_dict(self) -> dict[str, Any]:
        return {"size": self.size, "cells": self.cells.tolist()}

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the cells are kept as a set, so an array of them is always a copy")
        return np.asarray(self.mask, dtype)

    def __contains__(self, cell: Cell) -> bool:
        return read_cell(cell, "cell") in self._members


@dataclass(frozen=True, eq=False)
class Reachability(Result):
    count: int
    total: int
    all: bool
    reached: tuple[int, ...]
    missed: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"reached": list(self.reached), "missed": list(self.missed)}

    def __bool__(self) -> NoReturn:
        raise TypeError("a Reachability is neither true nor false; use .all")


@dataclass(frozen=True, eq=False)
class Components(Result):
    _shape: Pair
    _regions: tuple[frozenset[Pair], ...]

    @property
    def count(self) -> int:
        return len(self._regions)

    @property
    def labels(self) -> NDArray[np.int32]:
        labels = np.zeros(self._shape, np.int32)
        for label, cells in enumerate(self._regions, start=1):
            for cell in cells:
                labels[cell] = label
        return labels

    @property
    def sizes(self) -> Ints:
        return np.array([len(cells) for cells in self._regions], np.int64)

    @property
    def largest(self) -> Region:
        return Region(self._shape, max(self._regions, key=len, default=frozenset()))

    def to_dict(self) -> dict[str, Any]:
        return {"count": self.count, "sizes": self.sizes.tolist(), "labels": self.labels.tolist()}


@dataclass(frozen=True, eq=False)
class Diameter(Result):
    steps: int
    ends: tuple[Pair, Pair] | None

    def to_dict(self) -> dict[str, Any]:
        return {"steps": self.steps, "ends": self.ends and [list(end) for end in self.ends]}


class Walk(NamedTuple):
    cells: tuple[Pair, ...]
    events: tuple[Event, ...]
    kinds: tuple[Footing, ...] | None


@dataclass(frozen=True, eq=False)
class Solution(Result):
    missed: tuple[int, ...]
    _path: Walk | None
    _stuck: Walk | None
    _in_reach: Mask
    _in_reach_at_start: Mask
    _in_reach_when_stuck: Mask | None
    _footholds: Mask | None

    @property
    def winnable(self) -> bool:
        return self._path is not None

    @property
    def path(self) -> Ints | None:
        return None if self._path is None else as_array(self._path.cells)

    @property
    def path_events(self) -> tuple[Event, ...] | None:
        return None if self._path is None else self._path.events

    @property
    def path_kinds(self) -> tuple[Footing, ...] | None:
        return None if self._path is None else self._path.kinds

    @property
    def stuck(self) -> Ints | None:
        return None if self._stuck is None else as_array(self._stuck.cells)

    @property
    def stuck_events(self) -> tuple[Event, ...] | None:
        return None if self._stuck is None else self._stuck.events

    @property
    def stuck_kinds(self) -> tuple[Footing, ...] | None:
        return None if self._stuck is None else self._stuck.kinds

    def to_dict(self) -> dict[str, Any]:
        path, stuck = (None if walk is None else walk.tolist() for walk in (self.path, self.stuck))
        return {"winnable": self.winnable, "path": path, "missed": [*self.missed], "stuck": stuck}

    @staticmethod
    def _compared(result: Any) -> Any:
        """Many walks prove the same answer, so only whether there is one is compared."""
        return result.winnable, result.missed, result.stuck is None

    def __bool__(self) -> NoReturn:
        raise TypeError("a Solution is neither true nor false; use .winnable")
