"""`gridaudit sample`: one instance of a task."""

import argparse
import json
from pathlib import Path

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._native.tasks import TASK_IDS
from gridaudit.tasks._overlay import with_boxes
from gridaudit.tasks._prompts import MODES

HELP = "write one task picture, and print its prompt and answer"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help=" or ".join(TASK_IDS))
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the series (default 0)")
    parser.add_argument(
        "--index", type=int, default=0, metavar="N", help="the place in the series (default 0)"
    )
    parser.add_argument("--out", required=True, metavar="FILE.png", help="where the picture goes")
    parser.add_argument("--boxes", action="store_true", help="draw the witness boxes on it")
    parser.add_argument(
        "--mode",
        choices=MODES,
        default="answer_and_annotation",
        help="what the prompt asks for (default answer_and_annotation)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with the whole trace")

    fixed = parser.add_argument_group("task parameters", "drawn from the seed unless given")
    fixed.add_argument("--answer", type=int, metavar="N", help="the answer")
    fixed.add_argument(
        "--total-chest-count", type=int, metavar="N", help="a dungeon's chests, 4 to 6"
    )
    fixed.add_argument("--rows", type=int, metavar="N", help="a board's height, 6 to 32")
    fixed.add_argument("--cols", type=int, metavar="N", help="a board's width, 6 to 32")
    parser.add_argument(
        "--box-scale",
        choices=("pixels", "1000"),
        default="pixels",
        help="boxes in pixels (the default) or in thousandths of the picture",
    )


def run(args: argparse.Namespace) -> int:
    out = Path(args.out)
    if out.suffix.lower() != ".png":
        raise GridError(f"--out must name a .png file, not {args.out!r}", "bad_parameter")
    instance = tasks.generate(
        args.task,
        args.seed,
        args.index,
        answer=args.answer,
        total_chest_count=args.total_chest_count,
        rows=args.rows,
        cols=args.cols,
        box_scale=1000 if args.box_scale == "1000" else "pixels",
    )
    out.write_bytes(with_boxes(instance) if args.boxes else instance.png)

    prompt = instance.prompts[args.mode]
    if args.json:
        record = instance.to_dict()
        del record["png_base64"]
        print(json.dumps({"out": args.out, "prompt": prompt, **record}))
        return 0
    print(f"{prompt}\n\nanswer: {instance.answer}")
    if args.mode == "answer_and_annotation":
        print(f"annotation: {instance.annotation}")
    return 0
