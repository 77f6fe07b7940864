"""What the legend makes of any map: its floor, and the marks that it names."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from gridaudit.maps.cells import NO_CELLS, NO_STEPS, Cell, Cells, Locator, Mask


class Role(NamedTuple):
    """What a mark can be. `which` is a ledge's direction, a link's name, or a flag's number."""

    kind: str
    which: int | str = 0


PASSABLE, WALLS, START, TARGETS, BLOCKERS, GOAL, LINKS, FORCED = map(
    Role, ("passable", "walls", "start", "targets", "blockers", "goal", "links", "forced")
)
LADDERS, PLATFORMS, DEADLY = map(Role, ("ladders", "platforms", "deadly"))
# Up, left, right and down, which is the order of the engine's neighbours.
LEDGES = tuple(Role("one_way", direction) for direction in range(4))
# No option names these. They are the objects that a switch or a portal refers to.
OPENED, ARRIVALS = Role("opened"), Role("arrivals")

# The kinds that cover cells, however many things are there. The others are counted one by one.
AREAS = frozenset({"blockers", "one_way", "forced", "ladders", "platforms", "deadly"})


class Destination(NamedTuple):
    """Where a portal says that it leads: to an object in some level, or to a cell of one."""

    # The properties and their values, for a message.
    written: str
    level: str | None = None
    thing: Hashable = None
    # As the editor counts it.
    cell: Cell | None = None


class Thing(NamedTuple):
    """An editor's object. `cells` are those that it covers, if its role is about those."""

    title: str
    cell: Cell
    cells: Cells = NO_CELLS
    key: Hashable = None
    # The keys of the switches that open it.
    switches: frozenset[Hashable] = frozenset()
    destinations: Sequence[Destination] = ()


class Found(NamedTuple):
    """The marks of one role: cells that are each a mark, and objects."""

    cells: Cells = NO_CELLS
    things: Sequence[Thing] = ()


NOTHING = Found()


class Position(NamedTuple):
    """Where a level's cell (0, 0) is in a space of its world, in cells of some size."""

    space: Hashable
    row: float
    col: float
    cell_size: tuple[float, float]


class Marked(NamedTuple):
    """One map of a file, or a world of them. A role that marks nothing may be left out."""

    name: str | None
    grid: Mask
    marks: Mapping[Role, Found]
    # For the roles in `AREAS`.
    areas: Mapping[Role, Mask]
    locate: Locator
    # What was looked for as the start and the goal, for a message.
    sought: Mapping[Role, Collection[str]]
    # The steps that thin walls cut, each listed one way. One end may be just outside the map.
    cuts: Cells = NO_STEPS
    # The editor's own (row, col) for our (0, 0).
    origin: Cell = (0, 0)
    position: Position | None = None
    # Whether the blockers are boxes that the player pushes.
    pushes: bool = False
