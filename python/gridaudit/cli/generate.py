"""`gridaudit generate`: a dataset for training or testing a model."""

import argparse
import json

from gridaudit._errors import GridError
from gridaudit._harmless import harmless
from gridaudit.cli._task_flags import add_task_flags, task_parameters
from gridaudit.cli._terminal import amount
from gridaudit.tasks._registry import TASKS

HELP = "write a dataset of task instances, or complete an interrupted one"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", nargs="+", metavar="TASK", help=", ".join(TASKS) + ", or both")
    size = parser.add_mutually_exclusive_group(required=True)
    size.add_argument(
        "--count", type=int, metavar="N", help="instances of each task, as the split train"
    )
    size.add_argument(
        "--split",
        type=_split,
        action="append",
        metavar="NAME=N",
        help="a split with N instances of each task; repeat it for splits that share no map",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the series (default 0)")
    parser.add_argument("--out", required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--layout",
        choices=("trl", "verl", "trace"),
        default="trl",
        help="the trainer whose prompt columns the rows have (default trl)",
    )
    parser.add_argument(
        "--twins",
        action="store_true",
        help="follow each instance with its twin: the same map with another start",
    )
    add_task_flags(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")

    work = parser.add_argument_group("work", "none of these changes the rows")
    work.add_argument(
        "--shard-size", type=int, default=1000, metavar="N", help="rows in a file (default 1000)"
    )
    work.add_argument("--workers", type=int, metavar="N", help="cores to use (default all)")
    work.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on this Dask cluster, which must share DIR"
    )


def _split(text: str) -> tuple[str, int]:
    name, _, count = text.partition("=")
    try:
        return name, int(count)
    except ValueError:
        raise argparse.ArgumentTypeError(f"write a split as test=200, not {text!r:.60}") from None


def run(args: argparse.Namespace) -> int:
    from gridaudit.datasets import generate

    names = [name for name, _ in args.split or ()]
    if twice := [name for name in names if names.count(name) > 1]:
        raise GridError(f"the split {twice[0]} is named twice", "bad_parameter")
    made = generate(
        args.tasks,
        count=args.count,
        splits=args.split and dict(args.split),
        seed=args.seed,
        out=args.out,
        mode=args.mode,
        layout=args.layout,
        twins=args.twins,
        shard_size=args.shard_size,
        workers=args.workers,
        scheduler=args.scheduler,
        **task_parameters(args),
    )
    if args.json:
        print(json.dumps(made.to_dict()))
        return 0
    size = f"{amount(made.rows, 'row')} in {amount(len(made.shards), 'shard')}"
    kept = f", {made.kept:,} kept from an earlier run" if made.kept else ""
    print(f"{harmless(made.path)}: {size}{kept}")
    return 0
