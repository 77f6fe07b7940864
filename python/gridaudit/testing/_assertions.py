"""Assertions about a level, whose failures draw it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

import gridaudit as ga
from gridaudit._typing import Blocked, Cell, Cells, GridLike, Legend, Mask
from gridaudit.reference._cells import find_cells
from gridaudit.reference._inputs import Floor, Pair, is_mask, read_grid
from gridaudit.testing._drawing import Marks, draw

_KEY = "x cut off, O blocker"
_MOST_LISTED = 10


def _rereadable(values: Any) -> Any:
    return list(values) if isinstance(values, Iterator) else values


def _listing(cells: list[Pair]) -> str:
    more = ", ..." if len(cells) > _MOST_LISTED else ""
    return ", ".join(map(str, cells[:_MOST_LISTED])) + more


def _parts(locks: Iterable[ga.Lock]) -> Iterator[tuple[str, Any]]:
    """Each list of cells in `locks`, with its place."""
    for index, lock in enumerate(locks):
        # The audit refuses anything else.
        if isinstance(lock, ga.Lock):
            name = f"locks[{index}]"
            yield f"{name}.keys", lock.keys
            if isinstance(lock.doors, ga.Tile):
                yield f"{name}.doors", lock.doors
            else:
                yield from ((f"{name}.doors[{at}]", door) for at, door in enumerate(lock.doors))


class _Scene:
    """A grid and the shared keywords, kept so that a failure can be drawn."""

    def __init__(self, grid: GridLike, passable: Legend, walls: Legend, blocked: Blocked) -> None:
        self._grid = grid
        self._legend = {"passable": _rereadable(passable), "walls": _rereadable(walls)}
        self.keywords = self._legend | {"blocked": _rereadable(blocked)}

    @cached_property
    def free(self) -> Mask:
        """True where a cell is open and is no blocker."""
        return ga.components(self._grid, **self.keywords).labels > 0

    @cached_property
    def _values(self) -> Floor:
        return read_grid(self._grid, **self._legend)

    def cells(self, cells: Any) -> list[Pair]:
        """A list of cells that the engine has accepted, as tuples, with its tiles found."""
        if isinstance(cells, ga.Tile):
            return find_cells(self._values, cells, "tile")
        if is_mask(cells):
            cells = np.argwhere(cells)
        listed = np.asarray(cells) if hasattr(cells, "__array__") else cells
        return [
            self.cells(cell)[0] if isinstance(cell, ga.Tile) else (int(cell[0]), int(cell[1]))
            for cell in listed
        ]

    def assert_held(self, roles: Iterable[tuple[str, Any]]) -> None:
        """Fail if one of these lists of cells, or the blockers, is a tile that no cell holds.

        A misspelt tile would otherwise leave nothing to check, or nothing in the way.
        """
        __tracebackhide__ = True
        for name, cells in [*roles, ("blocked", self.keywords["blocked"])]:
            # Bad input is left to the audit itself, whose error gives the right place.
            with suppress(ga.GridError):
                if isinstance(cells, ga.Tile) and not self._count(cells):
                    raise AssertionError(f"{name} is {cells!r}, which no cell holds")
            if name == "targets" and is_mask(cells) and not np.any(cells):
                raise AssertionError("targets is a mask with no true cell")

    def _count(self, tile: ga.Tile) -> int:
        options: dict[str, Any] = {"allow_blocked_start": True, **self._legend}
        return ga.reachable(self._grid, (0, 0), tile, **options).total

    def doors(self, lock: ga.Lock) -> list[Pair]:
        doors = [lock.doors] if isinstance(lock.doors, ga.Tile) else lock.doors
        return [cell for door in doors for cell in self.cells(door)]

    def draw(self, marks: Marks, around: Pair) -> str:
        floor = ga.Grid(self._grid, **self._legend).mask
        return draw(floor, {"O": floor & ~self.free, **marks}, around)


def assert_reachable(
    grid: GridLike,
    start: Cell,
    targets: Cells,
    *,
    solid: bool = False,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: ga.Moves | None = None,
) -> None:
    """Fail, with the map drawn, unless a start reaches every target.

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

    Raises:
        AssertionError: A target is missed. It also fails if a `Tile` for the targets or the
            blockers matches no cell, or if a mask of targets is empty.
        GridError: `gridaudit.reachable` refuses an argument.

    Examples:
        >>> ga.testing.assert_reachable(["..#.."], (0, 0), [(0, 1), (0, 4)])
        Traceback (most recent call last):
        AssertionError: 1 of 2 targets cannot be reached from (0, 0): (0, 4)
            ST#x!
        S start, T reached target, ! missed target, x cut off, O blocker
    """
    __tracebackhide__ = True
    scene, targets = _Scene(grid, passable, walls, blocked), _rereadable(targets)
    scene.assert_held([("targets", targets)])
    rules: dict[str, Any] = {"connectivity": connectivity, "moves": moves}
    result = ga.reachable(grid, start, targets, solid=solid, **scene.keywords, **rules)
    if result.all:
        return
    cells, (first,) = scene.cells(targets), scene.cells([start])
    missed = [cells[index] for index in result.missed]
    rules["blocked"] = [*np.argwhere(~scene.free).tolist(), *(cells if solid else ())]
    reached = ga.region(grid, first, **scene.keywords | rules)
    marks: Marks = {"x": scene.free & ~reached.mask, "T": cells, "!": missed, "S": [first]}
    raise AssertionError(
        f"{len(missed)} of {result.total} targets cannot be reached from {first}: "
        f"{_listing(missed)}\n{scene.draw(marks, missed[0])}\n"
        f"S start, T reached target, ! missed target, {_KEY}"
    )


def assert_connected(
    grid: GridLike,
    *,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: ga.Moves | None = None,
) -> None:
    """Fail, with the map drawn, unless the open cells form exactly one region.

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

    Raises:
        AssertionError: There are several regions, or none. It also fails if a `Tile` for the
            blockers matches no cell.
        GridError: `gridaudit.components` refuses an argument.

    Examples:
        >>> ga.testing.assert_connected(["..#",
        ...                              "##."])
        Traceback (most recent call last):
        AssertionError: the grid has 2 regions; cut off from the largest: (1, 2)
            ..#
            ##x
        x cut off, O blocker
    """
    __tracebackhide__ = True
    scene = _Scene(grid, passable, walls, blocked)
    scene.assert_held([])
    found = ga.components(grid, connectivity=connectivity, moves=moves, **scene.keywords)
    if found.count == 1:
        return
    if found.count == 0:
        raise AssertionError("the grid has no open cell")
    cut_off = scene.free & ~found.largest.mask
    cells = scene.cells(np.argwhere(cut_off)[: _MOST_LISTED + 1])
    raise AssertionError(
        f"the grid has {found.count} regions; cut off from the largest: {_listing(cells)}\n"
        f"{scene.draw({'x': cut_off}, cells[0])}\n{_KEY}"
    )


def assert_winnable(
    grid: GridLike,
    start: Cell,
    targets: Cells | None = None,
    *,
    goal: Cell | None = None,
    locks: Iterable[ga.Lock] | None = None,
    solid: bool = False,
    max_states: int | None = None,
    passable: Legend = None,
    walls: Legend = None,
    blocked: Blocked = None,
    connectivity: int = 4,
    moves: ga.Moves | None = None,
) -> None:
    """Fail, with the map drawn, if a level cannot be won or a player can get stuck in it.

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

    Raises:
        AssertionError: The level cannot be won, or can be lost. It also fails if a `Tile` for
            targets, blockers, keys or doors matches no cell, or if a mask of targets is empty.
        GridError: `gridaudit.solve` refuses an argument, or cannot decide (`too_complex`).

    Examples:
        >>> lock = ga.Lock(keys=[(0, 2)], doors=[(0, 1)])
        >>> ga.testing.assert_winnable(["...."], (0, 0), [(0, 3)], locks=[lock])
        Traceback (most recent call last):
        AssertionError: the level cannot be won: no walk from (0, 0) enters (0, 3)
            SDk!
        S start, T target, G goal, k key, D door, O blocker, ! missed target
    """
    __tracebackhide__ = True
    scene = _Scene(grid, passable, walls, blocked)
    targets = [] if targets is None else _rereadable(targets)
    locks = [] if locks is None else _rereadable(locks)
    scene.assert_held([("targets", targets), *_parts(locks)])
    options: dict[str, Any] = {"connectivity": connectivity, "moves": moves, **scene.keywords}
    if max_states is not None:
        options["max_states"] = max_states
    result = ga.solve(grid, start, targets, goal=goal, locks=locks, solid=solid, **options)
    if result.stuck is None:
        return
    cells, walk = scene.cells(targets), scene.cells(result.stuck)
    goals = scene.cells([] if goal is None else goal if isinstance(goal, ga.Tile) else [goal])
    missed = [cells[index] for index in result.missed]
    marks: Marks = {
        "*": walk,
        "D": [cell for lock in locks for cell in scene.doors(lock)],
        "k": [cell for lock in locks for cell in scene.cells(lock.keys)],
        "T": cells,
        "G": goals,
        "!": missed,
        "S": walk[:1],
        "X": walk[1:][-1:],
    }
    key = "S start, T target, G goal, k key, D door, O blocker"
    if result.winnable:
        fault = f"can be won, but not after this walk, whose last step is {walk[-2]} to {walk[-1]}:"
        key += ", * the walk, X its end"
    elif missed:
        fault = f"cannot be won: no walk from {walk[0]} enters {_listing(missed)}"
        key += ", ! missed target"
    else:
        ending = f"ends on {'one of ' * (len(goals) > 1)}{_listing(goals)}"
        needs = ["enters every target"] * bool(cells) + [ending] * bool(goals)
        fault = f"cannot be won: no one walk from {walk[0]} {' and then '.join(needs)}"
    raise AssertionError(
        f"the level {fault}\n{scene.draw(marks, (missed or walk[::-1])[0])}\n{key}"
    )
