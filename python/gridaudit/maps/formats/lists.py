"""Maps as nested lists: JSON, or what Python, numpy and PyTorch print.

One scan serves them all, and keeps the place of every cell, which a JSON parser would not. It takes
each innermost list whole, as a row, so its cost is by the row and not by the cell.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.formats.text import drawn
from gridaudit.maps.formats.titles import COMMENT, has_word, title_text
from gridaudit.maps.layers.symbols import VALUES, WORD, Symbols, encode_fixed_width, encode_values
from gridaudit.maps.source.file import HEAD, File
from gridaudit.maps.source.limits import MAX_NESTING, MAX_PARSED_BYTES, check_limit, check_map_count
from gridaudit.maps.wording import Places, counted

SUFFIXES = (".json", ".jsonl", ".ndjson")

_STRING = r"""b?(?:'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+")"""
_REMARK = r"(?:#|//).*+"
_ROW = rf"""(?:[^\[\](){{}}'"#/]++|{_STRING}|{_REMARK}|(?<=\w)\((?:{_STRING}|[\w.+-]++)\))*+"""
_TOKEN = re.compile(
    rf"(?P<gap>\n[ \t]*+\n)|[\s,]|(?P<remark>{_REMARK})"
    r"|(?:dtype|shape|device)=(?:\([^()]*\)|[^,)]*+)"
    rf"|[\w.]++ *= *|(?P<call>[\w.]++\()|[\[(](?P<row>{_ROW})[\])]|(?P<open>[\[(])|(?P<close>[\])])"
)
# A numpy scalar is printed inside its type: `np.int64(1)`, `np.True_`.
_CELL = re.compile(rf"{_REMARK}|(?:np\.(?:\w+\()?)?(?:({_STRING})|(True|False|[^\s,()]++))[_)]?")
_FIRST_CELL = (
    rf"(?:{_STRING}|(?:np\.\w+\()?(?:[-+]?[0-9][\w.+-]*+|(?:np\.)?(?i:true|false|nan)_?)\)?)"
)
# A list of lists or of strings, or a row of several cells.
_OPENING = re.compile(
    r"[ \t]*+(?:[\w.]++ *= *)?(?:[\w.]*(?:array|Array|tensor|Tensor|matrix)\()?"
    rf"(?:(?:[\[(](?:\s|{_REMARK})*+(?:array\()?){{2,4}}+{_FIRST_CELL}[\s,\])]"
    rf"|[\[(](?:\s|{_REMARK})*+{_STRING}[\s,\]]|\[ *+{_FIRST_CELL},? ++{_FIRST_CELL})"
)
# Of a list of rows, or of strings.
_END_OF_A_MAP = re.compile(r"""[\]"'][\s,]*+\]""")
_STRINGS = re.compile(rf"(?:[\s,()]++|{_REMARK}|(?:np\.\w+\()?{_STRING})*+")
_CHARACTERS = re.compile(r"""(?:[\s,]++|'[^'\\]'|"[^"\\]")++""")
_CHARACTER = re.compile(r"""['"](.)['"]""")
_HIDDEN = re.compile(f"{_STRING}|{_REMARK}")
_ELIDED = "'...' stands for cells that were not printed; save the grid with np.save"
_FAULTS = {
    "...": _ELIDED,
    **dict.fromkeys(
        (",,", ", ,", "null", "None"), "a cell is a number or a symbol; this is neither"
    ),
}
_EXPECTED = "a map is a list of strings or a list of lists, one to a row"


class _Row(NamedTuple):
    """What an innermost list holds, and where that begins."""

    text: str
    offset: int

    def cells(self) -> Iterator[re.Match[str]]:
        return (cell for cell in _CELL.finditer(self.text) if cell.lastindex)


def recognises(file: File) -> bool:
    """Whether the first line that is no title opens a list."""
    for line in re.finditer(r".*\S.*", file.text[:HEAD]):
        if _OPENING.match(file.text, line.start()):
            return True
        if not _is_title(line[0]):
            return False
    return False


def read(file: File) -> Iterator[Symbols]:
    """Every map in a file."""
    check_limit(file.source, len(file.text), MAX_PARSED_BYTES, "bytes in a file of lists")
    places = Places(file.source, file.text)
    check_map_count(file.source, sum(1 for _ in _END_OF_A_MAP.finditer(file.text)))
    for rows, name, is_nested in _lists(file.text, places):
        is_characters = len(rows) > 1 and all(_CHARACTERS.fullmatch(row.text) for row in rows)
        are_strings = not is_characters and all(_STRINGS.fullmatch(row.text) for row in rows)
        strings = [_values(row, False, places) for row in rows] if are_strings else []
        if strings and _are_drawings(strings, is_nested):
            for row, lines in zip(rows, strings, strict=True):
                locate = partial(_locate_character, places, row)
                yield drawn([line.rstrip("\r\n") for line in lines], locate, file, name)
        elif len(rows) == 1 and not is_nested and file.suffix in SUFFIXES and rows[0].text.strip():
            raise GridError(f"{places.at(rows[0].offset)}: {_EXPECTED}", "bad_json")
        else:
            yield _table(rows, name, places, file)


def _is_title(line: str) -> bool:
    return bool(COMMENT.match(line)) or (has_word(line) and not re.search(r"[\[{]|\w\($", line))


def _lists(text: str, places: Places) -> Iterator[tuple[list[_Row], str | None, bool]]:
    """The rows of each list of rows, or of each run of bare rows; its title; and which it is."""
    rows: list[_Row] = []
    name: str | None = None
    # For each open bracket, whether it is a list's rather than a call's.
    brackets: list[bool] = []
    offset = 0
    while offset < len(text):
        token, title = _TOKEN.match(text, offset), None
        if not brackets and (token is None or token.lastgroup == "remark"):
            start, end = text.rfind("\n", 0, offset) + 1, text.find("\n", offset) % (len(text) + 1)
            if not text[start:offset].strip() and (token or _is_title(text[start:end])):
                title, offset = text[start:end], end
        if title is None and token is None:
            problem = _ELIDED if text.startswith("...", offset) else _EXPECTED
            raise GridError(f"{places.at(offset)}: {problem}", "bad_json")
        kind = token.lastgroup if token and title is None else "gap"
        ends_list = kind == "close" and bool(brackets) and brackets[-1]
        if rows and (ends_list or (kind in ("gap", "open") and not any(brackets))):
            yield rows, name, ends_list
            rows, name = [], name if any(brackets[:-1]) else None
        if title is not None:
            name = name or title_text(title) or None
        elif token:
            if (kind == "close" and not brackets) or (kind == "open" and rows):
                raise GridError(f"{places.at(offset)}: {_EXPECTED}", "bad_json")
            if kind == "row":
                rows.append(_Row(token["row"], token.start("row")))
            elif kind == "close":
                brackets.pop()
            elif kind in ("open", "call"):
                brackets.append(kind == "open")
                if len(brackets) > MAX_NESTING:
                    check_limit(places.at(offset), len(brackets), MAX_NESTING, "levels of nesting")
            offset = token.end()
    if brackets:
        raise GridError(f"{places.at(len(text.rstrip()))}: the file ends inside a list", "bad_json")
    if rows:
        yield rows, name, False


def _value(cell: re.Match[str]) -> str:
    written = (cell[1] or "").lstrip("b")
    if "\\" not in written:
        return written[1:-1] if written else cell[2]
    # JSON may escape a slash, and writes a character beyond U+FFFF in two halves.
    written = re.sub(r"""\\([^\\'"nrtxuU])|\\.""", lambda m: m[1] or m[0], written)
    return (
        str(ast.literal_eval(written)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def _values(row: _Row, is_plain: bool, places: Places) -> list[str]:
    if is_plain:
        return row.text.replace(",", " ").split()
    if _CHARACTERS.fullmatch(row.text):
        return _CHARACTER.findall(row.text)
    try:
        return list(map(_value, row.cells()))
    except (SyntaxError, ValueError):
        raise GridError(f"{places.at(row.offset)}: a string has a bad escape", "bad_json") from None


def _are_drawings(strings: Sequence[Sequence[str]], is_nested: bool) -> bool:
    """Whether lists of strings are each a map, and not rows of symbols or of words."""
    if not all(strings):
        return False
    if len(strings) == 1 and not is_nested:
        return True
    longer = {string for row in strings for string in row if len(string) > 1}
    are_even = all(len({len(string.rstrip()) for string in row}) == 1 for row in strings)
    are_words = all(re.fullmatch(r"\w[a-z][\w -]*", each) and WORD.search(each) for each in longer)
    return not are_words and (
        are_even or not all(re.fullmatch(r"[\w .-]+", each) for each in longer)
    )


def _table(rows: Sequence[_Row], name: str | None, places: Places, file: File) -> Symbols:
    locate, place = partial(_locate_cell, places, rows), places.at(rows[0].offset - 1)
    texts = [row.text for row in rows]
    is_plain = not any(mark in text for text in texts for mark in "'\"#/(_")
    for row in (row for row in rows if any(sign in row.text for sign in _FAULTS)):
        bare = row.text if is_plain else _HIDDEN.sub(lambda m: "_" * len(m[0]), row.text)
        for sign, problem in _FAULTS.items():
            if sign in bare:
                raise GridError(
                    f"{places.at(row.offset + bare.index(sign))}: {problem}", "bad_json"
                )
    cols = len(_values(rows[0], is_plain, places))
    file.allowance.take(place, len(rows), cols)

    def values() -> Iterator[list[str]]:
        for index, row in enumerate(rows):
            if len(cells := _values(row, is_plain, places)) != cols:
                raise GridError(
                    f"{locate(index, min(len(cells), cols))}: this row has "
                    f"{counted(len(cells), 'cell')} where the first has {cols}",
                    "ragged_rows",
                )
            yield cells

    fixed = encode_fixed_width(texts, "," if "," in texts[0] else " ", cols) if is_plain else None
    codes, symbols = fixed or encode_values(values(), (len(rows), cols), place)
    return Symbols(codes, symbols, VALUES, locate, name)


def _locate_cell(places: Places, rows: Sequence[_Row], row: int, col: int) -> str:
    cell = next(islice(rows[row].cells(), col, None), None)
    return places.at(rows[row].offset + (cell.start() if cell else len(rows[row].text)))


def _locate_character(places: Places, strings: _Row, row: int, col: int) -> str:
    return places.at(strings.offset + next(islice(strings.cells(), row, None)).start() + 1 + col)
