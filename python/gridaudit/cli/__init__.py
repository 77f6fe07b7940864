"""The command line. Each command is a module with `HELP`, `add_arguments` and `run`.

`run` returns the exit status. For bad input it raises `GridError` or `OSError`, which becomes one
line on standard error and status 2.
"""

import argparse
import errno
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from gridaudit import __version__
from gridaudit._errors import GridError
from gridaudit.cli._terminal import abandon, complain, prepare_streams

__all__ = ["main"]

# In the order of `--help`.
_COMMANDS: tuple[str, ...] = (
    # Audits.
    "carve",
    "region",
    "chests",
    "components",
    "solve",
    # Tasks and datasets.
    "sample",
    "generate",
    "verify",
    "score",
)

# Flags whose value may begin with a dash, as in `--walls -|` and `--start -1,0`.
_SYMBOL_FLAGS = frozenset(
    {"--passable", "--walls", "--start", "--targets", "--blockers", "--one-way", "--links"}
    | {"--goal", "--lock", "--spent-lock", "--forced", "--ladders", "--platforms", "--deadly"}
    | {"--jump", "--body"}
)

# What a shell reports for a program ended by SIGINT or SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    prepare_streams()
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        # In a pipeline, Ctrl-C ends the reader too.
        try:
            sys.stdout.flush()
        except (OSError, KeyboardInterrupt):
            abandon(sys.stdout)
        return _INTERRUPTED
    except OSError as error:
        abandon(sys.stdout)
        if _is_closed_pipe(error):
            return _PIPE_CLOSED
        complain(error)
        return 2
    return status


def _run(argv: Sequence[str]) -> int:
    try:
        args = _parse(_attach_dashed_symbols(argv))
        return int(args.run(args))
    except SystemExit as stop:
        return int(stop.code or 0)
    except (GridError, OSError, ModuleNotFoundError, MemoryError) as error:
        if _is_closed_pipe(error):
            raise
        complain(error)
        return 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see '{self.prog} --help')")
        self.exit(2)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    # A command starts sooner when the others are not imported.
    if argv and argv[0] in _COMMANDS:
        module = importlib.import_module(f"gridaudit.cli.{argv[0]}")
        # No abbreviations: a script that relied on one would break when a flag is added.
        command = _Parser(prog=f"gridaudit {argv[0]}", description=module.HELP, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(command=argv[0], run=module.run)
        # Intermixed parsing lets flags stand between files, but it mishandles `--`.
        parse = command.parse_args if "--" in argv else command.parse_intermixed_args
        return parse(argv[1:])

    parser = _Parser(
        prog="gridaudit",
        description="Exact, fast coverage and reachability audits for tile grids.",
        epilog="Exit status: 0 evaluated, 1 a check failed, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"gridaudit {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    for name in _COMMANDS:
        commands.add_parser(name, help=importlib.import_module(f"gridaudit.cli.{name}").HELP)
    parser.parse_args(argv)
    parser.error("the command must come first")


def _attach_dashed_symbols(argv: Sequence[str]) -> list[str]:
    """Write `--walls -|` as `--walls=-|`, since argparse would take the value for a flag."""
    words: list[str] = []
    for word in argv:
        if words and words[-1] in _SYMBOL_FLAGS and word[:1] == "-" and word[:2] != "--":
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _is_closed_pipe(error: Exception) -> bool:
    if os.name == "nt" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)
