import json

import pytest

CELLS = [[1, 1, 0], [0, 1, 1]]
GRID = ["..#/#.."]

SAVED_AS = {
    "numbers": json.dumps(CELLS),
    "indented": json.dumps(CELLS, indent=2).replace("\n", "\r\n"),
    "floats": "[[1.0, 1e0, 0.0], [0, 1, 1]]",
    "booleans": "[[true, true, false], [false, true, true]]",
    "strings": '["..#", "#.."]',
    "strings from readlines": '["..#\\n", "#..\\n"]',
    "strings of digits": '["110", "011"]',
    "symbols": '[[".", ".", "#"], ["#", ".", "."]]',
    "trailing commas": "[[1, 1, 0,], [0, 1, 1],\n]",
    "comments": "// Cave\n[[1, 1, 0], // top\n [0, 1, 1], // bottom\n]",
    "title": "The cave\n" + json.dumps(CELLS),
    "UTF-16": json.dumps(CELLS).encode("utf-16"),
    "BOM": json.dumps(CELLS).encode("utf-8-sig"),
    "Markdown fences": f"```json\n{CELLS}\n```",
    "a stack of one": json.dumps([CELLS]),
}


@pytest.mark.parametrize("name", ["map.json", "MAP.JSON", "map"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_ways_of_saving_json_read_as_the_clean_file(drawn, way, name):
    assert drawn(SAVED_AS[way], name) == GRID


@pytest.mark.parametrize(
    "text",
    [
        "[[[1, 1, 0], [0, 1, 1]], [[0], [1]]]",
        '[["..#", "#.."], ["#", "."]]',
        '[[1, 1, 0], [0, 1, 1]]\n["#", "."]\n',
    ],
)
def test_a_json_file_holds_many_maps(drawn, text):
    assert drawn(text, "maps.json") == [*GRID, "#/."]


def test_words_of_the_legend_are_cells_rather_than_rows(drawn):
    assert drawn('[["wall", "sand"], ["sand", "sand"]]', "map.json", walls="wall") == ["#./.."]


def test_what_is_inside_a_string_is_left_alone(drawn):
    assert drawn('["//,]", "[[[["]', "map.json", walls="/[") == ["##../####"]


def test_a_comment_names_the_map(read):
    assert read("// Cave\n[[1]]", "map.json")[0].name == "Cave"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[1, 1],\n [1, 7]]", "unknown_symbol: map.json, line 2, column 6: unknown symbol '7'"),
        ('["..",\n ".x"]', "unknown_symbol: map.json, line 2, column 4: unknown symbol 'x'"),
        ("[[[1]],\n [[1, 0.5]]]", "unknown_symbol: map.json, line 2, column 7: 0.5 is not a whole"),
        ("[[1, NaN]]", "unknown_symbol: map.json, line 1, column 6: NaN is not a whole"),
        ("[[1, 1],\n [1]]", "ragged_rows: map.json, line 2, column 4: "),
        ('["..",\n "."]', "ragged_rows: map.json, line 2, column 4: "),
        ("[[1, null]]", "bad_json: map.json, line 1, column 6: a cell is a number or a symbol"),
        ("[[1, [1]]]", "bad_json: map.json, line 1, column 3: a map is a list of strings"),
        ("[1, 0]", "bad_json: map.json, line 1, column 2: a map is a list of strings"),
        ('{"grid": []}', "bad_json: map.json: this is a JSON object, but neither"),
        ("[[1, 1],\n [1, 1]", "bad_json: map.json, line 2, column 8: the file ends inside"),
        ("[[1, 1]] 7", "bad_json: map.json, line 1, column 10: "),
        ("[[1" + "0" * 5000 + "]]", "unknown_symbol: map.json, line 1, column 3: "),
        ("[]", "no_map: map.json, line 1, column 1: "),
        ("[[]]", "no_map: map.json, line 1, column 2: "),
        ('[""]', "no_map: map.json, line 1, column 3: "),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_is_refused_with_its_place(refusal, text, expected):
    assert refusal(text, "map.json").startswith(expected)


def test_a_table_of_words_is_one_map_whatever_the_legend(drawn, refusal):
    text = '[["moss", "sand"], ["sand", "moss"]]'
    assert drawn(text, "map.json", walls="sand") == [".#/#."]
    assert "'rock' in walls= matches nothing" in refusal(text, "map.json", walls="rock")
