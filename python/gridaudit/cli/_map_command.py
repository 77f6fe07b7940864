"""What `region`, `chests` and `components` share: their flags, and auditing each map in turn."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from gridaudit._errors import GridError
from gridaudit._maps import Map, read_stream
from gridaudit._maps._labels import LABELS
from gridaudit._maps._legend import Legend
from gridaudit._maps._source import counted
from gridaudit.cli._drawing import draw, fits_terminal
from gridaudit.cli._inputs import expand, opened, source_name
from gridaudit.cli._picture import Cell, Picture
from gridaudit.cli._sheet import Sheet
from gridaudit.cli._terminal import complain, harmless

# A collection gets a line for each map, not a drawing.
_MOST_DRAWN = 10
# A wrong flag fails every map of a collection in the same way.
_MOST_COMPLAINTS = 10

_LEGEND_FLAGS = {
    "start": "the start's cell as ROW,COL from 0, or its symbols (default: S@)",
    "targets": "the chests (default: C)",
    "blockers": "the boulders (default: O)",
    "passable": "the floor; alone, it makes all else a wall (default: . or 1)",
    "walls": "the walls; alone, it makes all else floor (default: # or 0)",
}


@dataclass(frozen=True)
class Finding:
    """The audit of one map. What only people need is worked out on request."""

    fields: Callable[[], Mapping[str, object]]
    answer: str
    # Added up over all maps, to fill in the command's closing line.
    totals: Mapping[str, int]
    # Whether this is what `--check` looks for.
    failed: bool
    picture: Callable[[], Picture]
    details: Callable[[], Iterable[str]] = field(default=tuple)
    # Why `--check` would pass without having tested anything.
    vacuous: str | None = None


Audit = Callable[[Map, argparse.Namespace], Finding]


def add_map_arguments(parser: argparse.ArgumentParser, check: str | None) -> None:
    """The flags of a map command. `check` says what fails `--check`, if the command has it."""
    parser.add_argument(
        "maps",
        nargs="+",
        metavar="MAP",
        help="a text, Moving AI, CSV, TSV, JSON or .npy file; - is standard input",
    )
    parser.add_argument(
        "--connectivity", type=int, choices=(4, 8), default=4, help="8 allows diagonal steps"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object per map")
    parser.add_argument("--png", metavar="FILE", help="draw the result in a PNG file")
    if check:
        parser.add_argument("--check", action="store_true", help=f"exit 1 if {check}")
    else:
        parser.set_defaults(check=False)
    legend = parser.add_argument_group(
        "legend", "SYMBOLS is several characters, as in '#~', or values, as in 1,2."
    )
    for name, meaning in _LEGEND_FLAGS.items():
        legend.add_argument(f"--{name}", metavar="SYMBOLS", action=_Symbols, help=meaning)
    legend.add_argument(
        "--labels",
        choices=tuple(LABELS),
        help="whether a table has a header row or an index column, where the file leaves doubt",
    )


class _Symbols(argparse.Action):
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


def at_cell(cell: Cell) -> str:
    """A cell as people read it."""
    return f"({cell[0]}, {cell[1]})"


def reachable_from(start: Cell, count: int, total: int, noun: str) -> str:
    """The answer of an audit that has a start."""
    return f"{count} of {counted(total, noun)} reachable from {at_cell(start)}"


def audit_maps(args: argparse.Namespace, audit: Audit, closing: str) -> int:
    """Audit every map of every file and return the exit status.

    `closing` is a template of the totals, printed after more than one map.
    """
    run = _Run(args, audit)
    for path in run.paths:
        run.audit_file(path)
    if run.audited > 1 and not args.json:
        print(f"{run.audited} maps: {closing.format_map(run.totals)}")
    if run.sheet is not None:
        for note in run.sheet.save():
            complain(note)
    return run.status


def _fault(label: str, error: GridError) -> str:
    """Why a map that was read could not be audited."""
    if error.code in ("no_start", "many_starts"):
        return str(error)
    # That advice is for callers in Python.
    return f"{label}: {str(error).partition('; allow_blocked_start')[0]}"


class _Run:
    def __init__(self, args: argparse.Namespace, audit: Audit) -> None:
        self._args = args
        self._audit = audit
        self._legend = Legend({name: getattr(args, name) for name in _LEGEND_FLAGS}, as_flags=True)
        self.paths = expand(args.maps)
        self.sheet = None if args.png is None else Sheet(args.png, self.paths)
        self.totals: Counter[str] = Counter()
        self.audited = 0
        self.status = 0

    def audit_file(self, path: str) -> None:
        source = source_name(path)
        try:
            with opened(path) as stream:
                levels = read_stream(stream, source, self._legend, self._args.labels)
        except (GridError, OSError) as error:
            complain(error)
            self.status = 2
            return
        draws = max(len(levels), len(self.paths)) <= _MOST_DRAWN
        faults = 0
        for index, level in enumerate(levels):
            label = source if len(levels) == 1 else f"{source}[{index}]"
            if level.name is not None:
                label += f' "{level.name}"'
            try:
                finding = self._audit(level, self._args)
            except GridError as error:
                self.status = 2
                faults += 1
                if faults <= _MOST_COMPLAINTS:
                    complain(_fault(label, error))
                continue
            if self._args.json:
                place = {"file": path, "index": index, "name": level.name}
                print(json.dumps({**place, **finding.fields()}))
            self._report(finding, label, draws and fits_terminal(level.grid.shape))
        if faults > _MOST_COMPLAINTS:
            more = counted(faults - _MOST_COMPLAINTS, "more map")
            complain(f"{source}: {more} could not be audited")

    def _report(self, finding: Finding, label: str, draws: bool) -> None:
        picture = cache(finding.picture)
        if not self._args.json:
            lines = [harmless(f"{label}: {finding.answer}")]
            lines += [f"  {detail}" for detail in finding.details()]
            print("\n".join(lines + draw(picture().marks) if draws else lines))
        if self._args.check and finding.failed:
            complain(f"check failed: {label}: {finding.answer}")
            self.status = max(self.status, 1)
        elif self._args.check and finding.vacuous:
            complain(f"nothing to check: {label}: {finding.vacuous}")
        if self.sheet is not None:
            self.sheet.add(picture, finding.failed)
        self.totals.update(finding.totals)
        self.audited += 1
