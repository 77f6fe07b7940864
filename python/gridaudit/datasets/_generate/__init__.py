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
    Choices,
    Settings,
    Slot,
    recipe,
    sharded,
)
from gridaudit.datasets._storage import sound_records
from gridaudit.datasets._storage._manifest import MANIFEST, Manifest, Shard
from gridaudit.datasets._storage._stored import StoredShard
from gridaudit.tasks._series import TRAIN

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
    twins: bool = False,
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
    """Write a dataset that `datasets.load_dataset` loads, or complete an interrupted one.

    The same call keeps the sound shards of an earlier run, and makes those that are missing or
    damaged. `version` to `max_pixels` go to `tasks.generate`, each for the tasks that take it. The
    rows depend on none of the last three arguments.

    Args:
        tasks: "reachable_region_size", "reachable_chest_count", or a list of both.
        count: Instances of each task, as the one split `train`.
        splits: In place of `count`, the count of each split, as in `{"train": 900, "test": 100}`.
            A split's rows follow from its name and the seed, and no two splits share a map.
        seed: The series.
        out: A new or empty folder.
        mode: What the prompts ask for: "answer_and_annotation" or "answer_only".
        layout: Whose prompt columns the rows have: "trl", "verl" or "trace".
        twins: Whether each instance is followed by its twin, which doubles the rows.
        version: A pin. Any but this release's generator version, 3, is refused.
        level: How hard the scene is, from 1 to 5, or a `range` to draw from.
        answer: The count, or a `range` to draw from. By default all counts are equally likely.
        total_chest_count: A dungeon's chests, from 4 to 6.
        rows: A board's height in cells, from 6 to 32 at level 3.
        cols: A board's width, likewise.
        box_scale: The unit of the boxes: "pixels", or 1000 for thousandths of the picture.
        image_multiple: The picture's sides are multiples of this. The default is 28.
        min_pixels: The picture's least area. The default is 0.
        max_pixels: The picture's greatest area. The default is 1,003,520. With these three
            defaults, Qwen2.5-VL does not resize the picture.
        shard_size: Rows in a Parquet file.
        workers: Cores to use. The default is all.
        scheduler: The address of a Dask cluster to run on instead. Its workers must see `out`.

    Returns:
        A `Generation`.

    Raises:
        GridError: A setting is impossible, the folder holds something else or is in use, or a
            worker or the scheduler was lost. Finished shards are kept.
        OSError: A file could not be written, as on a full disk. Finished shards are kept.
        TypeError: An argument is of the wrong kind, or neither `count` nor `splits` is given.

    Examples:
        >>> from gridaudit import datasets
        >>> sizes = {"train": 4, "test": 2}
        >>> datasets.generate("reachable_chest_count", splits=sizes, out="dungeons").rows
        6
    """
    choices = Choices(
        mode=mode,
        twins=twins,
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
    shards = tuple(str(folder / slot.path) for slot in settings.slots())
    return Generation(str(folder), settings.rows, shards, kept)


def _sizes(count: object, splits: Mapping[str, object] | None) -> list[tuple[object, object]]:
    if splits is None:
        if count is None:
            raise TypeError("generate() needs count or splits")
        return [(TRAIN, count)]
    if count is not None:
        raise GridError("give count or splits, not both", "bad_parameter")
    if not isinstance(splits, Mapping):
        raise TypeError(f"splits must map names to counts, and is a {type(splits).__name__}")
    # A split gives way to those before it, so their order must not be the caller's.
    return sorted(splits.items(), key=lambda split: (split[0] != TRAIN, str(split[0])))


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
