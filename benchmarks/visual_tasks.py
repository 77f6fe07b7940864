"""A whole instance beside Pillow only saving its picture, and the scorer beside json and SciPy."""

import io
import json
import math
from typing import Any

import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

from benchmarks.race import race
from gridaudit import tasks

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
QWEN = {"image_multiple": 28, "min_pixels": 262_144, "max_pixels": 1_003_520}
REQUESTS: dict[str, dict[str, Any]] = {
    "board instance": {"task": BOARD},
    "dungeon instance": {"task": DUNGEON},
    "dungeon, level 5, sized for Qwen": {"task": DUNGEON, "level": 5, **QWEN},
}


def whole_instance(request: dict[str, Any], _: Image.Image) -> tuple[Any, ...]:
    instance = tasks.generate(**request)
    return instance.png, instance.prompts, instance.annotation, instance.trace


def pillow_save(_request: dict[str, Any], picture: Image.Image) -> tuple[bytes]:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return (file.getvalue(),)


def decoded(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def same_picture(ours: tuple[Any, ...], theirs: tuple[bytes]) -> bool:
    return decoded(ours[0]).tobytes() == decoded(theirs[0]).tobytes()


def our_score(reply: str, answer: int, annotation: list[list[int]]) -> float:
    return tasks.score(reply, answer, annotation).overall


def scipy_score(reply: str, answer: int, annotation: list[list[int]]) -> float:
    """The gated reward, trusting the reply to end in well-formed JSON on a line of its own."""
    payload = json.loads(reply.rpartition("\n")[2])
    offered, true = np.array(payload["annotation"], float)[:, None], np.array(annotation, float)
    sides = np.minimum(offered[..., 2:], true[:, 2:]) - np.maximum(offered[..., :2], true[:, :2])
    shared = sides.clip(0).prod(axis=2)
    areas = sum((boxes[..., 2:] - boxes[..., :2]).prod(axis=-1) for boxes in (offered, true))
    overlaps = shared / (areas - shared)
    matched = overlaps[linear_sum_assignment(overlaps, maximize=True)].sum() / max(overlaps.shape)
    return float((payload["answer"] == answer) * (1 + matched) / 2)


def typical_reply(instance: tasks.Instance, rng: np.random.Generator) -> str:
    """A little reasoning, then the right count, with boxes shuffled and a few pixels out."""
    boxes = rng.permutation(instance.annotation) + rng.integers(-4, 5, (instance.answer, 4))
    payload = json.dumps({"answer": instance.answer, "annotation": boxes.tolist()})
    return "I follow each open side from S and stop at the walls. " * 4 + f"\n{payload}"


def run(rng: np.random.Generator) -> None:
    seed = int(rng.integers(2**31))
    for label, request in REQUESTS.items():
        series = [{**request, "seed": seed, "index": index} for index in range(30)]
        cases = [(each, decoded(tasks.generate(**each).png)) for each in series]
        race(label, cases, whole_instance, {"pillow": pillow_save}, same=same_picture)

    boards = [tasks.generate(BOARD, seed, index) for index in range(500)]
    replies = [(typical_reply(board, rng), board.answer, board.annotation) for board in boards]
    race("score a reply", replies, our_score, {"json+scipy": scipy_score}, same=math.isclose)
