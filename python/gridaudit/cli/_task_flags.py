"""The flags that choose what a task's instances are like."""

import argparse
import re
from typing import Any

from gridaudit._native.tasks import GENERATOR_VERSION
from gridaudit.tasks._registry import MODES, TASKS

_SIZES = {
    "image_multiple": "the picture's sides are multiples of this (default 28)",
    "min_pixels": "the least area of the picture (default 0)",
    "max_pixels": "the greatest area of the picture (default 1003520)",
}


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
    parser.add_argument(
        "--level",
        type=_number_or_range,
        metavar="N",
        help="how hard, from 1 to 5, or a range such as 1-3 (default 3)",
    )
    parser.add_argument(
        "--version",
        "--generator-version",
        type=int,
        metavar="N",
        help=f"fail unless the generator's version is N (it is {GENERATOR_VERSION})",
    )
    fixed = parser.add_argument_group("task parameters", "drawn from the seed unless given")
    fixed.add_argument(
        "--answer", type=_number_or_range, metavar="N", help="the answer, or a range such as 1-3"
    )
    for name, words in _own_parameters().items():
        fixed.add_argument(_flag(name), type=int, metavar="N", help=words)
    sizes = parser.add_argument_group("picture size", "so that a model's processor keeps it")
    for name, words in _SIZES.items():
        sizes.add_argument(_flag(name), type=int, metavar="N", help=words)


def task_parameters(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `tasks.generate` that the flags give."""
    names = ("version", "level", "answer", *_own_parameters(), *_SIZES)
    given = {name: value for name in names if (value := getattr(args, name)) is not None}
    return given | {"box_scale": 1000 if args.box_scale == "1000" else "pixels"}


def _own_parameters() -> dict[str, str]:
    """The help for each parameter that only some tasks have."""
    return {
        name: f"{task.meanings[name]}, {by_level[0][0]} to {by_level[-1][-1]}"
        for task in TASKS.values()
        for name, by_level in task.allowed.items()
        if name != "answer"
    }


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _number_or_range(text: str) -> int | range:
    """`3`, or `1-3` with both ends included."""
    try:
        if not (ends := re.fullmatch(r"\s*(\d+)\s*-\s*(\d+)\s*", text)):
            return int(text)
        if values := range(int(ends[1]), int(ends[2]) + 1):
            return values
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r:.60} is not a number or a rising range such as 1-3")
