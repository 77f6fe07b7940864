"""Forks, signals, threads and memory. Each script runs in a process of its own."""

import subprocess
import sys
import textwrap

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")

PRELUDE = """
import os, signal, threading
from pathlib import Path
import numpy as np
import gridaudit as ga

rng = np.random.default_rng(0)
stack = (rng.random((20_000, 16, 16)) < 0.6).view(np.uint8)

def peak_growth(work):
    def peak():
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    Path("/proc/self/clear_refs").write_text("5")
    before = peak()
    work()
    return peak() - before
"""


def printed(script):
    """The limit only ends a hang: each script takes a few seconds at most."""
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@posix_only
def test_a_batch_works_in_a_child_forked_after_one():
    script = """
        expected = ga.batch.component_count(stack, threads=2)
        if os.fork() == 0:
            os._exit(7 if (ga.batch.component_count(stack, threads=2) == expected).all() else 1)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert printed(script) == "7"


def test_batches_run_from_several_threads_at_once():
    script = """
        from concurrent.futures import ThreadPoolExecutor
        expected = [ga.components(grid).count for grid in stack]
        with ThreadPoolExecutor(4) as pool:
            found = pool.map(ga.batch.component_count, [stack] * 8)
        print([counts.tolist() for counts in found] == [expected] * 8)
    """
    assert printed(script) == "True"


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("side", [256, 8192])
def test_a_batch_of_days_releases_the_gil_and_stops_on_ctrl_c(side, threads):
    # The timer is a Python thread, so it fires only if the GIL is free.
    script = f"""
        days = np.broadcast_to(np.ones(({side}, {side}), bool), (10**8, {side}, {side}))
        try:
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            ga.batch.path_length(days, (0, 0), ({side} - 1, {side} - 1), threads={threads})
        except KeyboardInterrupt:
            print(ga.batch.region_size(days[:2], (0, 0)).tolist())
    """
    assert printed(script) == str([side**2] * 2)


@linux_only
def test_the_default_thread_count_respects_affinity():
    script = """
        def most_threads(**options):
            many = np.broadcast_to(stack[0], (3_000_000, 16, 16))
            caller = threading.Thread(target=ga.batch.component_count, args=[many], kwargs=options)
            before = most = len(os.listdir("/proc/self/task"))
            caller.start()
            while caller.is_alive():
                most = max(most, len(os.listdir("/proc/self/task")))
            return most - before

        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        print(most_threads(), most_threads(threads=3) > 1)
    """
    assert printed(script) == "1 True"


def test_a_thread_that_writes_to_the_inputs_cannot_crash_a_batch():
    script = """
        import sys
        sys.setswitchinterval(1e-4)
        targets, done = np.zeros((len(stack), 2, 2), int), threading.Event()

        def scribble():
            while not done.is_set():
                for value in (1, 200, 0, 1):
                    stack[::7], targets[::5] = value, value * 10**15 * (value > 1)

        threading.Thread(target=scribble, daemon=True).start()
        calls = 0
        tiny, large = stack.reshape(-1, 8, 8)[: len(stack)], stack.reshape(-1, 320, 400)
        for grids in [tiny, stack, large] * 40:
            cells = targets[: len(grids)]
            for call in (
                lambda: ga.batch.region_size(grids, (0, 0), allow_blocked_start=True),
                lambda: ga.batch.reachable(grids, (0, 0), cells, allow_blocked_start=True),
                lambda: ga.batch.coverage(grids, cells, 0.5),
            ):
                try:
                    call()
                except ga.GridError:
                    pass
                calls += 1
        done.set()
        print(calls)
    """
    assert printed(script) == "360"


@linux_only
def test_a_batch_makes_no_copy_of_a_byte_stack():
    script = """
        large = np.ones((100_000, 32, 32), np.uint8)
        print(peak_growth(lambda: ga.batch.region_size(large, (0, 0))) / large.nbytes)
    """
    assert float(printed(script)) < 0.05


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("terrain", ["cave", "maze", "noise", "specks"])
def test_a_fill_of_the_largest_grid_takes_under_a_byte_a_cell(terrain):
    script = f"""
        from random import Random
        from scipy import ndimage
        from gridaudit.testing._patterns import maze

        tile = {{
            "cave": lambda: ndimage.median_filter(rng.random((256, 256)), 7) < 0.52,
            "maze": lambda: maze(256, 256, Random(0)),
            "noise": lambda: rng.random((256, 256)) < 0.62,
            "specks": lambda: rng.random((256, 256)) < 0.08,
        }}["{terrain}"]()
        tile[0] = tile[:, 0] = True
        grid = np.tile(tile, (64, 64))
        print(peak_growth(lambda: ga.region(grid, (0, 0))) / grid.size)
    """
    assert float(printed(script)) < 1
