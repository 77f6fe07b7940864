"""`gridaudit verify`: are a dataset's labels right?"""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridaudit._harmless import harmless
from gridaudit.cli._terminal import amount

if TYPE_CHECKING:
    from gridaudit.datasets import Findings, Verification

HELP = "check every label of a gridaudit or Trace dataset"

_ANSWERS_ON_A_LINE = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="the dataset's folder")
    parser.add_argument(
        "--against", metavar="OTHER", help="fail if any row's map is also in this dataset"
    )
    parser.add_argument(
        "--fail-on-overlap",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="with --no-fail-on-overlap, those rows are only counted",
    )
    parser.add_argument("--html", metavar="FILE", help="also write a page with a gallery")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--workers", type=int, metavar="N", help="cores to use (default all)")


def run(args: argparse.Namespace) -> int:
    from gridaudit.datasets import verify

    result = verify(
        args.path,
        against=args.against,
        fail_on_overlap=args.fail_on_overlap,
        html=args.html,
        workers=args.workers,
    )
    if args.json:
        print(json.dumps(result.to_dict()))
    else:
        for line in _report(result, args.against):
            print(harmless(line))
    return 0 if result.ok else 1


def _report(result: "Verification", against: str | None) -> Iterator[str]:
    # The failures and the verdict come last, where a terminal leaves them in view.
    for findings in result.findings:
        yield from _findings(findings, against)
        yield ""
    for failure in result.failures:
        yield f"FAIL {failure}"
    if unlisted := result.failure_count - len(result.failures):
        yield f"and {unlisted:,} more"
    verdict = "ok" if result.ok else amount(result.failure_count, "failure")
    skipped = f", {result.skipped:,} of other tasks skipped" if result.skipped else ""
    yield f"{result.path}: {verdict}, {amount(result.rows, 'row')} checked{skipped}"


def _findings(findings: "Findings", against: str | None) -> Iterator[str]:
    overlap = "" if findings.overlap is None else f", {findings.overlap:,} also in {against}"
    repeats = amount(findings.repeats, "repeated scene")
    yield f"{findings.task}: {amount(findings.rows, 'row')}, {repeats}{overlap}"
    if findings.overlap:
        maps = findings.overlap - (findings.same_scenes or 0)
        yield f"  of those, {findings.same_scenes:,} share the scene, and {maps:,} only the map"
    width = max(len(f"{number:,}") for pair in findings.answers for number in pair) + 2
    for at in range(0, len(findings.answers), _ANSWERS_ON_A_LINE):
        pairs = findings.answers[at : at + _ANSWERS_ON_A_LINE]
        yield "  answer" + "".join(f"{answer:{width},}" for answer, _ in pairs)
        yield "  rows  " + "".join(f"{rows:{width},}" for _, rows in pairs)
    yield "  how often a shortcut gives the answer:"
    for rule, share in findings.shortcuts:
        yield f"  {share:8.1%}  {rule}"
