"""Small files that are easy to misread, each with the verdicts that are right for it."""

import json
import shlex
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["in"])
def test_a_file_gets_the_right_verdict_or_a_refusal(gridaudit, monkeypatch, case):
    monkeypatch.chdir(FOLDER / case["in"])
    outcome = gridaudit(*shlex.split(case["run"]), *["--json"] * ("json" in case))
    assert outcome.status in case["exit"], case["why"]
    assert "--help" not in outcome.err
    for key, right in case.get("json", {}).items() if outcome.status != 2 else ():
        assert [line[key] for line in outcome.objects] == right, case["why"]
