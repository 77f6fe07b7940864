"""Grids as Python, numpy and their like print them. They are respelled as JSON, place for place."""

import json
import re
from collections.abc import Iterator

from gridaudit._errors import GridError
from gridaudit._maps._file import HEAD, File
from gridaudit._maps._formats.json_lists import tiles_in
from gridaudit._maps._json_text import MAX_JSON_BYTES
from gridaudit._maps._marks import Marked
from gridaudit._maps._source import COMMENT, WORD, Places, check_limit, check_map_count
from gridaudit._maps._tiles import CHARACTERS

_STRING = r"""b?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_NUMBER = r"[-+]?[0-9]++(?:\.[0-9]*+)?(?:e[-+]?[0-9]++)?"
_CELL = rf"(?:{_STRING}|(?:np\.\w+\()?(?:{_NUMBER}|True|False|nan)\)??|np\.(?:True|False)_)"
_NAME = r"(?:[\w.]++ *= *)?(?:[\w.]*(?:array|Array|tensor|Tensor|matrix)\()?"
# A list of lists or of strings, or a row of several cells.
_OPENING = re.compile(
    rf"^[ \t]*+{_NAME}(?:(?:[\[(]\s*+(?:array\()?){{2,4}}+{_CELL}[\s,\])]|\[\s*+{_STRING}[\s,\]]"
    rf"|\(\s*+{_STRING},\s"
    rf"|\[ *+{_CELL}(?:,? ++{_CELL})++ *\]$)",
    re.MULTILINE,
)
# What JSON has no word for, once its strings and comments are gone.
_NOT_JSON = re.compile(
    r"['(=]|True|False|[0-9\"]\.?(?: +|\n +)[-0-9\"]|[0-9]\.(?![0-9])|\[\S+\]\n +\["
)
_ROWS = re.compile(r"(?:^\[[^\[\]\n]*\] *(?:\n|\Z))++", re.MULTILINE)
_TOKEN = re.compile(
    rf"\s++|(?P<string>{_STRING})|(?P<number>{_NUMBER})|(?:np\.)?(?P<truth>True|False)_?"
    r"|(?P<nan>nan)|(?P<elided>\.\.\.)|(?P<setting>(?:dtype|shape|device)=(?:\([^()]*\)|[^,)]*+))"
    r"|#.*|[\w.]++ *= *|(?P<call>[\w.]++\()|(?P<open>[\[(])|(?P<close>[\])])|,"
)


def recognises(file: File) -> bool:
    opening = _OPENING.search(file.text, 0, HEAD)
    if opening is None:
        return False
    marks = set(opening[0]) & set("[('\"")
    if opening[0].lstrip()[0] in marks and marks <= file.meanings(CHARACTERS).named:
        return False
    above = file.text[: opening.start()].split("\n")
    if not all(
        WORD.search(line) or COMMENT.match(line) or not line.strip("[ \t") for line in above
    ):
        return False
    if file.suffix != ".json" and _ROWS.match(file.text, opening.start()) and '"' not in opening[0]:
        return True
    head = file.text[opening.start() : opening.start() + HEAD]
    first, last = (re.search(r"[\[({]", file.text), head.rfind("]") + 1 or None)
    in_object = first is not None and first[0] == "{"
    bare = re.sub(r'"(?:[^"\\\n]|\\.)*+"?|//.*|(?<=\n)[^\W\d].*', '"', head[:last])
    return not in_object and _NOT_JSON.search(bare) is not None


def read(file: File) -> Iterator[Marked]:
    """Every printed grid in a file."""
    text = file.text
    check_limit(file.source, len(text), MAX_JSON_BYTES, "bytes of printed grids")
    check_map_count(file.source, text.count("]]\n[[") + text.count("]]\n\n[[") + 1)
    parts: list[str] = []
    done = 0
    while opening := _OPENING.search(text, done):
        parts.append(text[done : opening.start()])
        rows = _ROWS.match(text, opening.start())
        respelled, done = _respell(file, opening.start(), rows.end() if rows else 0)
        # Rows that were printed one by one lack the brackets around them, unless they are strings.
        is_rows = rows and (rows[0].count("[") > 1 or not re.search(r'"[^",]{2,}"', respelled))
        parts.append(f"[{respelled}]" if is_rows else respelled)
    return file.marked(tiles_in("".join([*parts, text[done:]]), file))


def _respell(file: File, offset: int, at_least: int) -> tuple[str, int]:
    """The JSON for the value at an offset, and where it ends, which is no sooner than a line."""
    text = file.text
    parts: list[str] = []
    # For each open bracket, whether it is a list's rather than a call's.
    brackets: list[bool] = []
    after_value = False
    while offset < len(text):
        token = _TOKEN.match(text, offset)
        if token is None or token.lastgroup == "elided":
            problem = "this is no part of a printed grid"
            if token:
                problem = "'...' stands for cells that were not printed; save the grid with np.save"
            raise GridError(f"{Places(file.source, text).at(offset)}: {problem}", "bad_json")
        kind, written, offset = token.lastgroup, token[0], token.end()
        spelled = written if written.isspace() else ""
        if kind in ("string", "number", "truth", "nan", "open"):
            if after_value:
                # The comma takes the place of a space, so that every column stays true.
                gap = parts.pop()
                parts.append(f"{gap[:-1]}," if gap.endswith(" ") else f"{gap},")
            spelled = "[" if kind == "open" else _value(kind, token[kind])
            after_value = kind != "open"
        if kind in ("open", "call"):
            brackets.append(kind == "open")
        elif kind == "close" and brackets and brackets.pop():
            spelled, after_value = "]", True
        parts.append(spelled.ljust(len(written)))
        if (
            kind == "close"
            and not brackets
            and not text[offset : min(at_least, offset + 80)].strip()
        ):
            break
    return "".join(parts), offset


def _value(kind: str, written: str) -> str:
    if kind == "string":
        return json.dumps(
            re.sub(r"\\(.)", _unescape, written.lstrip("b")[1:-1]), ensure_ascii=False
        )
    if kind == "number":
        return re.sub(r"^\+|\.(?![0-9])", "", written)
    return {"True": "true", "False": "false", "nan": "NaN"}[written]


def _unescape(escape: re.Match[str]) -> str:
    """Any other escape stands for something that takes up no cell, which is refused later."""
    return escape[1] if escape[1] in "\\'\"" else {"n": "\n", "r": "\r"}.get(escape[1], "\t")
