"""The reward functions, called as TRL and verl call them."""

import json

import numpy as np
import pytest

from gridaudit import GridError
from gridaudit.rewards import compute_score, trl_reward

BOXES = [[0.0, 0.0, 10.0, 10.0], [10.0, 0.0, 20.0, 10.0]]
ROW = {
    "answer_gt": json.dumps({"type": "integer", "value": 2}),
    "annotation_gt": json.dumps({"type": "bbox_set", "value": BOXES}),
    "prompt_mode": "answer_and_annotation",
}
HALF_RIGHT = json.dumps({"answer": 2, "annotation": BOXES[:1]})


def call_like_trl(completions, **changes):
    columns = {name: [value] * len(completions) for name, value in ROW.items()} | changes
    return trl_reward(
        prompts=[], completions=completions, completion_ids=[], trainer_state=None, **columns
    )


def said(content, role="assistant"):
    return {"role": role, "content": content}


@pytest.mark.parametrize(
    ("completion", "reward"),
    [
        (HALF_RIGHT, 0.75),
        ([said(HALF_RIGHT)], 0.75),
        ([said([{"type": "image"}, {"type": "text", "text": HALF_RIGHT}])], 0.75),
        ([said("let me look"), said("9", "tool"), said(HALF_RIGHT)], 0.75),
        ([said("let me look"), said(HALF_RIGHT, "tool")], 0),
        ([{"role": "assistant", "tool_calls": []}], 0),
        ([said(None)], 0),
        ([], 0),
    ],
)
def test_trl_scores_what_the_model_said_last(completion, reward):
    assert call_like_trl([completion]) == [reward]


def test_trl_scores_each_row_in_its_own_mode():
    modes = ["answer_only", "answer_and_annotation", "active"]
    assert call_like_trl([HALF_RIGHT] * 3, prompt_mode=modes) == [1, 0.75, 0.75]


def test_trl_takes_parsed_and_bare_truths_and_the_scorers_options():
    answers = [2, {"type": "integer", "value": 2}]
    assert (
        call_like_trl([HALF_RIGHT] * 2, answer_gt=answers, annotation_gt=[BOXES] * 2) == [0.75] * 2
    )
    assert call_like_trl([HALF_RIGHT], answer_gt=[3], formula="additive") == [0.25]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"answer_gt": []}, "answer_gt has 0 rows for 1 completions"),
        ({"answer_gt": ["two"]}, "answer_gt is not JSON"),
        ({"annotation_gt": ['{"type": "bbox_set"}']}, "annotation_gt has the keys"),
        ({"annotation_gt": [None]}, "annotation_gt is missing"),
        ({"prompt_mode": ["other"]}, "mode must be"),
    ],
)
def test_a_broken_row_is_an_error_and_not_a_reward_of_zero(changes, reason):
    with pytest.raises(GridError, match=reason):
        call_like_trl([HALF_RIGHT], **changes)


@pytest.mark.parametrize(
    ("ground_truth", "extra_info"),
    [
        (json.dumps(ROW), None),
        (ROW, {"index": 4, "num_turns": None}),
        (ROW["answer_gt"], ROW),
        (np.int64(2), {"annotation_gt": np.array(BOXES)}),
    ],
)
def test_verl_gets_a_score_and_its_parts(ground_truth, extra_info):
    assert compute_score(
        data_source="gridaudit",
        solution_str=HALF_RIGHT,
        ground_truth=ground_truth,
        extra_info=extra_info,
        reward_router_address=None,
    ) == {"score": 0.75, "answer_reward": 1, "annotation_reward": 0.5, "format": 1}


def test_verl_scores_a_row_with_no_boxes_on_its_answer():
    assert compute_score("gridaudit", '{"answer": 2}', "2", format_weight=0.1)["score"] == 1


def mixed(second):
    return {name: [value, second.get(name)] for name, value in ROW.items()}


@pytest.mark.parametrize("blank", [None, float("nan"), {"type": None, "value": None}])
def test_trl_leaves_out_a_row_with_no_truth(blank):
    columns = mixed(dict.fromkeys(ROW, blank))
    assert trl_reward([HALF_RIGHT, "another task's reply"], **columns) == [0.75, None]


def test_a_bad_option_is_refused_though_no_row_has_a_truth():
    with pytest.raises(GridError, match=r"^parse must be"):
        trl_reward([""], [None], [None], [None], parse="loose")


@pytest.mark.parametrize(
    ("changes", "kind", "reason"),
    [
        ({"answer_gt": None}, GridError, "answer_gt is missing"),
        ({"prompt_mode": None}, GridError, "prompt_mode is missing"),
        ({"annotation_gt": "[[1, 2]]"}, GridError, r"annotation\[0\]"),
        ({"answer_gt": 2.5}, TypeError, "answer must be an integer"),
        ({"prompt_mode": ["answer_only"]}, TypeError, "prompt_mode must be text"),
    ],
)
def test_trls_errors_name_the_row(changes, kind, reason):
    with pytest.raises(kind, match=f"^row 1: {reason}"):
        trl_reward([HALF_RIGHT] * 2, **mixed(ROW | changes))


@pytest.mark.parametrize("content", [5, [5], [{"text": 5}]])
def test_a_broken_message_names_its_row(content):
    with pytest.raises(TypeError, match=r"^row 1: a message's content must be"):
        call_like_trl([HALF_RIGHT, [said(content)]])


def test_both_rewards_read_leniently_unless_told_otherwise():
    replies = ["<think>9?</think> \\boxed{2}", '<think>maybe {"answer": 2} but wait']
    for options, expected in (({}, [0.5, 0]), ({"parse": "strict"}, [0, 0.5])):
        assert call_like_trl(replies, **options) == expected
        assert [compute_score("x", it, ROW, **options)["score"] for it in replies] == expected
