"""`gridaudit region`: how many cells can be reached from the start."""

import argparse

from gridaudit.cli._map_command import audit_maps
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.maps.legend.marks import START
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.game import Game
from gridaudit.reports.region import RegionVerdict

HELP = "count the cells that can be reached from the start"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "max-states", check=None, needs=[START])


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{size} of {open} open cells reachable".format_map)


def _audit(plan: Plan, args: argparse.Namespace) -> RegionVerdict:
    return RegionVerdict(Game(plan, max_states=args.max_states))
