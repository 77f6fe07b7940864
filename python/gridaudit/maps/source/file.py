"""A map file as a format's reader sees it. It does not know the legend."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import PurePath
from typing import Any, BinaryIO

from gridaudit._errors import GridError
from gridaudit.maps.source.limits import (
    MAX_LINES,
    MAX_MAPS,
    Allowance,
    check_limit,
    check_map_count,
)
from gridaudit.maps.wording import Spelling

# How much of a file is looked at to tell its format.
HEAD = 4096

_CHUNK_BYTES = 1 << 24
_FENCE = re.compile(r"^ {0,3}`{3,}+[^`\n]{0,80}$", re.MULTILINE)
# In order. CR CR LF is what Python's csv module writes on Windows without newline="".
_RESPELLINGS = (
    ("\r\r\n", "\n"),
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\N{ZERO WIDTH NO-BREAK SPACE}", ""),
    ("\N{VARIATION SELECTOR-16}", ""),
    ("\N{NO-BREAK SPACE}", " "),
)


@dataclass(eq=False)
class File:
    """A file's content, and the two options that say how it is split into cells."""

    data: bytes
    # What messages call it.
    source: str
    option: Spelling
    labels: str | None = None
    format: str | None = None
    # What a format has learnt about a folder, for the other files of the same run.
    folders: dict[str, Any] = field(default_factory=dict)
    allowance: Allowance = field(default_factory=Allowance)

    @cached_property
    def suffix(self) -> str:
        """The extension, in lower case."""
        return PurePath(self.source).suffix.lower()

    @cached_property
    def text(self) -> str:
        """The content as text, less Markdown's fences. It takes the place of `data`."""
        text, self.data = decode(self.data, self.source), b""
        if "```" in text and len(_FENCE.findall(text)) % 2 == 0:
            text = _FENCE.sub("", text)
        if not text or text.isspace():
            raise GridError(f"{self.source}: the file is empty", "no_map")
        return text

    @cached_property
    def lines(self) -> list[str]:
        """The lines of `text`."""
        return self.text.split("\n")

    def check_runs(self, is_row: Callable[[str], bool]) -> None:
        """Refuse more runs of rows than a file may have maps, before `lines` takes its memory."""
        if self.text.count("\n") >= 2 * MAX_MAPS:
            lines = map(itemgetter(1), re.finditer("(.*)\n?", self.text))
            runs = map(itemgetter(0), groupby(map(lru_cache(1024)(is_row), lines)))
            check_map_count(self.source, sum(runs))

    @property
    def head(self) -> Iterator[str]:
        """The lines that are not blank, without the memory that all of `lines` takes."""
        return filter(str.strip, (line[0] for line in re.finditer(".+", self.text)))


def read_bytes(stream: BinaryIO, source: str, limit: int) -> bytes:
    """All of a stream. A pipe has no size to check beforehand, so it is cut off at the limit."""
    if stream.seekable():
        here = stream.tell()
        check_limit(source, stream.seek(0, 2) - here, limit, "bytes in a file")
        stream.seek(here)
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(_CHUNK_BYTES):
        size += len(chunk)
        check_limit(source, size, limit, "bytes in a file")
        chunks.append(chunk)
    return b"".join(chunks)


def decode(data: bytes, source: str) -> str:
    """The text of a file, with `\\n` ending each line and no invisible marks."""
    text = data.decode(json.detect_encoding(data), "replace")
    if "\0" in text:
        raise GridError(
            f"{source}: not text, a .npy array, or a PNG, PGM or BMP picture", "bad_file"
        )
    for spelling, plain in _RESPELLINGS:
        if spelling[0] in text:
            text = text.replace(spelling, plain)
    check_limit(source, text.count("\n"), MAX_LINES, "lines in a file")
    return text.removesuffix("\x1a")
