"""A map with its legend applied, ready for an audit."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._marks import Cell, Cells, Mask
from gridaudit._maps._moves import moves_of
from gridaudit._native import Lock, Moves
from gridaudit._pickles import Versioned

# A lock as its user wrote it, whether its keys are spent, its keys, and the cells of each door.
LockPlan = tuple[str, bool, Cells, tuple[Cells, ...]]

NO_LEDGES = np.empty((0, 3), np.intp)
NO_LINKS = np.empty((0, 2, 2), np.intp)


@dataclass(frozen=True, eq=False, repr=False)
class Map(Versioned):
    """One map from `read_maps`. Its attributes are the arguments that the audits take.

    Attributes:
        name: The level's name or title, or None.
        grid: Bool array, true for every cell but a wall.
        blocked: Bool array of the same shape, true for the blockers.
        targets: The targets' cells as an `(n, 2)` array, in row-major order.
    """

    __module__ = "gridaudit"
    _FIELDS_IN_OLDER_FORMATS: ClassVar[tuple[int, ...]] = (6,)

    name: str | None
    grid: Mask
    blocked: Mask
    targets: Cells
    # The start, or the arguments of the error that says why there is not exactly one.
    _start: Cell | None
    _no_start: tuple[str, str]
    _goal: Cell | None = None
    _no_goal: tuple[str, str] = ("", "")
    _locks: tuple[LockPlan, ...] = ()
    # Connectivity, open sides and wrap.
    _steps: tuple[int, int, Any] = (4, 0, None)
    # The row, column and direction of each ledge.
    _ledges: Cells = field(default_factory=lambda: NO_LEDGES)
    # The two ends of each link.
    _links: Cells = field(default_factory=lambda: NO_LINKS)
    _objects: tuple[tuple[Cell, str], ...] = ()
    # The editor's own (row, col) for our (0, 0).
    _origin: Cell = (0, 0)

    def __post_init__(self) -> None:
        for array in (self.grid, self.blocked, self.targets):
            array.setflags(write=False)

    @property
    def start(self) -> Cell:
        """The start's `(row, col)`. Raises `GridError` if the map marks none, or several."""
        if self._start is None:
            raise GridError(*self._no_start)
        return self._start

    @property
    def goal(self) -> Cell | None:
        """The goal's `(row, col)`, or None if none was named.

        Raises `GridError` if one was named and the map marks none, or several.
        """
        if self._no_goal[1]:
            raise GridError(*self._no_goal)
        return self._goal

    @cached_property
    def locks(self) -> tuple[Lock, ...]:
        """A `Lock` for each of `lock` and then each of `spent_lock`. Pass them as `locks=`."""
        return tuple(Lock(keys, doors, spent=spent) for _, spent, keys, doors in self._locks)

    @cached_property
    def moves(self) -> Moves:
        """The steps that a player may take, with the ledges and links. Pass it as `moves=`."""
        return moves_of(self.grid.shape, self._steps, self._ledges, self._links)

    @property
    def objects(self) -> dict[Cell, str]:
        """What Tiled or LDtk calls the objects that the legend names, by their cells."""
        return dict(self._objects)

    def to_dict(self) -> dict[str, Any]:
        """The map as JSON-ready lists. `start` is None unless there is exactly one.

        Moves, a goal, locks and objects are members only where the map has them.
        """
        members: dict[str, Any] = {
            "name": self.name,
            "grid": self.grid.astype(np.uint8).tolist(),
            "blocked": np.argwhere(self.blocked).tolist(),
            "start": None if self._start is None else list(self._start),
            "targets": self.targets.tolist(),
        }
        if self.moves != Moves():
            members["moves"] = self.moves.to_dict()
        if self._goal is not None:
            members["goal"] = list(self._goal)
        if self._locks:
            members["locks"] = [
                {"keys": keys.tolist(), "doors": [door.tolist() for door in doors], "spent": spent}
                for _, spent, keys, doors in self._locks
            ]
        if self._objects:
            members["objects"] = [
                {"cell": list(cell), "name": name} for cell, name in self._objects
            ]
        return members

    def _key(self) -> tuple[object, ...]:
        arrays = (self.grid, self.blocked, self.targets, self._ledges, self._links)
        locks = tuple(
            (spent, keys.tobytes(), *(door.tobytes() for door in doors))
            for _, spent, keys, doors in self._locks
        )
        plain = (self.name, self._start, self._goal, self._steps, self._objects, self.grid.shape)
        return (*plain, locks, *(array.tobytes() for array in arrays))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Map) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return (
            f"<Map name={self.name!r} shape={self.grid.shape} start={self._start} "
            f"targets={len(self.targets)} blocked={np.count_nonzero(self.blocked)}>"
        )
