"""Writing shards on a Dask cluster that shares the output folder."""

import logging
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from gridaudit._errors import GridError
from gridaudit._extras import needs_extra
from gridaudit._native import tasks as native
from gridaudit.datasets._generate._shards import ShardJob
from gridaudit.datasets._pool import Advance
from gridaudit.datasets._storage._manifest import MANIFEST, Shard, read_manifest

with needs_extra("dask"):
    import distributed

# Most of its functions have no annotations.
_dask: Any = distributed


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    """The cluster at this address, once its workers are known to make the same rows as we do."""
    # Dask would log each failure, often with a traceback, beside the error that we raise.
    with _dask.utils.silence_logging_cmgr(logging.CRITICAL), _connect(address) as client:
        try:
            _check_workers(client, address)
            yield Cluster(client)
        except Exception as error:
            cut_off = isinstance(error, CancelledError | _dask.comm.CommClosedError)
            if client.status == "running" and not cut_off:
                raise
            raise GridError(
                f"lost the scheduler at {address!r}; finished shards are kept, and the same "
                "command will complete the dataset",
                "no_scheduler",
            ) from error


def _check_workers(client: Any, address: str) -> None:
    replies = client.run(_check_version, native.GENERATOR_VERSION, on_error="return")
    for worker, reply in replies.items():
        if isinstance(reply, GridError):
            raise GridError(f"{worker}: {reply}", reply.code)
        if isinstance(reply, BaseException) and not isinstance(reply, OSError):
            raise GridError(f"{worker}: cannot run gridaudit: {reply!r}", "worker_failed")
    if not replies:
        logging.getLogger("gridaudit").warning("%s has no workers yet; waiting", address)


def _connect(address: str) -> Any:
    # In two steps, to close a client that fails to start. Left open, it stalls Python's exit.
    client = _dask.Client.__new__(_dask.Client)
    try:
        client.__init__(address, set_as_default=False)
    except Exception as error:
        with suppress(Exception):
            client.close()
        message = f"cannot reach a scheduler at {address!r}: {error}"
        raise GridError(message, "no_scheduler") from error
    return client


class Cluster:
    """A connection to a scheduler."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def run(self, jobs: Sequence[ShardJob], advance: Advance) -> Generator[Shard, None, None]:
        """Each job's shard, as it is finished. Dask gives a dead worker's jobs to the others."""
        # Iterating over the only reference to each future lets the cluster forget finished ones.
        for future in _dask.as_completed(
            self._client.map(_write, jobs, version=native.GENERATOR_VERSION, pure=False),
            loop=self._client.loop,
        ):
            try:
                shard: Shard = future.result()
            except (GridError, OSError, CancelledError):
                raise
            except Exception as error:
                raise GridError(
                    f"the cluster could not write a shard: {error!r}; finished shards are kept",
                    "worker_failed",
                ) from error
            advance(shard.rows)
            yield shard


def _check_version(wanted: int) -> None:
    if wanted != native.GENERATOR_VERSION:
        raise GridError(
            f"a worker has generator version {native.GENERATOR_VERSION}, not {wanted}; "
            "install the same gridaudit on every worker",
            "other_generator",
        )


def _write(job: ShardJob, version: int) -> Shard:
    # Again for each shard, since a worker may join at any time.
    _check_version(version)
    folder = Path(job.folder)
    if not (folder / MANIFEST).is_file() or read_manifest(folder).settings != job.settings:
        raise GridError(
            f"{job.folder}: a worker does not see this folder; all must share it under this path",
            "folder_not_shared",
        )
    return job(lambda _: None)
