"""A dataset's rows with no files."""

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count as counting
from typing import Any, Literal, SupportsIndex, Unpack, overload

import pyarrow as pa

from gridaudit._extras import needs_extra
from gridaudit.datasets._layouts import Row, make_rows, schema_of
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
        return next(_made(self._recipe, [self._numbers[at]]))

    def __iter__(self) -> Iterator[Row]:
        return _made(self._recipe, self._numbers)

    def to_dataset(self) -> Any:
        """Make every row now, for TRL's `train_dataset`.

        Returns:
            A Hugging Face `Dataset`, held in memory.

        Examples:
            >>> from gridaudit import datasets
            >>> datasets.rows("reachable_region_size", count=3).to_dataset().num_rows
            3
        """
        schema, starts = schema_of(self._recipe), range(0, len(self), _BATCH_ROWS)
        parts = (list(self[at : at + _BATCH_ROWS]) for at in starts)
        batches = (pa.RecordBatch.from_pylist(part, schema) for part in parts)
        return _hugging_face().Dataset(pa.Table.from_batches(batches, schema))


@dataclass(frozen=True)
class EndlessRows:
    """All the rows of a series. The workers of a PyTorch `DataLoader` share them out."""

    _recipe: Recipe

    def __getitem__(self, at: SupportsIndex) -> Row:
        if (number := operator.index(at)) < 0:
            raise IndexError(f"rows without end have no row {number}")
        return next(_made(self._recipe, [number]))

    def __iter__(self) -> Iterator[Row]:
        loading = sys.modules.get("torch.utils.data")
        worker = loading and loading.get_worker_info()
        numbers = counting(worker.id, worker.num_workers) if worker else counting()
        return _made(self._recipe, numbers)

    def to_dataset(self) -> Any:
        """Wrap the rows for TRL's `train_dataset`, which then needs `max_steps`.

        Returns:
            A Hugging Face `IterableDataset`, with the pictures decoded.

        Examples:
            >>> from gridaudit import datasets
            >>> endless = datasets.rows("reachable_region_size").to_dataset()
            >>> next(iter(endless))["images"][0].mode
            'RGB'
        """
        library = _hugging_face()
        features = library.Features.from_arrow_schema(schema_of(self._recipe))
        return library.IterableDataset.from_generator(self._every_row, features=features)

    def _every_row(self) -> Iterator[Row]:
        # The library gives a generator to one worker alone, which must then skip nothing.
        return _made(self._recipe, counting())


def _made(source: Recipe, numbers: Iterable[int]) -> Iterator[Row]:
    return make_rows(source, source.seed, numbers)


def _hugging_face() -> Any:
    # It takes a second or more to import, and only `to_dataset` needs it.
    with needs_extra("datasets"):
        import datasets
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
    """Give the rows of the split `train` with no files. Each is made when it is asked for.

    Args:
        tasks: "reachable_region_size", "reachable_chest_count", or a list of both.
        seed: The series.
        count: Instances of each task. With None, the rows have no end.
        layout: Whose prompt columns the rows have: "trl", "verl" or "trace".
        **choices: `mode`, `twins`, and `version` to `max_pixels`, as `generate` takes them.

    Returns:
        Rows to index or loop over, each a dict that holds its picture as PNG bytes. They pickle,
        suit a PyTorch `DataLoader`, and have `to_dataset()` for TRL.

    Raises:
        GridError: A setting is impossible.
        TypeError: An argument is unknown, or of the wrong kind.

    Examples:
        >>> from gridaudit import datasets
        >>> some = datasets.rows("reachable_chest_count", count=500, answer=3)
        >>> len(some), some[-1]["answer_gt"]
        (500, '{"type": "integer", "value": 3}')
    """
    source = recipe(tasks, seed, layout, choices)
    if count is not None:
        return Rows(source, range(whole("count", count, 1, MAX_COUNT) * source.rows_per_index))
    # A `DataLoader` asks anything else for its length. Importing PyTorch here would take seconds.
    if loading := sys.modules.get("torch.utils.data"):
        loading.IterableDataset.register(EndlessRows)
    return EndlessRows(source)
