"""Where each portal leads, or why it is broken."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from gridaudit._errors import GridError
from gridaudit.maps.cells import OFFSETS, Cell, Mask, Step, cells_in, cells_of, step_array, steps_of
from gridaudit.maps.legend.marks import ARRIVALS, FORCED, NOTHING, Destination, Marked, Thing
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.map.forced import with_forced
from gridaudit.maps.map.levels import Levels
from gridaudit.maps.map.plan import BrokenPortal, Plan
from gridaudit.maps.map.steps import both_ways
from gridaudit.maps.wording import quoted

# Each level that is not in a map, and the error for a portal that leads there; or None, if the user
# left that level out.
Elsewhere = Mapping[str, GridError | None]


def usable_from(grid: Mask, cell: Cell) -> list[Cell]:
    """A cell if it is open, or else the open cells beside it."""
    if grid[cell]:
        return [cell]
    (rows, cols), beside = grid.shape, [(cell[0] + r, cell[1] + c) for r, c in OFFSETS[:4]]
    return [(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols and grid[r, c]]


def with_portals(
    plan: Plan,
    portals: Sequence[Thing],
    marked: Marked,
    levels: Levels,
    elsewhere: Elsewhere,
    legend: Legend,
) -> Plan:
    """A plan with its portals, and with the links that are forced as pairs of them."""
    destinations = _Destinations(plan.grid, portals, marked, levels, elsewhere)
    firing = {thing.key: thing for thing in marked.marks.get(FORCED, NOTHING).things}
    shown: list[Step] = []
    passages: list[Step] = []
    forced: dict[Cell, list[Cell]] = {}
    for portal in portals:
        found = destinations.of(portal)
        shown += [(portal.cell, cell) for cell, _ in found]
        landings = [landing for _, landings in found for landing in landings]
        if portal.key in firing and plan.grid[portal.cell]:
            cells = (portal.cell, *cells_of(firing[portal.key].cells))
            forced.update((cell, landings) for cell in cells if plan.grid[cell])
        else:
            passages += [
                (a, b) for a in usable_from(plan.grid, portal.cell) for b in landings if a != b
            ]

    area = marked.areas.get(FORCED, np.zeros_like(plan.grid))
    is_forced = area[plan.links[..., 0], plan.links[..., 1]].any(axis=1)
    for here, there in steps_of(both_ways(plan.links[is_forced])):
        shown.append((here, there))
        if area[here]:
            forced[here] = [there]
        else:
            passages.append((here, there))
    if area.any() and not (is_forced.any() or any(portal.key in firing for portal in portals)):
        problem = f"{legend.option(FORCED)} names this, but it is neither a link nor a portal"
        raise GridError(f"{marked.locate(*cells_of(cells_in(area))[0])}: {problem}", "bad_legend")
    plan = replace(
        plan,
        links=plan.links[~is_forced],
        portals=step_array(shown),
        passages=step_array(passages),
        broken_portals=tuple(destinations.broken),
    )
    return with_forced(plan, forced) if forced else plan


class _BrokenError(Exception):
    """What is wrong with where a portal leads."""


class _Destinations:
    def __init__(
        self,
        grid: Mask,
        portals: Sequence[Thing],
        marked: Marked,
        levels: Levels,
        elsewhere: Elsewhere,
    ) -> None:
        self._grid = grid
        self._levels = levels
        self._elsewhere = elsewhere
        self._portals = {portal.key: portal for portal in portals}
        arrivals = marked.marks.get(ARRIVALS, NOTHING).things
        self._things = {thing.key: self._portals.get(thing.key, thing) for thing in arrivals}
        self.broken: list[BrokenPortal] = []

    def of(self, portal: Thing) -> list[tuple[Cell, list[Cell]]]:
        """Each cell that a portal leads to, and where that puts the player."""
        # The far end of a portal that works one way needs no destination of its own.
        if not portal.destinations and portal.key not in self._things:
            self.broken.append(BrokenPortal(portal.cell, portal.title, "", "has no destination"))
        found = []
        for destination in portal.destinations:
            try:
                found += self._follow(destination)
            except _BrokenError as error:
                self.broken.append(
                    BrokenPortal(portal.cell, portal.title, destination.written, str(error))
                )
        return found

    def _follow(self, destination: Destination) -> list[tuple[Cell, list[Cell]]]:
        if destination.level is None:
            raise _BrokenError("leads to nothing")
        # A game may name a map by its file.
        stem = destination.level.replace("\\", "/").rpartition("/")[2].rsplit(".", 1)[0]
        known = (
            n
            for n in (destination.level, stem)
            if n in self._levels.by_name or n in self._elsewhere
        )
        if (name := next(known, None)) is None:
            raise _BrokenError(f"leads to the level {quoted(destination.level)}, which is missing")
        if name not in self._levels.by_name:
            if error := self._elsewhere[name]:
                raise error
            return []
        level = self._levels.by_name[name]
        if destination.thing is not None:
            row, col = self._things[destination.thing].cell
            row, col = row - level.top, col - level.left
        elif destination.cell is None:
            raise _BrokenError("has a row or a column that is no whole number")
        else:
            row, col = destination.cell[0] - level.origin[0], destination.cell[1] - level.origin[1]
        if not level.holds(row, col):
            size = f"{level.rows} rows and {level.cols} columns"
            raise _BrokenError(f"leads to ({row}, {col}), outside {name}, which has {size}")
        cell = (level.top + row, level.left + col)
        landings = usable_from(self._grid, cell)
        if not landings or (cell not in landings and destination.thing not in self._portals):
            raise _BrokenError(f"leads into the wall at {name} ({row}, {col})")
        return [(cell, landings)]
