"""What the map commands share: auditing each map in turn, and reporting it."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from gridaudit._errors import GridError
from gridaudit._harmless import harmless
from gridaudit._maps import Map, read_stream
from gridaudit._maps._source import counted
from gridaudit.cli._cells import at_cell
from gridaudit.cli._drawing import draw, fits_terminal
from gridaudit.cli._inputs import expand, opened, source_name
from gridaudit.cli._map_flags import read_flags
from gridaudit.cli._picture import Picture
from gridaudit.cli._sheet import Sheet
from gridaudit.cli._terminal import complain

# A collection gets a line for each map, not a drawing.
_MOST_DRAWN = 10
# A wrong flag fails every map of a collection in the same way.
_MOST_COMPLAINTS = 10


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
    # The one of the details that `--check --json` adds to its failure, on standard error.
    remedy: Callable[[], str | None] = field(default=lambda: None)
    # Why `--check` would pass without having tested anything.
    vacuous: str | None = None


Audit = Callable[[Map, argparse.Namespace], Finding]


def reachable_from(level: Map, count: int, total: int, noun: str) -> str:
    """The answer of an audit that has a start."""
    start = at_cell(level.start, level.objects)
    return f"{count} of {counted(total, noun)} reachable from {start}"


def audit_maps(args: argparse.Namespace, audit: Audit, closing: str) -> int:
    """Audit every map of every file and return the exit status.

    `closing` is a template of the totals, printed after more than one map.
    """
    run = _Run(args, audit)
    for path in run.paths:
        run.audit_file(path)
    run.warn(last=True)
    if run.audited > 1 and not args.json:
        print(f"{run.audited} maps: {closing.format_map(run.totals)}")
    if run.sheet is not None:
        for note in run.sheet.save():
            complain(note)
    return run.status


def _fault(label: str, error: GridError) -> str:
    """Why a map that was read could not be audited."""
    if error.code in ("no_start", "many_starts", "no_goal", "many_goals"):
        return str(error)
    return f"{label}: {error._reason}"


class _Run:
    def __init__(self, args: argparse.Namespace, audit: Audit) -> None:
        self._args = args
        self._audit = audit
        self.paths = expand(args.maps)
        self._legend = read_flags(args, len(self.paths))
        self.sheet = None if args.png is None else Sheet(args.png, self.paths)
        self.totals: Counter[str] = Counter()
        self.audited = 0
        self.status = 0

    def warn(self, *, last: bool = False) -> None:
        for warning in self._legend.doubts.take(last=last):
            complain(f"warning: {warning}")

    def audit_file(self, path: str) -> None:
        source = source_name(path)
        try:
            with opened(path) as stream:
                levels = read_stream(
                    stream, source, self._legend, self._args.labels, self._args.format
                )
        except (GridError, OSError, ModuleNotFoundError) as error:
            self.warn()
            complain(error)
            self.status = 2
            return
        self.warn()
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
            self._report(finding, level, label, draws and fits_terminal(level.grid.shape))
        if faults > _MOST_COMPLAINTS:
            more = counted(faults - _MOST_COMPLAINTS, "more map")
            complain(f"{source}: {more} could not be audited")

    def _report(self, finding: Finding, level: Map, label: str, draws: bool) -> None:
        picture = cache(finding.picture)
        if not self._args.json:
            lines = [harmless(f"{label}: {finding.answer}")]
            lines += [harmless(f"  {detail}") for detail in finding.details()]
            if any(level._origin):
                lines.append("  cell (0, 0) is the editor's x={1}, y={0}".format(*level._origin))
            print("\n".join(lines + draw(picture()) if draws else lines))
        if self._args.check and finding.failed:
            remedy = finding.remedy() if self._args.json else None
            complain(f"check failed: {label}: {finding.answer}" + (f"; {remedy}" if remedy else ""))
            self.status = max(self.status, 1)
        elif self._args.check and finding.vacuous:
            complain(f"nothing to check: {label}: {finding.vacuous}")
        if self.sheet is not None:
            self.sheet.add(picture, finding.failed)
        self.totals.update(finding.totals)
        self.audited += 1
