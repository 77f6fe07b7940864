"""Reading a stranger's files: the limits on them, and paths that stay inside their folder."""

import errno
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from gridaudit._errors import GridError

MAX_MANIFEST_BYTES = 32 << 20
MAX_ROW_GROUP_BYTES = 256 << 20
MAX_RECORD_BYTES = 4 << 20
MAX_PICTURE_BYTES = 16 << 20
MAX_PICTURE_PIXELS = 1 << 24
MAX_SCENE_BOXES = 1024
MAX_BROKEN_LINES = 10_000

# A line this many times the limit ends the reading of its file, as it may have no end.
_HOPELESS_LINE = 16
# Arrow and Pillow report a failed allocation in zstd, Thrift or zlib only in an error's words.
_OUT_OF_MEMORY = re.compile("not enough memory|out of memory|bad_alloc", re.IGNORECASE)


def check_size(what: str, size: int, limit: int, unit: str = "bytes") -> None:
    """Refuse more than `limit` of something."""
    if size > limit:
        raise GridError(f"{what} has {size:,} {unit}, over the limit of {limit:,}", "too_large")


def inside(folder: Path, relative: str) -> Path:
    """The ordinary file that a dataset calls `relative`, with links followed."""
    # Windows' rules take both kinds of slash, so a dataset gets the same verdict everywhere.
    spelled = PureWindowsPath(relative)
    if spelled.anchor or ".." in spelled.parts:
        raise GridError("the path leads outside the dataset's folder", "outside_folder")
    try:
        path = Path(os.path.realpath(folder / relative))
        found = path.is_file()
    except (OSError, ValueError):
        raise GridError("no file can have this path", "missing_file") from None
    if not path.is_relative_to(os.path.realpath(folder)):
        raise GridError("the path leads outside the dataset's folder", "outside_folder")
    if not found:
        raise GridError("the file is missing", "missing_file")
    return path


def read_file(folder: Path, relative: str, limit: int) -> bytes:
    """All of a dataset's file."""
    path = inside(folder, relative)
    with unreadable():
        check_size("the file", path.stat().st_size, limit)
        return path.read_bytes()


def lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line. One past the record limit is cut just past it, so `parse` still refuses it."""
    while line := stream.readline(MAX_RECORD_BYTES + 1):
        yield line
        for _ in range(_HOPELESS_LINE):
            if line.endswith(b"\n") or not (line := stream.readline(MAX_RECORD_BYTES)):
                break
        else:
            raise GridError("a line is far over the size limit; the rest is unread", "too_large")


def parse(what: str, text: str | bytes) -> Any:
    """One JSON record."""
    if not isinstance(text, str | bytes):
        raise GridError(f"{what} is {text!r:.40}, not JSON text", "bad_record")
    if len(text) > MAX_RECORD_BYTES:
        raise GridError(f"{what} is over the limit of {MAX_RECORD_BYTES:,} bytes", "too_large")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GridError(f"{what} is not JSON: {error}", "bad_record") from None


@contextmanager
def malformed(what: str) -> Iterator[None]:
    """Turn whatever a record of the wrong shape raises inside the block into a `GridError`."""
    try:
        yield
    except GridError:
        raise
    except RecursionError:
        raise GridError(f"{what} is nested too deeply", "bad_record") from None
    except KeyError as error:
        raise GridError(f"{what} has no {error!s:.60}", "bad_record") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise GridError(f"{what} is malformed: {error!s:.200}", "bad_record") from None


@contextmanager
def unreadable(*errors: type[Exception]) -> Iterator[None]:
    """Turn a failure to read or decompress inside the block into a `GridError`."""
    errors = (OSError, *errors)
    try:
        yield
    except GridError:
        raise
    except PermissionError as error:
        raise GridError(f"the file cannot be read: {error.strerror}", "bad_file") from None
    except errors as error:
        raise_if_out_of_memory(error)
        cause = " ".join(str(error).split())
        raise GridError(f"the file is truncated or damaged: {cause:.200}", "bad_file") from None


def raise_if_out_of_memory(error: Exception) -> None:
    """A lack of memory says nothing about the file, so it must not be taken for damage."""
    if (
        isinstance(error, MemoryError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or _OUT_OF_MEMORY.search(str(error))
    ):
        raise MemoryError from error
