"""NumPy's `.npy`: a grid or a stack of grids. Nothing is ever unpickled."""

import io
import math
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.layers.symbols import BYTE_VALUES, VALUES, Codes, Symbols, symbol_of
from gridaudit.maps.source.file import File
from gridaudit.maps.source.limits import MAX_SYMBOLS, Allowance, check_limit

SUFFIXES = (".npy",)

_MAGIC = b"\x93NUMPY"

_HEADER_READERS = {
    (1, 0): npy_format.read_array_header_1_0,
    (2, 0): npy_format.read_array_header_2_0,
    # Version 3 differs from 2 only in allowing UTF-8 in field names, which no grid has.
    (3, 0): npy_format.read_array_header_2_0,
}


def recognises(file: File) -> bool:
    return file.data.startswith(_MAGIC)


def read(file: File) -> Iterator[Symbols]:
    """Every map in a file that `np.save` wrote to, once or several times."""
    data, source, allowance = file.data, file.source, file.allowance
    if not recognises(file):
        raise GridError(f"{source}: not a .npy array; write one with np.save", "bad_file")
    stream = io.BytesIO(data)
    count = 0
    while stream.tell() < len(data):
        array = _read_array(stream, data, source, allowance)
        alone = count == 0 and array.ndim == 2 and stream.tell() == len(data)
        for grid in array if array.ndim == 3 else [array]:
            where = source if alone else f"{source}[{count}]"
            yield Symbols(*_encode(grid, where), VALUES, partial(_locate, where))
            count += 1


def _locate(where: str, row: int, col: int) -> str:
    return f"{where}, cell ({row}, {col})"


def _read_array(stream: io.BytesIO, data: bytes, source: str, allowance: Allowance) -> NDArray[Any]:
    # np.load would set aside the memory that the header claims before reading any of it.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            shape, fortran_order, dtype = _HEADER_READERS[npy_format.read_magic(stream)](stream)
    except Exception as error:  # numpy lets through whatever Python's own parser raises.
        raise GridError(f"{source}: the .npy header is damaged", "bad_file") from error
    if dtype.hasobject:
        raise GridError(
            f"{source}: holds pickled objects, which are never loaded; save an array of numbers",
            "bad_file",
        )
    if dtype.kind not in "biufUS" or not dtype.itemsize:
        raise GridError(f"{source}: cells must be numbers or symbols, not {dtype}", "bad_file")
    if len(shape) not in (2, 3):
        raise GridError(
            f"{source}: the array has shape {shape}; a map has 2 dimensions and a stack 3",
            "bad_file",
        )
    shape = tuple(map(int, shape))
    allowance.take(source, shape[-2], shape[-1], math.prod(shape[:-2]))
    offset, count = stream.tell(), math.prod(shape)
    if count * dtype.itemsize > len(data) - offset:
        raise GridError(f"{source}: the file is too short for its shape {shape}", "bad_file")
    stream.seek(count * dtype.itemsize, io.SEEK_CUR)
    cells = np.frombuffer(data, dtype, count, offset)
    return cells.reshape(shape, order="F" if fortran_order else "C")


def _encode(grid: NDArray[Any], where: str) -> Codes:
    if grid.dtype.kind == "b":
        # A true bool may hold any nonzero byte.
        return (grid.view(np.uint8) != 0).view(np.uint8), BYTE_VALUES
    if grid.dtype.kind in "US":
        return _encode_strings(grid, where)
    with np.errstate(invalid="ignore"):
        codes = grid.astype(np.uint8)
        if (codes == grid).all():
            return codes, BYTE_VALUES
        values = np.unique(grid)
    check_limit(where, len(values), MAX_SYMBOLS, "distinct values in a map")
    return np.searchsorted(values, grid), tuple(symbol_of(str(value)) for value in values.tolist())


def _encode_strings(grid: NDArray[Any], where: str) -> Codes:
    # As raw bytes, because a damaged file may hold what is no character at all.
    raw = grid.view(np.dtype((np.void, grid.dtype.itemsize)))
    values, codes = np.unique(raw, return_inverse=True)
    check_limit(where, len(values), MAX_SYMBOLS, "distinct values in a map")
    encoding = "latin-1"
    if grid.dtype.kind == "U":
        encoding = "utf-32-be" if grid.dtype.str.startswith(">") else "utf-32-le"
    try:
        symbols = [value.tobytes().decode(encoding).rstrip("\0") for value in values]
    except UnicodeDecodeError as error:
        raise GridError(f"{where}: the array's text is damaged", "bad_file") from error
    return codes.reshape(grid.shape), tuple(map(symbol_of, symbols))
