"""The rules of walking: where one step leads."""

import operator
from collections.abc import Container, Iterator

from gridaudit._errors import GridError
from gridaudit._native import Moves
from gridaudit.reference._inputs import Floor, Pair

# In the order that breaks ties between paths.
DIRECTIONS = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def read_moves(connectivity: int, moves: Moves | None) -> Moves:
    if operator.index(connectivity) not in (4, 8):
        raise GridError(f"connectivity is {connectivity}; it must be 4 or 8", "bad_option")
    if moves is None:
        return Moves(connectivity=connectivity)
    if not isinstance(moves, Moves):
        raise TypeError(f"moves must be a Moves, not {moves!r}")
    if connectivity != 4:
        raise GridError("give connectivity= inside moves=, not beside it", "bad_option")
    return moves


class Rules:
    """A `Moves` on one grid. It tells where a step leads, and never where one came from."""

    def __init__(self, floor: Floor, moves: Moves) -> None:
        self._shape = floor.shape
        self._directions = DIRECTIONS[: moves.connectivity]
        self._open_sides = moves.open_sides
        self._wraps_rows = moves.wrap in ("vertical", "both")
        self._wraps_cols = moves.wrap in ("horizontal", "both")
        self.links: dict[Pair, list[Pair]] = {}
        for index, ends in enumerate(moves.links.tolist()):
            cell, far = (floor.check(tuple(end), f"links[{index}]") for end in ends)
            self.links.setdefault(cell, []).append(far)
        self._cuts: set[tuple[Pair, Pair]] = set()
        for index, ends in enumerate(moves.cuts.tolist()):
            cell, near = (floor.check(tuple(end), f"cuts[{index}]") for end in ends)
            if near not in (self.beside(cell, *direction) for direction in self._directions):
                message = f"cuts[{index}] is from {cell} to {near}, which are not neighbours"
                raise GridError(message, "bad_option")
            self._cuts.add((cell, near))

    @property
    def one_way(self) -> bool:
        """Whether a link or a cut lacks its reverse."""
        links = {(cell, far) for cell, ends in self.links.items() for far in ends}
        return any(step[::-1] not in steps for steps in (links, self._cuts) for step in steps)

    def beside(self, cell: Pair, down: int, right: int) -> Pair:
        """The cell so far away. Past an edge that does not wrap it is outside, so never open."""
        row, col = cell[0] + down, cell[1] + right
        return (
            row % self._shape[0] if self._wraps_rows else row,
            col % self._shape[1] if self._wraps_cols else col,
        )

    def steps(self, cell: Pair, sides: Container[Pair]) -> Iterator[Pair]:
        """The cells that a step from `cell` would enter if they were open, in the order of ties.

        `sides` are the cells that count as open beside a diagonal step.
        """
        return (near for near, _ in self.steps_by_kind(cell, sides))

    def steps_by_kind(self, cell: Pair, sides: Container[Pair]) -> Iterator[tuple[Pair, bool]]:
        """As `steps`, each with whether it is diagonal. A link is not."""
        for down, right in self._directions:
            near = self.beside(cell, down, right)
            if down and right:
                passed = self.beside(cell, down, 0), self.beside(cell, 0, right)
                uncut = [side for side in passed if not {(cell, side), (side, near)} & self._cuts]
                needed = self._open_sides if len(uncut) == 2 else max(self._open_sides, 1)
                if sum(side in sides for side in uncut) < needed:
                    continue
            if (cell, near) not in self._cuts:
                yield near, bool(down and right)
        for far in self.links.get(cell, ()):
            yield far, False
