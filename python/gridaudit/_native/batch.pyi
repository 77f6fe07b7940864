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
    """The attributes of `Coverage` for a batch, each as a new `(N,)` array.

    Test `.met`: `bool()` of this raises.

    Examples:
        >>> ga.batch.coverage([[".."], ["...."]], [(0, 0)], 0.5).percent.tolist()
        [50.0, 25.0]
    """

    @property
    def visited(self) -> Ints:
        """Distinct cells visited."""
    @property
    def walkable(self) -> Ints:
        """Open cells in each grid."""
    @property
    def percent(self) -> NDArray[np.float64]:
        """`100 * visited / walkable`."""
    @property
    def needed(self) -> Ints:
        """`walkable` times the fraction, rounded up."""
    @property
    def remaining(self) -> Ints:
        """Distinct cells still to visit; never negative."""
    @property
    def met(self) -> Mask:
        """Whether each target is met."""
    def to_dict(self) -> dict[str, Any]:
        """The attributes as a JSON-ready dict of lists."""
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
    """Count the cells that each grid's start reaches.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of counts, the start included.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.region_size`
            would refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.region_size([["..", "#."], [".#", "#."]], (0, 0)).tolist()
        [3, 1]
    """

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
    """Find which targets each grid's start reaches.

    Every grid must have the same number of targets, T. If they differ, use `reachable_count`.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        targets: One list of cells, `Tile` or mask for all grids, or a list or mask for each.
        solid: With True, targets block the way, may sit on walls, and count as reached from a cell
            beside them.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N, T)` bool array, true where a target is reached.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.reachable` would
            refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.reachable([["..."], [".#."]], (0, 0), [(0, 0), (0, 2)]).tolist()
        [[True, True], [True, False]]
    """

def coverage(
    grids: _Grids,
    visits: _Lists,
    fraction: SupportsFloat | Iterable[SupportsFloat],
    *,
    passable: Legend = None,
    walls: Legend = None,
    threads: int | None = None,
) -> Coverages:
    """Measure how much of each grid's floor its walk has visited.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        visits: One list of cells for all grids, or a list of any length for each.
        fraction: The share of the open cells to visit: one number, or one for each grid.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        A `Coverages`, whose attributes are `(N,)` arrays.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.coverage` would
            refuse an item. The message names the first such item.

    Examples:
        >>> walks = [[(0, 0)], [(0, 0), (0, 2), (0, 0)]]
        >>> ga.batch.coverage([["..."], [".#."]], walks, 0.5).met.tolist()
        [False, True]
    """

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
    """Count each grid's regions.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of counts.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.components` would
            refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.component_count([[".#."], ["###"]]).tolist()
        [2, 0]
    """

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
    """Count the cells of each grid's largest region.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of counts, with 0 where nothing is open.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.components` would
            refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.largest_region_size([[".#.."], ["###"]]).tolist()
        [2, 0]
    """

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
    """Count the fewest steps from each grid's start to its goal.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        goals: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        solid: With True, the goal may be a wall or a blocker, such as a door or a monster, and only
            the last step enters it.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of steps, with -1 where there is no way.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.path_length`
            would refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.path_length([["..."], [".#."]], (0, 0), (0, 2)).tolist()
        [2, -1]
    """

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
    """Find the least cost from each grid's start to its goal.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        goals: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        cost: What it costs to enter each cell: one dict from tiles to numbers or one `(H, W)` array
            for all grids, or one for each. By default every cell costs 1.
        diagonal: How many times its cell's cost a diagonal step costs. The default is √2.
        solid: With True, the goal may be a wall or a blocker, such as a door or a monster, and only
            the last step enters it.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` float64 array, with inf where there is no way.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.cheapest_path`
            would refuse an item. The message names the first such item.

    Examples:
        >>> grids = [[".~."], [".#."]]
        >>> ga.batch.path_cost(grids, (0, 0), (0, 2), cost={"~": 5}, walls="#").tolist()
        [6.0, inf]
    """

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
    """Count the steps to every cell of each grid from its nearest start.

    Every grid must have the same shape.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell, `Tile` or `(H, W)` mask for all grids. Or an entry for each grid: a cell,
            a list of cells or a mask.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N, H, W)` int32 array, with -1 where a cell is not reached.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.distances` would
            refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.distances([["..."], [".#."]], (0, 0)).tolist()
        [[[0, 1, 2]], [[0, -1, -1]]]
    """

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
    """Count the targets that each grid's start reaches.

    Grids may differ in their number of targets.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        targets: One list of cells, `Tile` or mask for all grids, or a list or mask for each.
        solid: With True, targets block the way, may sit on walls, and count as reached from a cell
            beside them.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of counts.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.reachable` would
            refuse an item. The message names the first such item.

    Examples:
        >>> grids, start, chests = [["CSC"], ["S#C"]], ga.Tile("S"), ga.Tile("C")
        >>> ga.batch.reachable_count(grids, start, chests, walls="#").tolist()
        [2, 0]
    """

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
    """Count the steps of each grid's longest shortest path.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        exact: With False, give PCGRL's "longest path", which takes two searches in each region and
            is sometimes too low.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of steps.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.diameter` would
            refuse an item. The message names the first such item.

    Examples:
        >>> ga.batch.diameter([["..#..."], ["#"]]).tolist()
        [2, 0]
    """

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
    """Count the fewest moves that solve each Sokoban level.

    Levels may differ in their number of boxes.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        boxes: One list of cells, `Tile` or mask for all grids, or a list or mask for each.
        goals: Where the boxes must end, in the same forms as `boxes`.
        undecided: The number to give for a level that needs over `max_states` states. By default
            such a level is an error.
        max_states: How many states a search may visit before it gives up with `too_complex`.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` array of moves, with -1 where there is no solution, or no box.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.push` would
            refuse an item. The message names the first such item.

    Examples:
        >>> tiles = ga.Tile("@"), ga.Tile("$"), ga.Tile(".")
        >>> ga.batch.push_steps([["@$ ."], ["@. $"]], *tiles, walls="#").tolist()
        [2, -1]
    """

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
    """Find whether each level can be won.

    It does not ask whether a player can get stuck; `gridaudit.solve` does. Grids may differ in
    their number of targets.

    Args:
        grids: The N levels: an `(N, H, W)` array, or a list of grids.
        starts: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        targets: One list of cells, `Tile` or mask for all grids, or a list or mask for each.
        goals: One cell or `Tile` for all grids, or an `(N, 2)` array with a cell for each.
        locks: One list of `Lock` for all grids, or a list for each.
        solid: With True, targets block the way, may sit on walls, and count as reached from a cell
            beside them.
        max_states: How many states a search may visit before it gives up with `too_complex`.
        passable: The values that are open, such as `0`, `[0, 2]` or `".SC"`. All others are walls.
            With neither this nor `walls`, 1, True and `.` are open, 0, False and `#` are walls, and
            any other value is an error.
        walls: The values that are walls. All others are open. Give this or `passable`, not both.
        blocked: Cells that are closed for this call: one list of cells, `Tile` or mask for all
            grids, or a list or mask for each.
        connectivity: 4 for straight steps only, or 8 for diagonal ones too.
        moves: One `Moves` for all grids, or a list with one for each, in place of `connectivity`.
        allow_blocked_start: A start on a wall or a blocker is an error, which catches swapped axes.
            With True it reaches nothing instead, and a start's `Tile` may match no cell, or
            several, of which the first is taken.
        threads: The most threads to use; by default, one for each CPU that the process may run on.
            It never changes a result.

    Returns:
        An `(N,)` bool array.

    Raises:
        GridError: The arguments do not fit the batch (`bad_batch`), or `gridaudit.solve` would
            refuse an item. The message names the first such item.

    Examples:
        >>> start, chests = ga.Tile("S"), ga.Tile("C")
        >>> locks = [ga.Lock(ga.Tile("k"), ga.Tile("D"))]
        >>> ga.batch.winnable([["SkDC"], ["SDkC"]], start, chests, locks=locks, walls="#").tolist()
        [True, False]
    """
