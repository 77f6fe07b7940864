"""`gridaudit chests`: which chests can be reached from the start."""

import argparse

from gridaudit.cli._map_command import audit_maps
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.maps.legend.marks import START, TARGETS
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.chests import ChestsVerdict
from gridaudit.reports.game import Game

HELP = "count the chests that can be reached from the start"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(
        parser, "solid", "max-states", check="a chest is missed", needs=[START, TARGETS]
    )


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{count} of {total} chests reachable".format_map)


def _audit(plan: Plan, args: argparse.Namespace) -> ChestsVerdict:
    return ChestsVerdict(Game(plan, bool(args.solid), args.max_states))
