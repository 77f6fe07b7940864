"""Putting prompts together from the bundles in `prompts/`."""

import json
from pathlib import Path
from typing import Any

MODES = ("answer_only", "answer_and_annotation")

_SLOTS = ("scene", "rule", "question", *MODES, "example")
_TRACE_KEYS = ("prompt_bundle_id", "prompt_bundle_version", "scene_key", "task_key", "query_key")


class Bundle:
    """One task's phrasings. A prompt takes one from each slot."""

    def __init__(self, content: dict[str, Any]) -> None:
        self._slots = [content["slots"][slot] for slot in _SLOTS]
        self._frames = content["frames"]
        self._example_intro = content["example_intro"]
        keys = json.dumps({key: content[key] for key in _TRACE_KEYS}, separators=(",", ":"))
        variants = ",".join(f'"{slot}":%d' for slot in _SLOTS)
        self._members = f'{keys[1:-1]},"prompt_variants":{{{variants}}}'

    def write(
        self, draw: int, width: int, height: int, box_scale: str | int
    ) -> tuple[tuple[str, str], str]:
        """The prompt for each mode, and the JSON members that record them in a trace.

        `draw` picks the phrasings. The true answer is not an argument, so nothing here hints at it.
        """
        variants, chosen = [], []
        for options in self._slots:
            draw, variant = divmod(draw, len(options))
            variants.append(variant)
            chosen.append(options[variant])
        scene, rule, question, number_reply, boxes_reply, example = chosen

        in_pixels = box_scale == "pixels"
        frame = self._frames["pixels" if in_pixels else "1000"].format(width=width, height=height)
        # A bundle's example boxes are in thousandths, so they fit any picture.
        right, bottom = (width, height) if in_pixels else (1000, 1000)
        boxes = [
            [x0 * right // 1000, y0 * bottom // 1000, x1 * right // 1000, y1 * bottom // 1000]
            for x0, y0, x1, y1 in example
        ]
        opening = f"{scene} {rule} {question}"
        shown = f'{self._example_intro}\n{{"answer": {len(boxes)}'
        prompts = (
            f"{opening}\n{number_reply}\n{shown}}}",
            f'{opening}\n{boxes_reply} {frame}\n{shown}, "annotation": {boxes}}}',
        )
        return prompts, self._members % tuple(variants)


def _load(bundle_id: str) -> Bundle:
    path = Path(__file__).with_name("prompts") / f"{bundle_id}.json"
    return Bundle(json.loads(path.read_bytes()))


# By the task's short name.
BUNDLES = {
    "reachable_region_size": _load("puzzles_cell_board_v1"),
    "reachable_chest_count": _load("illustrations_rpg_dungeon_v0"),
}
