"""What `generate`, `verify` and `score` return."""

from dataclasses import dataclass, field, fields
from typing import Any, NoReturn, final

from gridaudit._pickles import Versioned


class _Result(Versioned):
    def __init_subclass__(cls) -> None:
        # Pickles then name the public module, and survive a move of this one.
        cls.__module__ = "gridaudit.datasets"

    def to_dict(self: Any) -> dict[str, Any]:
        """Give the result as the command prints it with `--json`.

        Returns:
            A dict of the attributes, less the optional ones that do not apply.

        Examples:
            >>> from gridaudit import datasets
            >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
            >>> made.to_dict()["rows"]
            5
        """
        values = ((member, getattr(self, member.name)) for member in fields(self))
        return {m.name: _plain(value) for m, value in values if not (value is m.default is None)}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, _Result) else value


@final
@dataclass(frozen=True)
class Generation(_Result):
    """A finished dataset, as `generate` returns it.

    Attributes:
        path: Its folder.
        rows: Its rows, in all splits together.
        shards: The paths of its Parquet files.
        kept: How many of those came from an earlier run.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> made.rows, len(made.shards)
        (5, 1)
    """

    path: str
    rows: int
    shards: tuple[str, ...] = field(repr=False)
    kept: int


@final
@dataclass(frozen=True)
class Failure(_Result):
    """One thing that `verify` found wrong. `str()` gives it in one line.

    Attributes:
        file: The file at fault, relative to the dataset's folder.
        row: The row, from 0 within that file, or None if the whole file is at fault.
        instance_id: That row's id, if it has one.
        code: The kind of fault, which is stable across releases.
        message: The cause, in words.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> datasets.verify("boards", against="boards").failures[0].code
        'overlap'
    """

    file: str
    row: int | None
    instance_id: str | None
    code: str
    message: str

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
    """What one task's scenes are like, as `verify` found them.

    Attributes:
        task: The task's short name.
        rows: Its rows.
        answers: `(answer, rows)` pairs.
        repeats: Rows whose map, start and chests are those of an earlier row. A twin is no repeat.
        overlap: Rows whose map is in the dataset `against`, or None if there is none.
        shortcuts: `(rule, share)` pairs: how often each rule that traces no path is right, the best
            first.
        same_scenes: Those of `overlap` whose start and chests are the same too.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> (boards,) = datasets.verify("boards").findings
        >>> boards.rows, boards.repeats
        (5, 0)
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
        """Give the findings as `gridaudit verify --json` prints them.

        Returns:
            A dict of the attributes, in which `answers` and `shortcuts` are dicts too.

        Examples:
            >>> from gridaudit import datasets
            >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
            >>> sum(datasets.verify("boards").findings[0].to_dict()["answers"].values())
            5
        """
        answers = {str(answer): rows for answer, rows in self.answers}
        return {**super().to_dict(), "answers": answers, "shortcuts": dict(self.shortcuts)}


@final
@dataclass(frozen=True)
class Verification(_Result):
    """The verdict on a dataset, as `verify` returns it.

    Attributes:
        ok: Whether nothing failed.
        path: The dataset's folder.
        format: Who made it: "gridaudit" or "trace".
        rows: The rows that were checked.
        skipped: The rows of tasks that gridaudit does not have.
        failure_count: How many things are wrong.
        failures: The first 10,000 of them, each a `Failure`.
        findings: A `Findings` for each task.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> result = datasets.verify("boards")
        >>> result.ok, result.rows, result.failures
        (True, 5, ())
    """

    ok: bool
    path: str
    format: str
    rows: int
    skipped: int
    failure_count: int
    failures: tuple[Failure, ...] = field(repr=False)
    findings: tuple[Findings, ...] = field(repr=False)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Verification is neither true nor false: use .ok")


@final
@dataclass(frozen=True)
class GroupScore(_Result):
    """A model's scores on a group of instances: one line of what `gridaudit score` prints.

    Rates are means over the `answered` instances. A field that does not apply is None.

    Attributes:
        task: The group's task, or None if it has all.
        answer: The group's true answer, likewise.
        instances: The instances in the group.
        answered: Those with a response.
        accuracy: The share of right answers.
        interval: Its 95% Wilson interval.
        box_reward: How well the boxes fit, if the prompts asked for any.
        format_rate: The share of replies that end in the JSON object asked for.
        constant_guess: The best single reply to these instances.
        constant_accuracy: Its accuracy.
        unparsed: Responses with no final answer to read, which count as wrong.
        lenient_reads: Those of them that `parse="lenient"` would read.
        level: The group's level, or None if it has all.
        split: The group's split.
        paired: The instances that the baseline answered too.
        difference: Accuracy minus the baseline's on those.
        difference_interval: Its 95% interval.
        box_all_reward: The box reward for boxing every chest or light cell, reachable or not.
        twin_pairs: The pairs of twins with a response to both.
        both_right: The share of them with both answers right.
        ignoring_start: The most that this can be for a model that does not look at the start.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> first = datasets.rows("reachable_region_size")[0]
        >>> reply = {"instance_id": first["instance_id"], "response": "99"}
        >>> (group,) = datasets.score("boards", [reply]).by_split
        >>> group.split, group.answered, group.accuracy
        ('train', 1, 0.0)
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
    box_all_reward: float | None = None
    twin_pairs: int | None = None
    both_right: float | None = None
    ignoring_start: float | None = None

    _FIELDS_IN_OLDER_FORMATS = (10, 17)


@final
@dataclass(frozen=True)
class Scorecard(_Result):
    """A model's scores, as `score` returns them. No figure mixes two splits.

    A task or a split with no response at all is left out of everything.

    Attributes:
        responses: How many were scored.
        total: A `GroupScore` of all tasks together, or None if several splits were answered.
        by_task: One for each task, or none if several splits were answered.
        by_answer: One for each task, split and true answer.
        unanswered: The ids of the instances with no response.
        by_level: One for each task, split and level.
        by_split: One for each task and split.
        failed_requests: Lines of a batch's output that hold an error in place of a reply.
        baseline: The other model's own scorecard, if there is one.

    Examples:
        >>> from gridaudit import datasets
        >>> made = datasets.generate("reachable_region_size", count=5, out="boards")
        >>> first = datasets.rows("reachable_region_size")[0]
        >>> reply = {"instance_id": first["instance_id"], "response": "99"}
        >>> card = datasets.score("boards", [reply])
        >>> card.responses, len(card.unanswered)
        (1, 4)
    """

    responses: int
    total: GroupScore | None
    by_task: tuple[GroupScore, ...] = field(repr=False)
    by_answer: tuple[GroupScore, ...] = field(repr=False)
    unanswered: tuple[str, ...] = field(repr=False)
    by_level: tuple[GroupScore, ...] = field(default=(), repr=False)
    by_split: tuple[GroupScore, ...] = field(default=(), repr=False)
    failed_requests: int = 0
    baseline: "Scorecard | None" = field(default=None, repr=False)

    _FIELDS_IN_OLDER_FORMATS = (5,)
