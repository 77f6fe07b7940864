"""The tasks in Inspect, found by the installed entry point and run on its mock model."""

import base64
import json
import statistics
import subprocess
import sys
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from gridaudit import GridError, tasks
from gridaudit.tasks._series import EVALUATION, series_seed

BOARD, DUNGEON = BOTH = ["reachable_region_size", "reachable_chest_count"]


def fresh(task, count, seed=0, **parameters):
    series = series_seed(seed, EVALUATION)
    return [tasks.generate(task, series, index, **parameters) for index in range(count)]


def metrics(log):
    return {
        score.name: {name: metric.value for name, metric in score.metrics.items()}
        for score in log.results.scores
    }


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a task on a model that is a function of the PNG and the prompt."""
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))

    def run(task, model, **arguments):
        def respond(messages, *_):
            ((picture, prompt),) = (message.content for message in messages)
            png = base64.b64decode(picture.image.removeprefix("data:image/png;base64,"))
            output = ModelOutput.from_content("mockllm", model(png, prompt.text))
            # Left to count tokens itself, the mock would download a vocabulary.
            output.usage = ModelUsage()
            return output

        (log,) = inspect_ai.eval(
            f"gridaudit/{task}",
            model=get_model("mockllm/model", custom_outputs=respond, memoize=False),
            task_args=arguments,
            log_dir=str(tmp_path / "logs"),
            display="none",
        )
        assert log.status == "success", log.error
        return log

    return run


@pytest.fixture
def evaluate(run):
    """The metrics of a model that knows the instances only by their pictures."""

    def evaluate(task, instances, reply, **arguments):
        def model(png, prompt):
            (instance,) = (each for each in instances if each.png == png)
            assert prompt == instance.prompts[arguments.get("mode", "answer_and_annotation")]
            return reply(instance)

        return metrics(run(task, model, **{"count": len(instances), **arguments}))

    return evaluate


def perfect(instance):
    return json.dumps({"answer": instance.answer, "annotation": instance.annotation})


@pytest.mark.parametrize("task", BOTH)
def test_accuracy_boxes_and_unparsed_replies_are_reported(evaluate, task):
    def reply(instance):
        if instance.index < 3:
            return perfect(instance)
        return ['{"answer": 2}', '{"answer": 3}', "I cannot tell."][instance.index - 3]

    instances = fresh(task, 6, 5, answer=2, box_scale=1000)
    found = evaluate(task, instances, reply, seed=5, answer=2, box_scale=1000)
    error = statistics.stdev([1, 1, 1, 1, 0, 0]) / 6**0.5
    assert found["right_answer"] == pytest.approx(
        {"accuracy": 4 / 6, "stderr": error, "level_3_accuracy": 4 / 6, "level_3_stderr": error}
    )
    assert found["box_reward"]["mean"] == 0.5
    assert found["unparsed"] == pytest.approx({"mean": 1 / 6, "level_3_mean": 1 / 6})


@pytest.mark.parametrize(("parse", "read"), [({"parse": "strict"}, 0), ({}, 1)])
def test_the_parse_and_the_mode_are_arguments(evaluate, parse, read):
    def reply(instance):
        return rf"It is \boxed{{{instance.answer}}}."

    found = evaluate(BOARD, fresh(BOARD, 2), reply, mode="answer_only", **parse)
    assert list(found) == ["right_answer", "unparsed"]
    assert (found["right_answer"]["accuracy"], found["unparsed"]["mean"]) == (read, 1 - read)


@pytest.mark.parametrize(
    "wrong",
    [
        {"level": 9},
        {"level": "3-1"},
        {"count": 0},
        {"seed": -1},
        {"parse": "loose"},
        {"mode": "boxes"},
        {"twin": True},
        {"split": "test"},
        {"level": 2, "dataset": "set"},
    ],
)
def test_a_wrong_argument_is_refused_before_the_model_is_asked(run, wrong):
    with pytest.raises(GridError, match=next(iter(wrong))):
        run(BOARD, None, **wrong)


def test_a_misspelt_argument_is_not_ignored(run):
    with pytest.raises(TypeError, match="levle"):
        run(BOARD, None, levle=2)


@pytest.mark.parametrize("task", BOTH)
def test_each_level_of_a_range_is_reported(evaluate, task):
    def reply(instance):
        return perfect(instance) if instance.trace["difficulty"]["level"] == 1 else "Too hard."

    instances = fresh(task, 8, level=range(1, 3), image_multiple=32)
    found = evaluate(task, instances, reply, level="1-2", image_multiple=32)
    for name, metric, wanted in (
        ("right_answer", "accuracy", [1, 0]),
        ("box_reward", "mean", [1, 0]),
        ("unparsed", "mean", [0, 1]),
    ):
        assert [found[name][f"level_{level}_{metric}"] for level in (1, 2)] == wanted


def memory_of(rows):
    """A model that has learnt these rows by heart."""
    known = {row["images"][0]["bytes"]: json.loads(row["answer_gt"])["value"] for row in rows}

    def model(png, prompt):
        assert "<image>" not in prompt
        return str(known.get(png, 99))

    return model


def test_by_default_no_picture_is_a_row_of_any_split(run, make):
    splits = dict.fromkeys(["train", "test", "validation", "eval", "inspect"], 4)
    model = memory_of(make(tasks=BOARD, seed=0, count=None, splits=splits).rows())
    assert metrics(run(BOARD, model, count=4))["right_answer"]["accuracy"] == 0


@pytest.mark.parametrize("layout", ["trl", "trace"])
def test_a_stored_split_is_evaluated(run, make, layout):
    dataset = make(count=None, splits={"train": 2, "test": 3}, layout=layout, twins=True)
    tests = dataset.rows()[:12]
    ids = {row["instance_id"] for row in tests if row["task"].endswith(DUNGEON)}
    log = run(DUNGEON, memory_of(tests), dataset=str(dataset))
    assert {sample.id for sample in log.samples} == ids
    assert metrics(log)["twin_pairs"]["both_right"] == 1

    log = run(BOARD, memory_of(tests), dataset=str(dataset), split="train", count=1)
    assert (len(log.samples), metrics(log)["right_answer"]["accuracy"]) == (2, 0)
    with pytest.raises(GridError, match="split must be train or test, not 'dev'"):
        run(BOARD, None, dataset=str(dataset), split="dev")


def test_a_dataset_of_the_first_release_is_evaluated(run, folder):
    dataset = folder(Path(__file__).parent / "format_1" / "trl")
    log = run(BOARD, memory_of(dataset.rows()), dataset=str(dataset))
    assert metrics(log)["right_answer"]["accuracy"] == 1


def test_twins_show_a_model_that_ignores_the_player(evaluate):
    firsts, twins = (fresh(DUNGEON, 10, twin=it, total_chest_count=4) for it in (False, True))
    halves = [it.answer for it in firsts].count(2) / 10

    def reply(instance):
        return perfect(firsts[instance.index])

    found = evaluate(DUNGEON, firsts + twins, reply, count=10, twins=True, total_chest_count=4)
    assert 0 < halves == found["twin_pairs"]["both_right"] == found["twin_pairs"]["ignoring_start"]
    assert found["right_answer"]["accuracy"] == pytest.approx((1 + halves) / 2)
    assert found["box_reward"]["boxing_all"] == 0.5


@pytest.mark.slow
def test_the_command_scores_a_log_again(run):
    log = run(DUNGEON, lambda *_: "2", count=4, twins=True)
    words = ["score", log.location, "--action", "overwrite", "--overwrite", "--display", "none"]
    subprocess.run([sys.executable, "-m", "inspect_ai._cli.main", *words], check=True)
    assert metrics(read_eval_log(log.location)) == metrics(log)
