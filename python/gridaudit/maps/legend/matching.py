"""When a name in the legend is a name in a file."""

import difflib
import fnmatch
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable

_MOST_COMPARED = 5000
_LONGEST_COMPARED = 80
# `Chets` is this much like `Chest`, and `Floor` is less like `Door`.
_CLOSE = 0.75
# What tells `KeyA` from `KeyB`, `door_1` from `door_2`, and `colour.red` from `colour.reds`.
_LAST_OF_A_SERIES = re.compile(r"(?:[0-9]+|(?<=[a-z_ ])[A-Z]|(?<=[_ ])[a-z])$")


def folded(name: str) -> str:
    """One spelling for the names that differ only in case, spaces, or how an accent is written."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def glob(pattern: str) -> re.Pattern[str]:
    """Matches whole names, in which `*` is any text. No other character is special."""
    return re.compile(fnmatch.translate(re.sub(r"([?\[])", r"[\1]", pattern)))


class Matcher:
    """Finds which of the legend's names a file's name is, in a time that does not grow with them.

    A name is every name that folds as it does, unless the legend has both spellings.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._by_folded: defaultdict[str, list[str]] = defaultdict(list)
        self._globs: dict[str, re.Pattern[str]] = {}
        for name in dict.fromkeys(names):
            self._by_folded[folded(name)].append(name)
            if "*" in name:
                self._globs[name] = glob(folded(name))
        self._known: dict[str, list[str]] = {}

    def __call__(self, held: str) -> list[str]:
        if held not in self._known:
            key = folded(held)
            names = self._by_folded.get(key, [])
            patterns = [name for name, pattern in self._globs.items() if pattern.match(key)]
            self._known[held] = list(dict.fromkeys(([held] if held in names else names) + patterns))
        return self._known[held]


def nearest(name: str, others: Collection[str]) -> str | None:
    """The other name that is most like one."""
    return _most_like(name, [other for other in others if other != name], 0)


def close_to(name: str, others: Collection[str]) -> str | None:
    """Another name that looks like a slip for one, and not like the next of a series."""
    if len(name) == 1:
        return next((other for other in others if folded(other) == folded(name)), None)
    series = _LAST_OF_A_SERIES.sub("#", name)
    others = [other for other in others if _LAST_OF_A_SERIES.sub("#", other) != series]
    # `type.Key` and `type.Gem` share much, but their values are what is told apart.
    key, dot, value = name.rpartition(".")
    values = [
        other.removeprefix(key + dot) for other in others if dot and other.startswith(key + dot)
    ]
    if found := _most_like(value, values, _CLOSE):
        return key + dot + found
    return _most_like(name, [o for o in others if not (dot and o.startswith(key + dot))], _CLOSE)


def _most_like(name: str, others: list[str], least: float) -> str | None:
    by_folded = {folded(other)[:_LONGEST_COMPARED]: other for other in others[:_MOST_COMPARED]}
    found = difflib.get_close_matches(folded(name)[:_LONGEST_COMPARED], by_folded, 1, least)
    return by_folded[found[0]] if found else None
