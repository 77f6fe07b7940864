"""Portals and links that fire when they are stepped on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from gridaudit._native import Moves, _neighbours
from gridaudit.maps.cells import Cell, Step, array_of, cells_of, step_array, steps_of
from gridaudit.maps.map.plan import Plan, Terrain


def with_forced(plan: Plan, forced: Mapping[Cell, Sequence[Cell]]) -> Plan:
    """A plan in which stepping on some cells puts the player on others. Arriving fires nothing.

    Where nobody arrives, that is a cell whose only way out is its link. Where somebody does, they
    must be able to walk off. So there it is each step on to the cell that leads away instead.
    """
    rules = Moves(connectivity=plan.steps[0], wrap=plan.steps[2])
    around = _neighbours((len(plan.grid), plan.grid.shape[1]), array_of(forced), rules)
    beside = {
        cell: [each for each in cells_of(near) if each[0] >= 0 and each != cell and plan.grid[each]]
        for cell, near in zip(forced, around, strict=True)
    }
    if plan.terrain:
        return _in_a_side_view(plan, plan.terrain, forced, beside)
    arrivals = {cell for cells in forced.values() for cell in cells}
    arrivals.update(cells_of(plan.passages[:, 1]), cells_of(plan.links.reshape(-1, 2)))
    # A portal that leads nowhere cannot be stepped on at all.
    diverted = {
        cell for cell in forced if cell in arrivals or cell == plan.only_start or not forced[cell]
    }
    one_way = forced.keys() - diverted
    cuts = [(cell, near) for cell in sorted(one_way) for near in beside[cell]]
    passages = [(cell, there) for cell in sorted(one_way) for there in forced[cell]]

    closed = set(steps_of(plan.moves.cuts))
    entries = [(near, cell) for cell in sorted(diverted) for near in beside[cell]]
    cuts += entries
    # With `open_sides`, a diagonal step reaches nothing that straight ones do not.
    entries = [(a, b) for a, b in entries if not plan.steps[1] or a[0] == b[0] or a[1] == b[1]]
    seams = [step for step in steps_of(plan.seams) if step[0] not in one_way]
    for near, cell in entries + [step for step in seams if step[1] in diverted]:
        if near not in one_way and (near, cell) not in closed:
            passages += [(near, there) for there in forced[cell] if there != near]
    return _adding(
        replace(plan, seams=step_array(s for s in seams if s[1] not in diverted)), passages, cuts
    )


def _in_a_side_view(
    plan: Plan,
    terrain: Terrain,
    forced: Mapping[Cell, Sequence[Cell]],
    beside: Mapping[Cell, Sequence[Cell]],
) -> Plan:
    """A body fires whatever it overlaps, so it arrives beside a forced cell, and not on it."""
    passages: list[Step] = []
    cuts: list[Step] = []
    deadly = terrain.deadly.copy()

    def landings(there: Cell) -> list[Cell]:
        sides = [
            near for near in beside.get(there, ()) if near[0] == there[0] and near not in forced
        ]
        return sides or [there]

    for cell, destinations in forced.items():
        deadly[cell] |= not destinations
        passages += [(cell, landing) for there in destinations for landing in landings(there)]
        cuts += [(cell, near) for near in beside[cell] if destinations]
    others = [
        (cell, landing) for cell, there in steps_of(plan.passages) for landing in landings(there)
    ]
    plan = replace(plan, terrain=terrain._replace(deadly=deadly), passages=step_array(others))
    return _adding(plan, passages, cuts)


def _adding(plan: Plan, passages: Sequence[Step], cuts: Sequence[Step]) -> Plan:
    steps = np.concatenate([plan.passages, step_array(passages)])
    return replace(plan, passages=steps, forced_cuts=step_array(cuts))
