"""Run groups of benchmarks. Each group is a module with `run(rng)`."""

import argparse
import importlib

import numpy as np

GROUPS = (
    "fills",
    "forms",
    "walks",
    "searches",
    "batches",
    "shapes",
    "costs",
    "metrics",
    "solving",
    "jumping",
    "step_rules",
    "pushing",
    "sides",
    "scaling",
    "reading",
    "visual_tasks",
    "dataset_rows",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
parser.add_argument("--seed", type=int, default=0)

if __name__ == "__main__":
    args = parser.parse_args()
    if unknown := [name for name in args.groups if name not in GROUPS]:
        parser.error(f"no group is called {unknown[0]!r}; choose from {', '.join(GROUPS)}")
    for name in args.groups or GROUPS:
        print(f"\n{name}", flush=True)
        importlib.import_module(f"benchmarks.{name}").run(np.random.default_rng(args.seed))
