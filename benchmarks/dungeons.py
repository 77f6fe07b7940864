"""Levels with keys and doors: rooms on a lattice, joined as a tree."""

from dataclasses import dataclass, field

import numpy as np

from benchmarks.terrain import Map

Cell = tuple[int, int]


@dataclass
class Dungeon:
    """Each door's key lies on the start's side of it, and the chest in the last room."""

    grid: Map
    start: Cell
    chest: Cell
    keys: list[Cell] = field(default_factory=list)
    doors: list[Cell] = field(default_factory=list)
    ledges: list[tuple[Cell, Cell]] = field(default_factory=list)


def dungeon(
    rng: np.random.Generator, side: int, rooms: int, doors: int, *, ledges: int = 0, spare: int = 0
) -> Dungeon:
    """`rooms` by `rooms` rooms. A ledge is a further gap between two, open in one direction."""
    pitch = (side - 1) // rooms
    grid = np.zeros((side, side), np.uint8)
    inside = np.arange(rooms * pitch) % pitch > 0
    grid[: rooms * pitch, : rooms * pitch] = inside[:, None] & inside

    def spot(room: Cell) -> Cell:
        row, col = (np.array(room) * pitch + rng.integers(1, pitch, size=2)).tolist()
        return row, col

    def gap(one: Cell, other: Cell) -> tuple[Cell, Cell]:
        """The cell in the wall between two rooms, and the cell before it in the first."""
        row, col = ((np.add(one, other) + 1) * pitch // 2).tolist()
        return (row, col), (row + one[0] - other[0], col + one[1] - other[1])

    def beside(room: Cell) -> list[Cell]:
        near = [
            (room[0] + down, room[1] + right) for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
        ]
        return [each for each in near if min(each) >= 0 and max(each) < rooms]

    order = [(rooms // 2, rooms // 2)]
    joined, edge = set(order), [(order[0], near) for near in beside(order[0])]
    level, spare_gaps = Dungeon(grid, spot(order[0]), (0, 0)), []
    locked = set(rng.choice(rooms * rooms - 1, doors, replace=False).tolist())
    while edge:
        old, new = edge.pop(int(rng.integers(len(edge))))
        if new in joined:
            spare_gaps.append((old, new) if rng.random() < 0.5 else (new, old))
            continue
        grid[gap(old, new)[0]] = 1
        if len(order) - 1 in locked:
            level.doors.append(gap(old, new)[0])
            level.keys.append(spot(order[int(rng.integers(len(order)))]))
        order.append(new)
        joined.add(new)
        edge += [(new, near) for near in beside(new) if near not in joined]
    level.chest = spot(order[-1])
    level.keys += [spot(order[int(rng.integers(len(order)))]) for _ in range(spare)]
    for index in rng.choice(len(spare_gaps), ledges, replace=False):
        level.ledges.append(gap(*spare_gaps[index]))
        grid[level.ledges[-1][0]] = 1
    return level
