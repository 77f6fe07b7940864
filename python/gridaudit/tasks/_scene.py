"""A recorded scene, whoever made it, and what every task must be able to say of one."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import gridaudit as ga
from gridaudit._errors import GridError
from gridaudit._native.tasks import REGISTRY
from gridaudit.tasks._pixels import Picture

Cell = tuple[int, int]
Box = tuple[float, ...]
# Rules that give an answer, and clues from which a fitted table would, each by its name.
Shortcuts = tuple[dict[str, int], dict[str, Hashable]]

MAX_SCENE_SIDE = 256
# No picture within the limits comes near it, and it keeps NaN and infinity out of boxes.
_FARTHEST = 1e9


@dataclass(frozen=True)
class Scene(ABC):
    """`lines` has `#` wall, `.` open and `O` boulder. Each task has a subclass.

    `box_of` gives the pixel box of a thing that could be counted, and `targets` are the things
    that stand on the floor. `level` is None where the scene's maker has no levels.
    """

    task: ClassVar[str]
    question: ClassVar[str]

    lines: Sequence[str]
    start: Cell
    box_of: Callable[[Cell], Box]
    targets: Sequence[Cell] = ()
    level: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.lines, list):
            raise TypeError("the grid is not a list")
        check_shape(len(self.lines), max(map(len, self.lines)))
        if strange := "".join(self.lines).strip("#.O"):
            raise ValueError(f"the grid holds {strange[0]!r}")
        if self.level is not None and self.level not in REGISTRY[self.task]["levels"]:
            raise ValueError(f"there is no level {self.level}")

    @classmethod
    @abstractmethod
    def from_trace(cls, trace: Mapping[str, Any]) -> Self:
        """The scene of one of gridaudit's instances."""

    @classmethod
    @abstractmethod
    def from_sidecar(cls, sidecar: Mapping[str, Any]) -> Self:
        """The scene of a record in a dataset that Trace built."""

    @staticmethod
    @abstractmethod
    def box_faults(trace: Mapping[str, Any], picture: Picture) -> list[str]:
        """Each of the trace's pixel boxes that does not fit what is drawn, in words."""

    @abstractmethod
    def count(self) -> list[Cell]:
        """Ask the engine for the cells of the things that the answer counts."""

    @abstractmethod
    def candidates(self) -> int:
        """How many things there are of the kind that is counted, reachable or not."""

    @abstractmethod
    def reach(self) -> Hashable:
        """What twins must differ in."""

    @abstractmethod
    def contract_faults(self) -> Iterator[GridError]:
        """Each way in which the scene breaks its task's contract."""

    @abstractmethod
    def shortcuts(self) -> Shortcuts:
        """What can be told of the scene without tracing a path from the start."""

    @cached_property
    def grid(self) -> ga.Grid:
        return ga.Grid(self.lines, passable=".")

    @cached_property
    def counted(self) -> list[Cell]:
        """The cells of the things that the answer counts."""
        try:
            return self.count()
        except GridError as error:
            raise GridError(f"the scene cannot be solved: {error}", "bad_scene") from None

    def range_faults(self, parameter: str, value: int, words: str) -> Iterator[GridError]:
        """A fault, which begins with `words`, if the scene's level does not allow the value."""
        entry = REGISTRY[self.task]
        allowed = entry["allowed"][parameter][(self.level or entry["default_level"]) - 1]
        if value not in allowed:
            yield GridError(f"{words}, not {allowed[0]} to {allowed[-1]}", "out_of_contract")

    def reward_for_boxing_all(self) -> float:
        """The box reward of a reply that traces nothing, and boxes every candidate exactly."""
        return len(self.counted) / max(self.candidates(), 1)

    def fingerprint(self) -> bytes:
        """Eight bytes that are equal for equal puzzles, however they are drawn."""
        return _digest((self.lines, self.start, sorted(self.targets) or None))

    def map_fingerprint(self) -> bytes:
        """Eight bytes that are equal for equal walls and boulders, whatever stands among them."""
        return _digest(self.lines)


def _digest(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()[:8]


def level_of(trace: Mapping[str, Any]) -> int | None:
    """The level that a trace states. One of generator version 1 states none."""
    return integer(trace["difficulty"]["level"]) if "difficulty" in trace else None


def check_shape(rows: int, cols: int) -> None:
    """Refuse a scene past the limit before it is built."""
    if (side := max(rows, cols)) > MAX_SCENE_SIDE:
        message = f"the scene has {side:,} cells on a side, over the limit of {MAX_SCENE_SIDE:,}"
        raise GridError(message, "too_large")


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
