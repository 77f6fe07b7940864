from collections.abc import Iterable
from typing import Literal, SupportsFloat, SupportsIndex, final

__all__ = ["GENERATOR_VERSION", "TASK_IDS", "Score", "encode_png", "generate", "score"]

GENERATOR_VERSION: int
TASK_IDS: dict[str, str]

@final
class Score:
    """The rewards for one reply, each from 0 to 1."""

    @property
    def overall(self) -> float: ...
    @property
    def answer_reward(self) -> float: ...
    @property
    def annotation_reward(self) -> float: ...
    @property
    def format(self) -> float: ...
    def to_dict(self) -> dict[str, float]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def score(
    response: str,
    answer: SupportsIndex,
    annotation: Iterable[Iterable[SupportsFloat]],
    *,
    mode: Literal["answer_and_annotation", "answer_only"] = "answer_and_annotation",
    formula: Literal["gated", "additive"] = "gated",
    format_weight: float = 0.0,
) -> Score:
    """Score a model's reply against an instance's `answer` and `annotation`. No reply raises."""

def generate(
    task: str,
    seed: SupportsIndex,
    index: SupportsIndex,
    *,
    answer: SupportsIndex | None,
    total_chest_count: SupportsIndex | None,
    rows: SupportsIndex | None,
    cols: SupportsIndex | None,
    box_scale: str | int,
) -> tuple[str, int, list[list[int]], bytes, list[int], str, int]: ...
def encode_png(pixels: bytes, width: int, height: int, palette: bytes) -> bytes: ...
