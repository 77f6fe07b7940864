"""What a picture of an audit shows in each cell, be it in the terminal or in a PNG."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.cells import NO_CELLS, NO_STEPS, Cell, Cells, Mask, array_of, cells_in
from gridaudit.maps.map.levels import Placement
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.game import Reach
from gridaudit.reports.obstacles import Obstacles
from gridaudit.reports.pictures.looks import LINK_KINDS, LOCK_KINDS, LOOKS, Look, Mark

Marks = NDArray[np.uint8]


@dataclass
class Picture:
    """The mark of every cell, and whether the floor under it is reached."""

    marks: Marks
    reached: Mask
    # The mark that each cell with two roles has besides.
    seconds: dict[Cell, int] = field(default_factory=dict)
    # Looks that take the place of the usual ones.
    looks: dict[int, Look] = field(default_factory=dict)
    # False if some blockers in the way are not marked.
    is_complete: bool = True
    walk: Cells = field(default_factory=lambda: NO_CELLS)
    in_the_air: Mask = field(default_factory=lambda: np.empty(0, np.bool_))
    # Whether the walk's last step loses the level.
    is_stuck: bool = False
    footholds: Cells = field(default_factory=lambda: NO_CELLS)
    thin_walls: Cells = field(default_factory=lambda: NO_STEPS)
    portals: Cells = field(default_factory=lambda: NO_STEPS)
    levels: Sequence[Placement] = ()

    def look(self, mark: int) -> Look:
        """How a mark looks in this picture."""
        return self.looks.get(mark, LOOKS[mark])

    def rename(self, mark: int, meaning: str) -> None:
        """Give a mark another meaning in the key."""
        self.looks[mark] = self.look(mark)._replace(meaning=meaning)

    def put(self, cells: Cells, mark: int, *, replacing: int = -1) -> None:
        """Give some cells a role, besides any that they have but `replacing`."""
        index = (cells[:, 0], cells[:, 1])
        before = self.marks[index]
        has_two = (before >= Mark.LEDGE) & (before != mark) & (before != replacing)
        for (row, col), other in zip(
            cells[has_two].tolist(), before[has_two].tolist(), strict=True
        ):
            self.seconds[row, col] = max(min(other, mark), self.seconds.get((row, col), 0))
        self.marks[index] = np.maximum(before, mark)

    def show(self, obstacles: Obstacles) -> None:
        """Mark the blockers to remove, and the thinnest walls."""
        for way in {id(way): way for way in obstacles.blockers.values()}.values():
            self.put(way, Mark.IN_THE_WAY, replacing=Mark.BLOCKER)
        for way in {id(way): way for way in obstacles.walls.values()}.values():
            self.put(way, Mark.DIG)
        self.is_complete = not obstacles.skipped

    def follow(
        self, walk: NDArray[np.integer], kinds: Sequence[str] | None, *, is_stuck: bool
    ) -> None:
        """Show a walk, and in a side view where it is in the air."""
        self.walk, self.is_stuck = walk.astype(np.intp), is_stuck
        self.in_the_air = np.array([kind == "air" for kind in kinds or [""] * len(walk)], np.bool_)
        if is_stuck:
            self.rename(Mark.REACHED, "still in reach")

    def standing_on(self, reach: Reach) -> "Picture":
        """This picture, with the floor that the player of a side view can get to stand on."""
        if (terrain := reach.game.plan.terrain) is None:
            return self
        try:
            footholds = reach.solution._footholds
        except GridError:
            return self
        if footholds is not None:
            # A player can stand with most of the body over an edge, but there is no floor to draw.
            holds = np.zeros_like(footholds)
            holds[:-1] = (~reach.cells | terrain.platforms | terrain.ladders)[1:]
            self.footholds = cells_in(footholds & holds & ~terrain.ladders)
        return self

    def flattened(self) -> Marks:
        """The marks with the walk among them, for where a cell has room for just one."""
        if not len(self.walk):
            return self.marks
        marks = self.marks.copy()
        for mark, cells in (
            (Mark.AIR, self.walk[self.in_the_air]),
            (Mark.WALK, self.walk[~self.in_the_air]),
        ):
            index = (cells[:, 0], cells[:, 1])
            marks[index] = np.where(self.marks[index] < Mark.LEDGE, np.uint8(mark), marks[index])
        if self.is_stuck:
            marks[tuple(self.walk[-1])] = Mark.STUCK
        return marks


def picture_of(
    plan: Plan, reached: Mask, start: Cell | None = None, missed: Sequence[Cell] | None = None
) -> Picture:
    """Mark a map. Its chests are shown if `missed` is given."""
    marks = plan.grid.astype(np.uint8) * np.uint8(Mark.CUT_OFF)
    marks[reached] = Mark.REACHED
    if plan.levels is not None:
        marks[plan.levels.numbers == 0] = Mark.OUTSIDE
    for mark, mask in zip(
        (Mark.LADDER, Mark.PLATFORM, Mark.DEADLY), plan.terrain or (), strict=False
    ):
        marks[mask & (plan.grid | (mark == Mark.DEADLY))] = mark
    made = Picture(
        marks, reached, thin_walls=plan.thin_walls, portals=plan.portals, levels=plan.placements
    )
    marks[plan.ledges[:, 0], plan.ledges[:, 1]] = Mark.LEDGE + plan.ledges[:, 2]
    made.put(cells_in(plan.blocked & plan.grid), Mark.BLOCKER)
    for number, ends in enumerate(plan.links):
        made.put(ends, Mark.LINK + min(number, LINK_KINDS - 1))
    made.put(plan.portals[:, 0], Mark.PORTAL)
    made.put(
        array_of(each.cell for each in plan.broken_portals), Mark.BROKEN, replacing=Mark.PORTAL
    )
    _put_locks(made, plan)
    if missed is not None:
        lost = np.zeros_like(plan.grid)
        lost[tuple(array_of(missed).T)] = True
        made.put(plan.targets[~lost[tuple(plan.targets.T)]], Mark.CHEST)
        made.put(array_of(missed), Mark.MISSED)
    made.put(array_of(filter(None, [start])), Mark.START)
    return made


def _put_locks(made: Picture, plan: Plan) -> None:
    """A key or a switch has the colour of its doors."""
    switches = dict(
        zip(map(tuple, plan.switches[:, 0].tolist()), plan.switches[:, 1].tolist(), strict=True)
    )
    shown: set[tuple[int, ...]] = set()
    for number, (written, _, keys, doors) in enumerate(plan.lock_plans):
        kind = number % LOCK_KINDS
        made.put(np.concatenate([NO_CELLS, *doors]), Mark.DOOR + kind)
        if written:
            made.put(keys, Mark.KEY + kind)
            continue
        own = {tuple(switches[key]) for key in map(tuple, keys.tolist()) if key in switches} - shown
        made.put(np.array(list(own), np.intp).reshape(-1, 2), Mark.SWITCH + kind)
        shown |= own
    # Keys and doors keep the map's own letters, if those mean nothing else in a drawing.
    names = [lock.written for lock in plan.lock_plans]
    letters = "".join(name[::2] for name in names)
    taken = "SCOXGv" + "Hx" * bool(plan.terrain)
    is_drawable = letters.isascii() and letters.isalpha() and set(letters).isdisjoint(taken)
    if is_drawable and all(len(name) == 3 for name in names) and len(names) <= LOCK_KINDS:
        for number, (key, _, door) in enumerate(map(tuple, names)):
            for mark, letter in ((Mark.KEY + number, key), (Mark.DOOR + number, door)):
                made.looks[mark] = LOOKS[mark]._replace(character=letter)
