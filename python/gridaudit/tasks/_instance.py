"""Generating an instance."""

import base64
import json
import operator
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, final

from gridaudit._native import tasks as native
from gridaudit._pickles import Versioned
from gridaudit.tasks._registry import MODES


@final
@dataclass(frozen=True, repr=False)
class Instance(Versioned):
    """One question about one picture, as `generate` returns it. A notebook shows the picture.

    `annotation`, `prompts` and `trace` are built anew on each request, so changing one does not
    change the instance.

    Attributes:
        task: The task's short name.
        seed: The series.
        index: The place in the series.
        answer: The true count.
        png: The picture, as the bytes of a PNG file.
        annotation: A box round each thing counted.
        prompts: The question, for each mode.
        trace: The scene, and how it was drawn.

    Examples:
        >>> from gridaudit import tasks
        >>> instance = tasks.generate("reachable_chest_count", 7, answer=2)
        >>> instance.answer, len(instance.annotation), list(instance.prompts)
        (2, 2, ['answer_only', 'answer_and_annotation'])
    """

    __module__ = "gridaudit.tasks"

    task: str
    seed: int
    index: int
    answer: int
    png: bytes
    _boxes: tuple[tuple[int, ...], ...]
    _prompts: tuple[str, ...]
    # Datasets store this text as it is.
    _trace_json: str

    @property
    def annotation(self) -> list[list[int]]:
        """One `[x0, y0, x1, y1]` for each thing counted, in the unit that `box_scale` chose."""
        return list(map(list, self._boxes))

    @property
    def prompts(self) -> dict[str, str]:
        """The prompt for each mode: `answer_only` and `answer_and_annotation`."""
        return dict(zip(MODES, self._prompts, strict=True))

    @property
    def trace(self) -> dict[str, Any]:
        """The scene, its geometry and how it was made, ready for JSON."""
        trace: dict[str, Any] = json.loads(self._trace_json)
        return trace

    def to_dict(self) -> dict[str, Any]:
        """Give every field in a form that JSON can hold.

        Returns:
            A dict of the attributes, with the picture under `png_base64`.

        Examples:
            >>> from gridaudit import tasks
            >>> tasks.generate("reachable_region_size", 7, answer=3).to_dict()["answer"]
            3
        """
        return {
            "task": self.task,
            "seed": self.seed,
            "index": self.index,
            "answer": self.answer,
            "annotation": self.annotation,
            "prompts": self.prompts,
            "trace": self.trace,
            "png_base64": base64.b64encode(self.png).decode(),
        }

    def __repr__(self) -> str:
        return (
            f"Instance(task={self.task!r}, seed={self.seed}, index={self.index}, "
            f"answer={self.answer})"
        )

    def _repr_png_(self) -> bytes:
        """Notebooks show the picture."""
        return self.png


def generate(
    task: str,
    seed: SupportsIndex,
    index: SupportsIndex = 0,
    *,
    twin: bool = False,
    version: SupportsIndex | None = None,
    level: SupportsIndex | range | None = 3,
    answer: SupportsIndex | range | None = None,
    total_chest_count: SupportsIndex | None = None,
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    box_scale: Literal["pixels", 1000] = "pixels",
    image_multiple: SupportsIndex | None = None,
    min_pixels: SupportsIndex | None = None,
    max_pixels: SupportsIndex | None = None,
) -> Instance:
    """Make one picture with its question and answer, the same on any machine.

    Args:
        task: "reachable_region_size" (a board) or "reachable_chest_count" (a dungeon), or the
            contract's full id.
        seed: The series, from 0 to 2**64 - 1.
        index: The place in the series, likewise.
        twin: Whether to give the instance's twin in its place: the same map with the player in
            the other home, or with S in a region of another size. A twin has its own answer.
        version: A pin. Any but this release's generator version, 3, is refused.
        level: How hard the scene is, from 1 to 5, or a `range` to draw from.
        answer: The count, or a `range` to draw from. By default all counts are equally likely.
        total_chest_count: A dungeon's chests, from 4 to 6.
        rows: A board's height in cells, from 6 to 32 at level 3.
        cols: A board's width, likewise.
        box_scale: The unit of the boxes: "pixels", or 1000 for thousandths of the picture.
        image_multiple: The picture's sides are multiples of this. The default is 28.
        min_pixels: The picture's least area. The default is 0.
        max_pixels: The picture's greatest area. The default is 1,003,520. With these three
            defaults, Qwen2.5-VL does not resize the picture.

    Returns:
        An `Instance`.

    Raises:
        GridError: The task is unknown, or the parameters are impossible.
        TypeError: An argument is of the wrong kind.

    Examples:
        >>> from gridaudit import tasks
        >>> board = tasks.generate("reachable_region_size", 7, answer=3, rows=6, cols=8)
        >>> board
        Instance(task='reachable_region_size', seed=7, index=0, answer=3)
        >>> len(board.annotation), len(board.trace["grid"])
        (3, 6)
    """
    options = {
        "twin": twin,
        "version": version,
        "level": level,
        "answer": answer,
        "total_chest_count": total_chest_count,
        "rows": rows,
        "cols": cols,
        "box_scale": box_scale,
        "image_multiple": image_multiple,
        "min_pixels": min_pixels,
        "max_pixels": max_pixels,
    }
    name, measured, png, boxes, prompts, trace = native.generate(task, seed, index, options)
    place = operator.index(seed), operator.index(index)
    return Instance(name, *place, measured, png, tuple(map(tuple, boxes)), tuple(prompts), trace)
