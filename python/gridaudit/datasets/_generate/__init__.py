"""Generating a dataset."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, SupportsIndex

from gridaudit._errors import GridError
from gridaudit.datasets._generate._card import CARD, card_text
from gridaudit.datasets._generate._folder import claimed, publish
from gridaudit.datasets._generate._shards import ShardJob
from gridaudit.datasets._pool import Advance, cores, progress, run_jobs
from gridaudit.datasets._results import Generation
from gridaudit.datasets._settings import Settings, requested, shard_name
from gridaudit.datasets._storage._manifest import MANIFEST, Manifest, Shard

_Run = Callable[[Sequence[ShardJob], Advance], Generator[Shard, None, None]]

# Each process costs about 100 MB, so further cores are used by threads within them.
_MAX_PROCESSES = 6
# Any more would only wait for the GIL.
_MAX_THREADS = 16
# Threads finish this many rows in about the time that a process takes to start.
_FEW_ROWS = 2000


def generate(
    tasks: str | Iterable[str],
    *,
    count: SupportsIndex,
    seed: SupportsIndex = 0,
    out: str | os.PathLike[str],
    mode: Literal["answer_and_annotation", "answer_only"] = "answer_and_annotation",
    layout: Literal["trl", "verl", "trace"] = "trl",
    answer: SupportsIndex | None = None,
    total_chest_count: SupportsIndex | None = None,
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    box_scale: Literal["pixels", 1000] = "pixels",
    shard_size: SupportsIndex = 1000,
    workers: SupportsIndex | None = None,
    scheduler: str | None = None,
) -> Generation:
    """Write `count` instances of each task to the folder `out`, for `datasets.load_dataset`.

    `mode` is what the prompts ask for, and `layout` the trainer whose columns the rows have.
    `answer` to `box_scale` are the parameters of `gridaudit.tasks.generate`; each goes to the tasks
    that take it. The work runs on `workers` cores, all by default, or on the Dask cluster at the
    address `scheduler`. The rows depend on neither, nor on `shard_size`.

    The same call completes an interrupted dataset, and replaces missing or damaged shards. A folder
    that holds anything else, or that another run is writing to, raises `GridError`.
    """
    parameters = {
        "answer": answer,
        "total_chest_count": total_chest_count,
        "rows": rows,
        "cols": cols,
        "box_scale": "pixels" if box_scale is None else box_scale,
    }
    settings = requested(tasks, count, seed, parameters, mode, layout, shard_size)
    if not os.fspath(out):
        raise GridError("out must name a folder, and is empty", "bad_parameter")
    folder = Path(out)
    with ExitStack() as stack:
        run: _Run
        if scheduler is None:
            run = partial(_run_here, cores(workers))
        elif not isinstance(scheduler, str):
            raise TypeError(f"scheduler must be an address, not {type(scheduler).__name__}")
        elif workers is not None:
            raise GridError("give workers or a scheduler, not both", "bad_parameter")
        else:
            from gridaudit.datasets._generate._cluster import connected

            run = stack.enter_context(connected(scheduler)).run
        earlier = stack.enter_context(claimed(folder, settings))
        kept = _complete(folder, settings, earlier, run)
    shards = tuple(str(folder / shard_name(number)) for number in range(settings.shard_count))
    return Generation(str(folder), settings.rows, shards, kept)


def _complete(folder: Path, settings: Settings, earlier: Manifest | None, run: _Run) -> int:
    """Write whatever the dataset lacks, and return how many shards it already had."""
    recorded = dict(enumerate(earlier.shards)) if earlier else {}
    shared_path = os.path.abspath(folder)
    shards, jobs = {}, []
    for number in range(settings.shard_count):
        job = ShardJob(shared_path, settings, number, recorded.get(number))
        if shard := job.finished():
            shards[shard.path] = shard
        else:
            jobs.append(job)
    kept = len(shards)

    # The manifest comes first, since it is what marks the folder as ours. A finished dataset keeps
    # its digests while it is mended, and its card, which its owner may have edited.
    if not recorded:
        publish(folder, MANIFEST, Manifest(settings).text())
        publish(folder, CARD, card_text(Manifest(settings)))
    (folder / "data").mkdir(exist_ok=True)
    done = sum(shard.rows for shard in shards.values())
    with progress("generate", settings.rows, done) as advance, closing(run(jobs, advance)) as made:
        shards.update((shard.path, shard) for shard in made)

    manifest = Manifest(settings, tuple(shards[path] for path in sorted(shards)))
    if not recorded or not (folder / CARD).exists():
        publish(folder, CARD, card_text(manifest))
    if manifest != earlier:
        publish(folder, MANIFEST, manifest.text())
    return kept


def _run_here(
    workers: int, jobs: Sequence[ShardJob], advance: Advance
) -> Generator[Shard, None, None]:
    few = sum(len(job.rows) for job in jobs) <= _FEW_ROWS
    processes = 1 if few else min(workers, len(jobs), _MAX_PROCESSES)
    threads = min(-(-workers // processes), _MAX_THREADS)
    return run_jobs([replace(job, threads=threads) for job in jobs], processes, advance)
