"""Generating a dataset."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Literal, SupportsIndex

import numpy as np

from gridaudit._errors import GridError
from gridaudit.datasets._generate._card import CARD, card_text
from gridaudit.datasets._generate._folder import claimed, has_receipt, publish
from gridaudit.datasets._generate._shards import ShardJob
from gridaudit.datasets._layouts import Fingerprints
from gridaudit.datasets._pool import Advance, cores, progress, run_jobs
from gridaudit.datasets._results import Generation
from gridaudit.datasets._settings import (
    FORMAT_VERSION,
    ONLY_SPLIT,
    Choices,
    Settings,
    Slot,
    recipe,
    sharded,
)
from gridaudit.datasets._storage import sound_records
from gridaudit.datasets._storage._manifest import MANIFEST, Manifest, Shard, read_manifest
from gridaudit.datasets._storage._stored import StoredShard
from gridaudit.tasks._registry import TASKS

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
    count: SupportsIndex | None = None,
    splits: Mapping[str, SupportsIndex] | None = None,
    seed: SupportsIndex = 0,
    out: str | os.PathLike[str],
    mode: Literal["answer_and_annotation", "answer_only"] = "answer_and_annotation",
    layout: Literal["trl", "verl", "trace"] = "trl",
    version: SupportsIndex | None = None,
    level: SupportsIndex | range | None = 3,
    answer: SupportsIndex | range | None = None,
    total_chest_count: SupportsIndex | None = None,
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    box_scale: Literal["pixels", 1000] = "pixels",
    image_multiple: SupportsIndex | None = None,
    min_pixels: SupportsIndex | None = None,
    max_pixels: SupportsIndex | None = None,
    shard_size: SupportsIndex = 1000,
    workers: SupportsIndex | None = None,
    scheduler: str | None = None,
) -> Generation:
    """Write `count` instances of each task to the folder `out`, for `datasets.load_dataset`.

    In place of `count`, give `splits` such as `{"train": 1000, "test": 200}`, which share no map.
    `mode` is what the prompts ask for, and `layout` the trainer whose columns the rows have.
    `version` to `max_pixels` are the keywords of `gridaudit.tasks.generate`; each goes to the tasks
    that take it. The work runs on `workers` cores, all by default, or on the Dask cluster at the
    address `scheduler`. The rows depend on neither, nor on `shard_size`.

    The same call completes an interrupted dataset, and replaces missing or damaged shards, with the
    generator `version` that began it. A folder that holds anything else, or that another run is
    writing to, raises `GridError`.
    """
    choices = Choices(
        mode=mode,
        version=version,
        level=level,
        answer=answer,
        total_chest_count=total_chest_count,
        rows=rows,
        cols=cols,
        box_scale=box_scale,
        image_multiple=image_multiple,
        min_pixels=min_pixels,
        max_pixels=max_pixels,
    )
    wanted = recipe(tasks, seed, layout, choices)
    settings = sharded(wanted, _sizes(count, splits), shard_size, FORMAT_VERSION)
    if not os.fspath(out):
        raise GridError("out must name a folder, and is empty", "bad_parameter")
    folder = Path(out)
    if version is None:
        settings = _as_begun(folder, settings)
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
        if earlier:
            # These differ at most in their format version, which a dataset keeps.
            settings = earlier.settings
        kept = _complete(folder, settings, earlier, run)
    shards = tuple(str(folder / slot.path) for slot in settings.slots())
    return Generation(str(folder), settings.rows, shards, kept)


def _sizes(count: object, splits: Mapping[str, object] | None) -> list[tuple[object, object]]:
    if splits is None:
        if count is None:
            raise TypeError("generate() needs count or splits")
        return [(ONLY_SPLIT, count)]
    if count is not None:
        raise GridError("give count or splits, not both", "bad_parameter")
    if not isinstance(splits, Mapping):
        raise TypeError(f"splits must map names to counts, and is a {type(splits).__name__}")
    return list(splits.items())


def _as_begun(folder: Path, settings: Settings) -> Settings:
    """The settings, with the generator version of the dataset that is in the folder, if any."""
    try:
        version = read_manifest(folder).settings.generator_version
    except GridError:
        # Claiming the folder refuses it, unless it is merely new.
        return settings
    known = all(version in TASKS[task].versions for task in settings.tasks)
    return replace(settings, generator_version=version) if known else settings


def _complete(folder: Path, settings: Settings, earlier: Manifest | None, run: _Run) -> int:
    """Write whatever the dataset lacks, and return how many shards it already had."""
    recorded = set(earlier.shards if earlier else ())
    shared_path = os.path.abspath(folder)
    jobs = [ShardJob(shared_path, settings, slot) for slot in settings.slots()]
    found = {shard for job in jobs if (shard := job.found())}
    # A shard that no digest vouches for is made again, and is kept if it comes out the same.
    shards = {s.path: s for s in found if s in recorded or has_receipt(folder, s)}

    # The manifest comes first, since it is what marks the folder as ours. A finished dataset keeps
    # its digests while it is mended, and its card, which its owner may have edited.
    if not recorded:
        publish(folder, MANIFEST, Manifest(settings).text())
        publish(folder, CARD, card_text(Manifest(settings)))
    (folder / "data").mkdir(exist_ok=True)
    with progress("generate", settings.rows, sum(s.rows for s in shards.values())) as advance:
        maps = _Maps(folder, settings)
        lacking = [job for job in jobs if job.slot.path not in shards]
        for _, members in groupby(lacking, lambda job: job.slot.split):
            split = list(members)
            taken = maps.before(split[0].slot)
            with closing(run([replace(job, taken=taken) for job in split], advance)) as made:
                shards.update((shard.path, shard) for shard in made)

    manifest = Manifest(settings, tuple(shards[job.slot.path] for job in jobs))
    if not recorded or not (folder / CARD).exists():
        publish(folder, CARD, card_text(manifest))
    if manifest != earlier:
        publish(folder, MANIFEST, manifest.text())
    return len(found.intersection(manifest.shards))


class _Maps:
    """The maps of the finished splits, each read once."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._unread = deque(StoredShard(folder, settings, at, None) for at in settings.slots())
        self._found = bytearray()

    def before(self, slot: Slot) -> Fingerprints | None:
        """Those of the splits before this shard's, sorted."""
        while self._unread[0].slot.split != slot.split:
            for record in sound_records(self._folder, [self._unread.popleft()], "scenes"):
                self._found += record.scene().map_fingerprint()
        return np.unique(np.frombuffer(self._found, np.uint64)) if self._found else None


def _run_here(
    workers: int, jobs: Sequence[ShardJob], advance: Advance
) -> Generator[Shard, None, None]:
    few = sum(len(job.slot.rows) for job in jobs) <= _FEW_ROWS
    processes = 1 if few else min(workers, len(jobs), _MAX_PROCESSES)
    threads = min(-(-workers // processes), _MAX_THREADS)
    return run_jobs([replace(job, threads=threads) for job in jobs], processes, advance)
