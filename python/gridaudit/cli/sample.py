"""`gridaudit sample`: one instance of a task."""

import argparse
import json
from pathlib import Path

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._saving import save_whole
from gridaudit.cli._task_flags import add_task_flags, task_parameters
from gridaudit.tasks._overlay import with_boxes
from gridaudit.tasks._registry import TASKS

HELP = "write one task picture, and print its prompt and answer"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help=" or ".join(TASKS))
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the series (default 0)")
    parser.add_argument(
        "--index", type=int, default=0, metavar="N", help="the place in the series (default 0)"
    )
    parser.add_argument("--out", required=True, metavar="FILE.png", help="where the picture goes")
    parser.add_argument("--boxes", action="store_true", help="draw the witness boxes on it")
    parser.add_argument(
        "--twin", action="store_true", help="the instance's twin: the same map with another start"
    )
    add_task_flags(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, with the whole trace")


def run(args: argparse.Namespace) -> int:
    if Path(args.out).suffix.lower() != ".png":
        raise GridError(f"--out must name a .png file, not {args.out!r}", "bad_parameter")
    parameters = task_parameters(args)
    instance = tasks.generate(args.task, args.seed, args.index, twin=args.twin, **parameters)
    save_whole(args.out, with_boxes(instance) if args.boxes else instance.png)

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
