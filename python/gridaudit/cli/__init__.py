"""The command line. Each command is a module with `HELP`, `add_arguments` and `run`."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from gridaudit._errors import GridError

_COMMANDS: tuple[str, ...] = ()


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    parser = argparse.ArgumentParser(prog="gridaudit")
    commands = parser.add_subparsers(dest="command", required=True)
    for name in _COMMANDS:
        module = importlib.import_module(f"gridaudit.cli.{name}")
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except (GridError, OSError, ModuleNotFoundError) as error:
        print(f"gridaudit: {error}", file=sys.stderr)
        return 2
