"""From a map's marks to its cells: where each start, chest, key, door, ledge and link is."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridaudit._errors import GridError
from gridaudit.maps.cells import (
    NO_STEPS,
    Cell,
    Cells,
    Mask,
    array_of,
    cells_in,
    cells_of,
    step_array,
)
from gridaudit.maps.legend.marks import (
    ARRIVALS,
    BLOCKERS,
    DEADLY,
    FORCED,
    GOAL,
    LADDERS,
    LEDGES,
    NOTHING,
    OPENED,
    PLATFORMS,
    START,
    TARGETS,
    Marked,
    Role,
    Thing,
)
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.map.levels import Levels, Placement
from gridaudit.maps.map.locks import ClashError, Named, locks_of
from gridaudit.maps.map.plan import NO_LEDGES, LockPlan, Plan, Terrain
from gridaudit.maps.map.portals import Elsewhere, usable_from, with_portals
from gridaudit.maps.map.steps import both_ways, within
from gridaudit.maps.wording import counted, quoted

# Past this many cells in a map, an object lends its name only to its first.
_MOST_CELLS_NAMED = 1 << 16
_MOST_TITLES = 4


class Setting(NamedTuple):
    """What lies around a map: its own levels if it is a world, and the others of its run."""

    label: str
    # What a portal calls it, if it is one level.
    title: str
    elsewhere: Elsewhere
    levels: Levels | None = None
    seams: Cells = NO_STEPS


def place(marked: Marked, setting: Setting, legend: Legend) -> Plan:
    """The map that some marks make."""
    return _Placer(marked, setting, legend).plan()


def check_inside(marked: Marked, role: Role, legend: Legend) -> None:
    """Refuse an object that counts as being in one cell, if the map has no such cell."""
    rows, cols = marked.grid.shape
    for thing in marked.marks.get(role, NOTHING).things:
        if not (0 <= thing.cell[0] < rows and 0 <= thing.cell[1] < cols):
            raise GridError(
                f"{marked.locate(*thing.cell)}: {thing.title}, which {legend.option(role)} names, "
                f"is outside the map of shape {rows, cols}",
                "outside_grid",
            )


class _Placer:
    def __init__(self, marked: Marked, setting: Setting, legend: Legend) -> None:
        self._marked = marked
        self._setting = setting
        self._legend = legend
        self._names_left = _MOST_CELLS_NAMED
        self._titles: defaultdict[Cell, dict[str, None]] = defaultdict(dict)
        self._grid = marked.grid
        self._terrain = self._side_view() if legend.side_view else None

    def plan(self) -> Plan:
        marked, legend, levels = self._marked, self._legend, self._setting.levels
        switches, portals = self._things("switch"), self._things("portal")
        used_from = {each.key: usable_from(self._grid, each.cell) for each in switches}
        parts = (
            self._area(BLOCKERS),
            self._points(TARGETS),
            *self._one(START),
            *self._one(GOAL),
            self._locks(used_from),
            legend.steps,
            self._ledges(),
            self._links(),
        )
        for thing in marked.marks.get(ARRIVALS, NOTHING).things:
            self._name(thing, [thing.cell])
        plan = Plan(
            marked.name,
            self._grid,
            *parts,
            tuple(sorted((cell, ", ".join(titles)) for cell, titles in self._titles.items())),
            marked.origin,
            self._setting.label,
            self._thin_walls,
            switches=step_array(
                (cell, each.cell) for each in switches for cell in used_from[each.key]
            ),
            placements=levels.placements if levels else (),
            seams=self._setting.seams,
            side_view=legend.side_view,
            terrain=self._terrain,
            pushes=marked.pushes,
        )
        if not portals and FORCED not in marked.areas:
            return plan
        alone = Placement(
            self._setting.title, 0, 0, len(plan.grid), plan.grid.shape[1], plan.origin
        )
        levels = levels or Levels([alone], plan.grid.shape)
        return with_portals(plan, portals, marked, levels, self._setting.elsewhere, legend)

    def _side_view(self) -> Terrain:
        """A ladder is open even in a wall. Under a level that has no neighbour there is a pit."""
        ladders, platforms, deadly = map(self._area, (LADDERS, PLATFORMS, DEADLY))
        levels = self._setting.levels
        inside = np.ones_like(ladders) if levels is None else levels.numbers > 0
        if self._legend.hatches:
            ladders = ladders.copy()
            ladders[:-1] |= ladders[1:] & ~self._grid[:-1] & inside[:-1]
        pits = np.zeros_like(inside)
        pits[1:] = (self._grid | ladders)[:-1] & ~inside[1:]
        self._grid = self._grid | ladders | pits
        for step in self._thin_walls[:1]:
            raise GridError(
                f"{self._marked.locate(*step[0].tolist())}: a wall here is thinner than a cell, "
                "and a side view has whole cells only; name it in "
                f"{self._legend.option(PLATFORMS)}, or "
                "name its tile, layer or class instead of its collision shape",
                "bad_legend",
            )
        return Terrain(ladders, platforms, deadly | pits)

    @cached_property
    def _thin_walls(self) -> Cells:
        if not len(cuts := self._marked.cuts):
            return cuts
        cuts = within(cuts, self._grid.shape, self._legend.steps[2])
        return both_ways(cuts[self._marked.grid[cuts[..., 0], cuts[..., 1]].all(axis=1)])

    def _things(self, kind: str) -> list[Thing]:
        """The switches or the portals."""
        roles = [role for role in self._legend.fields if role.kind == kind]
        for role in roles:
            self._points(role)
        things = (t for role in roles for t in self._marked.marks.get(role, NOTHING).things)
        return list({thing.key: thing for thing in things}.values())

    def _points(self, role: Role) -> Cells:
        """A cell for each mark, in row-major order."""
        cells, things = self._marked.marks.get(role, NOTHING)
        if things:
            check_inside(self._marked, role, self._legend)
            for thing in things:
                self._name(thing, [thing.cell])
            cells = np.concatenate([cells, array_of(thing.cell for thing in things)])
        return cells[np.lexsort(cells.T[::-1])] if things or self._setting.levels else cells

    def _area(self, role: Role) -> Mask:
        """Every cell that a role's marks cover."""
        self._name_covers(role)
        area = self._marked.areas.get(role)
        return np.zeros(self._grid.shape, np.bool_) if area is None else area

    def _one(self, role: Role) -> tuple[Cell | None, tuple[str, str]]:
        """The start or the goal, or the arguments of the error that asking for it raises."""
        legend, levels = self._legend, self._setting.levels
        if role == GOAL and role not in legend.cells and not legend.given.get(role):
            return None, ("", "")
        try:
            if role in legend.cells:
                return self._given_cell(role), ("", "")
            cells = cells_of(self._points(role))
        except GridError as error:
            return None, (str(error), error.code)
        if role == START and levels and legend.start_level is not None:
            level = levels.named(legend.start_level)
            cells = [(r, c) for r, c in cells if level.holds(r - level.top, c - level.left)]
        return (cells[0], ("", "")) if len(cells) == 1 else (None, self._not_one(role, cells))

    def _given_cell(self, role: Role) -> Cell:
        legend, levels = self._legend, self._setting.levels
        name, cell = legend.cells[role]
        name = name or (legend.start_level if role == START else None)
        if levels is None and name in (None, self._setting.title):
            return cell
        if levels is None:
            raise GridError(
                f"{self._setting.label}: the {role.kind} is in {quoted(name or '')}, another level",
                f"no_{role.kind}",
            )
        if name is None and len(levels.placements) > 1:
            example = legend.option(role, f"{levels.placements[0].name},{cell[0]},{cell[1]}")
            also = f", or with {legend.spelling('start_level')}" * (role == START)
            problem = f"say which level the {role.kind} is in, as in {example}{also}"
            raise GridError(f"{self._setting.label}: {problem}", f"no_{role.kind}")
        return levels.to_grid(name or levels.placements[0].name, *cell)

    def _not_one(self, role: Role, cells: list[Cell]) -> tuple[str, str]:
        noun, option, levels = role.kind, self._legend.option, self._setting.levels
        if not cells:
            names = " or ".join(map(quoted, sorted(self._marked.sought.get(role, ()))[:8]))
            names = f" ({names})" if names else ""
            example = option(role, f"{levels.placements[0].name},3,4" if levels else "3,4")
            return (
                f"{self._setting.label if levels else self._marked.locate(0, 0)}: the map has no "
                f"{noun}{names}; give its row and column, as in {example}, or its symbol or name",
                f"no_{noun}",
            )
        choices = " or ".join(
            option(role, ",".join(map(str, (levels and levels.to_level(cell)) or cell)))
            + (f" [{', '.join(self._titles[cell])}]" if cell in self._titles else "")
            for cell in cells[:2]
        )
        return (
            f"{self._marked.locate(*cells[1])}: a second {noun} (the map has "
            f"{counted(len(cells), noun)}); choose one, as in {choices}",
            f"many_{noun}s",
        )

    def _locks(self, used_from: Mapping[Hashable, list[Cell]]) -> tuple[LockPlan, ...]:
        """Each marked cell is a door, and so are all the cells of one object."""
        marks, named = self._marked.marks, []
        if not (self._legend.locks or OPENED in marks):
            return ()
        for number, lock in enumerate(self._legend.locks):
            self._name_covers(door := Role("door", number))
            named.append(Named(*lock, self._points(Role("key", number)), marks.get(door, NOTHING)))
        self._name_covers(OPENED)
        try:
            return locks_of(named, marks.get(OPENED, NOTHING).things, used_from)
        except ClashError as error:
            cell, problem = error.args
            raise GridError(f"{self._marked.locate(*cell)}: {problem}", "bad_lock") from None

    def _ledges(self) -> Cells:
        """The row, column and direction of each ledge."""
        if not any(role in self._marked.areas for role in LEDGES):
            return NO_LEDGES
        directions = np.full(self._grid.shape, -1, np.int8)
        for role in LEDGES:
            area = self._area(role) & self._grid
            for row, col in cells_in(area & (directions >= 0))[:1].tolist():
                problem = f"two ledges of {self._legend.option(role)} share this cell"
                raise GridError(f"{self._marked.locate(row, col)}: {problem}", "bad_legend")
            directions[area] = role.which
        cells = cells_in(directions >= 0)
        return np.column_stack([cells, directions[tuple(cells.T)]])

    def _links(self) -> Cells:
        """The two ends of each link that the map holds, in the order of their names."""
        roles = [role for role in self._marked.marks if role.kind == "links"]
        links = []
        for role in sorted(roles, key=lambda role: str(role.which)):
            if len(ends := self._points(role)) == 2:
                links.append(ends)
            elif len(ends):
                row, col = ends[:3][-1].tolist()
                world = self._legend.spelling("world", True)
                advice = f"; if the other is in another map, give {world}"
                advice *= len(ends) == 1 and self._setting.levels is None
                raise GridError(
                    f"{self._marked.locate(row, col)}: {quoted(str(role.which))} marks "
                    f"{counted(len(ends), 'cell')}, but each of {self._legend.option(role)} joins "
                    f"exactly two{advice}",
                    "bad_link",
                )
        return np.stack(links) if links else NO_STEPS

    def _name_covers(self, role: Role) -> None:
        for thing in self._marked.marks.get(role, NOTHING).things:
            self._name(thing, cells_of(thing.cells[: max(self._names_left, 1)]))
            self._names_left -= len(thing.cells)

    def _name(self, thing: Thing, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if len(self._titles[cell]) < _MOST_TITLES:
                self._titles[cell][thing.title] = None
