"""Running jobs on this machine's cores, with a progress bar.

`multiprocessing` would run the caller's script again in each worker, or fork a process that has
threads, and its workers outlive a killed parent. These workers import only gridaudit, and end
when their pipes close.
"""

import os
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from tqdm import tqdm

from gridaudit._errors import GridError
from gridaudit.datasets._settings import whole

_Result = TypeVar("_Result")
Advance = Callable[[int], object]

MAX_WORKERS = 1024

# Ctrl-C is the parent's to handle. The arguments are its import path.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"from {__name__} import serve; serve()"
)


def cores(workers: object) -> int:
    """The caller's `workers`, or every core that this process may use."""
    if workers is not None:
        return whole("workers", workers, 1, MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def progress(label: str, total: int, done: int = 0) -> Iterator[Advance]:
    """Count rows from any thread, on standard error if that is a terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _: None
        return
    lock = threading.Lock()
    # Left to itself, tqdm draws nothing on a terminal that reports no size, as in some containers.
    columns, lines = shutil.get_terminal_size()
    looks = {"unit": " rows", "leave": False, "ncols": columns - 1, "nrows": lines}
    with tqdm(desc=label, total=total, initial=done, **looks) as bar:

        def advance(rows: int) -> None:
            with lock:
                bar.update(rows)

        yield advance


def run_jobs(
    jobs: Sequence[Callable[[Advance], _Result]], processes: int, advance: Advance
) -> Generator[_Result, None, None]:
    """Each job's result, in order. With one process, it is this one. Close the generator."""
    processes = min(processes, len(jobs))
    if processes <= 1 or not sys.executable:
        yield from (job(advance) for job in jobs)
        return
    workers: list[_Worker] = []
    threads = ThreadPoolExecutor(processes)
    try:
        workers.extend(_Worker() for _ in range(processes))
        idle = workers.copy()

        def run(job: Callable[[Advance], _Result]) -> Any:
            worker = idle.pop()
            try:
                return worker.run(job, advance)
            finally:
                idle.append(worker)

        yield from threads.map(run, jobs)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.hang_up()
        threads.shutdown()
        for worker in workers:
            worker.close()


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Otherwise numpy starts a thread for each core in each worker.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )
        self._jobs: Any = self._process.stdin
        self._news: Any = self._process.stdout

    def run(self, job: object, advance: Advance) -> object:
        try:
            pickle.dump(job, self._jobs)
            self._jobs.flush()
            while (news := pickle.load(self._news))[0] == "rows":
                advance(news[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            self.hang_up()
            status = self._process.wait()
            raise GridError(
                f"a worker process ended with status {status}; run the same command again",
                "worker_failed",
            ) from None
        if news[0] == "error":
            raise news[1]
        return news[1]

    def hang_up(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError):
            self._jobs.close()
        self._news.close()
        self._process.wait()


def serve() -> None:
    """Run the jobs that arrive on standard input until the parent has gone."""
    with suppress(EOFError, OSError), open(os.dup(1), "wb") as news:
        # Whatever a library prints must not be taken for news.
        sys.stdout = sys.stderr

        def tell(kind: str, value: object) -> None:
            news.write(pickle.dumps((kind, value)))
            news.flush()

        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                tell("result", job(lambda rows: tell("rows", rows)))
            except (GridError, OSError, MemoryError) as error:
                tell("error", error)
