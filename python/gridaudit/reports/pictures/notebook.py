"""How a map, a grid, a region and components draw themselves in a notebook."""

import numpy as np

from gridaudit._native import Components, Grid, Region
from gridaudit.maps.cells import array_of
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.pictures import sheet
from gridaudit.reports.pictures.looks import REGION_KINDS, Mark
from gridaudit.reports.pictures.picture import Picture, picture_of

_ROOM = 512


def png_of_map(plan: Plan) -> bytes:
    """A map with everything that its legend names, and no verdict."""
    made = picture_of(plan, plan.grid, plan.only_start, missed=[])
    made.put(array_of(filter(None, [plan.only_goal])), Mark.GOAL)
    made.rename(Mark.REACHED, "floor")
    return sheet.png_of(made, _ROOM)


def png_of(value: Grid | Region | Components) -> bytes:
    """The cells of a grid or a region, or each component in a colour."""
    if isinstance(value, Components):
        labels = value.labels
        marks = np.where(labels, Mark.REGION + (labels - 1) % REGION_KINDS, Mark.WALL)
        return sheet.png_of(Picture(marks.astype(np.uint8), labels > 0), _ROOM)
    mask = np.asarray(value, np.bool_)
    made = Picture(mask.astype(np.uint8) * np.uint8(Mark.REACHED), mask)
    if isinstance(value, Grid):
        made.rename(Mark.REACHED, "open")
    else:
        made.rename(Mark.WALL, "not reached")
    return sheet.png_of(made, _ROOM)
