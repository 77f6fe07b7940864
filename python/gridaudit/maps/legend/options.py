"""The options of `read_maps`, checked and sorted into roles."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from gridaudit._errors import GridError
from gridaudit._native import Jump
from gridaudit.maps.cells import Cell
from gridaudit.maps.layers.symbols import symbol_of
from gridaudit.maps.legend.marks import (
    BLOCKERS,
    DEADLY,
    FORCED,
    GOAL,
    LADDERS,
    LEDGES,
    LINKS,
    PASSABLE,
    PLATFORMS,
    START,
    TARGETS,
    WALLS,
    Role,
)
from gridaudit.maps.wording import Spelling, quoted

# A string, which is split to suit each map, or the names one by one.
Given = str | tuple[str, ...]

WRAPS = ("horizontal", "vertical", "both")

_PLAIN_ROLES = (PASSABLE, WALLS, START, TARGETS, BLOCKERS, GOAL, LINKS, FORCED)
_SIDE_VIEW_ROLES = (LADDERS, PLATFORMS, DEADLY)
_SIDE_VIEW = ("body", "air_jumps", "ladders", "hatches", "platforms", "drop_through", "deadly")
_CELL = re.compile(
    r"[(\[]?\s*(?:([^:]*[^\W\d]{2}[^:]*?|[^\W\d]\w+)\s*,\s*)?(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*[)\]]?"
)
_PAIR = re.compile(r"(=|[^=]+)=(=|[^=]+)")
_PAIRS = {
    "lock": "a key, '=' and its door, as in {}, once for each lock",
    "spent_lock": "a key, '=' and its door, as in {}, once for each lock",
    "portal": "a name, '=' and one field or three, as in {} or 'Door=map,row,col'",
    "switch": "a name, '=' and a field, as in {}",
}
_EXAMPLES = {"portal": "Door=link", "switch": "Button=targets"}


class SideView(NamedTuple):
    """The arguments of `Jump` that are no cells."""

    height: float
    distance: float
    body: tuple[float, float]
    air_jumps: int
    drop_through: bool


class Legend:
    """The options of one run.

    `shared` names those that came from a config, which serves other runs too. `needs` are the roles
    without which the audit has nothing to say.
    """

    def __init__(
        self,
        options: Mapping[str, Any],
        spelling: Spelling,
        shared: Collection[str] = (),
        needs: Collection[Role] = (START, TARGETS),
    ) -> None:
        self.spelling = spelling
        self.needs = needs
        self._shared = shared
        self.has_shared = bool(shared)
        self.given: dict[Role, Given] = {}
        # The start and the goal, where they are given as cells, each with its level if it has one.
        self.cells: dict[Role, tuple[str | None, Cell]] = {}
        # Each lock as its user wrote it, and whether its keys are spent.
        self.locks: list[tuple[str, bool]] = []
        # The fields that each portal and switch reads.
        self.fields: dict[Role, Sequence[str]] = {}
        for role in (*_PLAIN_ROLES, *_SIDE_VIEW_ROLES):
            if (value := options.get(role.kind)) is not None:
                self.given[role] = _listed(role.kind, value)
            if role in (START, GOAL) and (cell := _cell(value)) is not None:
                self.cells[role] = cell
                del self.given[role]
        if one_way := options.get("one_way"):
            self.given.update(zip(LEDGES, self._directions(one_way), strict=True))
        for name in _PAIRS:
            for first, second in self._pairs(name, options.get(name) or ()):
                (self._add_lock if "lock" in name else self._add_reference)(name, first, second)
        self.steps = (
            self.choice("connectivity", options.get("connectivity"), (4, 8)) or 4,
            self.choice("open_sides", options.get("open_sides"), (0, 1, 2)) or 0,
            self.choice("wrap", options.get("wrap"), WRAPS),
        )
        if self.steps[1] and self.steps[0] == 4 and "open_sides" not in shared:
            raise GridError(
                f"{spelling('open_sides')} is a rule for diagonal steps, so it needs "
                f"{spelling('connectivity', 8)}",
                "bad_option",
            )
        self.side_view = self._side_view(options)
        self.hatches = bool(options.get("hatches"))
        self.start_level: str | None = options.get("start_level")

    def option_of(self, role: Role) -> str:
        """The name of the option that gives a role."""
        if role.kind in ("key", "door"):
            return ("lock", "spent_lock")[self.locks[int(role.which)][1]]
        return role.kind

    def option(self, role: Role, value: str | None = None) -> str:
        """The option that gives a role, as its user would type it."""
        return self.spelling(self.option_of(role), value)

    def is_shared(self, role: Role) -> bool:
        """Whether a role was given by a config."""
        return self.option_of(role) in self._shared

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

    def _directions(self, value: Any) -> list[Given]:
        if isinstance(value, str):
            value = value.replace("\N{VARIATION SELECTOR-16}", "")
            parts = value.split(",") if value.count(",") == 3 else list(value)
        else:
            parts = list(value) if isinstance(value, Iterable) else [value]
        if len(parts) != 4:
            raise GridError(
                f"{self.spelling('one_way')} takes four symbols, for up, left, right and down, as "
                f"in {self.spelling('one_way', '^<>v')}; with commas between them some may be left "
                f"out, as in {self.spelling('one_way', ',,,Ledge')}",
                "bad_legend",
            )
        return [_listed("one_way", () if part is None else part) for part in parts]

    def _pairs(self, name: str, values: Any) -> Iterable[tuple[Given, Given]]:
        """Each `A=B` of an option, which may also be a list of pairs or a dict."""
        if isinstance(values, Mapping):
            values = values.items()
        for value in (
            [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
        ):
            match = _PAIR.fullmatch(value) if isinstance(value, str) else None
            pair = match.groups() if match else value
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise self._bad_pair(name, str(value))
            yield _listed(name, pair[0]), _listed(name, pair[1])

    def _bad_pair(self, name: str, written: str) -> GridError:
        takes = _PAIRS[name].format(self.spelling(name, _EXAMPLES.get(name, "k=D")))
        code = "bad_lock" if "lock" in name else "bad_option"
        return GridError(f"{self.spelling(name)} takes {takes}; not {quoted(written)}", code)

    def _add_lock(self, name: str, key: Given, door: Given) -> None:
        self.given[Role("key", len(self.locks))] = key
        self.given[Role("door", len(self.locks))] = door
        self.locks.append((f"{_joined(key)}={_joined(door)}", name == "spent_lock"))

    def _add_reference(self, name: str, holders: Given, given: Given) -> None:
        fields = [field.strip() for field in _joined(given).split(",")]
        if not all(fields) or len(fields) not in ((1, 3) if name == "portal" else (1,)):
            raise self._bad_pair(name, f"{_joined(holders)}={_joined(given)}")
        role = Role(name, len(self.fields))
        self.given[role], self.fields[role] = holders, fields

    def _side_view(self, options: Mapping[str, Any]) -> SideView | None:
        option = self.spelling
        if options.get("jump") is None:
            for name in _SIDE_VIEW:
                if options.get(name) is not None and options[name] is not False:
                    problem = f"is for a side view, so it needs {option('jump', '3.5,6')}"
                    raise GridError(f"{option(name)} {problem}", "bad_option")
            return None
        if self.steps != (4, 0, None) or LEDGES[0] in self.given:
            others = ", ".join(option(name) for name in ("connectivity", "wrap", "one_way"))
            problem = f"cannot be combined with the moves of a view from above ({others})"
            raise GridError(f"{option('jump')} {problem}", "bad_option")
        for name, role in (("hatches", LADDERS), ("drop_through", PLATFORMS)):
            if options.get(name) and role not in self.given:
                raise GridError(f"{option(name)} needs {self.option(role)}", "bad_option")
        chosen = {name: options[name] for name in ("air_jumps",) if options.get(name) is not None}
        if options.get("body") is not None:
            chosen["body"] = self._lengths(
                "body", options["body"], "a width and a height", "0.75,1.5"
            )
        jump = Jump(
            *self._lengths("jump", options["jump"], "a height and a distance", "3.5,6"), **chosen
        )
        drops = bool(options.get("drop_through"))
        return SideView(jump.height, jump.distance, jump.body, jump.air_jumps, drops)

    def _lengths(self, name: str, value: Any, wanted: str, example: str) -> tuple[float, float]:
        try:
            first, second = map(float, value.split(",") if isinstance(value, str) else value)
        except (TypeError, ValueError):
            raise GridError(
                f"{self.spelling(name)} takes {wanted} in tiles, as in "
                f"{self.spelling(name, example)}; not {quoted(str(value))}",
                "bad_option",
            ) from None
        return first, second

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


def _joined(given: Given) -> str:
    return given if isinstance(given, str) else ",".join(given)


def _listed(name: str, value: object) -> Given:
    if isinstance(value, str):
        return value.replace("\N{VARIATION SELECTOR-16}", "")
    if isinstance(value, range) and value.step == 1 and value.stop - value.start > 256:
        return (f"{value.start}-{value.stop - 1}",)
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, bytes) else [value]
    if not all(isinstance(item, str | Real | np.bool_) for item in items):
        raise TypeError(f"{name} must be a string, or a collection of symbols, not {value!r}")
    return tuple(item if isinstance(item, str) else symbol_of(str(item)) for item in items)


def _cell(value: object) -> tuple[str | None, Cell] | None:
    """The cell that an option gives, if it is two numbers, perhaps after the name of a level."""
    level = None
    if isinstance(value, tuple | list | np.ndarray) and not any(
        isinstance(n, str) for n in value[-2:]
    ):
        level = value[0] if len(value) == 3 and isinstance(value[0], str) else None
        value = ",".join(symbol_of(str(number)) for number in value[level is not None :])
    match = _CELL.fullmatch(value.strip()) if isinstance(value, str) else None
    return (level or match[1], (int(match[2]), int(match[3]))) if match else None
