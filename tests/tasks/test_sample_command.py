"""`gridaudit sample`, and the README's pictures that it draws."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gridaudit import tasks
from gridaudit.cli import main

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
ROOT = Path(__file__).parents[2]


def rgb(source):
    return np.array(Image.open(source).convert("RGB"))


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
def test_it_writes_the_picture_and_prints_the_prompt_and_answer(task, tmp_path, capsys):
    assert main(["sample", task, "--seed", "5", "--out", str(tmp_path / "a.png")]) == 0
    instance = tasks.generate(task, 5)
    assert (tmp_path / "a.png").read_bytes() == instance.png
    printed = capsys.readouterr().out
    assert printed.startswith(instance.prompts["answer_and_annotation"])
    assert f"\nanswer: {instance.answer}\n" in printed


def test_json_has_the_instance_that_the_flags_ask_for(tmp_path, capsys):
    flags = ["--index=2", "--answer=4", "--rows=7", "--cols=8", "--box-scale=1000", "--json"]
    assert main(["sample", BOARD, f"--out={tmp_path / 'a.png'}", "--mode=answer_only", *flags]) == 0
    instance = tasks.generate(BOARD, 0, 2, answer=4, rows=7, cols=8, box_scale=1000)
    record = json.loads(capsys.readouterr().out)
    assert (record["trace"], record["prompt"]) == (instance.trace, instance.prompts["answer_only"])


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--level 1-2 --answer 2-4", {"level": range(1, 3), "answer": range(2, 5)}),
        ("--version 3 --twin", {"twin": True}),
        ("--image-multiple 28 --min-pixels 400000", {"image_multiple": 28, "min_pixels": 400_000}),
        ("--level 5 --max-pixels 1003520", {"level": 5, "max_pixels": 1_003_520}),
    ],
)
def test_every_parameter_is_a_flag(flags, options, tmp_path):
    assert main(["sample", DUNGEON, f"--out={tmp_path / 'a.png'}", *flags.split()]) == 0
    assert (tmp_path / "a.png").read_bytes() == tasks.generate(DUNGEON, 0, **options).png


@pytest.mark.parametrize(("task", "answer"), [(BOARD, 5), (DUNGEON, 3), (DUNGEON, 0)])
def test_boxes_outline_the_witnesses_and_change_nothing_else(task, answer, tmp_path):
    out = tmp_path / "a.png"
    main(["sample", task, f"--answer={answer}", "--box-scale=1000", "--boxes", f"--out={out}"])
    instance = tasks.generate(task, 0, answer=answer)
    changed = (rgb(out) != rgb(io.BytesIO(instance.png))).any(axis=2)
    for x0, y0, x1, y1 in instance.annotation:
        assert changed[[y0, y1 - 1], x0:x1].all()
        assert changed[y0:y1, [x0, x1 - 1]].all()
        assert not changed[y0 + 5 : y1 - 5, x0 + 5 : x1 - 5].any()
    for x0, y0, x1, y1 in instance.annotation:
        changed[y0 - 5 : y1 + 5, x0 - 5 : x1 + 5] = False
    assert not changed.any()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["maze", "--out=a.png"], "task must be"),
        ([DUNGEON, "--rows=9", "--out=a.png"], "does not apply"),
        ([BOARD, "--seed=-1", "--out=a.png"], "seed must be"),
        ([BOARD, "--level=3-1", "--out=a.png"], "a rising range such as 1-3"),
        ([BOARD, "--answer=1-9", "--out=a.png"], "answer must be from 1 to 8"),
        ([DUNGEON, "--max-pixels=9", "--out=a.png"], "too few"),
        ([BOARD, "--out=a.jpg"], "a .png file"),
        ([BOARD, "--out=missing/a.png"], "a.png"),
    ],
)
def test_bad_input_is_one_line_and_no_file(arguments, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["sample", *arguments]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert reason in printed.err
    assert not list(tmp_path.iterdir())


def test_boxes_need_no_imaging_library(tmp_path):
    program = (
        "import sys; sys.modules['PIL'] = None; from gridaudit.cli import main; "
        f"sys.exit(main(['sample', '{BOARD}', '--boxes', '--out=a.png']))"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "a.png").exists()


def test_the_readmes_pictures_are_what_the_script_draws(tmp_path):
    script = ROOT / "scripts" / "readme_pictures.py"
    subprocess.run([sys.executable, script, tmp_path], check=True, capture_output=True)
    for name in ("board.png", "dungeon.png"):
        assert np.array_equal(rgb(tmp_path / name), rgb(ROOT / "docs" / "images" / name))
