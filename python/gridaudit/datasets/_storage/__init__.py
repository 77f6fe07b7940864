"""Opening a dataset of either kind."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridaudit._errors import GridError
from gridaudit.datasets._results import Failure
from gridaudit.datasets._storage._manifest import MANIFEST
from gridaudit.datasets._storage._records import Depth, Part, Record, Source
from gridaudit.datasets._storage._stored import open_stored
from gridaudit.datasets._storage._trace_builds import INSTANCES, open_trace_build


def open_dataset(path: str | os.PathLike[str]) -> Source:
    """The dataset in a folder, which may also be named by the file that lists its contents."""
    folder = Path(path)
    folder.stat()
    if folder.name in (MANIFEST, INSTANCES) and not folder.is_dir():
        folder = folder.parent
    if os.path.lexists(folder / INSTANCES):
        return open_trace_build(folder)
    if os.path.lexists(folder / MANIFEST):
        return open_stored(folder)
    raise GridError(
        f"{folder}: not a dataset; give a folder that holds {MANIFEST} or Trace's {INSTANCES}",
        "not_a_dataset",
    )


def sound_parts(path: str | os.PathLike[str]) -> Sequence[Part]:
    """The parts of a dataset that is taken on trust. Results from only some would mislead."""
    source = open_dataset(path)
    for problem in source.failures:
        raise _refusal(path, problem)
    return source.parts


def sound_records(
    path: str | os.PathLike[str], parts: Iterable[Part], depth: Depth
) -> Iterator[Record]:
    """The rows of these parts of a dataset, which is refused if one cannot be read whole."""
    for part in parts:
        for item in part.read(depth):
            if isinstance(item, Failure):
                raise _refusal(path, item)
            if item.task is not None:
                yield item


@contextmanager
def trusting(path: str | os.PathLike[str], record: Record) -> Iterator[None]:
    """Refuse the dataset if this row of it turns out to be broken."""
    try:
        yield
    except GridError as error:
        raise _refusal(path, record.failure(error)) from None


def _refusal(path: str | os.PathLike[str], problem: Failure) -> GridError:
    return GridError(f"{os.fspath(path)}: {problem}", problem.code)
