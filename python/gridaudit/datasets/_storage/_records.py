"""What `verify` and `score` need of a dataset, whoever wrote it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from PIL import Image

from gridaudit._errors import GridError
from gridaudit.datasets._results import Failure
from gridaudit.datasets._storage._reading import malformed
from gridaudit.tasks._registry import TASKS
from gridaudit.tasks._scene import Box, Scene, box, integer

# How much of each row a reader wants, which decides the columns and files that are opened.
Depth = Literal["labels", "scenes", "everything"]

# A split, and the number of a pair of twins in it.
Pair = tuple[str, int]

SHORT_NAMES = {task.id: task.name for task in TASKS.values()}

_LONGEST_TEXT = 400


class Labels(NamedTuple):
    """A ground truth."""

    answer: int
    boxes: list[Box]

    def agrees(self, other: "Labels") -> bool:
        return self.answer == other.answer and sorted(self.boxes) == sorted(other.boxes)


def read_labels(answer_gt: Any, annotation_gt: Any) -> Labels:
    """The values of the two typed fields."""
    with malformed("answer_gt"):
        if answer_gt["type"] != "integer":
            raise ValueError("its type is not 'integer'")
        answer = integer(answer_gt["value"])
    with malformed("annotation_gt"):
        if annotation_gt["type"] != "bbox_set" or not isinstance(annotation_gt["value"], list):
            raise ValueError("it is not a list of type 'bbox_set'")
        return Labels(answer, [box(edges) for edges in annotation_gt["value"]])


def failure(
    error: GridError, file: str, row: int | None = None, instance_id: str | None = None
) -> Failure:
    """An error at a place. A dataset's own text may be in any part, so each is cut short."""

    def cut(text: str) -> str:
        return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 3] + "..."

    return Failure(cut(file), row, instance_id and cut(instance_id), error.code, cut(str(error)))


@dataclass
class Record(ABC):
    """One row. Its parts are read on request, and raise `GridError` if they are broken.

    `task` is a short name, or None for a task that gridaudit does not have.
    """

    file: str
    row: int
    instance_id: str
    split: str
    task: str | None
    mode: str
    in_thousandths: bool

    def failure(self, error: GridError) -> Failure:
        return failure(error, self.file, self.row, self.instance_id)

    @abstractmethod
    def labels(self) -> Labels:
        """What a model is scored against."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def level(self) -> int | None:
        """The row's level, if its generator has levels."""
        return None

    def pair(self) -> Pair | None:
        """What the row shares with its twin, if the dataset has twins."""
        return None

    def rescaled(self, boxes: list[Box]) -> list[Box]:
        """Pixel boxes in the unit of the labels."""
        return boxes

    @abstractmethod
    def picture(self) -> bytes: ...

    @abstractmethod
    def prompt(self) -> str:
        """The question in the row's mode, with no image token."""

    @abstractmethod
    def copies(self) -> Iterator[tuple[str, Labels]]:
        """Every other place where the row states its labels, by name."""

    @abstractmethod
    def row_faults(self) -> Iterator[GridError]:
        """What is wrong with the fields that only this kind of dataset has."""

    @abstractmethod
    def picture_faults(self, image: Image.Image) -> Iterator[GridError]:
        """Each sign that this is not the row's picture."""


class Part(Protocol):
    """Rows that can be read apart from the others, in any process."""

    @property
    def rows(self) -> int: ...

    @property
    def split(self) -> str: ...

    def read(self, depth: Depth) -> Iterator[Record | Failure]: ...


@dataclass(frozen=True)
class Source:
    """An opened dataset. `failures` are those found on opening the file that is its `listing`."""

    format: str
    listing: str
    splits: Sequence[str]
    parts: Sequence[Part]
    failures: Sequence[Failure]

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)
