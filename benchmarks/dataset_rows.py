"""Rows per second per core and peak memory of the dataset commands. It needs psutil."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.race import shown

TASKS = ("reachable_region_size", "reachable_chest_count")
SIZES = (10_000, 100_000)


def cost(*words: object) -> tuple[float, int]:
    """A command's CPU seconds, start-up included, and the peak of all its processes' memory."""
    before, peak = psutil.Process().cpu_times(), 0
    command = [sys.executable, "-m", "gridaudit", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        parent = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (parent, *parent.children())))
            time.sleep(0.05)
    assert process.returncode == 0, f"{command} failed"
    after = psutil.Process().cpu_times()
    spent = (after.children_user + after.children_system) - (
        before.children_user + before.children_system
    )
    return spent, peak


def report(label: str, rows: int, seconds: float, peak: int) -> None:
    each = seconds / rows
    print(
        f"  {label:42}{shown(each)}{1 / each:8,.0f} rows/s/core{peak / 1e6:6.0f} MB",
        flush=True,
    )


def run(rng: np.random.Generator) -> None:
    seed = rng.integers(1 << 32)
    for task in TASKS:
        for rows in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                spent = cost("generate", task, "--count", rows, "--seed", seed, "--out", folder)
                report(f"generate {rows:,} {task}", rows, *spent)
                if rows == SIZES[0]:
                    report(f"verify {rows:,} {task}", rows, *cost("verify", folder))
