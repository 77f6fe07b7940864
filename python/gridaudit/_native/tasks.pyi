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
    """The rewards for one reply, each from 0 to 1, as `score` returns them.

    Attributes:
        overall: The reward to train on.
        answer_reward: 1 for the right count, otherwise 0.
        annotation_reward: How well the boxes fit, whether or not the count is right.
        format: 1 when the reply ends in exactly the JSON object that was asked for, otherwise 0.

    Examples:
        >>> from gridaudit import tasks
        >>> score = tasks.score('{"answer": 1}', 1, [[0, 0, 10, 10]])
        >>> score.overall, score.answer_reward, score.annotation_reward
        (0.5, 1.0, 0.0)
    """

    @property
    def overall(self) -> float:
        """The formula's value, blended with `format` by `format_weight`."""
    @property
    def answer_reward(self) -> float:
        """1 for the right number, otherwise 0."""
    @property
    def annotation_reward(self) -> float:
        """The summed IoU of the best matching of boxes, over the larger count."""
    @property
    def format(self) -> float:
        """1 when an object with exactly the mode's keys ends the reply, otherwise 0."""
    def to_dict(self) -> dict[str, float]:
        """Name the four rewards, for a log.

        Returns:
            A dict that is ready for JSON.

        Examples:
            >>> from gridaudit import tasks
            >>> tasks.score("1", 1, [], mode="answer_only").to_dict()
            {'overall': 1.0, 'answer_reward': 1.0, 'annotation_reward': 0.0, 'format': 0.0}
        """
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
    """Score a model's reply against an instance's `answer` and `annotation`.

    Args:
        response: The model's whole reply. Any text gets a score.
        answer: The true count.
        annotation: The true boxes, each `[x0, y0, x1, y1]`.
        mode: What the prompt asked for: "answer_and_annotation" or "answer_only".
        formula: How the count and the boxes combine: "gated" is answer × (1 + boxes) / 2, and
            "additive" is (answer + boxes) / 2.
        format_weight: The share of `overall`, from 0 to 1, that goes to the reply's format.
        parse: "lenient" reads the answer that ends the reply, so a reply that was cut off earns 0.
            "strict" follows Trace's exact rules, which also reward a guess in the reasoning.

    Returns:
        A `Score`. Train on its `overall`.

    Raises:
        GridError: An option is unknown or out of range, or a true box is malformed.
        TypeError: An argument is of the wrong kind.

    Examples:
        >>> from gridaudit import tasks
        >>> tasks.score('{"answer": 1, "annotation": [[0, 0, 10, 5]]}', 1, [[0, 0, 10, 10]])
        Score(overall=0.75, answer_reward=1.0, annotation_reward=0.5, format=1.0)
    """

def has_answer(response: str, parse: Literal["strict", "lenient"] = "lenient") -> bool: ...
def generate(
    task: str, seed: SupportsIndex, index: SupportsIndex, options: dict[str, Any]
) -> tuple[str, int, bytes, list[list[int]], list[str], str]: ...
def encode_png(pixels: bytes, width: int, height: int, palette: bytes) -> bytes: ...
