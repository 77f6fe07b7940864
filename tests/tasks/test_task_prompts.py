"""What every prompt must say, and must not."""

import json
import re

import pytest

from gridaudit import tasks

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
RULE_WORDS = {
    BOARD: ["green", "S", "wall", "diagonal"],
    DUNGEON: ["player", "boulder", "open floor"],
}


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
@pytest.mark.parametrize("box_scale", ["pixels", 1000])
def test_prompts_state_the_rule_the_reply_and_the_frame(task, box_scale):
    seen = {}
    for index in range(120):
        instance = tasks.generate(task, 0, index, box_scale=box_scale)
        width, height = instance.trace["image_size"]
        assert list(instance.prompts) == ["answer_only", "answer_and_annotation"]
        for mode, prompt in instance.prompts.items():
            assert all(word in prompt for word in [*RULE_WORDS[task], "JSON", '"answer"'])
            assert not re.search("[<>]", prompt)
            example = json.loads(prompt.splitlines()[-1])
            boxes = example.get("annotation", [])
            score = tasks.score(prompt, example["answer"], boxes, mode=mode, format_weight=0.5)
            assert score.overall == 1
        assert "annotation" not in instance.prompts["answer_only"]

        assert f"{width} pixels wide and {height} pixels high" in prompt
        assert "[x0, y0, x1, y1]" in prompt
        assert ("thousandths" in prompt) == (box_scale == 1000)
        right, bottom = (width, height) if box_scale == "pixels" else (1000, 1000)
        assert len(boxes) == example["answer"]
        assert all(0 <= x0 < x1 <= right and 0 <= y0 < y1 <= bottom for x0, y0, x1, y1 in boxes)
        for slot, variant in instance.trace["prompt_variants"].items():
            seen.setdefault(slot, set()).add(variant)
    assert min(map(len, seen.values())) >= 3


def test_a_board_has_its_contracts_prompt_keys():
    trace = tasks.generate(BOARD, 0).trace
    assert [trace[key] for key in ("prompt_bundle_id", "scene_key", "task_key", "query_key")] == [
        "puzzles_cell_board_v1",
        "cell_board",
        "cell_board_topology_query",
        "reachable_region_size",
    ]
