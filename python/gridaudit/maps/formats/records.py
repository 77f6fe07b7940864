"""An editor's records, whose fields are checked as they are read, and the files that they name."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridaudit._errors import GridError
from gridaudit.maps.source.file import decode
from gridaudit.maps.source.json_text import json_values
from gridaudit.maps.source.limits import MAX_PARSED_BYTES, check_limit
from gridaudit.maps.wording import quoted

_OPENING = re.compile(r"""(?:\s|(?://|#).*+)*+\{(?:\s|//.*+)*+(?:"[^"\n]*+"\s*+:|\}\s*\Z)""")
# Far beyond any map, and small enough that sums of products stay exact.
_LARGEST = 1 << 40


class Fields:
    """A JSON object or an XML element. `place` is what messages call it."""

    __slots__ = ("place", "raw")

    def __init__(self, raw: Any, place: str) -> None:
        if not isinstance(raw, dict):
            raise GridError(
                f"{place}: a record is missing, or is not in curly brackets", "bad_file"
            )
        self.raw: dict[str, Any] = raw
        self.place = place

    def __contains__(self, key: str) -> bool:
        return self.raw.get(key) is not None

    def fault(self, problem: str) -> GridError:
        """The error for something wrong in this record."""
        return GridError(f"{self.place}: {problem}", "bad_file")

    def _wrong(self, key: str, wanted: str) -> GridError:
        if key not in self:
            return self.fault(f"{key} is missing")
        value = self.raw[key]
        shown = "" if isinstance(value, list | dict) else f", not {quoted(str(value))}"
        return self.fault(f"{key} must be {wanted}{shown}")

    def named(self, noun: str, name: str) -> "Fields":
        """This record, with its name added to its place."""
        return Fields(self.raw, f"{self.place}, {noun} {quoted(name)}")

    def text(self, key: str) -> str:
        """A string, which is empty if it is missing."""
        value = self.raw[key] if key in self else ""
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def number(self, key: str, default: float | None = None) -> float:
        """A number of a sensible size."""
        value = self.raw.get(key)
        value = default if value is None else value
        if type(value) is int and abs(value) <= _LARGEST:
            return float(value)
        with suppress(TypeError, ValueError, OverflowError):
            if abs(number := float(value)) <= _LARGEST:  # type: ignore[arg-type]
                return number
        if isinstance(value, int) or (isinstance(value, str) and value.isdecimal()):
            check_limit(self.place, _LARGEST + 1, _LARGEST, f"for {key}")
        raise self._wrong(key, "a number")

    def whole(self, key: str, default: int | None = None, least: int = -_LARGEST) -> int:
        """A whole number."""
        number = self.number(key, default)
        if not number.is_integer() or number < least:
            raise self._wrong(key, "a whole number" + f" from {least}" * (least > -_LARGEST))
        return int(number)

    def pair(self, key: str) -> tuple[float, float]:
        """A list of two numbers."""
        if len(self.items(key)) != 2:
            raise self._wrong(key, "two numbers")
        first, second = (Fields({key: item}, self.place).number(key) for item in self.items(key))
        return first, second

    def items(self, key: str) -> list[Any]:
        """A list, which is empty if it is missing."""
        value = self.raw[key] if key in self else []
        if not isinstance(value, list):
            raise self._wrong(key, "a list")
        return value

    def record(self, key: str) -> "Fields":
        """A record inside this one, which is empty if it is missing."""
        return Fields(self.raw[key] if key in self else {}, self.place)

    def records(self, key: str) -> Iterator["Fields"]:
        """A list of records."""
        return (Fields(item, self.place) for item in self.items(key))

    def cells(self, values: Any, rows: int, cols: int) -> NDArray[np.uint32]:
        """A number for each cell of a layer."""
        if len(values) != rows * cols:
            raise self.fault(f"{len(values):,} cells are written for its {cols:,} by {rows:,}")
        with suppress(TypeError, ValueError, OverflowError):
            kinds = set(map(type, values)) if isinstance(values, list) else {int}
            if kinds <= {int} or (kinds <= {int, float} and not any(v % 1 for v in values)):
                cells = np.asarray(values, np.int64 if isinstance(values, list) else None)
                if not cells.size or 0 <= cells.min() <= cells.max() < 1 << 32:
                    return cells.astype(np.uint32, copy=False).reshape(rows, cols)
        raise self.fault("a cell is not a whole number from 0 to 2^32 - 1")


def is_record(text: str, *keys: str) -> bool:
    """Whether a text is a JSON object in which each of some keys, or patterns of them, occurs."""
    return bool(_OPENING.match(text)) and all(re.search(rf'"(?:{key})"\s*:', text) for key in keys)


def json_record(text: str, source: str) -> Fields:
    """The one record that a JSON file holds."""
    found = json_values(text, source)
    first = next(found, None)
    if first is None or next(found, None) is not None:
        raise GridError(f"{source}: an editor's file holds exactly one JSON value", "bad_json")
    return Fields(first[0], source)


class UnavailableError(Exception):
    """A file that another names cannot be opened. The argument says which, and why."""


class Parts:
    """Opens the files that a map names: tilesets, templates and levels."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._bytes = 0

    def path(self, name: str, beside: str) -> str:
        """Where a file is, given its name in the file `beside`."""
        name = name.replace("\\", "/")
        if name.startswith("//") or re.match(r"[A-Za-z][\w+.-]+://", name):
            raise UnavailableError(f"{quoted(name)} is not a local file")
        return os.path.join(os.path.dirname(beside), name)

    def text(self, path: str) -> str:
        """The text of a regular file. Opening a pipe or a device could wait or act."""
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise UnavailableError(f"{path} is not a regular file")
            self._bytes += status.st_size
            check_limit(
                self._source, self._bytes, MAX_PARSED_BYTES, "bytes in the files that it names"
            )
            with open(path, "rb") as stream:
                data = stream.read(status.st_size)
        except GridError:
            raise
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or "not a file's name"
            raise UnavailableError(f"{path[:300]} cannot be read ({reason})") from error
        return decode(data, path)
