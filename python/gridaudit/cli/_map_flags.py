"""The flags of the map commands, from the command line and from `--config`."""

import argparse
from collections.abc import Mapping, Sequence
from typing import Any

from gridaudit.cli._config import apply_config
from gridaudit.maps.formats import FORMATS
from gridaudit.maps.formats.labels import LABELS
from gridaudit.maps.legend.marks import Role
from gridaudit.maps.legend.options import WRAPS
from gridaudit.maps.run import Run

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


def _repeated(metavar: str, meaning: str) -> dict[str, Any]:
    return {"metavar": metavar, "action": "append", "help": f"{meaning}; may be repeated"}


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
        "help": f"{', '.join(sorted(FORMATS))} (default: by first bytes, extension and content)",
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
    "lock": _repeated("KEY=DOOR", "a key that is kept, and its doors, as in k=D"),
    "spent-lock": _repeated("KEY=DOOR", "a key that opening a door uses up, and its doors"),
}
_WORLDS: Flags = {
    "level": _repeated("GLOB", "audit only the levels whose names match"),
    "skip-level": _repeated("GLOB", "leave out the levels whose names match"),
    "world": _switch("join all the levels into one map"),
    "start-level": {"metavar": "NAME", "help": "the level that the start is in"},
    "portal": _repeated(
        "NAME=FIELD",
        "objects that lead one way, to the object in FIELD, or to the properties MAP,ROW,COL",
    ),
    "switch": _repeated("NAME=FIELD", "objects that open for good the objects in FIELD"),
    "forced": _symbols("the links and portals that fire when stepped on"),
}
_SIDE_VIEW: Flags = {
    "jump": {"metavar": "HEIGHT,DISTANCE", "help": "the player's jump, in tiles; it adds gravity"},
    "body": {
        "metavar": "WIDTH,HEIGHT",
        "help": "the player's size, in tiles (default: 0.75,0.875)",
    },
    "air-jumps": {"type": int, "metavar": "N", "help": "how many more jumps there are in the air"},
    "ladders": _symbols("what can be climbed or swum in"),
    "hatches": _switch("a ladder leads through the one wall above its top"),
    "platforms": _symbols("what holds only from above"),
    "drop-through": _switch("the player can drop through a platform"),
    "deadly": _symbols("what kills"),
}
# What only some commands take. The others pass over these in a `--config`.
_OWN: Flags = {
    "check": _switch("exit 1 if {}"),
    "allow-stuck": _switch("--check asks only whether a level can be won"),
    "solid": _switch("chests block, and count from a cell next to them"),
    "goal": _symbols("where a walk must end: ROW,COL or its symbols"),
    "max-states": {"type": int, "metavar": "N", "help": "how many states a search may visit"},
}
_ALL = {**_OUTPUT, **_LEGEND, **_MOVES, **_WORLDS, **_SIDE_VIEW, **_OWN}


def add_map_arguments(
    parser: argparse.ArgumentParser, *own: str, check: str | None, needs: Sequence[Role]
) -> None:
    """The flags of a map command, with its `own`.

    `check` says what fails `--check`, if anything can. `needs` are the roles that it asks about.
    """
    parser.add_argument(
        "maps",
        nargs="+",
        metavar="MAP",
        help="a text, CSV, JSON, .npy, Moving AI, Sokoban, Tiled, LDtk or picture file; "
        "- is standard input",
    )
    parser.set_defaults(needs=needs, can_check=check is not None, check=None)
    chosen = {name: _OWN[name] for name in own}
    if check:
        chosen["check"] = _switch(f"exit 1 if {check}")
    legend = parser.add_argument_group(
        "legend",
        "SYMBOLS is characters, as in '#~'; numbers, as in 1,2 or 10-40; colours, as in '#ff0000'; "
        "or an editor's names, as in Walls,Ground:solid or '*_blocking'.",
    )
    for group, flags in (
        (parser, {**chosen, **_OUTPUT}),
        (legend, _LEGEND),
        (parser.add_argument_group("moves and locks"), _MOVES),
        (parser.add_argument_group("levels and worlds"), _WORLDS),
        (parser.add_argument_group("side view"), _SIDE_VIEW),
    ):
        for name, settings in flags.items():
            group.add_argument(f"--{name}", **settings)
    parser.add_argument("--config", metavar="FILE", help="a TOML table of flags; those here win")


def read_flags(args: argparse.Namespace) -> Run:
    """Complete the flags from `--config`, and return what reads files under them."""
    shared = [] if args.config is None else apply_config(args, _ALL)
    args.check = args.can_check and bool(args.check)
    return Run(vars(args), as_flags=True, shared=shared, needs=args.needs)
