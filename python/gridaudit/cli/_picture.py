"""What a picture of an audit shows in each cell, be it in the terminal or in a PNG."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

import gridaudit as ga
from gridaudit._maps._marks import Cell, Mask
from gridaudit.cli._cells import Cells
from gridaudit.cli._looks import LINK_KINDS, Look, Mark
from gridaudit.cli._ways import Ways

__all__ = ["Mark", "Picture", "picture"]


@dataclass(frozen=True)
class Picture:
    """The mark of every cell, and whether the floor under it is reached."""

    marks: NDArray[np.uint8]
    reached: Mask
    # False if some blockers in the way are not marked.
    complete: bool = True
    walk: Cells | None = None
    # Whether the walk's last step loses the level.
    is_stuck: bool = False
    # Looks that take the place of the usual ones in the terminal.
    looks: Mapping[int, Look] = field(default_factory=dict)

    def flattened(self) -> NDArray[np.uint8]:
        """The marks with the walk among them, for where a cell has room for just one."""
        if self.walk is None:
            return self.marks
        marks, cells = self.marks.copy(), tuple(self.walk.T)
        marks[cells] = np.maximum(marks[cells], Mark.WALK)
        if self.is_stuck:
            marks[tuple(self.walk[-1])] = Mark.STUCK
        return marks


def picture(
    level: ga.Map, reached: Mask, ways: Ways, start: Cell | None = None, missed: Cells | None = None
) -> Picture:
    """Mark a map. Its chests are shown if `missed` is given."""
    marks = level.grid.astype(np.uint8) * np.uint8(Mark.CUT_OFF)
    marks[reached] = Mark.REACHED
    rows, cols, directions = level._ledges.T
    marks[rows, cols] = Mark.LEDGE + directions
    for number, ends in enumerate(level._links):
        marks[tuple(ends.T)] = Mark.LINK + min(number, LINK_KINDS - 1)
    marks[level.blocked & level.grid] = Mark.BLOCKER
    if missed is not None:
        marks[tuple(level.targets.T)] = Mark.CHEST
    for way in {id(way): way for way in ways.blockers.values()}.values():
        marks[tuple(way.T)] = Mark.IN_THE_WAY
    if start is not None:
        marks[start] = Mark.START
    if missed is not None:
        marks[tuple(missed.T)] = Mark.MISSED
    return Picture(marks, reached, not ways.skipped)
