"""A recorded scene, from either kind of dataset, and the labels that follow from it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import gridaudit as ga
from gridaudit._errors import GridError
from gridaudit.datasets._storage._reading import MAX_SCENE_SIDE, check_size

Cell = tuple[int, int]
Box = tuple[float, ...]

# No picture within the limits comes near it, and it keeps NaN and infinity out of boxes.
_FARTHEST = 1e9


@dataclass(frozen=True)
class Scene:
    """`lines` has `#` wall, `.` open and `O` boulder. A board has no `chests`.

    `box_of` gives the pixel box of the thing at a cell: a board's cell, or a chest.
    """

    lines: Sequence[str]
    start: Cell
    chests: list[Cell] | None
    box_of: Callable[[Cell], Box]

    def __post_init__(self) -> None:
        if not isinstance(self.lines, list):
            raise TypeError("the grid is not a list")
        check_shape(len(self.lines), max(map(len, self.lines)))
        if strange := "".join(self.lines).strip("#.O"):
            raise ValueError(f"the grid holds {strange[0]!r}")

    @cached_property
    def grid(self) -> ga.Grid:
        return ga.Grid(self.lines, passable=".")

    @cached_property
    def counted(self) -> list[Cell]:
        """The cells of the things that the answer counts."""
        try:
            if self.chests is None:
                return [(row, col) for row, col in ga.region(self.grid, self.start).cells.tolist()]
            return [
                self.chests[i] for i in ga.reachable(self.grid, self.start, self.chests).reached
            ]
        except GridError as error:
            raise GridError(f"the scene cannot be solved: {error}", "bad_scene") from None

    def fingerprint(self) -> bytes:
        """Eight bytes that are equal for equal puzzles, however they are drawn."""
        text = repr((self.lines, self.start, self.chests and sorted(self.chests)))
        return hashlib.sha256(text.encode()).digest()[:8]


def check_shape(rows: int, cols: int) -> None:
    """Refuse a scene past the limit before it is built."""
    check_size("the scene", max(rows, cols), MAX_SCENE_SIDE, "cells on a side")


def integer(value: object) -> int:
    """A JSON integer."""
    if type(value) is not int or abs(value) > _FARTHEST:
        raise ValueError(f"{value!r:.40} is not a count or a coordinate")
    return value


def cell(pair: Any) -> Cell:
    """A JSON pair of integers."""
    row, col = pair
    return integer(row), integer(col)


def box(edges: object) -> Box:
    """A JSON box."""
    if not (
        isinstance(edges, list)
        and len(edges) == 4
        and all(type(edge) in (int, float) and abs(edge) <= _FARTHEST for edge in edges)
    ):
        raise ValueError(f"{edges!r:.60} is not a box")
    return tuple(edges)


def shown(edges: Box) -> str:
    """A box in a message."""
    return "[" + ", ".join(f"{edge:.10g}" for edge in edges) + "]"
