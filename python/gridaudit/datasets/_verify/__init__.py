"""Verifying a dataset."""

import os
from contextlib import closing
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import SupportsIndex

import numpy as np

from gridaudit._errors import GridError
from gridaudit._saving import save_whole
from gridaudit.datasets._pool import cores, progress, run_jobs
from gridaudit.datasets._results import Failure, Verification
from gridaudit.datasets._storage import open_dataset, sound_parts, sound_records, trusting
from gridaudit.datasets._storage._records import failure
from gridaudit.datasets._verify._page import page_text
from gridaudit.datasets._verify._tally import Seen, Tally, check_part

# One core checks this many rows in about the time that other processes take to start.
_FEW_ROWS = 300


def verify(
    path: str | os.PathLike[str],
    *,
    against: str | os.PathLike[str] | None = None,
    fail_on_overlap: bool = True,
    html: str | os.PathLike[str] | None = None,
    workers: SupportsIndex | None = None,
) -> Verification:
    """Check every label of a gridaudit or Trace dataset against its scene and its picture.

    Args:
        path: The dataset's folder.
        against: Another dataset, such as the training set, whose maps this one must not have.
        fail_on_overlap: With False, rows on a map of `against` are only counted.
        html: An `.html` file to write, with the findings and a gallery.
        workers: Cores to use. The default is all.

    Returns:
        A `Verification`. Wrong rows and damaged files are its `failures`, and raise nothing.

    Raises:
        GridError: `path` is no dataset, `against` is not a sound one, or a worker died.
        OSError: A folder does not exist, or the page could not be written.
        MemoryError: Memory ran out, so there is no verdict.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> datasets.verify("boards").ok, datasets.verify("boards", against="boards").ok
        (True, False)
    """
    processes = cores(workers)
    if html is not None:
        _check_page_path(Path(html))
    source = open_dataset(path)
    other = None if against is None else _seen(against)

    tally = Tally()
    tally.fail(source.failures)
    jobs = [partial(check_part, part, html is not None) for part in source.parts]
    with (
        progress("verify", source.rows) as advance,
        closing(run_jobs(jobs, processes if source.rows > _FEW_ROWS else 1, advance)) as parts,
    ):
        for part in parts:
            tally.merge(part)
    if not tally.rows and not tally.failure_count:
        raise GridError(
            f"{os.fspath(path)}: no row is of a task that gridaudit has", "unknown_task"
        )

    tasks = sorted(tally.tasks.items())
    findings = tuple(scenes.findings(task, other) for task, scenes in tasks)
    tally.fail(
        _overlap(source.listing, f"{task} in the split {split}", rows, "an earlier split")
        for task, scenes in tasks
        for split, rows in scenes.leaks()
    )
    if fail_on_overlap and against is not None:
        tally.fail(
            _overlap(source.listing, found.task, found.overlap, os.fspath(against))
            for found in findings
            if found.overlap
        )
    result = Verification(
        not tally.failure_count,
        os.fspath(path),
        source.format,
        tally.rows,
        tally.skipped,
        tally.failure_count,
        tuple(tally.failures),
        findings,
    )
    if html is not None:
        in_turn = chain(*zip_longest(*(scenes.exhibits for _, scenes in tasks)))
        exhibits = [*tally.exhibits, *filter(None, in_turn)]
        save_whole(html, page_text(result, exhibits).encode())
    return result


def _check_page_path(page: Path) -> None:
    """Fail before a long check, not after it, and never write over a dataset's own file."""
    if page.suffix.lower() not in (".html", ".htm") or page.is_dir():
        raise GridError(f"html must name an .html file, not {str(page)!r}", "bad_parameter")
    if not page.parent.is_dir():
        raise GridError(f"{page}: its folder does not exist", "bad_parameter")


def _seen(path: str | os.PathLike[str]) -> Seen:
    scenes, maps = bytearray(), bytearray()
    for record in sound_records(path, sound_parts(path), "scenes"):
        with trusting(path, record):
            scene = record.scene()
        scenes += scene.fingerprint()
        maps += scene.map_fingerprint()
    return Seen(np.frombuffer(scenes, np.uint64), np.frombuffer(maps, np.uint64))


def _overlap(file: str, whose: str, rows: int, where: str) -> Failure:
    counted = f"1 row of {whose} has" if rows == 1 else f"{rows:,} rows of {whose} have"
    return failure(GridError(f"{counted} a map that is also in {where}", "overlap"), file)
