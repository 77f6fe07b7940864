"""From a map's marks to its cells: where each start, chest, key, door, ledge and link is."""

from collections.abc import Iterable

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._legend import Legend
from gridaudit._maps._map import NO_LEDGES, NO_LINKS, LockPlan, Map
from gridaudit._maps._marks import (
    BLOCKERS,
    GOAL,
    LEDGES,
    START,
    TARGETS,
    Cell,
    Cells,
    Marked,
    Mask,
    Role,
    Thing,
    cells_in,
    covered,
)
from gridaudit._maps._source import counted, quoted

# Past this many cells in a map, an object lends its name only to its first.
_MOST_CELLS_NAMED = 1 << 16
_NO_CELLS = np.empty((0, 2), np.intp)


def place(marked: Marked, legend: Legend) -> Map:
    """The map that some marks make."""
    placer = _Placer(marked, legend)
    return Map(
        marked.name,
        marked.grid,
        placer.area(BLOCKERS),
        placer.points(TARGETS),
        *placer.one(START),
        *placer.one(GOAL),
        tuple(map(placer.lock, range(len(legend.locks)))),
        legend.steps,
        placer.ledges(),
        placer.links(),
        tuple(sorted((cell, ", ".join(titles)) for cell, titles in placer.titles.items())),
        marked.origin,
    )


class _Placer:
    def __init__(self, marked: Marked, legend: Legend) -> None:
        self._marked = marked
        self._legend = legend
        self._names_left = _MOST_CELLS_NAMED
        self.titles: dict[Cell, dict[str, None]] = {}

    def points(self, role: Role) -> Cells:
        """A cell for each mark, in row-major order. An object is at the cell of its centre."""
        found = self._marked.find(role)
        cells = _NO_CELLS if found.cells is None else cells_in(found.cells)
        if not found.things:
            return cells
        rows, cols = self._marked.grid.shape
        for thing in found.things:
            if not (0 <= thing.centre[0] < rows and 0 <= thing.centre[1] < cols):
                raise GridError(
                    f"{self._marked.locate(*thing.centre)}: {thing.title}, which "
                    f"{self._legend.option(role)} names, is outside the map of shape {rows, cols}",
                    "outside_grid",
                )
            self._name(thing, [thing.centre])
        cells = np.concatenate([cells, np.array([thing.centre for thing in found.things], np.intp)])
        return cells[np.lexsort(cells.T[::-1])]

    def area(self, role: Role) -> Mask:
        """Every cell that a role's marks cover."""
        found = self._marked.find(role)
        for thing in found.things:
            self._cover(thing)
        return covered(found, self._marked.grid.shape)

    def one(self, role: Role) -> tuple[Cell | None, tuple[str, str]]:
        """The start or the goal, or the arguments of the error that asking for it raises."""
        if role in self._legend.cells or (role == GOAL and not self._legend.given.get(role)):
            return self._legend.cells.get(role), ("", "")
        try:
            cells = self.points(role)
        except GridError as error:
            return None, (str(error), error.code)
        if len(cells) == 1:
            return (int(cells[0, 0]), int(cells[0, 1])), ("", "")
        noun, option = role.kind, self._legend.option
        if len(cells) == 0:
            names = " or ".join(map(quoted, sorted(self._marked.roles.get(role, ()))[:8]))
            names = f" ({names})" if names else ""
            return None, (
                f"{self._marked.locate(0, 0)}: the map has no {noun}{names}; "
                f"give its row and column, as in {option(role, '3,4')}, or its symbol or name",
                f"no_{noun}",
            )
        first, second = cells[:2].tolist()
        choices = " or ".join(
            option(role, f"{row},{col}") + self._title((row, col)) for row, col in (first, second)
        )
        return None, (
            f"{self._marked.locate(*second)}: a second {noun} (the map has "
            f"{counted(len(cells), noun)}); choose one, as in {choices}",
            f"many_{noun}s",
        )

    def lock(self, number: int) -> LockPlan:
        """A lock. Each marked cell is a door, and so are all the cells of one object."""
        found = self._marked.find(Role("door", number))
        doors = [] if found.cells is None else list(cells_in(found.cells)[:, np.newaxis])
        doors += filter(len, map(self._cover, found.things))
        doors.sort(key=lambda door: door[0].tolist())
        return (*self._legend.locks[number], self.points(Role("key", number)), tuple(doors))

    def ledges(self) -> Cells:
        """The row, column and direction of each ledge."""
        if LEDGES[0] not in self._legend.given:
            return NO_LEDGES
        directions = np.full(self._marked.grid.shape, -1, np.int8)
        for role in LEDGES:
            area = self.area(role) & self._marked.grid
            for row, col in cells_in(area & (directions >= 0))[:1].tolist():
                problem = f"two ledges of {self._legend.option(role)} share this cell"
                raise GridError(f"{self._marked.locate(row, col)}: {problem}", "bad_legend")
            directions[area] = role.which
        cells = cells_in(directions >= 0)
        return np.column_stack([cells, directions[tuple(cells.T)]])

    def links(self) -> Cells:
        """The two ends of each link that the map holds."""
        links = []
        for role in self._marked.roles:
            ends = self.points(role) if role.kind == "links" else _NO_CELLS
            if len(ends) == 2:
                links.append(ends)
            elif len(ends):
                row, col = ends[:3][-1].tolist()
                raise GridError(
                    f"{self._marked.locate(row, col)}: {quoted(str(role.which))} marks "
                    f"{counted(len(ends), 'cell')}, but each of {self._legend.option(role)} joins "
                    "exactly two",
                    "bad_link",
                )
        return np.stack(links) if links else NO_LINKS

    def _cover(self, thing: Thing) -> Cells:
        corner, window = thing.cover()
        cells = cells_in(window) + corner if window.size else _NO_CELLS
        named = max(self._names_left, 1)
        self._names_left -= len(cells)
        self._name(thing, map(tuple, cells[:named].tolist()))
        return cells

    def _name(self, thing: Thing, cells: Iterable[Cell]) -> None:
        for cell in cells:
            titles = self.titles.setdefault(cell, {})
            if len(titles) < 4:
                titles[thing.title] = None

    def _title(self, cell: Cell) -> str:
        return f" [{', '.join(self.titles[cell])}]" if cell in self.titles else ""
