"""`gridaudit chests`: which chests can be reached from the start."""

import argparse
from collections.abc import Iterator
from functools import cache

import gridaudit as ga
from gridaudit.cli._map_command import (
    Finding,
    add_map_arguments,
    at_cell,
    audit_maps,
    reachable_from,
)
from gridaudit.cli._picture import Picture, Ways, cells_of, find_ways, picture

HELP = "count the chests that can be reached from the start"

_NO_CHEST = "no cell is a chest; --targets names their symbols"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, check="a chest is missed")
    parser.add_argument(
        "--solid", action="store_true", help="chests block, and count from a cell next to them"
    )


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{count} of {total} chests reachable")


def _audit(level: ga.Map, args: argparse.Namespace) -> Finding:
    start, moves = level.start, args.connectivity
    result = ga.reachable(
        level.grid,
        start,
        level.targets,
        blocked=level.blocked,
        connectivity=moves,
        solid=args.solid,
    )
    missed = level.targets[list(result.missed)]

    @cache
    def ways() -> Ways:
        return find_ways(level, start, missed, args, solid=args.solid)

    def details() -> Iterator[str]:
        if not result.total:
            yield _NO_CHEST
        for chest in cells_of(missed):
            if way := ways().blockers.get(chest):
                noun = "blocker" if len(way) == 1 else "blockers"
                why = f"remove the {noun} at {', '.join(map(at_cell, way))}"
            else:
                why = "behind blockers" if chest in ways().skipped else "walled off"
            yield f"missed {at_cell(chest)}: {why}"

    def draw() -> Picture:
        blocked = level.blocked.copy()
        blocked[tuple(level.targets.T)] |= args.solid
        reached = ga.region(level.grid, start, blocked=blocked, connectivity=moves).mask
        return picture(level, reached, ways(), start, missed)

    totals = {"count": result.count, "total": result.total}
    return Finding(
        fields=lambda: {"start": start, **totals, "missed_cells": missed.tolist()},
        answer=reachable_from(start, result.count, result.total, "chest"),
        totals=totals,
        failed=not result.all,
        picture=draw,
        details=details,
        vacuous=None if result.total else _NO_CHEST,
    )
