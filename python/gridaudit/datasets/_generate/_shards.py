"""Writing one shard: the unit of work for a process here or a worker on a cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gridaudit.datasets._generate._folder import appearing, leave_receipt
from gridaudit.datasets._layouts import TRACE_PROMPTS, Fingerprints, Row, make_rows, schema_of
from gridaudit.datasets._settings import Settings, Slot, digest, pieces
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
    "level",
    "prompt.list.element.role",
    "data_source",
    "reward_model.style",
    "reward_contract",
)


@dataclass(frozen=True, eq=False)
class ShardJob:
    """A shard to write. `taken` are the maps of the splits before its own, sorted."""

    folder: str
    settings: Settings
    slot: Slot
    taken: Fingerprints | None = None
    threads: int = 1

    @property
    def file(self) -> Path:
        return Path(self.folder, self.slot.path)

    @property
    def stamp(self) -> bytes:
        """Stored in the shard, to tell it from one of another dataset or place."""
        return digest([self.settings.stored(), self.slot.number]).encode()

    def found(self) -> Shard | None:
        """What an earlier run left, which may have been damaged since."""
        try:
            with self.file.open("rb") as stream:
                if (pq.read_metadata(stream).metadata or {}).get(_STAMP) != self.stamp:
                    return None
        except (OSError, ValueError, pa.ArrowException):
            return None
        return self._measured()

    def __call__(self, advance: Callable[[int], object]) -> Shard:
        """Write the shard, telling `advance` of each batch of rows."""
        schema = schema_of(self.settings)
        with (
            appearing(Path(self.folder), self.slot.path) as stream,
            pq.ParquetWriter(
                stream,
                schema.with_metadata({**schema.metadata, _STAMP: self.stamp}),
                compression=dict.fromkeys(_COMPRESSED, "zstd"),
                use_dictionary=_REPETITIVE,
                write_statistics=False,
            ) as writer,
        ):
            for rows in self._row_groups():
                writer.write_batch(pa.RecordBatch.from_pylist(rows, schema))
                advance(len(rows))
        shard = self._measured()
        leave_receipt(Path(self.folder), shard)
        return shard

    def _row_groups(self) -> Iterator[list[Row]]:
        seed, _ = self.settings.series(self.slot.split)

        def make(numbers: range) -> list[Row]:
            return list(make_rows(self.settings, seed, numbers, self.taken))

        groups = pieces(self.slot.rows, _ROW_GROUP)
        if self.threads == 1:
            yield from map(make, groups)
            return
        # Drawing releases the GIL. The threads share the next group while this one is written, so
        # two groups are in memory however many threads there are.
        with ThreadPoolExecutor(self.threads) as pool:
            share = -(-_ROW_GROUP // self.threads)
            started = (pool.map(make, pieces(group, share)) for group in groups)
            for shares, _ in pairwise(chain(started, [iter(())])):
                yield list(chain(*shares))

    def _measured(self) -> Shard:
        return Shard(self.slot.path, len(self.slot.rows), *measure(self.file))
