"""`gridaudit components`: the separate regions of a map."""

import argparse
from collections.abc import Iterator
from functools import cache

import numpy as np

import gridaudit as ga
from gridaudit._maps._source import counted
from gridaudit.cli._cells import Cells, at_cell, cells_of, first_cells, the
from gridaudit.cli._looks import Mark
from gridaudit.cli._map_command import Finding, audit_maps
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.cli._picture import Picture, picture
from gridaudit.cli._ways import Ways, ways_to_regions

HELP = "list the separate regions of a map"

_MOST_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, check="a map has more than one region")


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{split} with more than one region")


def _audit(level: ga.Map, args: argparse.Namespace) -> Finding:
    regions = ga.components(level.grid, blocked=level.blocked, moves=level.moves)
    sizes = regions.sizes
    firsts = first_cells(regions.labels, regions.count)

    suggests = regions.count > 1 and (args.check or args.png is not None)

    @cache
    def dig() -> Cells | None:
        """Digging cannot undo a ledge."""
        if not suggests or len(level._ledges):
            return None
        return ga.connect(level.grid, blocked=level.blocked, moves=level.moves)

    def fields() -> dict[str, object]:
        return {"count": regions.count, "sizes": sizes.tolist(), "first_cells": firsts.tolist()}

    def remedy() -> str | None:
        return None if (walls := dig()) is None else f"to join them, dig {the('wall', walls)}"

    def details() -> Iterator[str]:
        largest = np.argsort(-sizes, kind="stable")[:_MOST_LISTED]
        for size, cell in zip(sizes[largest].tolist(), cells_of(firsts[largest]), strict=True):
            yield f"{counted(size, 'cell')} from {at_cell(cell)}"
        if regions.count > _MOST_LISTED:
            yield f"and {regions.count - _MOST_LISTED} more, no larger; --json lists them all"
        if regions.count > 1 and len(level._ledges):
            yield "with ledges, a region is the cells that can all reach each other"
        if advice := remedy():
            yield advice
        elif suggests:
            cause = "ledges are one-way" if len(level._ledges) else "blockers are in the way"
            yield f"no walls are suggested to dig: {cause}"

    def draw() -> Picture:
        if not regions.count:
            return picture(level, np.zeros_like(level.grid), Ways())
        largest = int(sizes.argmax())
        reached = regions.labels == largest + 1
        start = cells_of(firsts[[largest]])[0]
        made = picture(level, reached, ways_to_regions(level, start, reached, args))
        if (walls := dig()) is not None:
            made.marks[tuple(walls.T)] = Mark.DIG
        return made

    return Finding(
        fields=fields,
        answer=counted(regions.count, "region"),
        totals={"split": int(regions.count > 1)},
        failed=regions.count > 1,
        picture=draw,
        details=details,
        remedy=remedy,
        vacuous=None if regions.count else "no cell is open",
    )
