"""`gridaudit region`: how many cells can be reached from the start."""

import argparse

import numpy as np

import gridaudit as ga
from gridaudit.cli._map_command import Finding, audit_maps, reachable_from
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.cli._picture import Picture, picture
from gridaudit.cli._ways import ways_to_regions

HELP = "count the cells that can be reached from the start"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, check=None)


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{size} of {open} open cells reachable")


def _audit(level: ga.Map, args: argparse.Namespace) -> Finding:
    start = level.start
    region = ga.region(level.grid, start, blocked=level.blocked, moves=level.moves)
    open_cells = int(np.count_nonzero(level.grid & ~level.blocked))

    def draw() -> Picture:
        reached = region.mask
        ways = ways_to_regions(level, start, reached, args)
        return picture(level, reached, ways, start)

    return Finding(
        fields=lambda: {"start": start, "size": region.size},
        answer=reachable_from(level, region.size, open_cells, "open cell"),
        totals={"size": region.size, "open": open_cells},
        failed=region.size < open_cells,
        picture=draw,
    )
