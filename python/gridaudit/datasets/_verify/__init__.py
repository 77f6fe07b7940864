"""Verifying a dataset."""

import os
from contextlib import closing
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import SupportsIndex

import numpy as np

from gridaudit._errors import GridError
from gridaudit.datasets._pool import cores, progress, run_jobs
from gridaudit.datasets._results import Verification
from gridaudit.datasets._storage import open_dataset, sound_records, trusting
from gridaudit.datasets._verify._page import page_text
from gridaudit.datasets._verify._tally import Fingerprints, Tally, check_part

# One core checks this many rows in about the time that other processes take to start.
_FEW_ROWS = 300


def verify(
    path: str | os.PathLike[str],
    *,
    against: str | os.PathLike[str] | None = None,
    html: str | os.PathLike[str] | None = None,
    workers: SupportsIndex | None = None,
) -> Verification:
    """Check every label of a gridaudit or Trace dataset against its scene and its picture.

    Wrong rows and damaged files are the result's `failures`; only a path that is no dataset
    raises. The `findings` count the scenes that are also in the dataset `against`. `html` names a
    page to write. The shards are shared among `workers` processes, one per core by default.
    """
    processes = cores(workers)
    if html is not None:
        _check_page_path(Path(html))
    source = open_dataset(path)
    others = None if against is None else _fingerprints(against)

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
    result = Verification(
        not tally.failure_count,
        os.fspath(path),
        source.format,
        tally.rows,
        tally.skipped,
        tally.failure_count,
        tuple(tally.failures),
        tuple(scenes.findings(task, others) for task, scenes in tasks),
    )
    if html is not None:
        in_turn = chain(*zip_longest(*(scenes.exhibits for _, scenes in tasks)))
        exhibits = [*tally.exhibits, *filter(None, in_turn)]
        Path(html).write_bytes(page_text(result, exhibits).encode(errors="backslashreplace"))
    return result


def _check_page_path(page: Path) -> None:
    """Fail before a long check, not after it, and never write over a dataset's own file."""
    if page.suffix.lower() not in (".html", ".htm") or page.is_dir():
        raise GridError(f"html must name an .html file, not {str(page)!r}", "bad_parameter")
    if not page.parent.is_dir():
        raise GridError(f"{page}: its folder does not exist", "bad_parameter")


def _fingerprints(path: str | os.PathLike[str]) -> Fingerprints:
    found = bytearray()
    for record in sound_records(path, "scenes"):
        with trusting(path, record):
            found += record.scene().fingerprint()
    return np.frombuffer(found, np.uint64)
