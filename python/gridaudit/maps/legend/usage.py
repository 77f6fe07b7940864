"""Whether the legend's names match something in a run.

A name that matches nothing would leave a wall, a door or a chest out of every verdict. So a flag
must match something, though any one file may lack it. A config serves other runs too, so its name
may match nothing, unless the files hold an unused name that is close to it, or that would leave
them with no walls at all.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from gridaudit._errors import GridError
from gridaudit.maps.legend.marks import Role
from gridaudit.maps.legend.matching import close_to
from gridaudit.maps.legend.options import Legend
from gridaudit.maps.wording import quoted

_MOST_KEPT = 5000


class _Unmatched(NamedTuple):
    role: Role
    names: tuple[str, ...]
    source: str
    is_pardoned: bool
    advice: str


class Usage:
    """What has matched so far."""

    def __init__(self, legend: Legend) -> None:
        self._legend = legend
        self._matched: set[Hashable] = set()
        self._unmatched: dict[Hashable, _Unmatched] = {}
        self._unused: dict[str, str] = {}

    @property
    def is_pending(self) -> bool:
        """Whether the rest of the run could yet be refused for what has been read."""
        return bool(self._unmatched)

    def look_for(
        self,
        role: Role,
        names: Iterable[str],
        is_matched: bool,
        source: str,
        advice: Callable[[], str],
        *,
        is_needed: bool = False,
    ) -> None:
        """Note whether a file holds any of some names. If one `is_needed`, even a config's is."""
        names = tuple(names)
        key = (role.kind, names)
        if is_matched:
            self._matched.add(key)
            self._unmatched.pop(key, None)
        elif names and key not in self._matched and key not in self._unmatched:
            is_pardoned = self._legend.is_shared(role) and not is_needed
            # Advice takes time, and only the first refusal is shown.
            is_shown = not is_pardoned and all(e.is_pardoned for e in self._unmatched.values())
            told = advice() if is_shown else ""
            self._unmatched[key] = _Unmatched(role, names, source, is_pardoned, told)

    def see_unused(self, names: Iterable[str], source: str) -> None:
        """Note names that a file holds and the legend does not give."""
        for name in names:
            if len(self._unused) < _MOST_KEPT:
                self._unused.setdefault(name, source)

    def check(self, *, many_files: bool) -> None:
        """Refuse the run, now that it has all been read."""
        for role, names, source, is_pardoned, advice in self._unmatched.values():
            named = f"{quoted(','.join(names))} in {self._legend.option(role)} matches nothing"
            if not is_pardoned:
                where = " here or in any other file" * many_files
                raise GridError(f"{source}: {named}{where}{advice and '. '}{advice}", "bad_legend")
            for name in names:
                if close := close_to(name.rpartition(":")[2] or name, self._unused):
                    raise GridError(
                        f"{self._unused[close]}: {named}, but there is an unused {quoted(close)}; "
                        "mend the one that is misspelt",
                        "bad_legend",
                    )
