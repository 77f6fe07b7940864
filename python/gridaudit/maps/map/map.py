"""`Map`: a map with its legend applied, ready for an audit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import Lock, Moves
from gridaudit.maps.cells import Cell, Cells, Mask, step_array
from gridaudit.maps.map.levels import Levels
from gridaudit.maps.map.plan import Plan, restored

if TYPE_CHECKING:
    from gridaudit.reports.report import Report

# A level's name, and a row and a column in that level.
LevelCell = tuple[str, int, int]


@dataclass(frozen=True, eq=False, repr=False)
class Map:
    """One map from `read_maps`. Its attributes are the arguments that the audits take.

    A map is frozen, compares by value and pickles, and draws itself in a notebook. A world is one
    map whose grid holds all its levels.

    Examples:
        >>> import gridaudit as ga, pathlib
        >>> _ = pathlib.Path("level.txt").write_text("S.OC\\nC###\\n")
        >>> [level] = ga.read_maps("level.txt")
        >>> level.solve().winnable
        False
        >>> ga.region_size(level.grid, level.start, blocked=level.blocked)
        3
    """

    __module__ = "gridaudit"

    _plan: Plan

    @property
    def name(self) -> str | None:
        """The level's name or title, or None."""
        return self._plan.name

    @property
    def grid(self) -> Mask:
        """A bool array, true for every cell but a wall."""
        return self._plan.grid

    @property
    def blocked(self) -> Mask:
        """A bool array of the same shape, true for the blockers. Pass it as `blocked=`."""
        return self._plan.blocked

    @property
    def targets(self) -> Cells:
        """The targets' cells as an `(n, 2)` array, in row-major order."""
        return self._plan.targets

    @property
    def start(self) -> Cell:
        """The start's `(row, col)`. Raises `GridError` if the map marks none, or several."""
        return self._plan.start

    @property
    def goal(self) -> Cell | None:
        """The goal's `(row, col)`, or None if none was named.

        Raises `GridError` if one was named and the map marks none, or several.
        """
        return self._plan.goal

    @property
    def locks(self) -> tuple[Lock, ...]:
        """A `Lock` for each `lock`, each `spent_lock`, and then the switches, for `locks=`."""
        return self._plan.locks

    @property
    def moves(self) -> Moves:
        """How the player moves, with the ledges, thin walls, links and jump, for `moves=`."""
        return self._plan.moves

    @property
    def objects(self) -> dict[Cell, str]:
        """What Tiled or LDtk calls the objects that the legend names, by their cells."""
        return dict(self._plan.objects)

    @property
    def levels(self) -> tuple[str, ...]:
        """The names of a world's levels. It is empty for any other map."""
        return tuple(each.name for each in self._plan.placements)

    def solve(self, *, solid: bool = False, max_states: int | None = None) -> "Report":
        """Judge the map as `gridaudit solve` does, by its own targets, goal, locks and moves.

        Args:
            solid: Whether targets block the way, and count from a cell beside them.
            max_states: How many states a search may visit, or None for the limit of `solve`.

        Returns:
            A `Report`, which says why and draws it.

        Raises:
            GridError: The map has no start, or nothing to reach; or whether it can be won could
                not be decided (`too_complex`).

        Examples:
            >>> import gridaudit as ga, pathlib
            >>> _ = pathlib.Path("level.txt").write_text(".DSkDC")
            >>> report = ga.read_maps("level.txt", spent_lock="k=D")[0].solve()
            >>> report.winnable, report.can_get_stuck
            (True, True)
        """
        # Reports are built on maps, and are loaded only for those who ask for one.
        from gridaudit.reports.report import Report

        return Report(self._plan, solid, max_states)

    def to_grid(self, level: str, row: int, col: int) -> Cell:
        """Find a cell of one of a world's levels in `grid`.

        Args:
            level: The level's name.
            row: The row in that level.
            col: The column in that level.

        Returns:
            Its `(row, col)` in `grid`.

        Raises:
            GridError: There is no such level (`no_level`) or cell (`outside_grid`).

        Examples:
            >>> import gridaudit as ga, pathlib
            >>> _ = pathlib.Path("game.txt").write_text("; Hall\\nS.\\n\\n; Cellar\\n.C\\n")
            >>> [world] = ga.read_maps("game.txt", world=True)
            >>> [world.to_grid("Cellar", 0, 1)] == [tuple(cell) for cell in world.targets]
            True
        """
        return self._levels().to_grid(level, row, col)

    def to_level(self, cell: Cell) -> LevelCell:
        """Find a cell of a world's `grid` in its level.

        Args:
            cell: A `(row, col)` of `grid`.

        Returns:
            The level's name, and the row and the column in that level.

        Raises:
            GridError: The map is no world (`no_level`), or no level has the cell (`outside_grid`).

        Examples:
            >>> import gridaudit as ga, pathlib
            >>> _ = pathlib.Path("game.txt").write_text("; Hall\\nS.\\n\\n; Cellar\\n.C\\n")
            >>> [world] = ga.read_maps("game.txt", world=True)
            >>> world.to_level(world.targets[0])
            ('Cellar', 0, 1)
        """
        row, col = map(int, cell)
        if (found := self._levels().to_level((row, col))) is None:
            raise GridError(f"({row}, {col}) is in no level", "outside_grid")
        return found

    def with_links(self, links: Iterable[tuple[LevelCell, LevelCell]]) -> "Map":
        """Add portals of your own to a world.

        Args:
            links: Steps that each work one way, as pairs of `(level, row, col)`.

        Returns:
            A new map.

        Raises:
            GridError: An end is in no level (`no_level`, `outside_grid`) or in a wall (`bad_link`).

        Examples:
            >>> import gridaudit as ga, pathlib
            >>> _ = pathlib.Path("game.txt").write_text("; Hall\\nS.\\n\\n; Cellar\\n.C\\n")
            >>> [world] = ga.read_maps("game.txt", world=True)
            >>> world.with_links([(("Hall", 0, 1), ("Cellar", 0, 0))]).solve().winnable
            True
        """
        plan, steps = self._plan, []
        for ends in links:
            here, there = (self.to_grid(*end) for end in ends)
            if not (plan.grid[here] and plan.grid[there]):
                raise GridError(f"the link {ends} has an end in a wall", "bad_link")
            steps.append((here, there))
        portals, passages = (
            np.concatenate([s, step_array(steps)]) for s in (plan.portals, plan.passages)
        )
        return Map(replace(plan, portals=portals, passages=passages))

    def _levels(self) -> Levels:
        if self._plan.levels is None:
            raise GridError("this map is no world; read it with world=True", "no_level")
        return self._plan.levels

    def to_dict(self) -> dict[str, Any]:
        """The map as JSON-ready lists.

        Returns:
            Its `name`, `grid`, `blocked`, `targets` and `start`, which is None unless there is
            exactly one. `moves`, `goal`, `locks`, `objects` and `levels` are there if it has any.

        Examples:
            >>> import gridaudit as ga, pathlib
            >>> _ = pathlib.Path("level.txt").write_text("S#")
            >>> ga.read_maps("level.txt")[0].to_dict()
            {'name': None, 'grid': [[1, 0]], 'blocked': [], 'start': [0, 0], 'targets': []}
        """
        plan = self._plan
        members: dict[str, Any] = {
            "name": plan.name,
            "grid": plan.grid.astype(np.uint8).tolist(),
            "blocked": np.argwhere(plan.blocked).tolist(),
            "start": plan.only_start and list(plan.only_start),
            "targets": plan.targets.tolist(),
        }
        optional = {
            "moves": plan.moves != Moves() and plan.moves.to_dict(),
            "goal": plan.only_goal and list(plan.only_goal),
            "locks": [
                {"keys": keys.tolist(), "doors": [door.tolist() for door in doors], "spent": spent}
                for _, spent, keys, doors in plan.lock_plans
            ],
            "objects": [{"cell": list(cell), "name": name} for cell, name in plan.titles],
            "levels": [
                {"name": each.name, "cell": [each.top, each.left], "shape": [each.rows, each.cols]}
                for each in plan.placements
            ],
        }
        return members | {key: value for key, value in optional.items() if value}

    def _repr_png_(self) -> bytes:
        from gridaudit.reports.pictures.notebook import png_of_map

        return png_of_map(self._plan)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._plan.stored()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        object.__setattr__(self, "_plan", restored(state))

    def __eq__(self, other: object) -> bool:
        return self._plan.key() == other._plan.key() if isinstance(other, Map) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._plan.key())

    def __repr__(self) -> str:
        plan = self._plan
        levels = f" levels={len(plan.placements)}" if plan.placements else ""
        return (
            f"<Map name={plan.name!r}{levels} shape={plan.grid.shape} start={plan.only_start} "
            f"targets={len(plan.targets)} blocked={np.count_nonzero(plan.blocked)}>"
        )
