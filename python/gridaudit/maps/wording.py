"""The parts that messages about files are made of."""

import re
import shlex
from array import array
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple


class Spelling(NamedTuple):
    """Writes an option as its user would type it: as a flag, or as a keyword."""

    as_flags: bool

    def __call__(self, name: str, value: str | int | None = None) -> str:
        if not self.as_flags:
            return f"{name}={'' if value is None else repr(value)}"
        flag = f"--{name.replace('_', '-')}"
        return flag if value is None or value is True else f"{flag} {shlex.quote(str(value))}"

    def sides(self, conjunction: str) -> str:
        """The two options that tell floor from walls."""
        return f"{self('passable')} {conjunction} {self('walls')}"


def at(source: str, line: int, column: int = 0) -> str:
    """Name a place from its 0-based line and column, counting from 1 as editors do."""
    return f"{source}, line {line + 1}, column {column + 1}"


class Places:
    """Names the place of any offset in a text."""

    def __init__(self, source: str, text: str) -> None:
        self._source = source
        self._text = text

    @cached_property
    def _line_starts(self) -> "array[int]":
        starts = array("q", [0])
        starts.extend(match.end() for match in re.finditer("\n", self._text))
        return starts

    def at(self, offset: int) -> str:
        """The place of `text[offset]`."""
        line = bisect_right(self._line_starts, offset) - 1
        return at(self._source, line, offset - self._line_starts[line])


def quoted(text: str) -> str:
    """Users' text as it appears in a message: escaped, and cut short if it is long."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def counted(count: int, noun: str) -> str:
    """`1 row`, `2 rows`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
