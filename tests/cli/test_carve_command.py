import json

import pytest

# The contract's own example.
RECORD = {
    "walkableCellBoard": [[1, 1], [1, 0]],
    "visitedCellCoordinates": [[0, 0], [0, 0]],
    "callerTargetCarveFraction": 1,
}
RESULT = {
    "distinctVisitedWalkableCells": 1,
    "totalDeclaredWalkableCells": 3,
    "observedVisitedSharePercent": 33.333333333333336,
    "additionalUniqueCellsToCallerTarget": 2,
    "callerTargetMet": False,
}
TEXT = json.dumps(RECORD)
MET = json.dumps({**RECORD, "callerTargetCarveFraction": 0.3})


@pytest.mark.parametrize(
    "text", [TEXT, "\ufeff" + json.dumps(RECORD, indent=2).replace("\n", "\r\n"), TEXT[:-1] + ",}"]
)
def test_carve_prints_the_contracts_json(gridaudit, save, text):
    outcome = gridaudit("carve", save(text, "walk.json"))
    assert (outcome.status, outcome.out, outcome.err) == (0, json.dumps(RESULT) + "\n", "")


def test_check_names_each_record_whose_target_is_unmet(gridaudit, save):
    assert gridaudit("carve", save(MET, "met.json"), "--check").status == 0
    outcome = gridaudit("carve", "met.json", save(f"{MET}\n{TEXT}\n", "all.jsonl"), "--check")
    assert outcome.status == 1
    assert [each["callerTargetMet"] for each in outcome.objects] == [True, True, False]
    assert outcome.err == (
        "gridaudit: check failed: all.jsonl, line 2, column 1: 2 cells short of the target\n"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no JSON record"),
        ("[1]", "a carve record is a JSON object"),
        (TEXT[:-1], "not valid JSON"),
        ("[" * 1_000_000, "levels of nesting"),
        (TEXT[:-1] + ', "callerTargetCarveFraction": 0}', "given twice"),
        (TEXT[:-1] + ', "note": 0}', "note"),
        (TEXT[:-1] + ', "\\ud800\\u001b": 0}', "bad.json"),
        (TEXT.replace(": 1}", ": NaN}"), "callerTargetCarveFraction"),
        (TEXT.replace(": 1}", ": true}"), "callerTargetCarveFraction"),
        (TEXT.replace(": 1}", ": null}"), "callerTargetCarveFraction"),
        (TEXT.replace(": 1}", ": 1" + "0" * 400 + "}"), "callerTargetCarveFraction"),
        (TEXT.replace("[0, 0]]", "[1, 1]]"), "visitedCellCoordinates"),
        (TEXT.replace("[0, 0]]", "{}]"), "visitedCellCoordinates"),
        (TEXT.replace("[1, 0]", '["1", 0]'), "walkableCellBoard"),
    ],
    ids=range(14),
)
def test_a_bad_record_is_one_line_and_the_next_is_still_audited(gridaudit, save, text, message):
    outcome = gridaudit("carve", save(text, "bad.json"), save(TEXT, "good.json"))
    assert (outcome.status, outcome.objects) == (2, [RESULT])
    [line] = outcome.err.splitlines()
    assert line.startswith("gridaudit: bad.json")
    assert message in line
