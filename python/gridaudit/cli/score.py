"""`gridaudit score`: how well did a model answer a dataset?"""

import argparse
import json
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import starmap
from typing import TYPE_CHECKING

from gridaudit._errors import GridError
from gridaudit._harmless import harmless
from gridaudit.cli._inputs import opened, source_name
from gridaudit.cli._terminal import amount

if TYPE_CHECKING:
    from gridaudit.datasets import GroupScore, Scorecard

HELP = "score a model's responses to a dataset"

_HEADINGS = (
    "",
    "answered",
    "accuracy",
    "95% interval",
    "boxes",
    "boxing all",
    "format",
    "best constant",
)
_TWIN_HEADINGS = ("", "twin pairs", "both right", "best ignoring the start")
_PAIRED_HEADINGS = ("", "pairs", "difference", "95% interval")
_UNANSWERED_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="DIR", help="the dataset's folder")
    parser.add_argument(
        "responses",
        metavar="RESPONSES.jsonl",
        help="lines of instance_id and response, or OpenAI batch output; - is standard input",
    )
    parser.add_argument(
        "--parse",
        choices=("strict", "lenient"),
        default="lenient",
        help="lenient (the default) reads the answer that ends a reply; strict is Trace's rules",
    )
    parser.add_argument(
        "--by",
        choices=("answer", "level", "split"),
        default="answer",
        help="the lines under each task and split (default answer); split gives none",
    )
    parser.add_argument(
        "--baseline", metavar="OTHER.jsonl", help="another model's responses, to compare in pairs"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from gridaudit.datasets import score

    if args.responses == args.baseline == "-":
        raise GridError("only one of the two files can be standard input", "bad_parameter")
    with (
        opened(args.responses) as responses,
        nullcontext() if args.baseline is None else opened(args.baseline) as baseline,
    ):
        card = score(args.path, responses, parse=args.parse, baseline=baseline)
    if args.json:
        print(json.dumps(card.to_dict()))
    else:
        for line in _report(card, args.by, args.baseline):
            print(harmless(line))
    return 0


def _report(card: "Scorecard", by: str, baseline: str) -> Iterator[str]:
    lines = list(_lines(card, by))
    yield from _aligned([_HEADINGS, *starmap(_cells, lines)])
    yield ""
    if twins := [(label, group) for label, group in lines if group.twin_pairs is not None]:
        yield from _aligned([_TWIN_HEADINGS, *starmap(_twin_cells, twins)])
        yield ""
    if by == "level" and not card.by_level:
        yield "these rows have no level"
    yield from _counts(card)
    yield from _unanswered(card)
    if card.baseline:
        yield ""
        yield f"accuracy minus that of {source_name(baseline)}, in points, where both answered:"
        yield from _aligned([_PAIRED_HEADINGS, *starmap(_paired_cells, lines)])
        yield ""
        yield from (f"baseline: {line}" for line in _counts(card.baseline))


def _lines(card: "Scorecard", by: str) -> Iterator[tuple[str, "GroupScore"]]:
    """The groups that the tables show, each with its label."""
    details = {"answer": card.by_answer, "level": card.by_level, "split": ()}[by]
    for head in card.by_split:
        yield str(head.task) if card.total else f"{head.task}, {head.split}", head
        for group in details:
            if (group.task, group.split) == (head.task, head.split):
                yield f"  {by} {getattr(group, by)}", group
    if card.total and len(card.by_task) > 1:
        yield "all", card.total


def _counts(card: "Scorecard") -> Iterator[str]:
    def summed(name: str) -> int:
        return sum(getattr(group, name) for group in card.by_split)

    splits = sorted({str(group.split) for group in card.by_split})
    within = "" if splits == ["train"] else f" of {' and '.join(splits)}"
    instances = amount(summed("answered"), "instance")
    yield f"{amount(card.responses, 'response')} to {instances}{within}"
    if unparsed := summed("unparsed"):
        readable = summed("lenient_reads")
        hint = f"; --parse lenient would read {readable:,}" if readable else ""
        yield f"{unparsed:,} unparsed, with no final answer to read, and counted as wrong{hint}"
    if card.failed_requests:
        yield f"{amount(card.failed_requests, 'request')} of the batch failed, and gave no response"


def _unanswered(card: "Scorecard") -> Iterator[str]:
    if not card.unanswered:
        return
    effect = ""
    if total := card.total:
        accuracy = (total.accuracy or 0) * total.answered / total.instances
        effect = f"; counted as wrong, accuracy is {accuracy:.1%}"
    yield f"{len(card.unanswered):,} unanswered{effect}:"
    yield from (f"  {name}" for name in card.unanswered[:_UNANSWERED_SHOWN])
    if (more := len(card.unanswered) - _UNANSWERED_SHOWN) > 0:
        yield f"  and {more:,} more, which --json lists"


def _aligned(table: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for label, *cells in table:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join([label.ljust(widths[0]), *padded]).rstrip()


def _paired_cells(label: str, group: "GroupScore") -> tuple[str, ...]:
    if group.difference is None or group.difference_interval is None:
        return label, "0", "-", "-"
    low, high = (f"{100 * edge:+.1f}" for edge in group.difference_interval)
    return label, f"{group.paired:,}", f"{100 * group.difference:+.1f}", f"{low} to {high}"


def _twin_cells(label: str, group: "GroupScore") -> tuple[str, ...]:
    if not group.twin_pairs:
        return label, "0", "-", "-"
    return label, f"{group.twin_pairs:,}", f"{group.both_right:.1%}", f"{group.ignoring_start:.1%}"


def _cells(label: str, group: "GroupScore") -> tuple[str, ...]:
    answered = f"{group.answered:,}/{group.instances:,}"
    if group.interval is None:
        return label, answered, "-", "-", "-", "-", "-", ""
    low, high = group.interval
    return (
        label,
        answered,
        f"{group.accuracy:.1%}",
        f"{100 * low:.1f}-{high:.1%}",
        "-" if group.box_reward is None else f"{group.box_reward:.3f}",
        "-" if group.box_all_reward is None else f"{group.box_all_reward:.3f}",
        f"{group.format_rate:.1%}",
        f"{group.constant_guess}: {group.constant_accuracy:.1%}" if group.answer is None else "",
    )
