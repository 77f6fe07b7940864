from collections.abc import Iterable
from typing import Any, Literal, SupportsFloat, SupportsIndex, final

__all__ = [
    "GENERATOR_VERSION",
    "REGISTRY",
    "Score",
    "encode_png",
    "generate",
    "has_answer",
    "score",
]

GENERATOR_VERSION: int
REGISTRY: dict[str, dict[str, Any]]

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
    parse: Literal["strict", "lenient"] = "lenient",
) -> Score:
    """Score a model's reply against an instance's `answer` and `annotation`. No reply raises."""

def has_answer(response: str, parse: Literal["strict", "lenient"] = "lenient") -> bool: ...
def generate(
    task: str, seed: SupportsIndex, index: SupportsIndex, options: dict[str, Any]
) -> tuple[str, int, bytes, list[list[int]], list[str], str]: ...
def encode_png(pixels: bytes, width: int, height: int, palette: bytes) -> bytes: ...
