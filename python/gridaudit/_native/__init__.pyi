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
    """A grid that is checked and packed once, for asking many questions of it.

    It is immutable. It keeps only which cells are open, so a `Tile` cannot be looked up in it.
    `np.asarray(grid)` is its mask.

    Args:
        cells: The level: a 2-D array, nested lists, a list of strings, or one string of lines.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.

    Raises:
        GridError: The legend does not cover a value (`bad_value`), or the rows are not a rectangle.

    Examples:
        >>> grid = ga.Grid([[0, 0], [2, 0]], walls=2)
        >>> grid
        Grid(shape=(2, 2), open=3)
        >>> ga.region_size(grid, (0, 0))
        3
    """

    def __new__(cls, cells: GridLike, *, passable: Legend = None, walls: Legend = None) -> Self: ...
    @property
    def shape(self) -> tuple[int, int]:
        """`(rows, cols)`."""
    @property
    def mask(self) -> Mask:
        """A new bool array, true at the open cells."""
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """`np.asarray` of it is its mask."""
    def _repr_png_(self) -> bytes:
        """Its picture, which a notebook shows."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Moves:
    """How a player moves: diagonals, joined edges, stairs, ledges, jumps, or a game's own steps.

    It is immutable, and serves any number of calls and grids. Pass it as `moves=`.

    Args:
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        open_sides: How many of the two cells beside a diagonal step must be open. At 2 no corner is
            cut.
        wrap: "horizontal" joins the left and right edges, "vertical" the top and bottom, and "both"
            does both.
        links: Extra steps, as a list of `(from_cell, to_cell)`. Each goes one way, so stairs are
            two links.
        cuts: Forbidden steps between neighbours, in the same form. A ledge is one cut, and a thin
            wall is two.
        jump: A `Jump`, for a level that is seen from the side.
        steps: A list of `Step`, which replace the usual neighbours.
        reached_in: With `steps`, the modes in which a cell counts as reached. By default all do.

    Raises:
        GridError: A value is out of range, or two options do not go together (`bad_option`).
            Whether links and cuts fit a grid is checked by each call.

    Examples:
        >>> ledge = ga.Moves(cuts=[((0, 1), (0, 0))])
        >>> [ga.region_size(["..."], start, moves=ledge) for start in [(0, 0), (0, 2)]]
        [3, 2]
    """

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
        """Which edges are joined, or None."""
    @property
    def links(self) -> Ints:
        """A new `(n, 2, 2)` array of the extra steps."""
    @property
    def cuts(self) -> Ints:
        """A new `(n, 2, 2)` array of the forbidden steps."""
    @property
    def jump(self) -> Jump | None:
        """The `Jump` of a player who is seen from the side, or None."""
    @property
    def steps(self) -> tuple[Step, ...] | None:
        """The `Step`s that replace the usual neighbours, as a tuple, or None."""
    @property
    def reached_in(self) -> tuple[int, ...] | None:
        """The modes in which a cell counts as reached, as a sorted tuple; None if all do."""
    def to_dict(self) -> dict[str, Any]:
        """The keywords that make these moves, as a JSON-ready dict."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Jump:
    """A player who is seen from the side, for `Moves(jump=...)`.

    It is immutable. Lengths are in tiles, and need not be whole. `solve`, `region`, `region_size`
    and `reachable` take a jump, and so do their batches.

    Args:
        height: How far the feet rise in a full jump, from 0.125 to 32.
        distance: How far a full jump carries on the flat, above 0 and up to 64.
        body: The player's width and height, each above 0 and up to 8.
        air_jumps: How many more times the player can jump before landing, up to 8. A double jump is
            1.
        ladders: What is climbed and jumped from: a `Tile`, a bool mask or a list of cells. A ladder
            is open even on a wall.
        platforms: What holds the player only from above, in the same forms.
        drop_through: Whether the player can drop down through a platform.
        deadly: What kills a body that overlaps it, in the same forms.

    Raises:
        GridError: A value is past its limits (`bad_option`).

    Examples:
        >>> level = ["......",
        ...          "......",
        ...          "#....#"]
        >>> for distance in 2, 4:
        ...     moves = ga.Moves(jump=ga.Jump(height=1, distance=distance))
        ...     print(ga.solve(level, (1, 0), goal=(1, 5), moves=moves).winnable)
        False
        True
    """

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
        """The ladders: a tile, a new mask, a list of cells, or None."""
    @property
    def platforms(self) -> Any:
        """The platforms: a tile, a new mask, a list of cells, or None."""
    @property
    def drop_through(self) -> bool:
        """Whether the player can drop through a platform."""
    @property
    def deadly(self) -> Any:
        """The deadly cells: a tile, a new mask, a list of cells, or None."""
    def to_dict(self) -> dict[str, Any]:
        """The arguments as a JSON-ready dict.

        A mask is its list of cells, and a tile is `{"tile": values}`.
        """
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Step:
    """One of a game's own moves, for `Moves(steps=...)`.

    It is immutable. A step costs one, and must end on an open cell.

    Args:
        offset: Where the step leads, as `(down, right)`. `(0, 0)` stays put.
        when: Cells that must all match: a dict from an offset to a `Tile`, a bool mask or "open".
            Offsets count from the cell that is left. A cell outside the grid matches nothing.
        unless: Cells of which none may match, in the same form.
        mode: The player's state before and after the step, such as a heading. The player starts in
            mode 0.

    Raises:
        GridError: An offset is beyond 127 either way, or a mode is not from 0 to 255
            (`bad_option`).

    Examples:
        >>> climb = ga.Step((-1, 0), when={(0, 0): ga.Tile("H")})
        >>> ga.region_size([".", ".", "H"], (2, 0), walls="#", moves=ga.Moves(steps=[climb]))
        2
    """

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
        """A new dict of the cells that must all match, by their offsets."""
    @property
    def unless(self) -> dict[tuple[int, int], Tile | Mask | Literal["open"]]:
        """A new dict of the cells of which none may match, by their offsets."""
    @property
    def mode(self) -> tuple[int, int]:
        """The player's mode before and after."""
    def to_dict(self) -> dict[str, Any]:
        """The arguments as a JSON-ready dict, which `Moves(steps=...)` takes as a step."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Tile:
    """The cells that hold any of some values, in row-major order.

    A tile stands wherever a call takes a cell or a list of cells. As a goal it means any of its
    cells. As a start it must match exactly one. The legend still says which cells are open.

    Args:
        values: Some numbers, or some strings.

    Raises:
        GridError: There is no value, or numbers and strings are mixed (`bad_legend`).

    Examples:
        >>> ga.reachable(["S.C#C"], ga.Tile("S"), ga.Tile("C"), walls="#").reached
        (0,)
    """

    def __new__(cls, *values: Symbol) -> Self: ...
    @property
    def values(self) -> tuple[int | str, ...]:
        """The values, sorted."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Lock:
    """Keys, and the doors that they open, for `solve(locks=...)`.

    It is immutable. Standing on a key picks it up.

    Args:
        keys: A list of cells, or a `Tile`. A cell that is listed twice is two keys.
        doors: A list of doors, or a `Tile` whose every cell is a door. A door is a cell, or a list
            of cells that open together.
        spent: With True, opening a door uses up a key, and the door stays open. Otherwise one key
            opens all the doors.

    Raises:
        GridError: A key or a door is not made of cells (`bad_cell`).

    Examples:
        >>> lock = ga.Lock(keys=ga.Tile("k"), doors=ga.Tile("D"), spent=True)
        >>> ga.solve(["SkDDC"], ga.Tile("S"), ga.Tile("C"), locks=[lock], walls="#").winnable
        False
    """

    def __new__(
        cls, keys: Cells, doors: Cells | Iterable[Cell | Cells], *, spent: bool = False
    ) -> Self: ...
    @property
    def keys(self) -> Any:
        """A new `(n, 2)` array of the keys, or the tiles that name them."""
    @property
    def doors(self) -> Any:
        """A tuple with a new `(n, 2)` array for each door, or the tiles that name them."""
    @property
    def spent(self) -> bool:
        """Whether opening a door uses up a key."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Solution:
    """Whether a level can be won, and whether a player can get stuck, as `solve` returns it.

    Test `.winnable`: `bool()` of a solution raises. The other attributes are worked out when they
    are first read, and each may raise `GridError` with the code `too_complex`.

    Examples:
        >>> result = ga.solve(["..#."], (0, 0), [(0, 1), (0, 3)])
        >>> result.winnable, result.missed
        (False, (1,))
    """

    @property
    def winnable(self) -> bool:
        """Whether one walk enters every target, and then ends on the goal if there is one."""
    @property
    def path(self) -> Ints | None:
        """A winning walk as a new `(n, 2)` array, not always the shortest, or None."""
    @property
    def missed(self) -> tuple[int, ...]:
        """The indices of the targets that no walk enters."""
    @property
    def stuck(self) -> Ints | None:
        """A walk whose last step makes the level impossible to win, or None if there is none.

        It is the start alone if the level is not winnable.
        """
    @property
    def path_events(self) -> tuple[Event, ...] | None:
        """What happens on `path`, each as `(step, kind, lock, index, held)`; None with no path.

        `step` indexes the walk. `kind` is "door", "key" or "target", each the first time that the
        walk is on it. `lock` indexes the locks, or is -1 for a target. `index` is its place in its
        own list. `held` is how many keys of that lock are in hand afterwards.
        """
    @property
    def stuck_events(self) -> tuple[Event, ...] | None:
        """What happens on `stuck`, as in `path_events`."""
    @property
    def path_kinds(self) -> tuple[Footing, ...] | None:
        """With a jump, where the player is at each cell of `path`; None with no jump or no path.

        Each is "ground", "ladder" or "air", or "link" if they have just come by one. The cells are
        those of the feet, and one is repeated when only its kind changes.
        """
    @property
    def stuck_kinds(self) -> tuple[Footing, ...] | None:
        """Where the player is at each cell of `stuck`, as in `path_kinds`."""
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
    def to_dict(self) -> dict[str, Any]:
        """`winnable`, `path`, `missed` and `stuck` as a JSON-ready dict."""
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Pushes:
    """Whether a level's boxes can be pushed onto goals, and how, as `push` returns it.

    Test `.solvable`: `bool()` of this raises. Each attribute is worked out when it is first read,
    and may raise `GridError` with the code `too_complex`. `solvable` and `any_path` can be had for
    much larger levels than `steps` and `path`.

    Examples:
        >>> result = ga.push(["...."], (0, 0), boxes=[(0, 1)], goals=[(0, 3)])
        >>> result.solvable, result.steps
        (True, 2)
    """

    @property
    def solvable(self) -> bool:
        """Whether every box can be pushed onto a goal. This is quicker than `steps`."""
    @property
    def steps(self) -> int:
        """The fewest moves that solve the level, walks and pushes alike; -1 if none do."""
    @property
    def path(self) -> Ints | None:
        """The player's cells in a shortest solution, as a new `(steps + 1, 2)` array, or None.

        The start comes first. A step into a box is a push.
        """
    @property
    def any_path(self) -> Ints | None:
        """As `path`, for a solution that may be longer. It can be had whenever `solvable` can."""
    def to_dict(self) -> dict[str, Any]:
        """`solvable`, `steps` and `path` as a JSON-ready dict."""
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Diameter:
    """The longest of all shortest paths, as `diameter` returns it.

    Examples:
        >>> ga.diameter(["...#."])
        Diameter(steps=2, ends=((0, 0), (0, 2)))
    """

    @property
    def steps(self) -> int:
        """Its length."""
    @property
    def ends(self) -> tuple[tuple[int, int], tuple[int, int]] | None:
        """Its two cells, or None if no cell is open."""
    def to_dict(self) -> dict[str, Any]:
        """The attributes as a JSON-ready dict."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Route:
    """A cheapest way from a start to a goal, as `cheapest_path` returns it.

    Examples:
        >>> ga.cheapest_path(["..."], (0, 0), (0, 2), cost=[[1, 2, 0.5]])
        Route(steps=2, cost=2.5)
    """

    @property
    def cells(self) -> Ints:
        """A new `(n, 2)` array of its cells, with both ends."""
    @property
    def cost(self) -> float:
        """The sum of its steps' costs. The start's own cell costs nothing."""
    def to_dict(self) -> dict[str, Any]:
        """`cells` and `cost` as a JSON-ready dict."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Coverage:
    """How much of a grid a walk has covered, as `coverage` returns it.

    Test `.met`: `bool()` of this raises.

    Examples:
        >>> result = ga.coverage(["...."], [(0, 0)], 0.5)
        >>> result.percent, result.remaining, result.met
        (25.0, 1, False)
    """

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
        """`walkable` times the fraction, rounded up."""
    @property
    def remaining(self) -> int:
        """Distinct cells still to visit; never negative."""
    @property
    def met(self) -> bool:
        """Whether the target is met."""
    def to_dict(self) -> dict[str, Any]:
        """The attributes as a JSON-ready dict."""
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Region:
    """A set of cells, as `region` returns it.

    `cell in region` tests one cell, and `np.asarray(region)` is its mask.

    Examples:
        >>> room = ga.region(["..#."], (0, 0))
        >>> room.size, (0, 3) in room
        (2, False)
    """

    @property
    def size(self) -> int:
        """How many cells it has."""
    @property
    def cells(self) -> Ints:
        """A new `(size, 2)` array of its cells in row-major order."""
    @property
    def mask(self) -> Mask:
        """A new bool array of the grid's shape, true at its cells."""
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """`np.asarray` of it is its mask."""
    def _repr_png_(self) -> bytes:
        """Its picture, which a notebook shows."""
    def to_dict(self) -> dict[str, Any]:
        """`size` and `cells` as a JSON-ready dict."""
    def __contains__(self, cell: Cell, /) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Reachability:
    """Which targets a start reaches, as `reachable` returns it.

    Test `.all`: `bool()` of this raises.

    Examples:
        >>> result = ga.reachable(["..#."], (0, 0), [(0, 1), (0, 3)])
        >>> result.all, result.missed
        (False, (1,))
    """

    @property
    def count(self) -> int:
        """How many targets are reached. One that is listed twice counts twice."""
    @property
    def total(self) -> int:
        """How many targets were given."""
    @property
    def all(self) -> bool:
        """Whether every target is reached."""
    @property
    def reached(self) -> tuple[int, ...]:
        """The indices of the reached targets."""
    @property
    def missed(self) -> tuple[int, ...]:
        """The indices of the targets that are not reached."""
    def to_dict(self) -> dict[str, Any]:
        """The attributes as a JSON-ready dict."""
    def __bool__(self) -> NoReturn: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Components:
    """All the regions of a grid, as `components` returns them.

    They are numbered from 1, in the row-major order of their first cells.

    Examples:
        >>> found = ga.components([".#.."])
        >>> found.count, found.largest.size
        (2, 2)
    """

    @property
    def count(self) -> int:
        """How many regions there are."""
    @property
    def labels(self) -> NDArray[np.int32]:
        """A new int32 array of each cell's region, with 0 for a wall or a blocker."""
    @property
    def sizes(self) -> Ints:
        """A new array of the regions' sizes; `sizes[0]` is that of label 1."""
    @property
    def largest(self) -> Region:
        """The largest region, the first of equals; empty when nothing is open."""
    def _repr_png_(self) -> bytes:
        """Its picture, which a notebook shows."""
    def to_dict(self) -> dict[str, Any]:
        """`count`, `sizes` and `labels` as a JSON-ready dict."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ledger:
    """The coverage audit, one visit at a time.

    `cell in ledger` says whether a cell was visited. A walk that is shut in a small region never
    meets the fraction, so put a bound on any loop that waits for `met`.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        fraction: The share of the open cells that must be visited, from 0 to 1.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.

    Raises:
        GridError: The fraction is out of range (`bad_fraction`), no cell is open (`no_open_cell`),
            or the grid is bad.

    Examples:
        >>> ledger = ga.Ledger(["..", ".#"], 0.5)
        >>> ledger.extend([(0, 0), (1, 0), (0, 0)])
        >>> ledger.met, ledger.coverage.visited, (0, 1) in ledger
        (True, 2, False)
    """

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
        """Record one visit, in constant time.

        Args:
            cell: The `(row, col)` that was visited.

        Returns:
            Whether the cell was new.

        Raises:
            GridError: The cell is a wall (`visit_on_wall`), or outside the grid. Nothing changes
                then.

        Examples:
            >>> ledger = ga.Ledger([".."], 1.0)
            >>> ledger.visit((0, 0)), ledger.visit((0, 0))
            (True, False)
        """
    def extend(self, cells: Cells) -> None:
        """Record many visits.

        Args:
            cells: The cells that were visited.

        Raises:
            GridError: A cell is a wall (`visit_on_wall`), or outside the grid. None is recorded
                then.

        Examples:
            >>> ledger = ga.Ledger([".."], 1.0)
            >>> ledger.extend([(0, 0), (0, 1)])
            >>> ledger.met
            True
        """
    def walk(
        self, start: Cell, directions: Iterable[SupportsIndex] | ArrayLike
    ) -> tuple[tuple[int, int], int]:
        """Visit a start, and then follow directions until the fraction is met.

        At a wall or an edge, the walker stays put.

        Args:
            start: The `(row, col)` at which the walk begins.
            directions: A finite list or array of steps: 0 is up, 1 left, 2 right and 3 down.

        Returns:
            The last cell, and how many directions were used.

        Raises:
            GridError: The start is not open, or any direction is not 0 to 3 (`bad_direction`).
                Nothing changes then.

        Examples:
            >>> ga.Ledger(["..", ".#"], 1.0).walk((0, 0), [2, 3, 1, 3, 0])
            ((1, 0), 4)
        """
    @property
    def met(self) -> bool:
        """Whether the target is met."""
    @property
    def coverage(self) -> Coverage:
        """The audit of all visits so far."""
    @property
    def mask(self) -> Mask:
        """A new bool array of the grid's shape, true at the visited cells."""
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
    """Measure how much of a grid's floor a walk has visited.

    Visits need not be next to each other.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        visits: The cells that were visited, in any order. A repeat counts once.
        fraction: The share of the open cells that must be visited, from 0 to 1.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.

    Returns:
        A `Coverage`. Its `met` says whether the walk has visited enough.

    Raises:
        GridError: A visit is on a wall (`visit_on_wall`), no cell is open (`no_open_cell`), or
            another value is bad.

    Examples:
        >>> ga.coverage(["..",
        ...              ".#"], [(0, 0), (0, 1), (0, 0)], 1.0).remaining
        1
    """

def carve_percent_target(record: Mapping[str, object]) -> dict[str, Any]:
    """Measure a walk's coverage under the contract "Random-Walk Carve Percent Target".

    Args:
        record: A dict with exactly the three fields of the example. The board has at most 32×32
            cells, each the number 0 or 1, and there are at most 10,000 visits.

    Returns:
        A dict of `distinctVisitedWalkableCells`, `totalDeclaredWalkableCells`,
        `observedVisitedSharePercent`, `additionalUniqueCellsToCallerTarget` and `callerTargetMet`.

    Raises:
        GridError: A field is missing or extra (`bad_record`), or a value is bad.

    Examples:
        >>> result = ga.carve_percent_target({
        ...     "walkableCellBoard": [[1, 1], [1, 0]],
        ...     "visitedCellCoordinates": [[0, 0], [0, 1], [0, 0]],
        ...     "callerTargetCarveFraction": 0.5,
        ... })
        >>> result["distinctVisitedWalkableCells"], result["callerTargetMet"]
        (2, True)
    """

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
    """Count the cells that can be reached from a start.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        How many there are, the start included.

    Raises:
        GridError: The start is on a wall or a blocker (`blocked_start`), a cell is outside the grid
            (`outside_grid`), or another value is bad.

    Examples:
        >>> grid = ["..#",
        ...         "##."]
        >>> ga.region_size(grid, (0, 0)), ga.region_size(grid, (0, 0), connectivity=8)
        (2, 3)
    """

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
    """Find the cells that can be reached from a start.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        A `Region`, the start included.

    Raises:
        GridError: The start is on a wall or a blocker (`blocked_start`), a cell is outside the grid
            (`outside_grid`), or another value is bad.

    Examples:
        >>> ga.region(["..#",
        ...            "#.."], (0, 0), blocked=[(1, 2)]).cells.tolist()
        [[0, 0], [0, 1], [1, 1]]
    """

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
    """Find which targets, such as chests, can be reached from a start.

    A target counts when its own cell is reached, so one on a wall is missed. One that is listed
    twice counts twice.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        targets: The cells to reach: a list of cells, a `Tile` or a bool mask.
        solid: With True, targets block the way, may sit on walls, and count as reached from a cell
            beside them.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        A `Reachability`. Its `all` says whether every target is reached.

    Raises:
        GridError: The start is on a wall or a blocker (`blocked_start`), a cell is outside the grid
            (`outside_grid`), or another value is bad.

    Examples:
        >>> ga.reachable(["...#."], (0, 0), [(0, 1), (0, 2), (0, 4)])
        Reachability(count=2, total=3, reached=(0, 1), missed=(2,))
        >>> ga.reachable(["...#."], (0, 0), [(0, 1), (0, 2), (0, 4)], solid=True).reached
        (0,)
    """

def components(
    grid: GridLike,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
) -> Components:
    """Split a grid into its regions.

    With one-way steps, a region here is a set of cells that can all reach each other.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.

    Returns:
        A `Components`, with the count, the sizes and each cell's label.

    Raises:
        GridError: The moves have a jump or step rules (`bad_option`), or another value is bad.

    Examples:
        >>> print(ga.components([".#..",
        ...                      "##.#"]).labels)
        [[1 0 2 2]
         [0 0 2 0]]
    """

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
    """Count the steps to every cell from the nearest start.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        starts: One cell, a list of cells, a `Tile` or a bool mask.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        An int32 array of the grid's shape, with -1 where a cell is not reached.

    Raises:
        GridError: A start is on a wall or a blocker (`blocked_start`), the moves have a jump
            (`bad_option`), or another value is bad.

    Examples:
        >>> print(ga.distances(["..#.",
        ...                     "#..#"], (0, 0)))
        [[ 0  1 -1 -1]
         [-1  2  3 -1]]
    """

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
    """Find a way from a start to a goal in the fewest steps.

    Among equal paths, each step is the first of up, left, right, down, the diagonals in row-major
    order, and the links in their order.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        goal: Where the walk ends: a `(row, col)`, or a `Tile`, which means any of its cells.
        solid: With True, the goal may be a wall or a blocker, such as a door or a monster, and only
            the last step enters it.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        The path's cells as an `(n, 2)` array with both ends, or None if there is no way.

    Raises:
        GridError: A start is on a wall or a blocker (`blocked_start`), the moves have a jump
            (`bad_option`), or another value is bad.

    Examples:
        >>> ga.shortest_path(["..",
        ...                   ".."], (0, 0), (1, 1)).tolist()
        [[0, 0], [0, 1], [1, 1]]
    """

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
    """Count the fewest steps from a start to a goal.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        goal: Where the walk ends: a `(row, col)`, or a `Tile`, which means any of its cells.
        solid: With True, the goal may be a wall or a blocker, such as a door or a monster, and only
            the last step enters it.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        The number of steps, or -1 if there is no way.

    Raises:
        GridError: A start is on a wall or a blocker (`blocked_start`), the moves have a jump
            (`bad_option`), or another value is bad.

    Examples:
        >>> grid = [".#",
        ...         ".."]
        >>> ga.path_length(grid, (0, 0), (1, 1)), ga.path_length(grid, (0, 0), (0, 1))
        (2, -1)
        >>> ga.path_length(grid, (0, 0), (0, 1), solid=True)
        1
    """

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
    """Find the least cost of getting to every cell from any start.

    A step costs what the cell that it enters does, so a start's own cell is free.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        starts: One cell, a list of cells, a `Tile` or a bool mask.
        cost: What it costs to enter each cell: an array of the grid's shape, or a dict from tiles
            to numbers, with 1 for the rest. By default every cell costs 1.
        diagonal: How many times its cell's cost a diagonal step costs. The default is √2.
        start_costs: The cost at which each start begins, in their order. It may be negative, and is
            0 by default.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        A float64 array of the grid's shape, with inf where a cell is not reached.

    Raises:
        GridError: An open cell's cost is not finite and above 0 (`bad_cost`), a start is on a wall
            or a blocker (`blocked_start`), or another value is bad.

    Examples:
        >>> print(ga.travel_costs([".~.",
        ...                        "..#"], (0, 0), cost={"~": 5}, walls="#"))
        [[ 0.  5.  6.]
         [ 1.  2. inf]]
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
    """Find the way from a start to a goal that costs least.

    A step costs what the cell that it enters does. Among equally cheap ways the one with the
    fewest steps wins, and then the rule of `shortest_path`.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        goal: Where the walk ends: a `(row, col)`, or a `Tile`, which means any of its cells.
        cost: What it costs to enter each cell: an array of the grid's shape, or a dict from tiles
            to numbers, with 1 for the rest. By default every cell costs 1.
        diagonal: How many times its cell's cost a diagonal step costs. The default is √2.
        solid: With True, the goal may be a wall or a blocker, such as a door or a monster, and only
            the last step enters it.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        A `Route`, with `cells` and `cost`, or None if there is no way.

    Raises:
        GridError: An open cell's cost is not finite and above 0 (`bad_cost`), a start is on a wall
            or a blocker (`blocked_start`), or another value is bad.

    Examples:
        >>> route = ga.cheapest_path([".~.",
        ...                           "..."], (0, 0), (0, 2), cost={"~": 5}, walls="#")
        >>> route.cost, route.cells.tolist()
        (4.0, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
    """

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
    """Find the fewest blockers to clear so that a start reaches a goal.

    A goal that is a blocker is one of the cells to clear, and a blocker on a wall is still a wall.
    Among ways with equally few barriers, the shortest wins.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        goal: Where the walk ends: a `(row, col)`, or a `Tile`, which means any of its cells.
        dig: With True, walls may be cleared too.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        The cells to clear as an `(n, 2)` array, in walking order. It is empty if the way is open
        already. The result is None if no clearing would help.

    Raises:
        GridError: The start is closed (`blocked_start`), the moves have a jump or step rules
            (`bad_option`), or another value is bad.

    Examples:
        >>> ga.barriers(["...#."], (0, 0), (0, 2), blocked=[(0, 1)]).tolist()
        [[0, 1]]
        >>> ga.barriers(["...#."], (0, 0), (0, 4), blocked=[(0, 1)], dig=True).tolist()
        [[0, 1], [0, 3]]
    """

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
    """Find whether a level can be won, and whether a player can get stuck in it.

    A level is won by one walk that enters every target, in any order, and then ends on the goal.
    Either the targets or the goal may be left out.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        targets: The cells to reach: a list of cells, a `Tile` or a bool mask.
        goal: Where the walk ends: a `(row, col)`, or a `Tile`, which means any of its cells.
        locks: A `Lock` for each kind of key.
        solid: With True, targets block the way, may sit on walls, and count as reached from a cell
            beside them.
        max_states: How many states a search may visit before it gives up with `too_complex`.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        A `Solution`, with a walk as the proof of each answer.

    Raises:
        GridError: There is nothing to win (`no_goal`), a cell is in two doors (`bad_lock`), the
            search needs over `max_states` states (`too_complex`), or another value is bad.

    Examples:
        >>> lock = ga.Lock(keys=ga.Tile("k"), doors=ga.Tile("D"), spent=True)
        >>> result = ga.solve([".DSkDC"], ga.Tile("S"), ga.Tile("C"), locks=[lock], walls="#")
        >>> result.winnable, result.stuck[:, 1].tolist()
        (True, [2, 3, 2, 1])
    """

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
    """Find whether every box can be pushed onto a goal, as in Sokoban, and in how few moves.

    The player takes the four straight steps, and pushes one box at a time.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        start: Where the player stands: a `(row, col)`, or a `Tile` that exactly one cell holds.
        boxes: The boxes, on open cells: a list of cells, a `Tile` or a bool mask.
        goals: Where the boxes must end, in the same forms as `boxes`.
        max_states: How many states a search may visit before it gives up with `too_complex`.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.

    Returns:
        A `Pushes`, which searches when one of its attributes is read.

    Raises:
        GridError: There is no box (`no_box`), a box is on a wall or on another box (`bad_box`), the
            start is closed (`blocked_start`), or another value is bad. With
            `allow_blocked_start=True`, a bad box or start makes the level unsolvable instead.

    Examples:
        >>> result = ga.push(["@ $ ."], ga.Tile("@"), ga.Tile("$"), ga.Tile("."), walls="#")
        >>> result.solvable, result.steps, result.path[:, 1].tolist()
        (True, 3, [0, 1, 2, 3])
    """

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
    """Find the two cells that are the most steps apart, in any one region.

    It takes a few searches on most maps, but one from every cell on a ring or an open torus.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        exact: With False, give PCGRL's "longest path", which takes two searches in each region and
            is sometimes too low.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.

    Returns:
        A `Diameter`, with the steps and the two ends.

    Raises:
        GridError: The moves have a one-way step, a jump or step rules (`bad_option`), or another
            value is bad.

    Examples:
        >>> ga.diameter(["..#.",
        ...              ".##."])
        Diameter(steps=2, ends=((0, 1), (1, 0)))
    """

def chokepoints(
    grid: GridLike,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: Moves | None = None,
) -> Mask:
    """Find the cells where a boulder would split a region in two.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.

    Returns:
        A bool array of the grid's shape, true at those cells.

    Raises:
        GridError: The moves have a one-way step, a jump or step rules (`bad_option`), or another
            value is bad.

    Examples:
        >>> print(ga.chokepoints(["..#.",
        ...                       "...."]).astype(int))
        [[0 0 0 0]
         [0 1 1 1]]
    """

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
    """Find walls to dig so that one region is left.

    They are not always the fewest possible, but never more than in a minimum spanning tree of the
    shortest tunnels between regions.

    Args:
        grid: The level: a 2-D array, nested lists, a list of strings, one string of lines, or a
            `Grid`.
        diggable: The walls that may be dug, as a list of cells or a bool mask. By default all may.
            A blocker is never dug.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call, such as boulders: a list of cells, a `Tile` or
            a bool mask.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: A `Moves`, for ledges, stairs, wrapped edges and the like, in place of
            `connectivity`.

    Returns:
        The walls as an `(n, 2)` array in row-major order, or None if the regions cannot be joined.

    Raises:
        GridError: The moves have a one-way step, a jump or step rules (`bad_option`), or another
            value is bad.

    Examples:
        >>> ga.connect([".##.",
        ...             "..#."]).tolist()
        [[1, 2]]
    """

def _neighbours(shape: tuple[int, int], cells: Cells, moves: Moves) -> Ints: ...
def _restore(version: int, kind: str, state: object, /) -> object: ...
