"""Copying levels into one grid, and making a map of that."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from gridaudit._errors import GridError
from gridaudit.maps.cells import NO_CELLS, NO_STEPS, Cells, Mask
from gridaudit.maps.legend.marks import AREAS, ARRIVALS, OPENED, Found, Marked, Role, Thing
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.map.levels import Levels, Placement, check_distinct
from gridaudit.maps.map.placing import Setting, check_inside, place
from gridaudit.maps.map.plan import Plan
from gridaudit.maps.source.limits import check_shape
from gridaudit.maps.world.layout import lay_out
from gridaudit.maps.world.seams import are_seams_exact, seams


def join(members: Sequence[Marked], names: Sequence[str], setting: Setting, legend: Legend) -> Plan:
    """The world that some levels make. Outside every level is wall."""
    label = setting.label
    if legend.steps[2]:
        raise GridError(
            f"{label}: a world has no edges for {legend.spelling('wrap')} to join", "bad_option"
        )
    if any(member.pushes for member in members):
        raise GridError(f"{label}: Sokoban's levels make no world", "bad_option")
    check_distinct(names, label)
    layout = lay_out(members, names, label, may_part=are_seams_exact(members, legend))
    check_shape(label, *layout.shape)
    levels = Levels(
        (
            Placement(name, *corner, len(member.grid), member.grid.shape[1], member.origin)
            for name, corner, member in zip(names, layout.corners, members, strict=True)
        ),
        layout.shape,
    )
    world = _copied(members, levels, layout.shape, legend)
    return place(world, setting._replace(levels=levels, seams=seams(world, layout, legend)), legend)


def _copied(
    members: Sequence[Marked], levels: Levels, shape: tuple[int, int], legend: Legend
) -> Marked:
    grid = np.zeros(shape, np.bool_)
    areas: defaultdict[Role, Mask] = defaultdict(partial(np.zeros_like, grid))
    cells: defaultdict[Role, list[Cells]] = defaultdict(list)
    things: defaultdict[Role, list[Thing]] = defaultdict(list)
    cuts = [NO_STEPS]
    for member, level in zip(members, levels.placements, strict=True):
        corner = np.array(level[1:3], np.intp)
        grid[level.window] = member.grid
        cuts.append(member.cuts + corner)
        for role, area in member.areas.items():
            areas[role][level.window] = area
        for role, found in member.marks.items():
            if role.kind not in (*AREAS, "door") and role not in (OPENED, ARRIVALS):
                check_inside(member, role, legend)
            cells[role].append(found.cells + corner)
            things[role] += (
                thing._replace(
                    cell=(thing.cell[0] + level.top, thing.cell[1] + level.left),
                    cells=thing.cells + corner if len(thing.cells) else NO_CELLS,
                )
                for thing in found.things
            )
    marks = {role: Found(np.concatenate(cells[role]), things[role]) for role in cells}
    locate = partial(_locate, dict(zip(levels.by_name, members, strict=True)), levels)
    return Marked(None, grid, marks, dict(areas), locate, members[0].sought, np.concatenate(cuts))


def _locate(members: dict[str, Marked], levels: Levels, row: int, col: int) -> str:
    name, row, col = levels.to_level((row, col)) or (levels.placements[0].name, 0, 0)
    return members[name].locate(row, col)
