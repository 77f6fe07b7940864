"""Reading a model's responses: JSON lines of `instance_id` and `response`, or a batch's output."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, NamedTuple

from gridaudit._errors import GridError
from gridaudit.datasets._score._batches import batch_replies
from gridaudit.datasets._storage._reading import malformed

Responses = str | os.PathLike[str] | IO[bytes] | Iterable[Mapping[str, Any]]

MAX_LINE_CHARACTERS = 16 << 20

_KEYS = ("instance_id", "response")
# A byte order mark, also where files were joined, and the end-of-file mark of DOS.
_PADDING = " \t\r\n\ufeff\x1a"
_ADVICE = "write one whole object on each line"
_OTHER_FORMS = {
    "```": "a Markdown fence",
    "#": "a comment",
    "//": "a comment",
    "[": "the start of an array",
    "{'": "single quotes, as Python prints a dict",
}
# A first field that is a heading, an id or empty, then a separator; or Excel's line that names one.
_TABLE_ROW = re.compile(r'(?:"[^"]*"|[\w:.-]*(?: \w+)?|sep=) *[,;\t|]')
_UNPACK = "unpack it first"
_CONVERT = "write its rows as JSON Lines"
_SIGNATURES = {
    b"\x1f\x8b": f"a gzip file; {_UNPACK}, or pipe it in with gzip -dc",
    b"\x28\xb5\x2f\xfd": f"a zstd file; {_UNPACK}",
    b"BZh": f"a bzip2 file; {_UNPACK}",
    b"\xfd7zX": f"an xz file; {_UNPACK}",
    b"PK\x03\x04": f"a zip archive, such as a spreadsheet or an Inspect log; {_CONVERT}",
    b"PAR1": f"a Parquet file; {_CONVERT}",
}


class Response(NamedTuple):
    """A line, which `place` names in a message. A failed request has no `texts`."""

    place: str
    instance_id: str
    texts: list[str]


def name_of(responses: Responses) -> str:
    """What messages call the responses."""
    if isinstance(responses, str | os.PathLike):
        return os.fspath(responses)
    return str(getattr(responses, "name", "responses"))


def read_responses(responses: Responses) -> Iterator[Response]:
    """Each response in a file, an open file, or mappings."""
    if isinstance(responses, str | os.PathLike):
        with open(responses, "rb") as stream:
            yield from _from_bytes(stream, name_of(responses))
    elif isinstance(responses, io.IOBase):
        read = _from_text if isinstance(responses, io.TextIOBase) else _from_bytes
        yield from read(responses, name_of(responses))
    elif isinstance(responses, Mapping | bytes) or not isinstance(responses, Iterable):
        kind = type(responses).__name__
        raise TypeError(f"responses must be a path, a file or a list of mappings, not {kind}")
    else:
        for index, fields in enumerate(responses):
            yield _response(f"responses[{index}]", fields)


def _from_bytes(stream: Any, name: str) -> Iterator[Response]:
    buffered = io.BufferedReader(stream)
    start = buffered.peek(4)[:4]
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            buffered.detach()
            raise GridError(f"{name}: not JSON Lines but {kind}", "bad_response")
    # Windows shells write UTF-16. A stray byte can only be in prose, which no score depends on.
    encoding = json.detect_encoding(start)
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    try:
        yield from _from_text(text, name)
    finally:
        # The file stays its owner's to close.
        if not text.closed:
            text.detach().detach()


def _from_text(stream: Any, name: str) -> Iterator[Response]:
    number = 0
    while line := stream.readline(MAX_LINE_CHARACTERS + 1):
        number += 1
        place = f"{name}, line {number}"
        if len(line) > MAX_LINE_CHARACTERS:
            message = f"{place}: more than the limit of {MAX_LINE_CHARACTERS:,} characters"
            raise GridError(message, "too_large")
        if content := line.strip(_PADDING):
            yield _response(place, _parse(place, content, line.index(content[0])))


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for key in (*_KEYS, "custom_id"):
            if sum(name == key for name, _ in pairs) > 1:
                raise ValueError(f"{key} appears twice")
    return members


# Not strict: a raw tab in a reply has only one meaning.
_DECODER = json.JSONDecoder(object_pairs_hook=_members, strict=False)


def _parse(place: str, content: str, indent: int) -> object:
    try:
        return _DECODER.decode(content)
    except json.JSONDecodeError as error:
        message = f"{place}, column {indent + error.pos + 1}: not JSON ({_cause(error)}); {_ADVICE}"
    except RecursionError:
        message = f"{place}: nested too deeply"
    except ValueError as error:
        message = f"{place}: {error}"
    raise GridError(message, "bad_response")


def _cause(error: json.JSONDecodeError) -> str:
    for start, cause in _OTHER_FORMS.items():
        if error.doc.startswith(start):
            return cause
    if _TABLE_ROW.match(error.doc):
        return "a row of a CSV or TSV table"
    # Python 3.13 points at the comma, and earlier versions at the bracket after it.
    before = error.doc[: error.pos + 1].replace(" ", "")
    if "trailing comma" in error.msg or before.endswith((",}", ",]")) or error.doc[-1] == ",":
        return "a trailing comma"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return cause[0].lower() + cause[1:]


def _response(place: str, fields: object) -> Response:
    if not isinstance(fields, Mapping):
        message = f"{place}: expected one object with instance_id and response, not {fields!r:.40}"
        raise GridError(message, "bad_response")
    if "custom_id" in fields and not isinstance(fields.get("response"), str):
        return _from_batch(place, fields)
    for key in _KEYS:
        if key not in fields:
            message = f"{place}: no {key} among the keys {list(fields)!r:.120}"
            raise GridError(message, "bad_response")
        if not isinstance(value := fields[key], str):
            shown = "null" if value is None else f"{value!r:.40}"
            hint = _response_hint(value) if key == "response" else ""
            raise GridError(f"{place}: {key} must be text, not {shown}{hint}", "bad_response")
    return Response(place, fields["instance_id"], [fields["response"]])


def _from_batch(place: str, fields: Mapping[str, Any]) -> Response:
    try:
        with malformed("this line of OpenAI batch output"):
            if not isinstance(instance_id := fields["custom_id"], str):
                raise TypeError(f"custom_id must be an instance_id, not {instance_id!r:.40}")
            return Response(place, instance_id, batch_replies(fields))
    except GridError as error:
        raise GridError(f"{place}: {error}", "bad_response") from None


def _response_hint(value: object) -> str:
    if value is None:
        return '; write "" to score it as wrong, or drop the line to leave it unanswered'
    return "; give each reply's text its own line" if isinstance(value, list) else ""
