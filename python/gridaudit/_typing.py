"""The forms that arguments may take, for the stubs and the Python modules alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridaudit._native import Grid, Tile


class ArrayLike(Protocol):
    """A numpy array, or anything that converts itself to one."""

    def __array__(self) -> NDArray[Any]: ...


Symbol: TypeAlias = SupportsFloat | str
GridLike: TypeAlias = Grid | str | ArrayLike | Sequence[Sequence[Symbol] | ArrayLike]
Legend: TypeAlias = Iterable[Symbol] | SupportsIndex | None
Cell: TypeAlias = Sequence[SupportsIndex] | ArrayLike | Tile
Cells: TypeAlias = Iterable[Cell] | ArrayLike | Tile
Steps: TypeAlias = Iterable[Sequence[Cell] | ArrayLike] | ArrayLike
Conditions: TypeAlias = Mapping[tuple[int, int], Tile | ArrayLike | Sequence[Sequence[bool]] | str]
Blocked: TypeAlias = Cells | None
Cost: TypeAlias = (
    ArrayLike | Sequence[Sequence[SupportsFloat] | ArrayLike] | Mapping[Any, SupportsFloat] | None
)

Mask: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]
# The step, the kind, the lock, the index, and the keys held afterwards.
Event: TypeAlias = tuple[int, Literal["door", "key", "target"], int, int, int]
Footing: TypeAlias = Literal["ground", "ladder", "air", "link"]
