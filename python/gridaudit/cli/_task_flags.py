"""The flags that choose what a task's instances are like."""

import argparse
from typing import Any

from gridaudit.tasks._prompts import MODES


def add_task_flags(parser: argparse.ArgumentParser) -> None:
    """`--mode`, and a flag for each parameter of `tasks.generate`."""
    parser.add_argument(
        "--mode",
        choices=MODES,
        default="answer_and_annotation",
        help="what the prompt asks for (default answer_and_annotation)",
    )
    parser.add_argument(
        "--box-scale",
        choices=("pixels", "1000"),
        default="pixels",
        help="boxes in pixels (the default) or in thousandths of the picture",
    )
    fixed = parser.add_argument_group("task parameters", "drawn from the seed unless given")
    fixed.add_argument("--answer", type=int, metavar="N", help="the answer")
    fixed.add_argument(
        "--total-chest-count", type=int, metavar="N", help="a dungeon's chests, 4 to 6"
    )
    fixed.add_argument("--rows", type=int, metavar="N", help="a board's height, 6 to 32")
    fixed.add_argument("--cols", type=int, metavar="N", help="a board's width, 6 to 32")


def task_parameters(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `tasks.generate`."""
    return {
        "answer": args.answer,
        "total_chest_count": args.total_chest_count,
        "rows": args.rows,
        "cols": args.cols,
        "box_scale": 1000 if args.box_scale == "1000" else "pixels",
    }
