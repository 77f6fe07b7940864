"""JSON as people save it: with titles above it, trailing commas, and several values to a file."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._source import (
    COMMENT,
    MAX_LINES,
    WORD,
    Places,
    check_limit,
    check_map_count,
    quoted,
    title_text,
)

# Parsed JSON takes several times the room of its text.
MAX_JSON_BYTES = 1 << 28
MAX_NESTING = 32

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
# Strings are matched too, so that what is inside them is left alone.
_LENIENCIES = re.compile(rf"{_STRING}|//[^\n]*|,(?=(?:\s|//[^\n]*+)*+[\]}}])")
_DELETE_SPACE = dict.fromkeys(map(ord, " \t\n"))
_STRINGS = re.compile(_STRING)
_ALL_BUT_BRACKETS = bytes(sorted(set(range(256)) - set(b"[]{}")))
_GAP = re.compile(r"[\s,]*")
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True)
class Document:
    """One top-level value, which begins at `text[offset]`."""

    value: Any
    text: str
    offset: int
    title: str | None


def documents(text: str, source: str, nesting: int = MAX_NESTING) -> Iterator[Document]:
    """Each top-level value of a file."""
    check_limit(source, len(text), MAX_JSON_BYTES, "bytes in a JSON file")
    check_map_count(source, text.count("]\n[") + 1)
    strict = text
    if any(map(text.translate(_DELETE_SPACE).__contains__, ("//", ",]", ",}"))):
        # Spaces in their place keep every offset true.
        strict = _LENIENCIES.sub(lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    _check_nesting(strict, source, nesting)
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    title: str | None = None
    offset = _skip(_SPACE, text, 0)
    while offset < len(text):
        if text[offset] not in '[{"':
            line = text[offset : text.find("\n", offset) % (len(text) + 1)]
            if COMMENT.match(line) or (WORD.search(line) and not re.search(r"[\[{]", line)):
                title = title or title_text(line) or None
                offset = _skip(_SPACE, text, offset + len(line))
                continue
        try:
            value, end = decoder.raw_decode(strict, offset)
        except json.JSONDecodeError as error:
            problem = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(
                " starting"
            )
            place = Places(source, text).at(error.pos)
            raise GridError(f"{place}: not valid JSON: {problem}", "bad_json") from None
        except ValueError as error:
            problem = str(error) if isinstance(error, GridError) else "a number is too long"
            place = Places(source, text).at(offset)
            raise GridError(f"{place}: {problem}", "bad_json") from None
        yield Document(value, strict, offset, title)
        title, offset = None, _skip(_GAP, text, end)


def item_offsets(text: str, offset: int) -> Iterator[int]:
    """Where each item of the valid list at `text[offset]` begins, and then where the list ends."""
    decoder = json.JSONDecoder()
    offset = _skip(_SPACE, text, offset + 1)
    while text[offset] != "]":
        yield offset
        offset = _skip(_GAP, text, decoder.raw_decode(text, offset)[1])
    yield offset


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise GridError(f"the field {quoted(key)} is given twice", "bad_json")
        fields[key] = value
    return fields


def _check_nesting(text: str, source: str, nesting: int) -> None:
    bare = _STRINGS.sub("", text) if '"' in text else text
    brackets = bare.encode("ascii", "ignore").translate(None, _ALL_BUT_BRACKETS)
    check_limit(source, len(brackets) // 2, MAX_LINES, "lists in a file")
    opens = np.isin(np.frombuffer(brackets, np.uint8), list(b"[{"))
    depths = np.cumsum(2 * opens.astype(np.int8) - 1, dtype=np.int32)
    # Closing brackets in a title must not hide the depth of what follows.
    depths -= np.minimum(np.minimum.accumulate(depths), 0)
    check_limit(source, int(depths.max(initial=0)), nesting, "levels of nesting")
