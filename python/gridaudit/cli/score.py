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

_HEADINGS = ("", "answered", "accuracy", "95% interval", "boxes", "format", "best constant")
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
        default="strict",
        help="lenient skips the reasoning and also reads \\boxed{3} and <answer> (default strict)",
    )
    parser.add_argument(
        "--by",
        choices=("answer", "level", "split"),
        default="answer",
        help="the lines under each task (default answer)",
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
    groups: tuple[GroupScore, ...] = getattr(card, f"by_{by}")
    lines = []
    for task in card.by_task:
        lines.append((str(task.task), task))
        lines += [(f"  {by} {getattr(g, by)}", g) for g in groups if g.task == task.task]
    if len(card.by_task) > 1:
        lines.append(("all", card.total))
    yield from _aligned([_HEADINGS, *starmap(_cells, lines)])
    yield ""
    if not groups:
        yield f"these rows have no {by}"
    yield from _counts(card)
    if card.unanswered:
        total = card.total
        strict = (total.accuracy or 0) * total.answered / total.instances
        yield f"{len(card.unanswered):,} unanswered; counted as wrong, accuracy is {strict:.1%}:"
        yield from (f"  {name}" for name in card.unanswered[:_UNANSWERED_SHOWN])
        if (more := len(card.unanswered) - _UNANSWERED_SHOWN) > 0:
            yield f"  and {more:,} more, which --json lists"
    if card.baseline:
        yield ""
        yield f"accuracy minus that of {source_name(baseline)}, in points, where both answered:"
        yield from _aligned([_PAIRED_HEADINGS, *starmap(_paired_cells, lines)])
        yield ""
        yield from (f"baseline: {line}" for line in _counts(card.baseline))


def _counts(card: "Scorecard") -> Iterator[str]:
    total = card.total
    splits = sorted({str(group.split) for group in card.by_split})
    within = "" if splits == ["train"] else f" of {' and '.join(splits)}"
    yield f"{amount(card.responses, 'response')} to {amount(total.answered, 'instance')}{within}"
    if total.unparsed:
        hint = (
            f"; --parse lenient would read {total.lenient_reads:,}" if total.lenient_reads else ""
        )
        yield f"{total.unparsed:,} unparsed, with no answer to read, and counted as wrong{hint}"
    if card.failed_requests:
        yield f"{amount(card.failed_requests, 'request')} of the batch failed, and gave no response"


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


def _cells(label: str, group: "GroupScore") -> tuple[str, ...]:
    answered = f"{group.answered:,}/{group.instances:,}"
    if group.interval is None:
        return label, answered, "-", "-", "-", "-", ""
    low, high = group.interval
    return (
        label,
        answered,
        f"{group.accuracy:.1%}",
        f"{100 * low:.1f}-{high:.1%}",
        "-" if group.box_reward is None else f"{group.box_reward:.3f}",
        f"{group.format_rate:.1%}",
        f"{group.constant_guess}: {group.constant_accuracy:.1%}" if group.answer is None else "",
    )
