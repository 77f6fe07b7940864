"""Running jobs on this machine's cores, with a progress bar.

The pool is loky's. The standard library's would run the caller's script again in each worker, or
fork a process that has threads.
"""

import os
import shutil
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from multiprocessing import Pipe, current_process
from multiprocessing.connection import Connection, wait
from typing import TypeVar

import loky
from tqdm import tqdm

from gridaudit._errors import GridError
from gridaudit.datasets._settings import whole

_Result = TypeVar("_Result")
Advance = Callable[[int], object]

MAX_WORKERS = 1024


def cores(workers: object) -> int:
    """The caller's `workers`, or every core that this process may use."""
    if workers is not None:
        return whole("workers", workers, 1, MAX_WORKERS)
    return int(loky.cpu_count())


@contextmanager
def progress(label: str, total: int, done: int = 0) -> Iterator[Advance]:
    """Count rows on standard error if that is a terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _: None
        return
    # Left to itself, tqdm draws nothing on a terminal that reports no size, as in some containers.
    columns, lines = shutil.get_terminal_size()
    looks = {"unit": " rows", "leave": False, "ncols": columns - 1, "nrows": lines}
    with tqdm(desc=label, total=total, initial=done, **looks) as bar:
        yield bar.update


def run_jobs(
    jobs: Sequence[Callable[[Advance], _Result]], processes: int, advance: Advance
) -> Generator[_Result, None, None]:
    """Each job's result, in order. With one process, it is this one. Close the generator."""
    processes = min(processes, len(jobs))
    # A daemon, such as a worker of the caller's own pool, may start no process.
    if processes <= 1 or current_process().daemon:
        yield from (job(advance) for job in jobs)
        return
    try:
        yield from _run_in_pool(jobs, processes, advance)
    # This is `BrokenExecutor`, or a thread of the pool's that had no room for its stack.
    except RuntimeError as error:
        message = "a worker process died, perhaps for lack of memory; run the command again"
        raise GridError(message, "worker_failed") from error


def _run_in_pool(
    jobs: Sequence[Callable[[Advance], _Result]], processes: int, advance: Advance
) -> Iterator[_Result]:
    lifeline, our_end = Pipe(duplex=False)

    # A nested function is sent by value, so a worker runs it before its slow imports.
    def end_with_parent(lifeline: Connection) -> None:
        """Leave Ctrl-C to the parent, and end when it does: even a kill closes `our_end`."""

        def watch() -> None:
            wait([lifeline])
            os._exit(1)

        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=watch, daemon=True).start()

    pool = loky.ProcessPoolExecutor(
        processes,
        initializer=end_with_parent,
        initargs=(lifeline,),
        # Otherwise numpy starts a thread for each core in each worker.
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    # Only a few jobs are handed out ahead, so that few results wait in memory for a slow one.
    futures = (pool.submit(_counted, job) for job in jobs)
    with lifeline, our_end:
        try:
            started = deque(islice(futures, 2 * processes))
            while started:
                rows, result = started.popleft().result()
                started.extend(islice(futures, 1))
                advance(rows)
                yield result
        finally:
            pool.shutdown(kill_workers=True)


def _counted(job: Callable[[Advance], _Result]) -> tuple[int, _Result]:
    rows: list[int] = []
    result = job(rows.append)
    return sum(rows), result
