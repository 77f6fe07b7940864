"""Every way to write down one grid, or one list of cells, and what comes of a call."""

import numpy as np
import pytest

from gridaudit import Grid, GridError


def drawn(*rows):
    return np.array([[symbol != "#" for symbol in row] for row in rows])


def strided(array):
    """The same values, among others that no legend accepts."""
    spaced = np.full([2 * side for side in array.shape], 7, array.dtype)
    spaced[::2, ::2] = array
    return spaced[::2, ::2]


def cropped(array):
    return np.pad(array, 3, constant_values=7)[3:-3, 3:-3]


def unaligned(array):
    buffer = np.zeros(array.nbytes + 1, np.uint8)
    shifted = buffer[1:].view(array.dtype).reshape(array.shape)
    shifted[...] = array
    return shifted


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def lines(mask):
    return ["".join(row) for row in np.where(mask, ".", "#")]


class Convertible:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


class Subclass(np.ndarray):
    pass


LAYOUTS = {
    "dense": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "transposed view": lambda array: array.T.copy().T,
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "upside down": lambda array: array[::-1].copy()[::-1],
    "strided": strided,
    "cropped": cropped,
    "unaligned": unaligned,
    "read-only": read_only,
}
DTYPES = ["?", "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8", "g"]
DTYPES += [">u2", ">i4", ">i8", ">f4", ">f8"]

GRID_FORMS = {
    f"{layout} {dtype}": lambda mask, arrange=arrange, dtype=dtype: arrange(mask.astype(dtype))
    for layout, arrange in LAYOUTS.items()
    for dtype in DTYPES
} | {
    "bools of 255": lambda mask: (mask.astype("u1") * 255).view("?"),
    "bools of 2, by column": lambda mask: np.asfortranarray(mask.astype("u1") * 2).view("?"),
    "strided bools of 2": lambda mask: strided(mask.astype("u1") * 2).view("?"),
    "lists of bools": lambda mask: mask.tolist(),
    "lists of ints": lambda mask: mask.astype(int).tolist(),
    "lists of floats": lambda mask: mask.astype(float).tolist(),
    "lists of numpy bools": lambda mask: [list(row) for row in mask],
    "lists of numpy floats": lambda mask: [list(row) for row in mask.astype("f4")],
    "tuples": lambda mask: tuple(map(tuple, mask.astype(int).tolist())),
    "list of arrays": lambda mask: list(mask.astype("i2")),
    "objects": lambda mask: mask.astype(int).astype(object),
    "strings": lines,
    "array of strings": lambda mask: np.array(lines(mask)),
    "one string": lambda mask: "\n" + "\n".join(lines(mask)) + "\n",
    "one string with CRLF": lambda mask: "\r\n".join(lines(mask)),
    "lists of characters": lambda mask: [list(line) for line in lines(mask)],
    "array of characters": lambda mask: np.where(mask, ".", "#"),
    "array of bytes": lambda mask: np.where(mask, b".", b"#"),
    "convertible": Convertible,
    "subclass": lambda mask: mask.view(Subclass),
    "Grid": Grid,
}


def pairs(cells, dtype="i8"):
    return np.array(cells, dtype).reshape(-1, 2)


CELL_LIST_FORMS = {
    "tuples": list,
    "lists": lambda cells: [list(cell) for cell in cells],
    "tuple of tuples": tuple,
    "iterator": iter,
    "numpy integers": lambda cells: [tuple(cell) for cell in pairs(cells, "i2")],
    "list of arrays": lambda cells: list(pairs(cells)),
    "array": pairs,
    "array by column": lambda cells: np.asfortranarray(pairs(cells)),
    "big-endian array": lambda cells: pairs(cells, ">i4"),
    "strided array": lambda cells: strided(pairs(cells)),
    "unaligned array": lambda cells: unaligned(pairs(cells)),
}


def outcome(function, *args, **options):
    """A call's result in a form that `==` compares, or the kind of error that it raised."""
    try:
        result = function(*args, **options)
    except GridError as error:
        batch_item = str(error).partition(":")[0] if str(error).startswith("item ") else None
        return "GridError", error.code, batch_item
    except TypeError:
        return "TypeError"
    if isinstance(result, np.ndarray):
        return result.dtype, result.shape, result.tolist()
    return result.to_dict() if hasattr(result, "to_dict") else result


def refusal(code, function, *args, **options):
    """The message of the `GridError` with `code` that a call must raise."""
    with pytest.raises(GridError) as caught:
        function(*args, **options)
    assert caught.value.code == code
    return str(caught.value)
