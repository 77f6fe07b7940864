"""The files named on the command line."""

import glob
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from gridaudit._errors import GridError


def expand(paths: Sequence[str]) -> list[str]:
    """The paths, with wildcards expanded on Windows, whose shells leave that to the program."""
    if os.name != "nt":
        return list(paths)
    return [
        match
        for path in paths
        for match in ([] if os.path.exists(path) else sorted(glob.glob(path))) or [path]
    ]


def source_name(path: str) -> str:
    """What messages call an input."""
    return "<stdin>" if path == "-" else path


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`."""
    if path != "-":
        with open(path, "rb") as stream:
            yield stream
    elif sys.stdin is None:
        raise GridError("standard input is closed", "bad_file")
    else:
        yield sys.stdin.buffer
