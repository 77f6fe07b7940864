"""The options of `read_maps`, checked and sorted into roles. Each format says what they name."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from gridaudit._errors import GridError
from gridaudit._maps._doubts import Doubts
from gridaudit._maps._marks import (
    BLOCKERS,
    GOAL,
    LEDGES,
    LINKS,
    PASSABLE,
    START,
    TARGETS,
    WALLS,
    Cell,
    Role,
)
from gridaudit._maps._source import quoted
from gridaudit._maps._tiles import symbol_of

Symbols = str | int | Iterable[str | int]
Locks = str | Iterable[str | tuple[Symbols, Symbols]] | Mapping[Any, Symbols]
# A string, which each format splits in its own way, or the names one by one.
Given = str | tuple[str, ...]

WRAPS = ("horizontal", "vertical", "both")

_CELL = re.compile(r"[(\[]?\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*[)\]]?")
_LOCK = re.compile(r"(=|[^=]+)=(=|[^=]+)")
# What one level of a game may well lack.
_OPTIONAL = frozenset({"blockers", "key", "door", "one_way", "links"})


class Legend:
    """The options, and the doubts that reading with them has raised.

    `as_flags` makes messages spell them as on the command line. `shared` says that they were
    written for many files, so that each may lack some of their names.
    """

    def __init__(
        self, options: Mapping[str, Any], *, as_flags: bool = False, shared: bool = False
    ) -> None:
        self._as_flags = as_flags
        self._shared = shared
        self.doubts = Doubts()
        self.given: dict[Role, Given] = {}
        # The start and the goal, where they are given as cells.
        self.cells: dict[Role, Cell] = {}
        # Each lock as its user wrote it, and whether its keys are spent.
        self.locks: list[tuple[str, bool]] = []
        for role in (PASSABLE, WALLS, START, TARGETS, BLOCKERS, GOAL, LINKS):
            if (value := options.get(role.kind)) is not None:
                self.given[role] = _listed(role.kind, value)
            if role in (START, GOAL) and (cell := _cell(value)) is not None:
                self.cells[role] = cell
                del self.given[role]
        if one_way := options.get("one_way"):
            self.given.update(zip(LEDGES, self._directions(one_way), strict=True))
        for name in ("lock", "spent_lock"):
            self._add_locks(name, options.get(name) or ())
        self.steps = (
            self.choice("connectivity", options.get("connectivity"), (4, 8)) or 4,
            self.choice("open_sides", options.get("open_sides"), (0, 1, 2)) or 0,
            self.choice("wrap", options.get("wrap"), WRAPS),
        )
        if self.steps[1] and self.steps[0] == 4:
            self.doubts.warn(
                f"{self.option('open_sides')} is a rule for diagonal steps, and has no effect "
                f"without {self.option('connectivity', 8)}"
            )

    def option(self, name: str | Role, value: str | int | None = None) -> str:
        """An option, or the one that names a role, as its user would type it."""
        if isinstance(name, Role):
            in_lock = name.kind in ("key", "door")
            name = ("lock", "spent_lock")[self.locks[int(name.which)][1]] if in_lock else name.kind
        if not self._as_flags:
            return f"{name}={'' if value is None else repr(value)}"
        flag = f"--{name.replace('_', '-')}"
        return flag if value is None else f"{flag} {shlex.quote(str(value))}"

    def sides(self, conjunction: str) -> str:
        """The two options that tell floor from walls, for a message."""
        return f"{self.option('passable')} {conjunction} {self.option('walls')}"

    def choice(
        self, name: str, value: Any, choices: Sequence[Any], code: str = "bad_option"
    ) -> Any:
        """One of an option's few values, or None."""
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, str | Integral) or value not in choices:
            raise GridError(
                f"{name} is {value!r}, not one of {', '.join(map(repr, choices))}", code
            )
        return choices[choices.index(value)]

    def may_lack(self, role: Role) -> bool:
        """Whether an editor's file or a picture may be without a name that this role gives."""
        return self._shared and role.kind in _OPTIONAL

    def look_for(self, role: Role, name: str, held: bool, advice: str = "") -> None:
        """Note whether a file holds a name, to warn of one that none does."""
        message = f"{self.option(role)} names {quoted(name)}, which no map holds{advice}"
        self.doubts.look_for((role.kind, name), held, message)

    def _directions(self, value: Any) -> list[Given]:
        if isinstance(value, str):
            value = value.replace("\N{VARIATION SELECTOR-16}", "")
            parts = value.split(",") if value.count(",") == 3 else list(value)
        else:
            parts = list(value) if isinstance(value, Iterable) else [value]
        if len(parts) != 4:
            raise GridError(
                f"{self.option('one_way')} takes four symbols, for up, left, right and down, as in "
                f"{self.option('one_way', '^<>v')}; with commas between them some may be left "
                f"out, as in {self.option('one_way', ',,,Ledge')}",
                "bad_legend",
            )
        return [_listed("one_way", () if part is None else part) for part in parts]

    def _add_locks(self, name: str, locks: Any) -> None:
        if isinstance(locks, Mapping):
            locks = locks.items()
        for lock in [locks] if isinstance(locks, str) or not isinstance(locks, Iterable) else locks:
            pair = (
                match.groups()
                if isinstance(lock, str) and (match := _LOCK.fullmatch(lock))
                else lock
            )
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise GridError(
                    f"{self.option(name)} takes a key, '=' and its door, as in "
                    f"{self.option(name, 'k=D')}, once for each lock; not {quoted(str(lock))}",
                    "bad_lock",
                )
            key, door = (_listed(name, side) for side in pair)
            self.given[Role("key", len(self.locks))] = key
            self.given[Role("door", len(self.locks))] = door
            written = "=".join(
                side if isinstance(side, str) else ",".join(side) for side in (key, door)
            )
            self.locks.append((written, name == "spent_lock"))

    def check_distinct(self, names: Mapping[Role, Iterable[str]], place: str) -> None:
        """Refuse a name with two roles that cannot be played at once."""
        taken: dict[tuple[str, str], Role] = {}
        for role, each in names.items():
            spent = role.kind == "key" and self.locks[int(role.which)][1]
            groups = {"door": ["door", "spent"], "one_way": ["ledge"], "key": ["spent"] * spent}
            for key in ((group, name) for group in groups.get(role.kind, ()) for name in each):
                if taken.setdefault(key, role) == role:
                    continue
                if role.kind == "one_way":
                    problem = f"points two ways in {self.option(role)}"
                    raise GridError(f"{place}: {quoted(key[1])} {problem}", "bad_legend")
                raise GridError(
                    f"{place}: {quoted(key[1])} is named twice among the locks; a door has one "
                    "lock, and a key that is spent has one, which may name several doors",
                    "bad_lock",
                )


def _listed(name: str, value: object) -> Given:
    if isinstance(value, str):
        return value.replace("\N{VARIATION SELECTOR-16}", "")
    if isinstance(value, range) and value.step == 1 and value.stop - value.start > 256:
        return (f"{value.start}-{value.stop - 1}",)
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, bytes) else [value]
    if not all(isinstance(item, str | Real | np.bool_) for item in items):
        raise TypeError(f"{name} must be a string, or a collection of symbols, not {value!r}")
    return tuple(item if isinstance(item, str) else symbol_of(str(item)) for item in items)


def _cell(value: object) -> Cell | None:
    """The cell that an option gives, if it is a pair of numbers rather than symbols."""
    if isinstance(value, tuple | list | np.ndarray) and not any(isinstance(n, str) for n in value):
        value = ",".join(symbol_of(str(number)) for number in value)
    match = _CELL.fullmatch(value.strip()) if isinstance(value, str) else None
    return (int(match[1]), int(match[2])) if match else None
