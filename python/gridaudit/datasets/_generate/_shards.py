"""Writing one shard: the unit of work for a process here or a worker on a cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gridaudit.datasets._generate._folder import appearing
from gridaudit.datasets._layouts import TRACE_PROMPTS, Row, make_rows, schema_of, to_batch
from gridaudit.datasets._settings import Settings, digest, shard_name
from gridaudit.datasets._storage._manifest import Shard, measure

# Writers and readers hold one row group at a time, so this bounds their memory.
_ROW_GROUP = 100
_STAMP = b"gridaudit"
# Pictures are compressed already, and the other columns are too short to gain.
_COMPRESSED = (
    "instance_id",
    "annotation_gt",
    "trace",
    "prompt.list.element.content",
    "reward_model.ground_truth",
    *TRACE_PROMPTS,
)
_REPETITIVE = (
    "task",
    "answer_gt",
    "prompt_mode",
    "prompt.list.element.role",
    "data_source",
    "reward_model.style",
    "reward_contract",
)


@dataclass(frozen=True)
class ShardJob:
    """Shard `number` of a dataset. `recorded` is its entry in a finished manifest."""

    folder: str
    settings: Settings
    number: int
    recorded: Shard | None = None
    threads: int = 1

    @property
    def file(self) -> Path:
        return Path(self.folder, shard_name(self.number))

    @property
    def rows(self) -> range:
        return self.settings.rows_of(self.number)

    @property
    def stamp(self) -> bytes:
        """Stored in the shard, to tell it from one of another dataset or place."""
        return digest([self.settings, self.number]).encode()

    def finished(self) -> Shard | None:
        """The shard, if an earlier run left it whole."""
        try:
            with self.file.open("rb") as stream:
                if (pq.read_metadata(stream).metadata or {}).get(_STAMP) != self.stamp:
                    return None
        except (OSError, ValueError, pa.ArrowException):
            return None
        shard = self._measured()
        return shard if self.recorded in (None, shard) else None

    def __call__(self, advance: Callable[[int], object]) -> Shard:
        """Write the shard, telling `advance` of each batch of rows."""
        schema = schema_of(self.settings.layout)
        with (
            appearing(Path(self.folder), shard_name(self.number)) as stream,
            pq.ParquetWriter(
                stream,
                schema.with_metadata({**schema.metadata, _STAMP: self.stamp}),
                compression=dict.fromkeys(_COMPRESSED, "zstd"),
                use_dictionary=_REPETITIVE,
                write_statistics=False,
            ) as writer,
        ):
            for rows in self._row_groups():
                writer.write_batch(to_batch(schema, rows))
                advance(len(rows))
        return self._measured()

    def _row_groups(self) -> Iterator[list[Row]]:
        make = partial(make_rows, self.settings)
        groups = _split(self.rows, _ROW_GROUP)
        if self.threads == 1:
            yield from map(make, groups)
            return
        # Drawing releases the GIL. The threads share the next group while this one is written, so
        # two groups are in memory however many threads there are.
        with ThreadPoolExecutor(self.threads) as pool:
            share = -(-_ROW_GROUP // self.threads)
            started = (pool.map(make, _split(group, share)) for group in groups)
            for pieces, _ in pairwise(chain(started, [iter(())])):
                yield list(chain(*pieces))

    def _measured(self) -> Shard:
        return Shard(shard_name(self.number), len(self.rows), *measure(self.file))


def _split(rows: range, size: int) -> list[range]:
    return [rows[at : at + size] for at in range(0, len(rows), size)]
