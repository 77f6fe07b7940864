"""`gridaudit score`: how well did a model answer a dataset?"""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridaudit.cli._inputs import opened
from gridaudit.cli._terminal import amount, harmless

if TYPE_CHECKING:
    from gridaudit.datasets import GroupScore, Scorecard

HELP = "score a model's responses to a dataset"

_HEADINGS = ("", "answered", "accuracy", "95% interval", "boxes", "format", "best constant")
_UNANSWERED_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="DIR", help="the dataset's folder")
    parser.add_argument(
        "responses",
        metavar="RESPONSES.jsonl",
        help="lines of instance_id and response, or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from gridaudit.datasets import score

    with opened(args.responses) as stream:
        card = score(args.path, stream)
    if args.json:
        print(json.dumps(card.to_dict()))
    else:
        for line in _report(card):
            print(harmless(line))
    return 0


def _report(card: "Scorecard") -> Iterator[str]:
    table = [_HEADINGS]
    for task in card.by_task:
        table.append(_cells(str(task.task), task))
        table += [_cells(f"  answer {g.answer}", g) for g in card.by_answer if g.task == task.task]
    if len(card.by_task) > 1:
        table.append(_cells("all", card.total))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for label, *cells in table:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join([label.ljust(widths[0]), *padded]).rstrip()

    total = card.total
    yield ""
    yield f"{amount(card.responses, 'response')} to {amount(total.answered, 'instance')}"
    if card.unanswered:
        strict = (total.accuracy or 0) * total.answered / total.instances
        yield f"{len(card.unanswered):,} unanswered; counted as wrong, accuracy is {strict:.1%}:"
        yield from (f"  {name}" for name in card.unanswered[:_UNANSWERED_SHOWN])
        if (more := len(card.unanswered) - _UNANSWERED_SHOWN) > 0:
            yield f"  and {more:,} more, which --json lists"


def _cells(label: str, group: "GroupScore") -> tuple[str, str, str, str, str, str, str]:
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
