"""A file's bytes and text, the limits on them, and errors that name a place in them."""

import codecs
import re
from array import array
from bisect import bisect_right
from typing import BinaryIO

from gridaudit._errors import GridError

MAX_FILE_BYTES = 1 << 30
MAX_FILE_CELLS = 1 << 30
MAX_MAP_CELLS = 1 << 28
MAX_LINES = 1 << 24
MAX_MAPS = 1 << 20
MAX_SYMBOLS = 1 << 20

COMMENT = re.compile(r"[ \t]*(?:;+|//+)")
# Two different letters side by side: `XXXX` is a wall, not a word.
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")

_CHUNK_BYTES = 1 << 24
_FENCE = re.compile(r"^ {0,3}`{3,}+[^`\n]{0,80}$", re.MULTILINE)

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

# In order. CR CR LF is what Python's csv module writes on Windows without newline="".
_RESPELLINGS = (
    ("\r\r\n", "\n"),
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\N{ZERO WIDTH NO-BREAK SPACE}", ""),
    ("\N{VARIATION SELECTOR-16}", ""),
    ("\N{NO-BREAK SPACE}", " "),
)


def at(source: str, line: int, column: int = 0) -> str:
    """Name a place from its 0-based line and column, counting from 1 as editors do."""
    return f"{source}, line {line + 1}, column {column + 1}"


class Places:
    """Names the place of any offset in a text."""

    def __init__(self, source: str, text: str) -> None:
        self._source = source
        self._line_starts = array("q", [0])
        self._line_starts.extend(match.end() for match in re.finditer("\n", text))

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


def check_limit(place: str, count: int, limit: int, things: str) -> None:
    """Refuse more than `limit` of something."""
    if count > limit:
        raise GridError(f"{place}: more than the limit of {limit:,} {things}", "too_large")


def check_map_count(place: str, count: int) -> None:
    """Refuse too many maps. A reader that can count them beforehand does."""
    check_limit(place, count, MAX_MAPS, "maps in a file")


class Allowance:
    """Counts the maps and cells of one file, to refuse too many before they take memory."""

    def __init__(self) -> None:
        self._maps = 0
        self._cells = 0
        self._tiles = 0

    def check(self, place: str, rows: int, cols: int) -> None:
        """Refuse a shape that no map may have."""
        check_limit(place, rows * cols, MAX_MAP_CELLS, f"cells in a map ({rows:,} by {cols:,})")

    def take_layer(self, place: str, rows: int, cols: int) -> None:
        """Account for one more layer of an editor's tiles, which take up to four bytes each."""
        self.check(place, rows, cols)
        self._tiles += rows * cols
        check_limit(place, self._tiles, MAX_MAP_CELLS, "cells in all the layers of a file")

    def take(self, place: str, rows: int, cols: int, maps: int = 1) -> None:
        """Account for `maps` more maps of this shape."""
        if min(rows, cols, maps) <= 0:
            raise GridError(f"{place}: the map has no cells", "no_map")
        self._maps += maps
        self._cells += maps * rows * cols
        self.check(place, rows, cols)
        check_map_count(place, self._maps)
        check_limit(place, self._cells, MAX_FILE_CELLS, "cells in a file")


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


def decode(data: bytes, source: str, *, fenced: bool = True) -> str:
    """The text of a file, with `\\n` ending each line and no invisible marks.

    Bytes that are not UTF-8 become surrogates: tolerated in a title, and an error in a map.
    `fenced` says that lines of backticks may be Markdown's, and no part of the content.
    """
    encoding = _encoding(data)
    try:
        text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise GridError(
            f"{source}: not text, a .npy array, or a PNG, PGM or BMP picture", "bad_file"
        )
    for spelling, plain in _RESPELLINGS:
        if spelling[0] in text:
            text = text.replace(spelling, plain)
    check_limit(source, text.count("\n"), MAX_LINES, "lines in a file")
    text = text.removesuffix("\x1a")
    return _without_fences(text) if fenced and "```" in text else text


def _without_fences(text: str) -> str:
    """Blank out the Markdown fences around maps that were pasted from a chat or a page."""
    fences = 0
    for fence in _FENCE.finditer(text):
        width = len(fence[0])
        above = text[max(fence.start() - width - 2, 0) : fence.start()].split("\n")[-2:-1]
        below = text[fence.end() + 1 : fence.end() + width + 2].split("\n")[:1]
        rows = [line for line in above + below if len(line) == width and "```" not in line]
        # Between two lines of its own width, it could be a row.
        if len(rows) == 2 and not any(map(str.isalpha, fence[0])) and not above[0].istitle():
            return text
        fences += 1
    return text if fences % 2 else _FENCE.sub("", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[0:256:2], data[1:256:2]
    if 2 * odd.count(0) > len(odd) and 0 not in even:
        return "utf-16-le"
    if 2 * even.count(0) > len(even) and 0 not in odd:
        return "utf-16-be"
    return "utf-8"


def title_text(line: str) -> str:
    """A title without its comment mark."""
    marked = COMMENT.match(line)
    return legible(line[marked.end() if marked else 0 :].strip().removeprefix("# ").strip())


def legible(title: str) -> str:
    """A title whose bytes were not UTF-8, read as Windows wrote it."""
    try:
        title.encode()
    except UnicodeEncodeError:
        return title.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    return title
