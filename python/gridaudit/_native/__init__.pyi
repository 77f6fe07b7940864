from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NoReturn, Self, SupportsFloat, final

import numpy as np
from numpy.typing import NDArray

from gridaudit._typing import Blocked, Cell, Cells, GridLike, Ints, Legend, Mask, Steps

__all__ = [
    "Components",
    "Coverage",
    "Grid",
    "Ledger",
    "Moves",
    "Reachability",
    "Region",
    "__version__",
    "_backend",
    "_neighbours",
    "_restore",
    "barriers",
    "carve_percent_target",
    "components",
    "coverage",
    "distances",
    "path_length",
    "reachable",
    "region",
    "region_size",
    "shortest_path",
]

__version__: str
_backend: str

@final
class Grid:
    """A grid that is validated and packed once. It is immutable."""

    def __new__(cls, cells: GridLike, *, passable: Legend = None, walls: Legend = None) -> Self: ...
    @property
    def shape(self) -> tuple[int, int]:
        """`(rows, cols)`."""
    @property
    def mask(self) -> Mask:
        """True at the open cells."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Moves:
    """How a player moves. It is immutable, and serves any number of calls."""

    def __new__(
        cls,
        *,
        connectivity: int = 4,
        open_sides: int = 0,
        wrap: Literal["horizontal", "vertical", "both"] | None = None,
        links: Steps = (),
        cuts: Steps = (),
    ) -> Self: ...
    @property
    def connectivity(self) -> int:
        """4, or 8 if there are diagonal steps."""
    @property
    def open_sides(self) -> int:
        """How many of the two cells beside a diagonal step must be open."""
    @property
    def wrap(self) -> Literal["horizontal", "vertical", "both"] | None:
        """Which edges are joined."""
    @property
    def links(self) -> Ints:
        """The extra steps, `(n, 2, 2)`."""
    @property
    def cuts(self) -> Ints:
        """The forbidden steps, `(n, 2, 2)`."""
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Coverage:
    """How much of a grid a walk has covered."""

    @property
    def visited(self) -> int:
        """Distinct cells visited."""
    @property
    def walkable(self) -> int:
        """Open cells in the grid."""
    @property
    def percent(self) -> float:
        """`100 * visited / walkable`."""
    @property
    def needed(self) -> int:
        """Distinct cells that the target asks for."""
    @property
    def remaining(self) -> int:
        """Distinct cells still to visit."""
    @property
    def met(self) -> bool:
        """Whether the target is met."""
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Region:
    """A connected set of cells."""

    @property
    def size(self) -> int:
        """How many cells it has."""
    @property
    def cells(self) -> Ints:
        """`(size, 2)`, in row-major order."""
    @property
    def mask(self) -> Mask:
        """True at its cells."""
    def to_dict(self) -> dict[str, Any]: ...
    def __contains__(self, cell: Cell, /) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Reachability:
    """Which targets a start reaches."""

    @property
    def count(self) -> int:
        """How many targets are reached."""
    @property
    def total(self) -> int:
        """How many were given."""
    @property
    def all(self) -> bool:
        """Whether every target is reached."""
    @property
    def reached(self) -> tuple[int, ...]:
        """Indices into the targets."""
    @property
    def missed(self) -> tuple[int, ...]:
        """Indices into the targets."""
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Components:
    """All the regions of a grid, numbered from 1 by their first cells."""

    @property
    def count(self) -> int:
        """How many regions there are."""
    @property
    def labels(self) -> NDArray[np.int32]:
        """Each cell's region, or 0 for a wall."""
    @property
    def sizes(self) -> Ints:
        """`sizes[0]` is the size of label 1."""
    @property
    def largest(self) -> Region:
        """The first of the largest regions."""
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ledger:
    """The coverage audit, one visit at a time."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        grid: GridLike,
        fraction: SupportsFloat,
        *,
        passable: Legend = None,
        walls: Legend = None,
    ) -> Self: ...
    def visit(self, cell: Cell) -> bool:
        """Record one visit, and return whether the cell was new."""
    def extend(self, cells: Cells) -> None:
        """Record all of the visits, or none if one is refused."""
    @property
    def met(self) -> bool:
        """Whether the target is met."""
    @property
    def coverage(self) -> Coverage:
        """The audit of all visits so far."""
    @property
    def mask(self) -> Mask:
        """True at the visited cells."""
    def __contains__(self, cell: Cell, /) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...

def coverage(
    grid: GridLike,
    visits: Cells,
    fraction: SupportsFloat,
    *,
    passable: Legend = None,
    walls: Legend = None,
) -> Coverage:
    """How many distinct open cells `visits` covers, against a target `fraction` of them all."""

def carve_percent_target(record: Mapping[str, object]) -> dict[str, Any]:
    """The coverage audit of a carve record: the contract's dict in, its dict out."""

def region_size(
    grid: GridLike,
    start: Cell,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> int:
    """How many cells can be reached from `start`, itself included."""

def region(
    grid: GridLike,
    start: Cell,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> Region:
    """The cells that can be reached from `start`, itself included."""

def reachable(
    grid: GridLike,
    start: Cell,
    targets: Cells,
    *,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> Reachability:
    """Which of `targets` can be reached from `start`, or if `solid`, touched."""

def components(
    grid: GridLike,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
) -> Components:
    """All the regions of the grid."""

def distances(
    grid: GridLike,
    starts: Cell | Cells,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> NDArray[np.int32]:
    """Each cell's steps from the nearest of `starts`; -1 where unreached."""

def shortest_path(
    grid: GridLike,
    start: Cell,
    goal: Cell,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> Ints | None:
    """A shortest path as an `(n, 2)` array with both ends, or None."""

def path_length(
    grid: GridLike,
    start: Cell,
    goal: Cell,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> int:
    """The steps from `start` to `goal`, or -1."""

def barriers(
    grid: GridLike,
    start: Cell,
    goal: Cell,
    *,
    dig: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> Ints | None:
    """The fewest blockers, and with `dig` walls too, to clear on the way; None if no way."""

def _neighbours(shape: tuple[int, int], cells: Cells, moves: Moves) -> Ints: ...
def _restore(version: int, kind: str, state: object, /) -> object: ...
