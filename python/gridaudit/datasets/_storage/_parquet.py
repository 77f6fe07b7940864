"""Reading a stranger's Parquet file within limits, and without letting it abort the process."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, NoReturn

import pyarrow as pa
import pyarrow.parquet as pq

from gridaudit.datasets._storage._reading import MAX_ROW_GROUP_BYTES, check_size

PARQUET_ERRORS = (pa.ArrowException, ValueError, OverflowError)

_BATCH_ROWS = 100
# A row has one picture and one message. Far longer lists can hide in a few bytes of Parquet.
_MAX_LIST_LENGTH = 16


def open_parquet(stream: IO[bytes]) -> pq.ParquetFile:
    # Reading ahead starts a thread that holds Python's buffers. If it lets go of them while the
    # interpreter is closing, the process aborts.
    return pq.ParquetFile(stream, pre_buffer=False)


def rows_of_group(file: pq.ParquetFile, group: int, columns: list[str]) -> Iterator[dict[str, Any]]:
    """These columns of each row, once the group is known to be within the limits."""
    _check_footer(file, group, columns)
    stated = file.metadata.row_group(group)
    leaves = (file.schema.column(at).path for at in range(len(file.schema)))
    chunks = {
        leaf: stated.column(at)
        for at, leaf in enumerate(leaves)
        if leaf.partition(".")[0] in columns
    }
    size = sum(chunk.total_uncompressed_size for chunk in chunks.values())
    check_size("the row group", size, MAX_ROW_GROUP_BYTES)
    for leaf, chunk in chunks.items():
        check_size(leaf, chunk.num_values, _MAX_LIST_LENGTH * stated.num_rows, "values")
    # Parquet may store one large value once for many rows, so each row could be the group's size.
    batch_rows = min(max(MAX_ROW_GROUP_BYTES // max(size, 1), 1), _BATCH_ROWS)
    for batch in file.iter_batches(batch_rows, [group], columns, use_threads=False):
        yield from batch.to_pylist()


def _check_footer(file: pq.ParquetFile, group: int, columns: list[str]) -> None:
    """Raise if the footer's entry for one of these columns is damaged.

    Asking pyarrow for such an entry aborts the process, whereas its reader raises. A buffered
    reader opens every entry before it reads a page, so it is stopped there, with nothing unpacked.
    """
    reader = pq.ParquetFile(_NoPages(), metadata=file.metadata, buffer_size=1, pre_buffer=False)
    with suppress(_PageWantedError):
        next(reader.iter_batches(1, [group], columns, use_threads=False), None)


class _PageWantedError(Exception):
    pass


class _NoPages(io.RawIOBase):
    """A file larger than any other, which cannot be read."""

    def readable(self) -> bool:
        return True

    def seek(self, *_: int) -> int:
        return self.tell()

    def tell(self) -> int:
        return 1 << 60

    def read(self, *_: int) -> NoReturn:
        raise _PageWantedError
