"""Reward functions for trainers, taking dataset rows as they are.

`answer_gt` and `annotation_gt` are a dataset's JSON text, such as
`{"type": "integer", "value": 3}`, that text parsed, or the bare values.
"""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from gridaudit._errors import GridError
from gridaudit._native.tasks import Score, score

__all__ = ["compute_score", "trl_reward"]

_Completion = str | Sequence[Mapping[str, Any]]

_TRUTH_KEYS = ("answer_gt", "annotation_gt", "prompt_mode")
# What Trace's exports call the two modes.
_MODE_ALIASES = {"active": "answer_and_annotation", "answer": "answer_only"}


def trl_reward(
    completions: Sequence[_Completion],
    answer_gt: Sequence[object],
    annotation_gt: Sequence[object],
    prompt_mode: Sequence[str | None] | str,
    *,
    formula: Literal["gated", "additive"] = "gated",
    format_weight: float = 0.0,
    parse: Literal["strict", "lenient"] = "lenient",
    **_: object,
) -> list[float | None]:
    """Reward a batch of replies. Pass this function as `reward_funcs` to TRL's `GRPOTrainer`.

    Args:
        completions: The replies. Each is text, or a list of messages of which the assistant's last
            is scored.
        answer_gt: Each row's true count: the dataset's column, or plain numbers.
        annotation_gt: Each row's true boxes: the dataset's column, or plain lists.
        prompt_mode: Each row's mode, "answer_and_annotation" or "answer_only", or one for all.
        formula: How the count and the boxes combine: "gated" or "additive", as in `tasks.score`.
        format_weight: The share of the reward, from 0 to 1, that goes to the reply's format.
        parse: "lenient" reads the answer that ends the reply; "strict" is Trace's exact rules.
        **_: Whatever else the trainer passes, which is ignored.

    Returns:
        A reward from 0 to 1 for each reply. A row with no truth, such as another task's in a mixed
        dataset, gets None, which TRL leaves out.

    Raises:
        GridError: An option is unknown, or a row's truth is broken. The message names the row.
        TypeError: A reply or a truth is of the wrong kind.

    Examples:
        >>> from gridaudit.rewards import trl_reward
        >>> reply = [{"role": "assistant", "content": '{"answer": 0, "annotation": []}'}]
        >>> trl_reward([reply, "no idea"], [0, 0], [[], []], "answer_and_annotation")
        [1.0, 0.0]
    """
    modes = [prompt_mode] * len(completions) if isinstance(prompt_mode, str) else prompt_mode
    for name, column in zip(_TRUTH_KEYS, (answer_gt, annotation_gt, modes), strict=True):
        if len(column) != len(completions):
            raise _bad_truth(f"{name} has {len(column)} rows for {len(completions)} completions")
    # A bad option is the caller's fault and no row's, even when no row has a truth.
    score("", 0, (), formula=formula, format_weight=format_weight, parse=parse)
    rewards: list[float | None] = []
    rows = zip(completions, answer_gt, annotation_gt, modes, strict=True)
    for row, (completion, answer, boxes, mode) in enumerate(rows):
        if _is_blank(answer) and _is_blank(boxes):
            rewards.append(None)
            continue
        try:
            reply = _reply_text(completion)
            result = _score_row(reply, answer, boxes, mode, formula, format_weight, parse)
        except GridError as error:
            raise GridError(f"row {row}: {error}", error.code) from None
        except TypeError as error:
            raise TypeError(f"row {row}: {error}") from None
        rewards.append(result.overall)
    return rewards


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    formula: Literal["gated", "additive"] = "gated",
    format_weight: float = 0.0,
    parse: Literal["strict", "lenient"] = "lenient",
    **_: object,
) -> dict[str, float]:
    """Reward one reply. Name this function as verl's custom reward function.

    Args:
        data_source: The row's source, which is ignored.
        solution_str: The reply.
        ground_truth: A mapping of `answer_gt`, `annotation_gt` and `prompt_mode`, or its JSON text,
            or the true count alone. A row with no boxes is scored on its count.
        extra_info: Where to find those of the three that `ground_truth` lacks.
        formula: How the count and the boxes combine: "gated" or "additive", as in `tasks.score`.
        format_weight: The share of the reward, from 0 to 1, that goes to the reply's format.
        parse: "lenient" reads the answer that ends the reply; "strict" is Trace's exact rules.
        **_: Whatever else the trainer passes, which is ignored.

    Returns:
        The reward under `score`, and its three parts, which verl logs.

    Raises:
        GridError: An option is unknown, or the truth is broken.
        TypeError: The reply or the truth is of the wrong kind.

    Examples:
        >>> from gridaudit.rewards import compute_score
        >>> truth = '{"answer_gt": 0, "annotation_gt": [], "prompt_mode": "answer_only"}'
        >>> compute_score("gridaudit", '{"answer": 0}', truth)
        {'score': 1.0, 'answer_reward': 1.0, 'annotation_reward': 0.0, 'format': 1.0}
    """
    truth = _parsed("ground_truth", ground_truth)
    if not (isinstance(truth, Mapping) and "answer_gt" in truth):
        truth = {"answer_gt": truth}
    row = {**(extra_info or {}), **truth}
    boxes, mode = row.get("annotation_gt"), row.get("prompt_mode")
    if mode is None:
        mode = "answer_only" if boxes is None else "answer_and_annotation"
    result = _score_row(solution_str, row["answer_gt"], boxes, mode, formula, format_weight, parse)
    rewards = result.to_dict()
    return {"score": rewards.pop("overall"), **rewards}


def _is_blank(field: object) -> bool:
    """What joining datasets leaves in a column that a row lacks. In pandas it is NaN."""
    if isinstance(field, Mapping):
        return "value" in field and field["value"] is None
    return field is None or (isinstance(field, float) and math.isnan(field))


def _score_row(
    reply: str,
    answer_gt: object,
    annotation_gt: object,
    prompt_mode: str | None,
    formula: Literal["gated", "additive"] = "gated",
    format_weight: float = 0.0,
    parse: Literal["strict", "lenient"] = "lenient",
) -> Score:
    if answer_gt is None or prompt_mode is None:
        raise _bad_truth(f"{'answer_gt' if answer_gt is None else 'prompt_mode'} is missing")
    if not isinstance(prompt_mode, str):
        raise TypeError(f"prompt_mode must be text, not {prompt_mode!r:.60}")
    mode: Any = _MODE_ALIASES.get(prompt_mode, prompt_mode)
    if annotation_gt is None and mode != "answer_only":
        raise _bad_truth(f"annotation_gt is missing, and the mode is {prompt_mode!r}")
    boxes = () if annotation_gt is None else _value("annotation_gt", annotation_gt)
    answer = _value("answer_gt", answer_gt)
    return score(
        reply, answer, boxes, mode=mode, formula=formula, format_weight=format_weight, parse=parse
    )


def _value(name: str, field: object) -> Any:
    parsed = _parsed(name, field)
    if not isinstance(parsed, Mapping):
        return parsed
    if "value" not in parsed:
        raise _bad_truth(f"{name} has the keys {list(parsed)}, but no 'value'")
    return parsed["value"]


def _parsed(name: str, field: object) -> object:
    if not isinstance(field, str):
        return field
    try:
        return json.loads(field)
    except (ValueError, RecursionError) as error:
        raise _bad_truth(f"{name} is not JSON: {field[:60]!r}") from error


def _reply_text(completion: object) -> str:
    if isinstance(completion, str):
        return completion
    if not isinstance(completion, Sequence) or not all(isinstance(m, Mapping) for m in completion):
        raise TypeError(f"a completion must be text or a list of messages, not {completion!r:.60}")
    # Tool results are messages too, and a message that only calls a tool has no content.
    spoken = [message for message in completion if message.get("role", "assistant") == "assistant"]
    content = (spoken[-1].get("content") if spoken else None) or ""
    if isinstance(content, str):
        return content
    try:
        return "".join(p if isinstance(p, str) else p.get("text") or "" for p in content)
    except (TypeError, AttributeError):
        message = f"a message's content must be text or a list of parts, not {content!r:.60}"
        raise TypeError(message) from None


def _bad_truth(message: str) -> GridError:
    return GridError(message, "bad_ground_truth")
