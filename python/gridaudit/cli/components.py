"""`gridaudit components`: the separate regions of a map."""

import argparse
from collections.abc import Iterator

import numpy as np

import gridaudit as ga
from gridaudit._maps._source import counted
from gridaudit.cli._cells import at_cell, cells_of, first_cells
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

    def details() -> Iterator[str]:
        largest = np.argsort(-sizes, kind="stable")[:_MOST_LISTED]
        for size, cell in zip(sizes[largest].tolist(), cells_of(firsts[largest]), strict=True):
            yield f"{counted(size, 'cell')} from {at_cell(cell)}"
        if regions.count > _MOST_LISTED:
            yield f"and {regions.count - _MOST_LISTED} more, no larger; --json lists them all"
        if regions.count > 1 and len(level._ledges):
            yield "with ledges, a region is the cells that can all reach each other"

    def draw() -> Picture:
        if not regions.count:
            return picture(level, np.zeros_like(level.grid), Ways())
        largest = int(sizes.argmax())
        reached = regions.labels == largest + 1
        start = cells_of(firsts[[largest]])[0]
        return picture(level, reached, ways_to_regions(level, start, reached, args))

    return Finding(
        fields=lambda: {
            "count": regions.count,
            "sizes": sizes.tolist(),
            "first_cells": firsts.tolist(),
        },
        answer=counted(regions.count, "region"),
        totals={"split": int(regions.count > 1)},
        failed=regions.count > 1,
        picture=draw,
        details=details,
        vacuous=None if regions.count else "no cell is open",
    )
