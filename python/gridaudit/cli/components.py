"""`gridaudit components`: the separate regions of a map."""

import argparse

from gridaudit.cli._map_command import audit_maps
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.components import ComponentsVerdict
from gridaudit.reports.game import Game

HELP = "list the separate regions of a map"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, check="a map has more than one region", needs=[])


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, "{split} with more than one region".format_map)


def _audit(plan: Plan, args: argparse.Namespace) -> ComponentsVerdict:
    return ComponentsVerdict(Game(plan), suggests=args.check or args.png is not None)
