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
    """One question about one picture, as `generate` returns it.

    `annotation`, `prompts` and `trace` are built anew on each request, so changing one does not
    change the instance.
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
        """Every field, ready for JSON. The picture is under `png_base64`."""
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
    """Make instance number `index` of the series `seed`, the same on any machine.

    `task` is "reachable_region_size" (a board) or "reachable_chest_count" (a dungeon), or the
    contract's full id. `version` is the generator's, by default the newest, and `level` is from 1
    to 5. `answer`, a dungeon's `total_chest_count` and a board's `rows` and `cols` are drawn from
    the seed unless given. `level` and `answer` also take a `range` to draw from.

    With `box_scale=1000`, the boxes and the prompt use thousandths of the picture. Its sides are
    multiples of `image_multiple`, and its area is from `min_pixels` to `max_pixels`, so that a
    model's processor does not resize it. Impossible values raise `GridError`.

    >>> board = generate("reachable_region_size", 7, answer=3, rows=6, cols=8)
    >>> board
    Instance(task='reachable_region_size', seed=7, index=0, answer=3)
    >>> len(board.annotation), len(board.trace["grid"])
    (3, 6)
    """
    options = {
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
