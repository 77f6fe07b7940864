"""What `generate`, `verify` and `score` return."""

from dataclasses import dataclass, field, fields
from typing import Any, NoReturn, final

from gridaudit._pickles import Versioned


class _Result(Versioned):
    def __init_subclass__(cls) -> None:
        # Pickles then name the public module, and survive a move of this one.
        cls.__module__ = "gridaudit.datasets"


def _members(result: Any) -> dict[str, Any]:
    """A field that is left at its default of None does not apply, and is left out."""

    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return value.to_dict() if hasattr(value, "to_dict") else value

    values = ((member, getattr(result, member.name)) for member in fields(result))
    return {m.name: plain(value) for m, value in values if not (value is m.default is None)}


@final
@dataclass(frozen=True)
class Generation(_Result):
    """A finished dataset. Of its `shards`, which are paths, `kept` came from an earlier run."""

    path: str
    rows: int
    shards: tuple[str, ...] = field(repr=False)
    kept: int

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return _members(self)


@final
@dataclass(frozen=True)
class Failure(_Result):
    """One thing wrong with a dataset.

    `file` is relative to the dataset's folder. `row` counts from 0 within that file, and is None
    when the whole file is at fault. `code` names the kind of fault and is stable across releases.
    """

    file: str
    row: int | None
    instance_id: str | None
    code: str
    message: str

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return _members(self)

    @property
    def _place(self) -> str:
        if self.row is None:
            return self.file
        if self.file.endswith(".jsonl"):
            return f"{self.file}, line {self.row + 1}"
        return f"{self.file}, row {self.row}"

    def __str__(self) -> str:
        instance = "" if self.instance_id is None else f" ({self.instance_id})"
        return f"{self._place}{instance}: {self.message}"


@final
@dataclass(frozen=True)
class Findings(_Result):
    """What one task's scenes are like. None of it fails a dataset.

    `answers` holds `(answer, rows)` pairs. `repeats` counts rows whose scene came earlier too, and
    `overlap` rows whose map is in the other dataset. In `same_scenes` of those, the start and the
    chests are the same too. `shortcuts` holds `(rule, share)` pairs, the rule that most often gives
    the answer first.
    """

    task: str
    rows: int
    answers: tuple[tuple[int, int], ...]
    repeats: int
    overlap: int | None
    shortcuts: tuple[tuple[str, float], ...] = field(repr=False)
    same_scenes: int | None = None

    _FIELDS_IN_OLDER_FORMATS = (6,)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON. The pairs become objects."""
        answers = {str(answer): rows for answer, rows in self.answers}
        return {**_members(self), "answers": answers, "shortcuts": dict(self.shortcuts)}


@final
@dataclass(frozen=True)
class Verification(_Result):
    """The verdict on a dataset, whose `format` is "gridaudit" or "trace".

    `rows` were checked, and `skipped` rows belong to tasks that gridaudit does not have.
    `failures` lists the first 10,000 of `failure_count`.
    """

    ok: bool
    path: str
    format: str
    rows: int
    skipped: int
    failure_count: int
    failures: tuple[Failure, ...] = field(repr=False)
    findings: tuple[Findings, ...] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return _members(self)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Verification is neither true nor false: use .ok")


@final
@dataclass(frozen=True)
class GroupScore(_Result):
    """The scores of the instances with this `task` and true `answer`; None stands for any.

    Rates are means over the `answered` instances, and None when there are none. `interval` is the
    95% Wilson interval of `accuracy`. Always replying `constant_guess` would have scored
    `constant_accuracy`. `box_reward` is None when no prompt asked for boxes. No answer could be
    read from `unparsed` responses, and lenient parsing would read `lenient_reads` of them.

    A group may instead be that of a `level` or a `split`. On the `paired` instances, which a
    baseline answered too, accuracy is higher than the baseline's by `difference`, with the 95%
    `difference_interval`.
    """

    task: str | None
    answer: int | None
    instances: int
    answered: int
    accuracy: float | None
    interval: tuple[float, float] | None
    box_reward: float | None
    format_rate: float | None
    constant_guess: int | None
    constant_accuracy: float | None
    unparsed: int | None = None
    lenient_reads: int | None = None
    level: int | None = None
    split: str | None = None
    paired: int | None = None
    difference: float | None = None
    difference_interval: tuple[float, float] | None = None

    _FIELDS_IN_OLDER_FORMATS = (10,)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return _members(self)


@final
@dataclass(frozen=True)
class Scorecard(_Result):
    """A model's scores: in `total`, per task, and per task and true answer, level or split.

    `unanswered` holds the ids of the instances that have no response. A split with no response at
    all is left out of everything. `failed_requests` counts the lines of a batch's output that hold
    an error in place of a reply. `baseline` is the other model's own scorecard.
    """

    responses: int
    total: GroupScore
    by_task: tuple[GroupScore, ...] = field(repr=False)
    by_answer: tuple[GroupScore, ...] = field(repr=False)
    unanswered: tuple[str, ...] = field(repr=False)
    by_level: tuple[GroupScore, ...] = field(default=(), repr=False)
    by_split: tuple[GroupScore, ...] = field(default=(), repr=False)
    failed_requests: int = 0
    baseline: "Scorecard | None" = field(default=None, repr=False)

    _FIELDS_IN_OLDER_FORMATS = (5,)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return _members(self)
