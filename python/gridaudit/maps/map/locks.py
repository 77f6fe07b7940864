"""Keys and their doors, and switches as keys that are kept."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gridaudit.maps.cells import NO_CELLS, Cell, Cells, array_of, cells_of
from gridaudit.maps.legend.marks import Found, Thing
from gridaudit.maps.map.plan import LockPlan


class Named(NamedTuple):
    """A lock that the legend names."""

    written: str
    is_spent: bool
    keys: Cells
    doors: Found


class ClashError(Exception):
    """A cell that two doors share. The arguments are the cell, and what is wrong."""


def locks_of(
    named: Sequence[Named], opened: Sequence[Thing], used_from: Mapping[Hashable, Sequence[Cell]]
) -> tuple[LockPlan, ...]:
    """The named locks, and then one for each set of switches that open the same things.

    `used_from` gives the cells from which each switch is used. A door that a key opens too goes to
    a lock that has that key and its switches for keys.
    """
    switched = {thing.key for thing in opened}
    lock_of: dict[Hashable, int] = {}
    plans = []
    for number, (written, is_spent, keys, doors) in enumerate(named):
        for thing in (thing for thing in doors.things if thing.key in switched):
            if is_spent:
                raise ClashError(
                    thing.cell, f"{thing.title} opens by a switch, and by a key that is spent"
                )
            lock_of[thing.key] = number
        whole = (thing.cells for thing in doors.things if thing.key not in switched)
        plans.append(
            LockPlan(
                written, is_spent, keys, _doors([*doors.cells[:, np.newaxis], *whole], is_spent)
            )
        )

    groups: defaultdict[tuple[frozenset[Hashable], int | None], list[Cells]] = defaultdict(list)
    for thing in opened:
        groups[thing.switches, lock_of.get(thing.key)].append(thing.cells)
    for (switches, lock), cells in groups.items():
        keys = array_of(sorted({cell for switch in switches for cell in used_from.get(switch, ())}))
        keys = np.concatenate([keys, NO_CELLS if lock is None else named[lock].keys])
        plans.append(LockPlan("", False, keys, _doors(cells, is_spent=False)))
    _check_apart(plans)
    return tuple(plans)


def _doors(doors: Iterable[Cells], is_spent: bool) -> tuple[Cells, ...]:
    """Doors in the order of their first cells. Those that one kept key opens may overlap."""
    doors = sorted(filter(len, doors), key=lambda door: door[0].tolist())
    if is_spent or (
        all(len(door) == 1 for door in doors) and len({d.tobytes() for d in doors}) == len(doors)
    ):
        return tuple(doors)
    seen: set[Cell] = set()
    apart = []
    for door in doors:
        apart.append(array_of(cell for cell in cells_of(door) if cell not in seen))
        seen.update(cells_of(door))
    return tuple(filter(len, apart))


def _check_apart(plans: Sequence[LockPlan]) -> None:
    doors = [door for plan in plans for door in plan.doors]
    if len(doors) > 1:
        cells = np.concatenate(doors)
        cells = cells[np.lexsort(cells.T)]
        for cell in cells_of(cells[1:][(cells[1:] == cells[:-1]).all(axis=1)][:1]):
            raise ClashError(cell, "two doors share this cell, and do not open together")
