"""What the map commands share: auditing each map in turn, printing it, and the exit status."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from gridaudit._errors import GridError, reason_of
from gridaudit._saving import save_whole
from gridaudit.cli._inputs import expand, opened, source_name
from gridaudit.cli._map_flags import read_flags
from gridaudit.cli._picture_file import check_writable
from gridaudit.cli._terminal import complain, wants_colour
from gridaudit.maps.map.plan import Plan
from gridaudit.maps.run import Input, Read
from gridaudit.maps.wording import counted
from gridaudit.reports.pictures.sheet import Sheet
from gridaudit.reports.verdict import Verdict

# A collection gets a line for each map, not a drawing.
_MOST_DRAWN = 10
# A wrong flag fails every map of a collection in the same way.
_MOST_COMPLAINTS = 10

Audit = Callable[[Plan, argparse.Namespace], Verdict]


def audit_maps(
    args: argparse.Namespace, audit: Audit, closing: Callable[[Mapping[str, int]], str]
) -> int:
    """Audit every map of every file and return the exit status.

    `closing` words the totals, which are printed after more than one map.
    """
    paths = expand(args.maps)
    run = read_flags(args)
    if args.png is not None:
        check_writable(args.png, paths)
    printer = _Printer(args, audit, draws=args.world or len(paths) <= _MOST_DRAWN)
    for read in run.read([Input(path, source_name(path), partial(opened, path)) for path in paths]):
        if isinstance(read, Exception):
            complain(read)
            printer.status = 2
        else:
            printer.audit(read)
    if printer.audited > 1 and not args.json:
        print(f"{printer.audited} maps: {closing(printer.totals)}")
    if args.png is not None and (png := printer.sheet.png()) is not None:
        save_whole(args.png, png)
        for note in printer.sheet.notes():
            complain(f"{args.png} {note}")
    return printer.status


def _fault(label: str, error: GridError) -> str:
    """Why a map that was read could not be audited."""
    if error.code in ("no_start", "many_starts", "no_goal", "many_goals"):
        return str(error)
    return f"{label}: {reason_of(error)}" + "; --max-states allows more" * (
        error.code == "too_complex"
    )


class _Printer:
    def __init__(self, args: argparse.Namespace, audit: Audit, *, draws: bool) -> None:
        self._args = args
        self._audit = audit
        self._draws = draws
        self.sheet = Sheet()
        self.totals: Counter[str] = Counter()
        self.audited = 0
        self.status = 0

    def audit(self, read: Read) -> None:
        faults = 0
        for index, plan in read.plans:
            try:
                verdict = self._audit(plan, self._args)
                if self._args.check and verdict.vacuous and not verdict.fails_check:
                    raise GridError(f"nothing to check: {verdict.vacuous}", "nothing_to_check")
                if self._args.json:
                    print(
                        json.dumps({"file": read.input.path, "index": index, **verdict.to_dict()})
                    )
                else:
                    draws = self._draws and len(read.plans) <= _MOST_DRAWN
                    print(verdict.text(draws=draws, in_colour=wants_colour()))
                self._count(verdict)
            except GridError as error:
                self.status = 2
                faults += 1
                if faults <= _MOST_COMPLAINTS:
                    complain(_fault(plan.label, error))
        if faults > _MOST_COMPLAINTS:
            more = counted(faults - _MOST_COMPLAINTS, "more map")
            complain(f"{read.input.source}: {more} could not be audited")

    def _count(self, verdict: Verdict) -> None:
        if self._args.check and verdict.fails_check:
            causes = [
                next(verdict.faults(), None),
                verdict.remedy() if self._args.json or verdict.totals.get("undecided") else None,
            ]
            complain("; ".join([f"check failed: {verdict.headline}", *filter(None, causes)]))
            self.status = max(self.status, 1)
        if self._args.png is not None:
            self.sheet.add(lambda: verdict.picture, verdict.fails_check)
        self.totals.update(verdict.totals)
        self.audited += 1
