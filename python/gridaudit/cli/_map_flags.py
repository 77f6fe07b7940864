"""The flags of the map commands, from the command line and from `--config`."""

import argparse
from collections.abc import Mapping
from typing import Any

from gridaudit._maps._formats import FORMATS
from gridaudit._maps._legend import WRAPS, Legend
from gridaudit._maps._lines.labels import LABELS
from gridaudit.cli._config import apply_config

Flags = Mapping[str, Mapping[str, Any]]


class _Once(argparse.Action):
    """Refuses a second use of a flag, which would silently undo the first."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{option_string} is given twice; put all its symbols in one")
        setattr(namespace, self.dest, values)


def _symbols(meaning: str) -> dict[str, Any]:
    return {"metavar": "SYMBOLS", "action": _Once, "help": meaning}


def _lock(meaning: str) -> dict[str, Any]:
    return {"metavar": "KEY=DOOR", "action": "append", "help": meaning}


def _switch(meaning: str) -> dict[str, Any]:
    return {"action": "store_true", "default": None, "help": meaning}


_OUTPUT: Flags = {
    "json": _switch("print one JSON object per map"),
    "png": {"metavar": "FILE", "help": "draw the result in a PNG file"},
}
_LEGEND: Flags = {
    "start": _symbols("the start's cell as ROW,COL from 0, or its symbols (default: S@)"),
    "targets": _symbols("the chests (default: C)"),
    "blockers": _symbols("the boulders (default: O)"),
    "passable": _symbols("the floor; alone, it makes all else a wall (default: . or 1)"),
    "walls": _symbols("the walls; alone, it makes all else floor (default: # or 0)"),
    "labels": {
        "choices": tuple(LABELS),
        "help": "whether a table has a header row or an index column, where the file leaves doubt",
    },
    "format": {
        "choices": sorted(FORMATS),
        "metavar": "NAME",
        "help": f"{', '.join(sorted(FORMATS))} (default: by content and extension)",
    },
}
_MOVES: Flags = {
    "connectivity": {"type": int, "choices": (4, 8), "help": "8 allows diagonal steps"},
    "open-sides": {
        "type": int,
        "choices": (0, 1, 2),
        "help": "how many of the two cells beside a diagonal step must be open (default: 0)",
    },
    "wrap": {"choices": WRAPS, "help": "the opposite edges that are joined"},
    "one-way": _symbols("the ledges that are left only up, left, right and down, as in '^<>v'"),
    "links": _symbols("stairs or teleporters: each symbol marks two cells, joined both ways"),
}
# What only some commands take. The others pass over these in a `--config`.
_OWN: Flags = {
    "check": _switch("exit 1 if {}"),
    "solid": _switch("chests block, and count from a cell next to them"),
    "goal": _symbols("where a walk must end: ROW,COL or its symbols"),
    "lock": _lock("a key that is kept, and its doors, as in k=D; may be repeated"),
    "spent-lock": _lock("a key that opening a door uses up, and its doors; may be repeated"),
    "max-states": {"type": int, "metavar": "N", "help": "how many states a search may visit"},
}
_ALL = {**_OUTPUT, **_LEGEND, **_MOVES, **_OWN}


def add_map_arguments(parser: argparse.ArgumentParser, *own: str, check: str | None) -> None:
    """The flags of a map command, with its `own`. `check` says what fails `--check`, if it can."""
    parser.add_argument(
        "maps",
        nargs="+",
        metavar="MAP",
        help="a text, CSV, JSON, .npy, Moving AI, Sokoban, Tiled, LDtk or picture file; "
        "- is standard input",
    )
    parser.set_defaults(own_flags=own, can_check=check is not None, check=None)
    chosen = {name: _OWN[name] for name in own}
    if check:
        chosen["check"] = _switch(f"exit 1 if {check}")
    legend = parser.add_argument_group(
        "legend",
        "SYMBOLS is characters, as in '#~'; numbers, as in 1,2 or 10-40; colours, as in '#ff0000'; "
        "or an editor's names, as in Walls,Ground:solid.",
    )
    moves = parser.add_argument_group("moves")
    for group, flags in ((parser, {**chosen, **_OUTPUT}), (legend, _LEGEND), (moves, _MOVES)):
        for name, settings in flags.items():
            group.add_argument(f"--{name}", **settings)
    parser.add_argument("--config", metavar="FILE", help="a TOML table of flags; those here win")


def read_flags(args: argparse.Namespace, files: int) -> Legend:
    """Complete the flags from `--config`, and return their legend."""
    if args.config is not None:
        apply_config(args, _ALL)
    args.check = args.can_check and bool(args.check)
    legend = Legend(vars(args), as_flags=True, shared=files > 1 or args.config is not None)
    # Keys and doors are still read, so that their symbols are floor.
    if legend.locks and "lock" not in args.own_flags:
        legend.doubts.warn(f"only solve heeds the locks of {args.config}; here every door is open")
    if "lock" in args.own_flags and getattr(args, "solid", False):
        legend.doubts.warn(f"only chests heeds solid in {args.config}; here a chest is walked over")
    return legend
