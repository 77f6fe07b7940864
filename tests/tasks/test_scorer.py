"""The scorer: its rules, a slow twin built on `json` and scipy, and hostile replies."""

import ast
import itertools
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from gridaudit import GridError, tasks
from gridaudit._native.tasks import has_answer

BOXES = [[0, 0, 10, 10], [10, 0, 20, 10]]
GOOD = json.dumps({"answer": 2, "annotation": BOXES})


def rewards(reply, parse="strict"):
    score = tasks.score(reply, 2, BOXES, parse=parse)
    return score.answer_reward, score.annotation_reward, score.format


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("@", (1, 1, 1)),
        ("Thinking.\n```json\n@\n```\n", (1, 1, 1)),
        ("```\n@```", (1, 1, 1)),
        ("```python\n@\n```", (1, 1, 0)),
        ("@\n```", (1, 1, 0)),
        ("@ Done.", (1, 1, 0)),
        ('{"answer": 9} @', (1, 1, 1)),
        ('@ {"answer": 9}', (0, 0, 0)),
        ('@ {"note": 1}', (1, 1, 0)),
        ('@ {not {"answer": 9}}', (1, 1, 0)),
        ('{"result": @}', (0, 0, 0)),
        ("\\boxed{@}", (0, 0, 0)),
        ('{"result": @', (1, 1, 1)),
        ('a 5" tile @', (1, 1, 1)),
        ('{ a " b @', (1, 1, 1)),
        ('{"a": "@', (1, 1, 1)),
        ('{"@', (1, 1, 1)),
        ("}} {{ @", (1, 1, 1)),
        ('{ @ {"note": "}"}', (1, 1, 0)),
        ("\ud800 @", (1, 1, 1)),
    ],
)
def test_the_payload_is_the_last_top_level_object(template, expected):
    assert rewards(template.replace("@", GOOD)) == expected


@pytest.mark.parametrize("value", ["2", "2.0", "20e-1", '"2"', '" 2.0 "', '"\\u0032"'])
def test_these_are_two(value):
    assert rewards(f'{{"answer": {value}}}')[0] == 1


@pytest.mark.parametrize("value", ["2.5", "-2", '"two"', '"02"', '"+2"', "[2]", "null", "NaN"])
def test_these_are_not_two(value):
    assert rewards(f'{{"answer": {value}}}')[0] == 0


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("{'answer': 2, 'annotation': [[0, 0, 10, 10], [10, 0, 20, 10]]}", (1, 1, 1)),
        ("{'answer': '2', 'annotation': ((0, 0, 10., +10,), (10, .0, 20, 10),),}", (1, 1, 1)),
        ("It's {'answer': (2), 'annotation': (0, 0, 10, 10)}", (1, 0.5, 1)),
        ("{'answer': 2, 'annotation': {'bboxes': [(0, 0, 10, 10)]}}", (1, 0.5, 1)),
        ("{'answer': 2, 'annotation': [\n[0, 0, 10, 10],  # the start\n]}", (1, 0.5, 1)),
        ("{'answer': 2, 'annotation': None}", (1, 0, 1)),
        ("{'answer': 2, 'why': 'it\\'s a } here', 1: True}", (1, 0, 0)),
        ("{'answer': (2,)}", (0, 0, 0)),
        ("{'answer': 2, 'annotation': null}", (0, 0, 0)),
        ("{'answer': 1 + 1}", (0, 0, 0)),
        ("{'answer': 2,,}", (0, 0, 0)),
    ],
)
def test_python_literals_are_read(reply, expected):
    assert rewards(reply) == expected


GROUNDED = json.dumps([{"bbox_2d": box, "label": "cell"} for box in BOXES])
GAPS = [", # the first\n", ", // 1 of [2]\n  ", "\n- ", "\n2. "]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("@", (1, 1, 1)),
        ('<think>maybe {"answer": 9}</think>\n@', (1, 1, 1)),
        ("a template opened this, with a { </think>@ }", (1, 1, 0)),
        ("2<|im_end|>", (1, 0, 0)),
        ("@<|im_end|>\n<|endoftext|>", (1, 1, 1)),
        ("```json\n@\n```</s>", (1, 1, 1)),
        ("Answer: 2<end_of_turn>", (1, 0, 0)),
        ("\\fbox{2}", (1, 0, 0)),
        ('{"answer":\u00a02}', (1, 0, 0)),
        ("Answer:\u00a02", (1, 0, 0)),
        ("So there are \\boxed{2} chests.", (1, 0, 0)),
        ("```json\n@\n```\nThat is my count.", (1, 1, 0)),
        ("Perhaps @, but wait, the left corridor may", (0, 0, 0)),
        ("Perhaps @, but the left corridor may be open.", (0, 0, 0)),
        ("Perhaps @. Let me look again.", (0, 0, 0)),
        ("@\nThe answer is 9.", (0, 0, 0)),
        ('@ or {"answer": 2, "annotation": [[0, 0,', (0, 0, 0)),
        ("<think>@</think> I cannot tell.", (0, 0, 0)),
        ("<think>maybe @ but wait", (0, 0, 0)),
        ("<THINK>@", (0, 0, 0)),
        ("<think>a</think>@<think>or not", (0, 0, 0)),
        ("<thinking>9</thinking> 2", (1, 0, 0)),
        ("So $\\boxed{2}$.", (1, 0, 0)),
        ("\\boxed{9}, no: \\boxed{ \\text{2} }", (1, 0, 0)),
        ("\\boxed{2}, no: \\boxed{9}", (0, 0, 0)),
        ("\\boxed{2 or 3}", (0, 0, 0)),
        ("\\boxed{2", (0, 0, 0)),
        ("\\boxed{@}", (1, 1, 0)),
        ("\\boxed{9} @", (1, 1, 1)),
        ("@ so \\boxed{2}", (1, 1, 0)),
        ("@ or rather \\boxed{9}", (0, 1, 0)),
        ('{"answer": 2, "why": "not \\\\boxed{9}"}', (1, 0, 0)),
        ("é <Answer> **2** </Answer> é.", (1, 0, 0)),
        ("<answer>2", (1, 0, 0)),
        ("<answer>2.</answer>", (1, 0, 0)),
        ("<think>9</think> **2**.", (1, 0, 0)),
        ("\\boxed{.2}", (0, 0, 0)),
        ("<answer>\\boxed{2}</answer>", (1, 0, 0)),
        ("<answer>@</answer>", (1, 1, 0)),
        ("The answer is 2", (0, 0, 0)),
        ("Answer:2", (1, 0, 0)),
        ("\\boxed{9}\n**Final answer:** 2.\n", (1, 0, 0)),
        ("Answer: 2\nor perhaps not", (0, 0, 0)),
        ("Answer: 2 or 3", (0, 0, 0)),
        ("{'answer': 2, 'annotation': null}", (1, 0, 0)),
        (f'{{"answer": 2, "annotation": {GROUNDED}}}', (1, 1, 1)),
        ('{"answer": 2, "annotation": {"bbox_2d": [0, 0, 10, 10]}}', (1, 0.5, 1)),
        (f"{GROUNDED} again: ```json\n{GROUNDED}\n``` \\boxed{{2}}", (1, 1, 0)),
        (f"<answer>{GROUNDED}</answer>", (0, 1, 0)),
        ("@ No, wait. <answer>3 chests</answer>", (0, 1, 0)),
        ("<answer>2</answer> No: \\boxed{3 \\text{ chests}}", (0, 0, 0)),
        ("\\boxed{2}\nAnswer: three", (0, 0, 0)),
        ("\\boxed{2}\nAnswer: 2 or 3", (0, 0, 0)),
        ("\\boxed{2}\nAnswer: 2 chests.", (1, 0, 0)),
        ("Answer: \\boxed{2}", (1, 0, 0)),
        ("Answer: @", (1, 1, 1)),
        (f"Count: \\boxed{{2}} Boxes: \\boxed{{{GROUNDED}}}", (1, 1, 0)),
        ("<answer>2</answer><answer>[[0, 0, 10, 10]]</answer>", (1, 0, 0)),
        *((GROUNDED.replace("}, {", "}" + gap + "{"), (0, 1, 0)) for gap in GAPS),
        (GROUNDED.replace("}, {", "} or rather {"), (0, 0.5, 0)),
    ],
)
def test_lenient_reads_the_last_statement_after_the_reasoning(template, expected):
    assert rewards(template.replace("@", GOOD), "lenient") == expected


@pytest.mark.parametrize("opening", ["", "<think>", "[THINK]", "<|channel|>analysis<|message|>"])
@pytest.mark.parametrize("guess", [GOOD, "\\boxed{2}", "<answer>2</answer>"])
@pytest.mark.parametrize("pause", [",", ".", ".\n\n", "?"])
def test_by_default_a_reply_cut_off_anywhere_after_a_guess_earns_nothing(opening, guess, pause):
    thought = "but the left corridor may be open. I see 2 boulders there! So let me look again."
    for end in range(1, len(thought) + 1):
        reply = f"{opening}Perhaps {guess}{pause} {thought[:end]}"
        assert tasks.score(reply, 2, BOXES, format_weight=0.5).overall == 0, reply


def test_strict_is_not_lenient():
    assert rewards('<think>maybe {"answer": 2} but wait') == (1, 0, 0)
    assert rewards("\\boxed{2}") == rewards("<answer>2</answer>") == (0, 0, 0)
    assert rewards(f'{{"answer": 2, "annotation": {GROUNDED}}}') == (1, 0, 1)


def test_a_wrong_answer_is_told_from_none():
    replies = ['{"answer": 9}', "9", "\\boxed{9}", '{"answer": "many"}', "<think>9"]
    assert [has_answer(reply, "strict") for reply in replies] == [True, True, False, False, False]
    assert [has_answer(reply) for reply in replies] == [True, True, True, False, False]


def test_true_is_not_one():
    assert tasks.score('{"answer": true}', 1, []).answer_reward == 0


def test_a_bare_number_counts_only_as_the_whole_reply():
    assert [rewards(reply)[0] for reply in (" 2\n", "2.0", '"2"', "It is 2")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("[[20, 10, 10, 0], [0, 0, 10, 10]]", 1),
        ('{"bboxes": [[0, 0, 10, 10]]}', 0.5),
        ('"[[0, 0, 10, 10]]"', 0.5),
        ("[0, 0, 10, 10]", 0.5),
        ("[[0, 0, 10, 10], [0, 0, 10, 10], [0, 0, 10, 10]]", 1 / 3),
        ("[[0, 0, 10, 10], [5, 5, 5, 9]]", 0),
        ("[[0, 0, 10, 10], [1, 2, 3]]", 0),
        ("[[0, 0, 10, 10], [0, 0, NaN, 1]]", 0),
        ("[[0, 0, 10, 10], [0, 0, 1e999, 1]]", 0),
        ("[[0, 0, 10, 10], [-1e308, -1e308, 1e308, 1e308]]", 0.5),
        ("[[0, 0, 10, 10], [0, 0, 1e-300, 1e-300]]", 0.5),
        ("[[[0, 0, 10, 10]]]", 0),
        ("[]", 0),
    ],
)
def test_boxes(annotation, expected):
    assert rewards(f'{{"answer": 2, "annotation": {annotation}}}') == (1, expected, 1)


def test_no_boxes_is_right_only_as_an_empty_list():
    replies = ['{"annotation": []}', '{"annotation": null}', '{"answer": 0}']
    assert [tasks.score(reply, 0, []).annotation_reward for reply in replies] == [1, 0, 0]


@pytest.mark.parametrize(
    ("answer", "options", "overall"),
    [
        (2, {}, 0.75),
        (3, {}, 0),
        (3, {"formula": "additive"}, 0.25),
        (2, {"mode": "answer_only"}, 1),
        (2, {"format_weight": 0.5}, 0.875),
        (2, {"mode": "answer_only", "format_weight": 0.25}, 0.75),
    ],
)
def test_formulas(answer, options, overall):
    reply = json.dumps({"answer": answer, "annotation": BOXES[:1]})
    assert tasks.score(reply, 2, BOXES, **options).overall == overall


def iou(a, b):
    width, height = (max(0, min(a[i + 2], b[i + 2]) - max(a[i], b[i])) for i in (0, 1))
    areas = sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
    return width * height / (areas - width * height)


box_lists = st.lists(
    st.tuples(*[st.integers(0, 12)] * 2, *[st.integers(1, 12)] * 2).map(
        lambda box: [box[0], box[1], box[0] + box[2], box[1] + box[3]]
    ),
    min_size=1,
    max_size=12,
)


@given(box_lists, box_lists)
def test_the_matching_is_scipys(offered, true):
    overlaps = np.array([[iou(a, b) for b in true] for a in offered])
    best = overlaps[linear_sum_assignment(overlaps, maximize=True)].sum() / max(overlaps.shape)
    score = tasks.score(json.dumps({"annotation": offered}), 0, true)
    assert score.annotation_reward == pytest.approx(best, abs=1e-12)


def object_at(reply, at):
    try:
        return json.JSONDecoder().raw_decode(reply, at)
    except ValueError:
        for end in (end + 1 for end in range(at, len(reply)) if reply[end] == "}"):
            try:
                tree = ast.parse(reply[at:end], mode="eval").body
                # The manual leaves out sets and continued lines.
                has_set = any(isinstance(node, ast.Set) for node in ast.walk(tree))
                if isinstance(tree, ast.Dict) and not has_set and "\\\n" not in reply[at:end]:
                    return ast.literal_eval(tree), end
            except (SyntaxError, ValueError, TypeError):
                continue
        raise


def slow_payload(reply):
    """The rule in quadratic time, with Python's parsers tried at every brace."""
    payload, hidden, at = None, [], 0
    while at < len(reply):
        end = at + 1
        if reply[at] == "{":
            try:
                found, end = object_at(reply, at)
            except ValueError:
                hidden.append(payload)
            else:
                payload = found if {"answer", "annotation"} & set(found) else payload
        elif reply[at] == "}" and hidden:
            payload = hidden.pop()
        at = end
    return payload


PIECES = [
    *'{}[]":, \n\\é',
    *('{"a":', '"a"', '"answer"', '{"answer":', '"\\u00', "1", "0", "-", ".5", "e1", "null", "{}"),
    *('{"answer":1}', '{"answer":7}', ',"answer":1}', '"}"', '{"annotation":[]}', "1}"),
    *("'", "(", ")", "{'answer':", "'a':", "'1'", "None", ",}", "{'annotation':()"),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@pytest.mark.slow
def test_the_payload_is_the_one_that_pythons_parsers_find():
    rng = random.Random(0)
    short = itertools.product(PIECES, repeat=3)
    long = (rng.choices(PIECES, k=rng.randint(4, 14)) for _ in range(40_000))
    for reply in ("x" + "".join(pieces) for pieces in itertools.chain(short, long)):
        payload = slow_payload(reply) or {}
        score = tasks.score(reply, 1, [], parse="strict")
        assert score.answer_reward == (payload.get("answer") in (1, "1")), reply
        assert score.annotation_reward == (payload.get("annotation") in ([], ())), reply


MEGABYTE = 1 << 20
# A parser that is quadratic on these takes hours, and a recursive one overflows its stack.
HOSTILE = {
    "open braces": "{" * MEGABYTE,
    "close braces": "}" * MEGABYTE,
    "balanced braces": "{" * MEGABYTE + "}" * MEGABYTE,
    "unclosed objects": '{"a":' * (MEGABYTE // 5),
    "unclosed objects in lists": '{"a":[' * (MEGABYTE // 6),
    "objects that fail at the end": '{"a":' * 200_000 + "oops" + "}" * 200_000,
    "objects inside strings": '{"{":' * 200_000 + '{":{":' * 200_000,
    "deep valid nesting": '{"a":' * 200_000 + "1" + "}" * 200_000,
    "deep boxes": '{"annotation":' + "[" * MEGABYTE + "]" * MEGABYTE + "}",
    "deep boxes in a string": '{"annotation":"' + "[" * MEGABYTE + '"}',
    "unclosed dicts in tuples": "{'a':(" * (MEGABYTE // 6),
    "both kinds of string": "{'{\"{':{\"{'\":" * 100_000,
    "objects in comments": "{'a':[#" * 100_000 + "\n" + "1," * 200_000,
    "comments without end": "{#" * MEGABYTE,
    "deep parentheses": '{"annotation":' + "(" * MEGABYTE + "7" + ")" * MEGABYTE + "}",
    "unclosed boxed": "\\boxed{" * 200_000,
    "unclosed tags": "<answer>" * 200_000,
    "ends of reasoning": "</think>" * 200_000,
    "quotes": '{"' * MEGABYTE,
    "escaped quotes": '{\\"' * MEGABYTE,
    "unclosed fences": "```json\n" * 100_000,
    "digits": "9" * 5000,
    "digits as the answer": '{"answer":' + "9" * MEGABYTE + "}",
    "lone surrogates": '\udc00{"\ud800": 1, "answer": "\\ud800", "\\udc00": 2}',
    "many payloads": '{"answer":7}' * 100_000,
    "control codes": "\0{\0}" * 1000,
}


@pytest.mark.parametrize("name", HOSTILE)
@pytest.mark.parametrize("parse", ["strict", "lenient"])
def test_a_hostile_reply_scores_nothing_and_hides_nothing(name, parse):
    assert rewards(HOSTILE[name], parse) == (0, 0, 0)
    assert rewards(f"{HOSTILE[name]}\n{GOOD}", parse) == (1, 1, 1)


@pytest.mark.parametrize("count", [10_000, 100_000])
def test_a_flood_of_boxes_is_diluted(count):
    reply = json.dumps({"answer": 2, "annotation": BOXES * (count // 2)})
    assert rewards(reply) == (1, 2 / count, 1)


@pytest.mark.parametrize(
    ("options", "code", "reason"),
    [
        ({"mode": "boxes"}, "bad_parameter", "mode must be .* not 'boxes'"),
        ({"formula": "sum"}, "bad_parameter", "formula must be 'gated' or 'additive'"),
        ({"parse": "loose"}, "bad_parameter", "parse must be 'strict' or 'lenient'"),
        ({"format_weight": 1.5}, "bad_parameter", "from 0 to 1, not 1.5"),
        ({"format_weight": float("nan")}, "bad_parameter", "from 0 to 1, not NaN"),
        ({"answer": -1}, "bad_parameter", "answer must be a count"),
        (
            {"annotation": [BOXES[0], [1, 2, 3]]},
            "bad_ground_truth",
            r"annotation\[1\] is \[1, 2, 3",
        ),
        ({"annotation": [[1, 2, 1, 5]]}, "bad_ground_truth", r"annotation\[0\] .* area"),
        ({"annotation": itertools.repeat(BOXES[0])}, "bad_ground_truth", "over 256 boxes"),
    ],
)
def test_a_callers_mistake_is_refused(options, code, reason):
    with pytest.raises(GridError, match=reason) as caught:
        tasks.score(**{"response": GOOD, "answer": 2, "annotation": BOXES, **options})
    assert caught.value.code == code


@pytest.mark.parametrize("options", [{"response": None}, {"answer": "2"}, {"annotation": "[]"}])
def test_an_argument_of_the_wrong_kind_is_named(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        tasks.score(**{"response": GOOD, "answer": 2, "annotation": BOXES, **options})


def test_the_truth_may_be_numpy():
    assert tasks.score(GOOD, np.int64(2), np.array(BOXES, np.float32)).overall == 1


def test_a_score_is_a_frozen_value():
    score = tasks.score("2", 2, BOXES)
    assert repr(score) == "Score(overall=0.5, answer_reward=1.0, annotation_reward=0.0, format=0.0)"
    assert len({score, pickle.loads(pickle.dumps(score)), tasks.score("2.0", 2, BOXES)}) == 1
    assert score != tasks.score("3", 2, BOXES)
    with pytest.raises(AttributeError):
        score.overall = 1


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space as Linux does")
@pytest.mark.slow
def test_running_out_of_memory_is_an_error_and_not_an_abort():
    program = """
import os, resource
from gridaudit import tasks
from gridaudit._native.tasks import encode_png
replies = ["{" * 2**24, '{"annotation": [' + "1," * 2**23 + "1]}", '{"answer":1}' * 2**20]
noise, parses = os.urandom(2**24), ("strict", "lenient")
calls = [lambda r=r, p=p: tasks.score(r, 1, [], parse=p) for r in replies for p in parses]
box = [0, 0, 9, 9]
calls.append(lambda: tasks.score(str({"annotation": [box] * 256**2}), 1, [box] * 256))
calls.append(lambda: encode_png(noise, 4096, 4096, bytes(768)))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**25, resource.RLIM_INFINITY))
for call in calls:
    try:
        call()
    except MemoryError:
        print("refused")
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["refused"] * 8
