"""All that decides a dataset's rows, and how they fall into shards."""

import hashlib
import json
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from gridaudit import tasks
from gridaudit._errors import GridError
from gridaudit._native import tasks as native
from gridaudit.tasks._prompts import MODES

BOARD = "reachable_region_size"
DUNGEON = "reachable_chest_count"
LAYOUTS = ("trl", "verl", "trace")

MAX_SHARDS = 100_000
MAX_SHARD_SIZE = 100_000
MAX_COUNT = MAX_SHARDS * MAX_SHARD_SIZE

_ONLY_FOR = {"rows": BOARD, "cols": BOARD, "total_chest_count": DUNGEON}


@dataclass(frozen=True)
class Settings:
    """The part of a manifest that is known before the first row.

    The tasks take turns: of `T` tasks, row `r` is instance `r // T` of task `r % T`.
    """

    generator_version: int
    tasks: list[str]
    count: int
    seed: int
    parameters: dict[str, Any]
    mode: str
    layout: str
    shard_size: int

    @property
    def rows(self) -> int:
        return self.count * len(self.tasks)

    @property
    def shard_count(self) -> int:
        return -(-self.rows // self.shard_size)

    def rows_of(self, shard: int) -> range:
        return range(shard * self.shard_size, min((shard + 1) * self.shard_size, self.rows))

    def parameters_of(self, task: str) -> dict[str, Any]:
        return {k: v for k, v in self.parameters.items() if _ONLY_FOR.get(k, task) == task}

    def id_prefix(self, task: str) -> str:
        """An instance's id is this and its index. Different instances never share an id."""
        series = digest([self.generator_version, self.seed, self.parameters_of(task)])
        return f"{task}-{series[:12]}-"


def shard_name(shard: int) -> str:
    """A shard's path within the dataset."""
    return f"data/train-{shard:05}.parquet"


def digest(value: object) -> str:
    """The SHA-256 of settings, or of anything else that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=asdict).encode()).hexdigest()


def requested(
    names: str | Iterable[str],
    count: object,
    seed: object,
    parameters: Mapping[str, Any],
    mode: object,
    layout: object,
    shard_size: object,
) -> Settings:
    """Settings from a caller's arguments. Impossible ones are refused before a file is touched."""
    names = [names] if isinstance(names, str) else list(names)
    names = [tasks.generate(name, 0).task for name in names]
    if not names or len(set(names)) < len(names):
        raise GridError(f"tasks must name one or more tasks, each once: {names}", "bad_parameter")
    given = {
        name: value if name == "box_scale" and isinstance(value, str) else whole(name, value)
        for name, value in parameters.items()
        if value is not None
    }
    for name, task in _ONLY_FOR.items():
        if name in given and task not in names:
            raise GridError(f"{name} applies only to {task}", "bad_parameter")
    settings = Settings(
        native.GENERATOR_VERSION,
        names,
        whole("count", count, 1, MAX_COUNT),
        whole("seed", seed),
        given,
        one_of("mode", mode, MODES),
        one_of("layout", layout, LAYOUTS),
        whole("shard_size", shard_size, 1, MAX_SHARD_SIZE),
    )
    if settings.shard_count > MAX_SHARDS:
        raise GridError(
            f"{settings.rows:,} rows make {settings.shard_count:,} shards, more than the limit of "
            f"{MAX_SHARDS:,}: raise the shard size",
            "too_large",
        )
    for task in names:
        tasks.generate(task, settings.seed, **settings.parameters_of(task))
    return settings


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


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    """One of a few words."""
    if not isinstance(value, str) or value not in choices:
        raise GridError(
            f"{name} must be {' or '.join(choices)}, not {value!r:.60}", "bad_parameter"
        )
    return value
