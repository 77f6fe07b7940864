"""The tasks in Inspect, found by the installed entry point and run on its mock model."""

import base64
import json
import statistics

import inspect_ai
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from gridaudit import GridError, tasks

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """Run a task on a model that knows the instances only by their pictures."""
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))

    def run(task, instances, reply, **arguments):
        by_picture = {base64.b64encode(instance.png).decode(): instance for instance in instances}

        def respond(messages, *_):
            ((picture, prompt),) = (message.content for message in messages)
            instance = by_picture[picture.image.removeprefix("data:image/png;base64,")]
            assert prompt.text == instance.prompts[arguments.get("mode", "answer_and_annotation")]
            output = ModelOutput.from_content("mockllm", reply(instance))
            # Left to count tokens itself, the mock would download a vocabulary.
            output.usage = ModelUsage()
            return output

        (log,) = inspect_ai.eval(
            f"gridaudit/{task}",
            model=get_model("mockllm/model", custom_outputs=respond, memoize=False),
            task_args={"count": len(instances), **arguments},
            log_dir=str(tmp_path),
            display="none",
        )
        assert log.status == "success", log.error
        return {
            score.name: {name: metric.value for name, metric in score.metrics.items()}
            for score in log.results.scores
        }

    return run


def perfect(instance):
    return json.dumps({"answer": instance.answer, "annotation": instance.annotation})


@pytest.mark.parametrize("task", BOTH)
def test_accuracy_boxes_and_unparsed_replies_are_reported(evaluate, task):
    def reply(instance):
        if instance.index < 3:
            return perfect(instance)
        return ['{"answer": 2}', '{"answer": 3}', "I cannot tell."][instance.index - 3]

    instances = [tasks.generate(task, 5, index, answer=2, box_scale=1000) for index in range(6)]
    found = evaluate(task, instances, reply, seed=5, answer=2, box_scale=1000)
    error = statistics.stdev([1, 1, 1, 1, 0, 0]) / 6**0.5
    assert found["answer"] == pytest.approx(
        {"accuracy": 4 / 6, "stderr": error, "level_3_accuracy": 4 / 6, "level_3_stderr": error}
    )
    assert found["box_reward"]["mean"] == 0.5
    assert found["unparsed"] == pytest.approx({"mean": 1 / 6, "level_3_mean": 1 / 6})


@pytest.mark.parametrize(("parse", "read"), [("strict", 0), ("lenient", 1)])
def test_the_parse_and_the_mode_are_arguments(evaluate, parse, read):
    instances = [tasks.generate(BOARD, 0, index, version=1) for index in range(2)]
    arguments = {"parse": parse, "mode": "answer_only", "version": 1}
    found = evaluate(BOARD, instances, lambda it: rf"It is \boxed{{{it.answer}}}.", **arguments)
    assert list(found) == ["answer", "unparsed"]
    assert (found["answer"]["accuracy"], found["unparsed"]["mean"]) == (read, 1 - read)


@pytest.mark.parametrize(
    "wrong", [{"level": 9}, {"level": "3-1"}, {"count": 0}, {"parse": "loose"}, {"mode": "boxes"}]
)
def test_a_wrong_argument_is_refused_before_the_model_is_asked(evaluate, wrong):
    with pytest.raises(GridError, match=next(iter(wrong))):
        evaluate(BOARD, [tasks.generate(BOARD, 0)], perfect, **wrong)


def test_a_misspelt_argument_is_not_ignored(evaluate):
    with pytest.raises(TypeError, match="levle"):
        evaluate(BOARD, [tasks.generate(BOARD, 0)], perfect, levle=2)


@pytest.mark.parametrize("task", BOTH)
def test_each_level_of_a_range_is_reported(evaluate, task):
    def reply(instance):
        return perfect(instance) if instance.trace["difficulty"]["level"] == 1 else "Too hard."

    instances = [tasks.generate(task, 0, i, level=range(1, 3), image_multiple=32) for i in range(8)]
    found = evaluate(task, instances, reply, level="1-2", image_multiple=32)
    for name, metric, wanted in (
        ("answer", "accuracy", [1, 0]),
        ("box_reward", "mean", [1, 0]),
        ("unparsed", "mean", [0, 1]),
    ):
        assert [found[name][f"level_{level}_{metric}"] for level in (1, 2)] == wanted
