"""A dataset's rows with no files."""

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count as counting
from typing import Any, Literal, SupportsIndex, Unpack, overload

import pyarrow as pa

from gridaudit.datasets._layouts import Row, make_rows, schema_of, to_batch
from gridaudit.datasets._settings import MAX_COUNT, Choices, Recipe, recipe, whole

_BATCH_ROWS = 256


@dataclass(frozen=True)
class Rows(Sequence[Row]):
    """Some rows of a series, each made when it is asked for."""

    _recipe: Recipe
    _numbers: range

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, at: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> "Rows": ...
    def __getitem__(self, at: SupportsIndex | slice) -> "Row | Rows":
        if isinstance(at, slice):
            return Rows(self._recipe, self._numbers[at])
        if not -len(self) <= operator.index(at) < len(self):
            raise IndexError(f"there is no row {at} among {len(self):,}")
        return next(make_rows(self._recipe, [self._numbers[at]]))

    def __iter__(self) -> Iterator[Row]:
        return make_rows(self._recipe, self._numbers)

    def to_dataset(self) -> Any:
        """A Hugging Face `Dataset`, as TRL wants. It holds every row in memory."""
        schema, starts = schema_of(self._recipe), range(0, len(self), _BATCH_ROWS)
        batches = (to_batch(schema, list(self[at : at + _BATCH_ROWS])) for at in starts)
        return _hugging_face().Dataset(pa.Table.from_batches(batches, schema))


@dataclass(frozen=True)
class EndlessRows:
    """All the rows of a series. The workers of a PyTorch `DataLoader` share them out."""

    _recipe: Recipe

    def __getitem__(self, at: SupportsIndex) -> Row:
        if (number := operator.index(at)) < 0:
            raise IndexError(f"rows without end have no row {number}")
        return next(make_rows(self._recipe, [number]))

    def __iter__(self) -> Iterator[Row]:
        loading = sys.modules.get("torch.utils.data")
        worker = loading and loading.get_worker_info()
        numbers = counting(worker.id, worker.num_workers) if worker else counting()
        return make_rows(self._recipe, numbers)

    def to_dataset(self) -> Any:
        """A Hugging Face `IterableDataset`, as TRL wants, with the pictures decoded."""
        library = _hugging_face()
        features = library.Features.from_arrow_schema(schema_of(self._recipe))
        return library.IterableDataset.from_generator(self._every_row, features=features)

    def _every_row(self) -> Iterator[Row]:
        # The library gives a generator to one worker alone, which must then skip nothing.
        return make_rows(self._recipe, counting())


def _hugging_face() -> Any:
    try:
        import datasets
    except ModuleNotFoundError as error:
        message = f"to_dataset needs Hugging Face's library: run pip install datasets ({error})"
        raise ModuleNotFoundError(message, name=error.name) from error
    return datasets


@overload
def rows(
    tasks: str | Iterable[str],
    seed: SupportsIndex = 0,
    count: None = None,
    layout: Literal["trl", "verl", "trace"] = "trl",
    **choices: Unpack[Choices],
) -> EndlessRows: ...
@overload
def rows(
    tasks: str | Iterable[str],
    seed: SupportsIndex = 0,
    count: SupportsIndex = ...,
    layout: Literal["trl", "verl", "trace"] = "trl",
    **choices: Unpack[Choices],
) -> Rows: ...
def rows(
    tasks: str | Iterable[str],
    seed: SupportsIndex = 0,
    count: SupportsIndex | None = None,
    layout: Literal["trl", "verl", "trace"] = "trl",
    **choices: Unpack[Choices],
) -> Rows | EndlessRows:
    """The rows that `generate` would store: `count` instances of each task, or without end.

    It takes `mode`, `version` and the task parameters as `generate` does. A row is made when it is
    asked for, by index or in a loop, and holds its picture as PNG bytes. The result pickles, suits
    a PyTorch `DataLoader`, and has `to_dataset()` for TRL.

    >>> some = rows(["reachable_region_size", "reachable_chest_count"], count=500, answer=3)
    >>> len(some), some[-1]["answer_gt"]
    (1000, '{"type": "integer", "value": 3}')
    """
    source = recipe(tasks, seed, layout, choices)
    if count is not None:
        return Rows(source, range(whole("count", count, 1, MAX_COUNT) * len(source.tasks)))
    # A `DataLoader` asks anything else for its length. Importing PyTorch here would take seconds.
    if loading := sys.modules.get("torch.utils.data"):
        loading.IterableDataset.register(EndlessRows)
    return EndlessRows(source)
