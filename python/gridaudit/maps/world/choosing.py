"""Which of a run's levels are audited, and whether they make a world."""

import fnmatch
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from gridaudit.maps.legend.marks import NOTHING, START, Marked, Role
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.legend.usage import Usage
from gridaudit.maps.wording import quoted

_ONLY, _SKIPPED = Role("level"), Role("skip_level")
_MOST_LISTED = 30


class LevelFilter:
    """The options `level` and `skip_level`, each a glob or several."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._patterns = {role: _patterns(options.get(role.kind)) for role in (_ONLY, _SKIPPED)}

    def keeps(self, names: Sequence[Sequence[str]], source: str, usage: Usage) -> list[bool]:
        """Whether to audit each of some levels, given the names that each goes by."""
        if not any(self._patterns.values()):
            return [True] * len(names)
        matched: dict[Role, set[int]] = {_ONLY: set(), _SKIPPED: set()}
        for role, patterns in self._patterns.items():
            for pattern in patterns:
                found = {n for n, each in enumerate(names) if _matches(pattern, each)}
                usage.look_for(role, [pattern], bool(found), source, partial(_offer, names))
                matched[role] |= found
        unnamed = set(range(len(names))).difference(*matched.values())
        usage.see_unused((names[n][0] for n in sorted(unnamed)), source)
        only = matched[_ONLY] if self._patterns[_ONLY] else range(len(names))
        return [n in only and n not in matched[_SKIPPED] for n in range(len(names))]


def is_a_world(levels: Sequence[Marked], legend: Legend) -> bool:
    """Whether a file's levels make a world unasked: many, all placed, with just one start."""
    if len(levels) < 2 or not all(level.position for level in levels):
        return False
    if legend.start_level is not None or START in legend.cells:
        return legend.start_level is not None or legend.cells[START][0] is not None
    return sum(sum(map(len, level.marks.get(START, NOTHING))) for level in levels) == 1


def _patterns(value: object) -> list[str]:
    if value is None:
        return []
    return list(
        map(str, value if isinstance(value, Iterable) and not isinstance(value, str) else [value])
    )


def _matches(pattern: str, names: Sequence[str]) -> bool:
    return any(name == pattern or fnmatch.fnmatchcase(name, pattern) for name in names)


def _offer(names: Sequence[Sequence[str]]) -> str:
    more = f" and {len(names) - _MOST_LISTED:,} more" * (len(names) > _MOST_LISTED)
    listed = ", ".join(quoted(each[0]) for each in names[:_MOST_LISTED])
    return f"The file has the levels {listed}{more}"
