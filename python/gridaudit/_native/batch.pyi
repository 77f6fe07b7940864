from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, SupportsFloat, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from gridaudit._native import Lock, Moves
from gridaudit._typing import ArrayLike, Cell, Cells, Cost, GridLike, Ints, Legend, Mask

__all__ = [
    "Coverages",
    "component_count",
    "coverage",
    "diameter",
    "distances",
    "largest_region_size",
    "path_cost",
    "path_length",
    "push_steps",
    "reachable",
    "reachable_count",
    "region_size",
    "winnable",
]

_Grids: TypeAlias = ArrayLike | Iterable[GridLike]
_Lists: TypeAlias = Cells | Iterable[Cells]

@final
class Coverages:
    """`Coverage`'s attributes, each as an `(N,)` array."""

    @property
    def visited(self) -> Ints: ...
    @property
    def walkable(self) -> Ints: ...
    @property
    def percent(self) -> NDArray[np.float64]: ...
    @property
    def needed(self) -> Ints: ...
    @property
    def remaining(self) -> Ints: ...
    @property
    def met(self) -> Mask: ...
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def region_size(
    grids: _Grids,
    starts: Cell | Cells,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> Ints:
    """The size of the region around each start."""

def reachable(
    grids: _Grids,
    starts: Cell | Cells,
    targets: _Lists,
    *,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> Mask:
    """Which targets each start reaches, as an `(N, T)` array."""

def coverage(
    grids: _Grids,
    visits: _Lists,
    fraction: SupportsFloat | Iterable[SupportsFloat],
    *,
    passable: Legend = None,
    walls: Legend = None,
    threads: int | None = None,
) -> Coverages:
    """The coverage of each walk."""

def component_count(
    grids: _Grids,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    threads: int | None = None,
) -> Ints:
    """How many regions each grid has."""

def largest_region_size(
    grids: _Grids,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    threads: int | None = None,
) -> Ints:
    """The size of each grid's largest region."""

def path_length(
    grids: _Grids,
    starts: Cell | Cells,
    goals: Cell | Cells,
    *,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> Ints:
    """The steps from each start to its goal; -1 where there is no way."""

def path_cost(
    grids: _Grids,
    starts: Cell | Cells,
    goals: Cell | Cells,
    *,
    cost: Cost | Sequence[Cost] = None,
    diagonal: float = ...,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The cost of each cheapest path; inf where there is no way."""

def distances(
    grids: _Grids,
    starts: Cell | _Lists,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """Each cell's steps from the nearest start, `(N, H, W)`; -1 where unreached."""

def reachable_count(
    grids: _Grids,
    starts: Cell | Cells,
    targets: _Lists,
    *,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> Ints:
    """How many targets each start reaches."""

def diameter(
    grids: _Grids,
    *,
    exact: bool = True,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    threads: int | None = None,
) -> Ints:
    """The steps of each grid's longest shortest path."""

def push_steps(
    grids: _Grids,
    starts: Cell | Cells,
    boxes: _Lists,
    goals: _Lists,
    *,
    undecided: int | None = None,
    max_states: int = 4000000,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> Ints:
    """The fewest moves that solve each level; -1 where there is no solution, or no box."""

def winnable(
    grids: _Grids,
    starts: Cell | Cells,
    targets: _Lists | None = None,
    *,
    goals: Cell | Cells | None = None,
    locks: Iterable[Lock] | Iterable[Sequence[Lock]] | None = None,
    solid: bool = False,
    max_states: int = 4000000,
    passable: Legend = None,
    walls: Legend = None,
    blocked: _Lists | None = None,
    connectivity: int = 4,
    moves: Moves | Sequence[Moves] | None = None,
    allow_blocked_start: bool = False,
    threads: int | None = None,
) -> Mask:
    """Whether each level can be won."""
