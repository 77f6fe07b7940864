"""Every task: its parameters and levels, and the class that checks its scenes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridaudit._errors import GridError
from gridaudit._native.tasks import REGISTRY
from gridaudit.tasks._board import Board
from gridaudit.tasks._dungeon import Dungeon
from gridaudit.tasks._scene import Scene

MODES = ("answer_only", "answer_and_annotation")

_SHARED_PARAMETERS = ("level", "box_scale", "image_multiple", "min_pixels", "max_pixels")


@dataclass(frozen=True)
class Task:
    """`meanings` and `allowed` describe the task's own parameters, the second at each level."""

    name: str
    scene: type[Scene]
    id: str
    levels: range
    default_level: int
    meanings: Mapping[str, str]
    allowed: Mapping[str, Sequence[range]]

    @property
    def parameters(self) -> tuple[str, ...]:
        """The keywords of `generate` that apply to this task, besides `version` and `twin`."""
        return (*self.allowed, *_SHARED_PARAMETERS)

    @property
    def question(self) -> str:
        return self.scene.question

    def answers(self, level: int) -> range:
        return self.allowed["answer"][level - 1]

    def agrees(self, asked: Mapping[str, Any], recorded: object) -> bool:
        """Whether `generate`, given the keywords `asked`, could record these `parameters`."""
        if not isinstance(recorded, Mapping):
            return False
        usual = {"level": self.default_level, "box_scale": "pixels", "twin": False}
        given = {key: value for key, value in asked.items() if value is not None}
        wanted, found = usual | given, {**usual, **recorded}
        return wanted.keys() == found.keys() and all(
            type(found[key]) is int and found[key] in value
            if isinstance(value, range)
            else found[key] == value
            for key, value in wanted.items()
        )


TASKS = {scene.task: Task(scene.task, scene, **REGISTRY[scene.task]) for scene in (Board, Dungeon)}


def task_named(name: object) -> Task:
    """The task with this short name or full id."""
    for task in TASKS.values():
        if name in (task.name, task.id):
            return task
    raise GridError(f"task must be {' or '.join(TASKS)}, not {name!r:.60}", "unknown_task")
