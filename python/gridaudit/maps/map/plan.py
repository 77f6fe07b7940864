"""Everything that an audit needs to know about a map."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import Jump, Lock, Moves
from gridaudit.maps.cells import NO_STEPS, Cell, Cells, Mask
from gridaudit.maps.legend.options import SideView
from gridaudit.maps.map.levels import Levels, Placement
from gridaudit.maps.map.steps import both_ways, ledge_cuts

NO_LEDGES = np.empty((0, 3), np.intp)
# How many fields a pickle has in each format. A new one adds fields at the end, with defaults.
_FIELDS_IN_FORMAT = {1: 6, 2: 14, 3: 26}
# They change no answer.
_NOT_COMPARED = ("no_start", "no_goal", "origin", "label")


class LockPlan(NamedTuple):
    """A lock, as its user wrote it. The locks of switches are not written."""

    written: str
    is_spent: bool
    keys: Cells
    doors: tuple[Cells, ...]


class BrokenPortal(NamedTuple):
    """A portal that leads nowhere, its properties with their values, and what is wrong."""

    cell: Cell
    title: str
    written: str
    problem: str


class Terrain(NamedTuple):
    """The cells that matter in a side view."""

    ladders: Mask
    platforms: Mask
    deadly: Mask


def _no_steps() -> Cells:
    return NO_STEPS


@dataclass(frozen=True, eq=False)
class Plan:
    """A map with its legend applied. In a world, one grid holds all the levels."""

    name: str | None
    grid: Mask
    blocked: Mask
    targets: Cells
    # The start, or the arguments of the error that says why there is not exactly one.
    only_start: Cell | None
    no_start: tuple[str, str]
    only_goal: Cell | None = None
    no_goal: tuple[str, str] = ("", "")
    lock_plans: tuple[LockPlan, ...] = ()
    # Connectivity, open sides and wrap.
    steps: tuple[int, int, Any] = (4, 0, None)
    # The row, column and direction of each ledge.
    ledges: Cells = field(default_factory=lambda: NO_LEDGES)
    # The two ends of each link that works both ways.
    links: Cells = field(default_factory=_no_steps)
    titles: tuple[tuple[Cell, str], ...] = ()
    # The editor's own (row, col) for our (0, 0).
    origin: Cell = (0, 0)
    # What a report calls it.
    label: str = "map"
    # The steps that thin walls cut, both ways.
    thin_walls: Cells = field(default_factory=_no_steps)
    # Each portal and where it leads, to be shown; the steps that they add; and those that they cut.
    portals: Cells = field(default_factory=_no_steps)
    passages: Cells = field(default_factory=_no_steps)
    forced_cuts: Cells = field(default_factory=_no_steps)
    broken_portals: tuple[BrokenPortal, ...] = ()
    # Each cell from which a switch is used, and the switch's own.
    switches: Cells = field(default_factory=_no_steps)
    placements: tuple[Placement, ...] = ()
    # The steps between levels that touch in the world, but not in the grid.
    seams: Cells = field(default_factory=_no_steps)
    side_view: SideView | None = None
    terrain: Terrain | None = None
    # Whether the blockers are boxes that the player pushes on to the targets.
    pushes: bool = False

    def __post_init__(self) -> None:
        for array in (self.grid, self.blocked, self.targets):
            array.setflags(write=False)

    @property
    def start(self) -> Cell:
        """Raises `GridError` if the map marks no start, or several."""
        if self.only_start is None:
            raise GridError(*self.no_start)
        return self.only_start

    @property
    def goal(self) -> Cell | None:
        """Raises `GridError` if a goal was named and the map marks none, or several."""
        if self.no_goal[1]:
            raise GridError(*self.no_goal)
        return self.only_goal

    @cached_property
    def objects(self) -> dict[Cell, str]:
        """What the editor calls the objects in each cell."""
        return dict(self.titles)

    @cached_property
    def levels(self) -> Levels | None:
        """The levels of a world, or None for any other map."""
        return Levels(self.placements, self.grid.shape) if self.placements else None

    @cached_property
    def locks(self) -> tuple[Lock, ...]:
        """The engine's locks."""
        return tuple(Lock(keys, doors, spent=spent) for _, spent, keys, doors in self.lock_plans)

    @cached_property
    def moves(self) -> Moves:
        """The engine's moves."""
        return self.moves_with(self.side_view)

    def moves_with(self, side_view: SideView | None, *, ledges: bool = True) -> Moves:
        """The moves with another jump, or none; and with the ledges, or as if they were floor."""
        rules: dict[str, Any] = dict(
            zip(("connectivity", "open_sides", "wrap"), self.steps, strict=True)
        )
        links = [both_ways(self.links), self.passages, self.seams]
        cuts = [self.thin_walls, self.forced_cuts]
        if ledges and len(self.ledges):
            cuts.append(
                ledge_cuts((len(self.grid), self.grid.shape[1]), Moves(**rules), self.ledges)
            )
        if side_view and self.terrain:
            rules["jump"] = Jump(**side_view._asdict(), **self.terrain._asdict())
        if any(map(len, links + cuts)):
            rules |= {"links": np.concatenate(links), "cuts": np.concatenate(cuts)}
        return Moves(**rules)

    def stored(self) -> tuple[Any, ...]:
        """The newest format's number, and then the fields, in Python's and numpy's own types."""
        return (
            max(_FIELDS_IN_FORMAT),
            *(_plain(getattr(self, each.name)) for each in fields(self)),
        )

    def key(self) -> Hashable:
        """What two plans have in common if they are the same map."""
        names = (
            each.name for each in fields(self) if each.name not in (*_NOT_COMPARED, "lock_plans")
        )
        return _hashable(
            (*(getattr(self, name) for name in names), *(p[1:] for p in self.lock_plans))
        )


def restored(state: Sequence[Any]) -> Plan:
    """The plan that `Plan.stored` gave, in this release or an earlier one."""
    version, *values = state
    if _FIELDS_IN_FORMAT.get(version) != len(values):
        raise GridError(
            f"this Map was pickled in format {version}; upgrade gridaudit", "newer_format"
        )
    found = {each.name: value for each, value in zip(fields(Plan), values, strict=False)}
    kinds: dict[str, Any] = {
        "lock_plans": LockPlan,
        "broken_portals": BrokenPortal,
        "placements": Placement,
    }
    for name, kind in kinds.items():
        found[name] = tuple(kind(*each) for each in found.get(name, ()))
    for name, kind in (("side_view", SideView), ("terrain", Terrain)):
        found[name] = found.get(name) and kind(*found[name])
    return Plan(**found)


def _plain(value: object) -> object:
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _hashable(value: Any) -> Hashable:
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return tuple(map(_hashable, value)) if isinstance(value, tuple) else value
