"""`gridaudit solve`: whether a level can be won, and whether a player can get stuck."""

import argparse
from collections.abc import Mapping

from gridaudit.cli._map_command import audit_maps
from gridaudit.cli._map_flags import add_map_arguments
from gridaudit.maps.legend.marks import START, TARGETS
from gridaudit.maps.map.plan import Plan
from gridaudit.reports.game import Game
from gridaudit.reports.report import solved
from gridaudit.reports.verdict import Verdict

HELP = "say whether a level or a whole game can be won, and whether a player can get stuck"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    own = ("goal", "solid", "allow-stuck", "max-states")
    check = "a level cannot be won, or a player can get stuck"
    add_map_arguments(parser, *own, check=check, needs=[START, TARGETS])


def run(args: argparse.Namespace) -> int:
    return audit_maps(args, _audit, _closing)


def _audit(plan: Plan, args: argparse.Namespace) -> Verdict:
    return solved(
        Game(plan, bool(args.solid), args.max_states), allows_stuck=bool(args.allow_stuck)
    )


def _closing(totals: Mapping[str, int]) -> str:
    traps = f", and in {totals['trap']} of those a player can get stuck" * ("trap" in totals)
    undecided = f"; for {totals['undecided']} that is undecided" * bool(totals["undecided"])
    return f"{totals['won']} can be won{traps}{undecided}"
