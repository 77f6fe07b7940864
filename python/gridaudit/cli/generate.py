"""`gridaudit generate`: a dataset for training or testing a model."""

import argparse
import json

from gridaudit._native.tasks import TASK_IDS
from gridaudit.cli._task_flags import add_task_flags, task_parameters
from gridaudit.cli._terminal import amount, harmless

HELP = "write a dataset of task instances, or complete an interrupted one"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", nargs="+", metavar="TASK", help=", ".join(TASK_IDS) + ", or both")
    parser.add_argument(
        "--count", type=int, required=True, metavar="N", help="instances of each task"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the series (default 0)")
    parser.add_argument("--out", required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--layout",
        choices=("trl", "verl", "trace"),
        default="trl",
        help="the trainer whose prompt columns the rows have (default trl)",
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


def run(args: argparse.Namespace) -> int:
    from gridaudit.datasets import generate

    made = generate(
        args.tasks,
        count=args.count,
        seed=args.seed,
        out=args.out,
        mode=args.mode,
        layout=args.layout,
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
