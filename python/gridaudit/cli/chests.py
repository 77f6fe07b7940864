"""`gridaudit chests`: which chests can be reached from the start."""

import argparse
from collections.abc import Iterator
from functools import cache

import gridaudit as ga
from gridaudit.cli._cells import at_cell, cells_of, missed_fields
from gridaudit.cli._map_command import Finding, audit_maps, reachable_from
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.cli._picture import Picture, picture
from gridaudit.cli._ways import Ways, find_ways

HELP = "count the chests that can be reached from the start"

_NO_CHEST = "no cell is a chest; --targets names their symbols"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "solid", check="a chest is missed")


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{count} of {total} chests reachable")


def _audit(level: ga.Map, args: argparse.Namespace) -> Finding:
    start, moves, solid, objects = level.start, level.moves, bool(args.solid), level.objects
    result = ga.reachable(
        level.grid,
        start,
        level.targets,
        blocked=level.blocked,
        moves=moves,
        solid=solid,
    )
    missed = level.targets[list(result.missed)]

    @cache
    def ways() -> Ways:
        return find_ways(level, start, missed, args, solid=solid)

    def details() -> Iterator[str]:
        if not result.total:
            yield _NO_CHEST
        for chest in cells_of(missed):
            yield f"missed {at_cell(chest, objects)}: {ways().why(chest, objects)}"

    def draw() -> Picture:
        blocked = level.blocked.copy()
        blocked[tuple(level.targets.T)] |= solid
        reached = ga.region(level.grid, start, blocked=blocked, moves=moves).mask
        return picture(level, reached, ways(), start, missed)

    totals = {"count": result.count, "total": result.total}
    return Finding(
        fields=lambda: {"start": start, **totals, **missed_fields(missed, objects)},
        answer=reachable_from(level, result.count, result.total, "chest"),
        totals=totals,
        failed=not result.all,
        picture=draw,
        details=details,
        vacuous=None if result.total else _NO_CHEST,
    )
