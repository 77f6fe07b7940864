"""JSON records as people save them: with titles, comments, trailing commas, or many to a file."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gridaudit._errors import GridError
from gridaudit.maps.source.limits import MAX_PARSED_BYTES, check_limit
from gridaudit.maps.wording import Places, quoted

# A run of strict JSON, and then the comment or the trailing comma that ends it.
_LOOSE = re.compile(
    r'((?:[^"/,]++|"(?:[^"\\\n]++|\\.)*+"?|,(?!(?:\s|//.*+)*+[\]}])|/(?!/))*+)(//.*|,|)'
)
# What may stand between values: a comment, or a line of words with no bracket.
GAP = re.compile(r"(?:[\s,]++|^(?:[;#]|//).*+|^(?=.*[^\W\d_]{2})[^\[{\n]*+$)*+", re.MULTILINE)


def json_values(text: str, source: str) -> Iterator[tuple[Any, int]]:
    """Each top-level value of a file, and its offset in the text."""
    check_limit(source, len(text), MAX_PARSED_BYTES, "bytes in a JSON file")
    # Spaces in their place keep every offset true.
    text = _LOOSE.sub(lambda run: run[1] + " " * len(run[2]), text)
    decoder, places = json.JSONDecoder(object_pairs_hook=_without_repeats), Places(source, text)
    end = 0
    while (gap := GAP.match(text, end)) and (offset := gap.end()) < len(text):
        try:
            value, end = decoder.raw_decode(text, offset)
        except json.JSONDecodeError as error:
            problem = error.msg.removesuffix(" at").removesuffix(" starting")
            problem = f"not valid JSON: {problem[0].lower()}{problem[1:]}"
            raise GridError(f"{places.at(error.pos)}: {problem}", "bad_json") from None
        except RecursionError:
            raise GridError(
                f"{places.at(offset)}: too many levels of nesting", "too_large"
            ) from None
        except ValueError as error:
            problem = str(error) if isinstance(error, GridError) else "a number is too long"
            raise GridError(f"{places.at(offset)}: {problem}", "bad_json") from None
        yield value, offset


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise GridError(f"the field {quoted(key)} is given twice", "bad_json")
    return fields
