"""All that decides a dataset's rows, and how they fall into shards."""

import hashlib
import json
import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, SupportsIndex, TypedDict

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._native.tasks import GENERATOR_VERSION
from gridaudit.tasks._registry import MODES, TASKS, task_named
from gridaudit.tasks._series import TRAIN, series_seed

FORMAT_VERSION = 3
LAYOUTS = ("trl", "verl", "trace")

MAX_SHARDS = 100_000
MAX_SHARD_SIZE = 100_000
MAX_SPLITS = 100
MAX_COUNT = MAX_SHARDS * MAX_SHARD_SIZE
# An instance whose map is in an earlier split gives way to the one this many indexes on.
REDRAW = MAX_SPLITS * MAX_COUNT

_SPLIT_NAME = re.compile("[A-Za-z0-9_]{1,64}")


class Choices(TypedDict, total=False):
    """What the prompts ask for, whether to add twins, and the keywords of `tasks.generate`."""

    mode: Literal["answer_and_annotation", "answer_only"]
    twins: bool
    version: SupportsIndex | None
    level: SupportsIndex | range | None
    answer: SupportsIndex | range | None
    total_chest_count: SupportsIndex | None
    rows: SupportsIndex | None
    cols: SupportsIndex | None
    box_scale: Literal["pixels", 1000]
    image_multiple: SupportsIndex | None
    min_pixels: SupportsIndex | None
    max_pixels: SupportsIndex | None


class Place(NamedTuple):
    """Which instance of a series a row is."""

    task: str
    position: int
    twin: bool


@dataclass(frozen=True)
class Recipe:
    """All that decides what a row holds.

    `parameters` are ready for JSON, with a range as the list of its values.
    """

    generator_version: int
    tasks: list[str]
    seed: int
    parameters: dict[str, Any]
    mode: str
    layout: str
    twins: bool

    @property
    def rows_per_index(self) -> int:
        return len(self.tasks) * (2 if self.twins else 1)

    def place(self, row: int) -> Place:
        """The tasks take turns, and a twin comes straight after its instance."""
        turn, twin = divmod(row, 2) if self.twins else (row, 0)
        position, task = divmod(turn, len(self.tasks))
        return Place(self.tasks[task], position, bool(twin))

    @property
    def has_levels(self) -> bool:
        return self.generator_version > 1

    def keywords(self, task: str) -> dict[str, Any]:
        """The task's parameters, for `tasks.generate`."""
        own = _own(task, self.parameters)
        return {k: _as_range(v) if isinstance(v, list) else v for k, v in own.items()}

    def id_prefix(self, task: str, seed: int) -> str:
        """How the ids of a series begin. Different instances never share an id."""
        series = digest([self.generator_version, seed, _own(task, self.parameters)])
        return f"{task}-{series[:12]}-"


def instance_id(prefix: str, index: int, twin: bool) -> str:
    return f"{prefix}{index}-twin" if twin else f"{prefix}{index}"


def _own(task: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if name in TASKS[task].parameters}


def _as_range(values: list[int]) -> range:
    step = values[1] - values[0]
    if list(drawn := range(values[0], values[0] + step * len(values), step)) != values:
        raise ValueError(f"{values} are not the values of a range")
    return drawn


@dataclass(frozen=True)
class Slot:
    """Shard `number` of the whole dataset, which holds these `rows` of a split."""

    number: int
    path: str
    split: str
    rows: range


@dataclass(frozen=True)
class Settings(Recipe):
    """The part of a manifest that is known before the first row.

    `splits` gives each split's name, and its instances of each task.
    """

    splits: tuple[tuple[str, int], ...]
    shard_size: int
    format_version: int = FORMAT_VERSION

    @property
    def count(self) -> int:
        return sum(count for _, count in self.splits)

    @property
    def unsplit(self) -> bool:
        return [name for name, _ in self.splits] == [TRAIN]

    @property
    def rows(self) -> int:
        return self.count * self.rows_per_index

    @property
    def shard_count(self) -> int:
        return sum(-(-count * self.rows_per_index // self.shard_size) for _, count in self.splits)

    def slots(self) -> list[Slot]:
        slots: list[Slot] = []
        for split, count in self.splits:
            for at, rows in enumerate(pieces(range(count * self.rows_per_index), self.shard_size)):
                path = f"data/{split}-{at:05}.parquet"
                slots.append(Slot(len(slots), path, split, rows))
        return slots

    def series(self, split: str) -> tuple[int, int]:
        """The seed of a split's instances, and the index of its first."""
        if self.format_version < 3:
            return self.seed, [name for name, _ in self.splits].index(split) * MAX_COUNT
        return series_seed(self.seed, split), 0

    def stored(self) -> dict[str, Any]:
        """As the manifest holds them, and as shards' stamps and the card hash them."""
        return {
            "generator_version": self.generator_version,
            "tasks": self.tasks,
            "count": self.count,
            "splits": [{"name": name, "count": count} for name, count in self.splits],
            "twins": self.twins,
            "seed": self.seed,
            "parameters": self.parameters,
            "mode": self.mode,
            "layout": self.layout,
            "shard_size": self.shard_size,
        }


def pieces(rows: range, size: int) -> list[range]:
    """The rows, `size` at a time."""
    return [rows[at : at + size] for at in range(0, len(rows), size)]


def digest(value: object) -> str:
    """The SHA-256 of settings, or of anything else that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=asdict).encode()).hexdigest()


def recipe(
    names: str | Iterable[str], seed: object, layout: object, choices: Mapping[str, Any]
) -> Recipe:
    """A recipe from a caller's arguments. An impossible one is refused before any row is made."""
    if unknown := choices.keys() - Choices.__optional_keys__:
        known = ", ".join(Choices.__annotations__)
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; the choices are {known}")
    chosen = [task_named(name) for name in ([names] if isinstance(names, str) else names)]
    names = [task.name for task in chosen]
    if not names or len(set(names)) < len(names):
        raise GridError(f"tasks must name one or more tasks, each once: {names}", "bad_parameter")
    given = {
        name: value for name in Choices.__annotations__ if (value := choices.get(name)) is not None
    }
    given.pop("mode", None)
    twins = flag("twins", given.pop("twins", False))
    given.setdefault("box_scale", "pixels")
    version = given.pop("version", None)
    for name in given:
        takers = [task.name for task in TASKS.values() if name in task.parameters]
        if set(takers).isdisjoint(names):
            raise GridError(f"{name} applies only to {' and '.join(takers)}", "bad_parameter")
    seed = whole("seed", seed)
    for name in names:
        tasks.generate(name, seed, version=version, **_own(name, given))

    # One spelling for each choice, since ids and the test for other settings go by it.
    parameters = {name: _plain(value) for name, value in given.items()}
    if all(parameters.get("level") == task.default_level for task in chosen):
        del parameters["level"]
    mode = one_of("mode", choices.get("mode", "answer_and_annotation"), MODES)
    layout = one_of("layout", layout, LAYOUTS)
    return Recipe(GENERATOR_VERSION, names, seed, parameters, mode, layout, twins)


def _plain(value: Any) -> str | int | list[int]:
    if isinstance(value, range):
        return sorted(value) if len(value) > 1 else value[0]
    return value if isinstance(value, str) else operator.index(value)


def sharded(
    rows: Recipe, splits: Iterable[tuple[object, object]], shard_size: object, format_version: int
) -> Settings:
    """The settings of a dataset of these rows."""
    settings = Settings(
        **vars(rows),
        splits=_checked_splits(list(splits)),
        shard_size=whole("shard_size", shard_size, 1, MAX_SHARD_SIZE),
        format_version=format_version,
    )
    if settings.shard_count > MAX_SHARDS:
        raise GridError(
            f"{settings.rows:,} rows make {settings.shard_count:,} shards, more than the limit of "
            f"{MAX_SHARDS:,}: raise the shard size",
            "too_large",
        )
    return settings


def _checked_splits(splits: list[tuple[object, object]]) -> tuple[tuple[str, int], ...]:
    whole("the number of splits", len(splits), 1, MAX_SPLITS)
    checked = {}
    for name, count in splits:
        # `load_dataset` keeps the name "all" for every split together.
        if not (isinstance(name, str) and _SPLIT_NAME.fullmatch(name)) or name.lower() == "all":
            raise GridError(
                "a split's name must be 1 to 64 ASCII letters, digits or underscores, other than "
                f"'all', not {name!r:.80}",
                "bad_parameter",
            )
        # Some filesystems take names that differ only in case for one.
        if name.lower() in checked:
            raise GridError(f"the split {name} is named twice", "bad_parameter")
        what = "count" if len(splits) == 1 else f"the count of {name}"
        checked[name.lower()] = name, whole(what, count, 1, MAX_COUNT)
    return tuple(checked.values())


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    """Any integer but a bool, within a range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        shown = number if number.bit_length() < 200 else "a number that large"
        allowed = f"from {least} to {'2**64 - 1' if most == 2**64 - 1 else f'{most:,}'}"
        raise GridError(f"{name} must be {allowed}, not {shown}", "bad_parameter")
    return number


def flag(name: str, value: object) -> bool:
    """True or False."""
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r:.60}")
    return value


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    """One of a few words."""
    if not isinstance(value, str) or value not in choices:
        raise GridError(
            f"{name} must be {' or '.join(choices)}, not {value!r:.60}", "bad_parameter"
        )
    return value
