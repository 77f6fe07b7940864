from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NoReturn, Self, SupportsFloat, SupportsIndex, final

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gridaudit._typing import (
    ArrayLike,
    Blocked,
    Cell,
    Cells,
    Conditions,
    Cost,
    Event,
    Footing,
    GridLike,
    Ints,
    Legend,
    Mask,
    Steps,
    Symbol,
)

__all__ = [
    "Components",
    "Coverage",
    "Diameter",
    "Grid",
    "Jump",
    "Ledger",
    "Lock",
    "Moves",
    "Pushes",
    "Reachability",
    "Region",
    "Route",
    "Solution",
    "Step",
    "Tile",
    "__version__",
    "_backend",
    "_neighbours",
    "_restore",
    "barriers",
    "carve_percent_target",
    "cheapest_path",
    "chokepoints",
    "components",
    "connect",
    "coverage",
    "diameter",
    "distances",
    "path_length",
    "push",
    "reachable",
    "region",
    "region_size",
    "shortest_path",
    "solve",
    "travel_costs",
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
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """`np.asarray` of it is its mask."""
    def _repr_png_(self) -> bytes:
        """Its picture, which a notebook shows."""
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
        jump: Jump | None = None,
        steps: Iterable[Step | dict[str, Any]] | None = None,
        reached_in: Iterable[SupportsIndex] | None = None,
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
    @property
    def jump(self) -> Jump | None:
        """The jump of a player who is seen from the side."""
    @property
    def steps(self) -> tuple[Step, ...] | None:
        """The steps that replace the usual neighbours."""
    @property
    def reached_in(self) -> tuple[int, ...] | None:
        """The modes in which a cell counts as reached; None if all do."""
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Jump:
    """A player who is seen from the side, for `Moves(jump=...)`. Lengths are in tiles."""

    def __new__(
        cls,
        height: SupportsFloat,
        distance: SupportsFloat,
        *,
        body: Iterable[SupportsFloat] = (0.75, 0.875),
        air_jumps: int = 0,
        ladders: Blocked = None,
        platforms: Blocked = None,
        drop_through: bool = False,
        deadly: Blocked = None,
    ) -> Self: ...
    @property
    def height(self) -> float:
        """The top of a full jump."""
    @property
    def distance(self) -> float:
        """How far a full jump carries on the flat."""
    @property
    def body(self) -> tuple[float, float]:
        """The player's width and height."""
    @property
    def air_jumps(self) -> int:
        """How many more times the player can jump before landing."""
    @property
    def ladders(self) -> Any:
        """What is climbed and jumped from: a tile, a mask, a list of cells, or None."""
    @property
    def platforms(self) -> Any:
        """What holds only from above, in the same forms."""
    @property
    def drop_through(self) -> bool:
        """Whether the player can drop through a platform."""
    @property
    def deadly(self) -> Any:
        """What kills a body that overlaps it, in the same forms."""
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Step:
    """One of a game's own moves, for `Moves(steps=...)`. It is immutable."""

    def __new__(
        cls,
        offset: Sequence[SupportsIndex] | ArrayLike,
        *,
        when: Conditions | None = None,
        unless: Conditions | None = None,
        mode: Iterable[SupportsIndex] = (0, 0),
    ) -> Self: ...
    @property
    def offset(self) -> tuple[int, int]:
        """`(down, right)`: where the step leads."""
    @property
    def when(self) -> dict[tuple[int, int], Tile | Mask | Literal["open"]]:
        """The cells that must all match, by their offsets."""
    @property
    def unless(self) -> dict[tuple[int, int], Tile | Mask | Literal["open"]]:
        """The cells of which none may match, by their offsets."""
    @property
    def mode(self) -> tuple[int, int]:
        """The player's mode before and after."""
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Tile:
    """The cells that hold any of `values`. It stands for a cell or a list of cells."""

    def __new__(cls, *values: Symbol) -> Self: ...
    @property
    def values(self) -> tuple[int | str, ...]:
        """The values, sorted."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Lock:
    """Keys, and the doors that they open. It is immutable."""

    def __new__(
        cls, keys: Cells, doors: Cells | Iterable[Cell | Cells], *, spent: bool = False
    ) -> Self: ...
    @property
    def keys(self) -> Any:
        """An `(n, 2)` array, or the tiles that name the keys."""
    @property
    def doors(self) -> Any:
        """A tuple with an `(n, 2)` array for each door, or the tiles that name them."""
    @property
    def spent(self) -> bool:
        """Whether opening a door uses up a key."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Solution:
    """Whether a level can be won, and whether a player can get stuck."""

    @property
    def winnable(self) -> bool:
        """Whether one walk enters every target, and then ends on the goal."""
    @property
    def path(self) -> Ints | None:
        """Such a walk, `(n, 2)`, not always the shortest."""
    @property
    def missed(self) -> tuple[int, ...]:
        """Indices of the targets that no walk enters."""
    @property
    def stuck(self) -> Ints | None:
        """A walk after which the level cannot be won."""
    @property
    def path_events(self) -> tuple[Event, ...] | None:
        """What happens on `path`, each as `(step, kind, lock, index, held)`.

        `step` indexes the walk. `kind` is "door", "key" or "target", each the first time that the
        walk is on it. `lock` indexes the locks, or is -1 for a target. `index` is its place in its
        own list. `held` is how many keys of that lock are in hand afterwards.
        """
    @property
    def stuck_events(self) -> tuple[Event, ...] | None:
        """What happens on `stuck`, as in `path_events`."""
    @property
    def path_kinds(self) -> tuple[Footing, ...] | None:
        """With a jump, "ground", "ladder", "air" or "link" for each cell of `path`."""
    @property
    def stuck_kinds(self) -> tuple[Footing, ...] | None:
        """The same for `stuck`."""
    @property
    def _footholds(self) -> Mask | None:
        """With a jump, the cells in reach in which the player can stand or hold on."""
    @property
    def _in_reach(self) -> Mask:
        """The cells that some play can come to, if it may go on after it has won."""
    @property
    def _in_reach_at_start(self) -> Mask:
        """The same before any door is opened."""
    @property
    def _in_reach_when_stuck(self) -> Mask | None:
        """The same for the plays that go on from the end of `stuck`."""
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Pushes:
    """Whether a level's boxes can be pushed onto goals, and how."""

    @property
    def solvable(self) -> bool:
        """Whether every box can be pushed onto a goal."""
    @property
    def steps(self) -> int:
        """The fewest moves that solve the level, or -1."""
    @property
    def path(self) -> Ints | None:
        """The player's cells in such a solution, `(steps + 1, 2)`."""
    @property
    def any_path(self) -> Ints | None:
        """As `path`, for a solution that may be longer. It can be had whenever `solvable` can."""
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Diameter:
    """The longest of all shortest paths."""

    @property
    def steps(self) -> int:
        """Its length."""
    @property
    def ends(self) -> tuple[tuple[int, int], tuple[int, int]] | None:
        """Its two cells, or None if no cell is open."""
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Route:
    """A cheapest way from a start to a goal."""

    @property
    def cells(self) -> Ints:
        """`(n, 2)`, with both ends."""
    @property
    def cost(self) -> float:
        """The sum of its steps' costs."""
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
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """`np.asarray` of it is its mask."""
    def _repr_png_(self) -> bytes:
        """Its picture, which a notebook shows."""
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
    def _repr_png_(self) -> bytes:
        """Its picture, which a notebook shows."""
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
    def walk(
        self, start: Cell, directions: Iterable[SupportsIndex] | ArrayLike
    ) -> tuple[tuple[int, int], int]:
        """Follow `directions` until the target is met; return the last cell and how many."""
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
    solid: bool = False,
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
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> int:
    """The steps from `start` to `goal`, or -1."""

def travel_costs(
    grid: GridLike,
    starts: Cell | Cells,
    *,
    cost: Cost = None,
    diagonal: float = ...,
    start_costs: SupportsFloat | Iterable[SupportsFloat] | None = None,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> NDArray[np.float64]:
    """The least cost from any of `starts` to each cell; inf where unreached.

    A step costs the `cost` of the cell that it enters, times `diagonal` (√2) if it is one.
    """

def cheapest_path(
    grid: GridLike,
    start: Cell,
    goal: Cell,
    *,
    cost: Cost = None,
    diagonal: float = ...,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> Route | None:
    """A cheapest way from `start` to `goal`, with `.cells` and `.cost`, or None."""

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

def solve(
    grid: GridLike,
    start: Cell,
    targets: Cells | None = None,
    *,
    goal: Cell | None = None,
    locks: Iterable[Lock] | None = None,
    solid: bool = False,
    max_states: int = 4000000,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
    allow_blocked_start: bool = False,
) -> Solution:
    """Whether the level can be won, and whether a player can get stuck."""

def push(
    grid: GridLike,
    start: Cell,
    boxes: Cells,
    goals: Cells,
    *,
    max_states: int = 4000000,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    allow_blocked_start: bool = False,
) -> Pushes:
    """Whether every one of `boxes` can be pushed onto one of `goals`, and in how few moves."""

def diameter(
    grid: GridLike,
    *,
    exact: bool = True,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
) -> Diameter:
    """The longest of all shortest paths."""

def chokepoints(
    grid: GridLike,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
) -> Mask:
    """True at the cells whose closing would split their region."""

def connect(
    grid: GridLike,
    *,
    diggable: Cells | None = None,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
) -> Ints | None:
    """Walls to dig so that one region is left; None if that cannot be done."""

def _neighbours(shape: tuple[int, int], cells: Cells, moves: Moves) -> Ints: ...
def _restore(version: int, kind: str, state: object, /) -> object: ...
