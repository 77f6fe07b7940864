"""Files and legends that could be read two ways give the right map or a refusal."""

import json
import pprint
import re
from functools import partial

import numpy as np
import pytest

import gridaudit as ga

CELLS = np.array([[1, 1, 0], [0, 1, 0]])
SYMBOLS = np.where(CELLS, ".", "#")


def advice_in(message):
    """Each option with a value that a refusal suggests."""
    return [
        {name: value} for name, value in re.findall(r"(\w+)='([^']*)'", message.split("; ", 1)[1])
    ]


def test_a_default_blocker_that_is_named_as_floor_is_floor(drawn):
    assert drawn("FOF\nFOF\n", passable="FO") == [".../..."]
    assert drawn("FOF\nFOF\n", passable="FO", blockers="O") == [".O./.O."]


@pytest.mark.parametrize(
    ("row", "legend", "settled"),
    [
        ("#O.", {"walls": "#"}, ["#O.", "#.."]),
        (".#~", {"walls": "~"}, [".##", "..#"]),
        (".#~", {"passable": "~"}, [".#.", "##."]),
        ("S..", {"passable": ".", "start": (0, 2)}, ["..S"]),
    ],
)
def test_a_default_that_every_other_symbol_contradicts_is_refused(
    drawn, refusal, row, legend, settled
):
    message = refusal(row, **legend)
    assert message.startswith("bad_legend: map.txt, line 1, ")
    followed = [drawn(row, **legend | advice) for advice in advice_in(message)]
    assert followed[: len(settled)] == [[each] for each in settled]


def test_the_start_and_the_chests_are_no_walls_under_passable_alone(drawn):
    assert drawn("S.OC~", passable=".") == drawn("S.OC~", passable=".", start=(0, 0)) == ["S.OC#"]


def test_naming_a_default_symbol_changes_nothing_for_a_map_of_default_symbols(drawn, refusal):
    assert drawn("S.C", walls="#", blockers="O") == ["S.C"]
    assert "'#' in walls= matches nothing" in refusal("S.XC", walls="#")
    assert "'X' in walls= matches nothing" in refusal("S.xC", walls="X")


@pytest.mark.parametrize(
    ("content", "walls", "expected"),
    [
        ("7,12,7", "10-40", ".#."),
        ("9,10,40,41,0,1,4", "10-40", ".##...."),
        ("7,12,300,-2", "300, 10-12", ".##."),
        ("7,12,300,-2", "-5--1 299-4000000000", "..##"),
        ("7,12,7", "10 - 40", ".#."),
        ("7,12,7", ["10-40"], ".#."),
        ("7,12,7", range(10, 2**40), ".#."),
        ("[[7, 1000, 7]]", "999-1001", ".#."),
        (np.array([[7, 70000, 7]]), "8-99999", ".#."),
        ("012345", "2-4", "..###."),
        ("012345", "0,3-40", "#..###"),
    ],
)
def test_numbers_may_be_given_as_ranges(drawn, content, walls, expected):
    assert drawn(content, walls=walls) == [expected]


def test_a_range_that_runs_backwards_is_refused(refusal):
    assert refusal("7,12,7", walls="40-10").endswith("write 10-40")


@pytest.mark.parametrize(
    ("text", "legend", "advice"),
    [
        ("1,3,1\n1,2,1\n1,3,1\n", {"walls": "23"}, "walls='2,3'"),
        ("1,3,1\n1,2,1\n1,3,1\n", {"walls": "1,23"}, "walls='2,3'"),
        ("1,2,1\n", {"walls": "23"}, "matches nothing"),
        ("1,2,3\n", {"walls": "1", "targets": "23"}, "targets='2,3'"),
        ("7,12,4\n", {"walls": "10..40"}, "neither a number nor a range"),
        ("#123.\n", {"walls": "#1-3"}, "walls='#123'"),
        ("#,,..\n", {"walls": "#,0"}, "walls='#0' or walls='#0,'"),
        ("~1,2.\n", {"walls": "1,2"}, "walls='12' or walls='12,'"),
        ("S#C\n.\N{FULLWIDTH NUMBER SIGN}.\n", {"walls": "#"}, "looks like '#'"),
        (".X~\n.~X\n", {"walls": ["X~"]}, "list its characters one by one"),
        ("4,1\n-2147483644,1\n", {"walls": "4"}, "the tile 4 when it is flipped"),
        ("4,1\n1073741829,1\n", {"walls": "3-9"}, "the tile 5 when it is flipped"),
    ],
)
def test_an_option_that_is_split_otherwise_than_it_seems_is_refused(refusal, text, legend, advice):
    message = refusal(text, **legend)
    assert message.startswith("bad_legend: map.txt")
    assert advice in message


def test_a_number_need_only_be_in_one_map_of_a_file(drawn):
    assert drawn("1,3,2\n3,2,1\n\n23,1,1\n1,1,1\n", walls="23") == [".../...", "#../..."]


@pytest.mark.parametrize("passable", [".,1", ",1.", "1,.", ".1,"])
def test_a_comma_beside_a_digit_is_still_a_symbol_in_a_drawing(drawn, passable):
    assert drawn("#####\n#.,1#\n#####\n", passable=passable) == ["#####/#...#/#####"]


@pytest.mark.parametrize(
    "text",
    [
        "Level one\n```\nS # C\n  #  \n```\n",
        "Level one\n\n```text\nS # C\n  #  \n```\n\nThat was the level.\n",
        "# Level one\n````{.map}\nS # C\n  #  \n````\n",
        "Intro\n```\nS # C\n  #  \n```",
    ],
)
def test_fences_are_left_out_wherever_they_stand(read, text):
    [level] = read(text, walls="#", format="text")
    assert level.grid.tolist() == [[True, True, False, True, True]] * 2
    assert read(text, walls="#") == [level]


def test_backticks_may_be_cells(drawn):
    assert drawn("```\nS#C\n#``\n", walls="#`") == ["###/S#C/###"]


@pytest.mark.parametrize("size", ["3 3", "3x3", "3,3", " 3  3 "])
@pytest.mark.parametrize("legend", [{}, {"walls": "#"}], ids=str)
def test_a_size_line_is_left_out(drawn, size, legend):
    assert drawn(f"{size}\nS#C\n.#.\n.#.\n", **legend) == ["S#C/.#./.#."]


@pytest.mark.parametrize("size", ["2 3", "3 2"])
def test_a_size_line_may_give_either_side_first(drawn, size):
    assert drawn(f"{size}\n110\n010\n", walls="0") == ["..#/#.#"]
    assert drawn(f"{size}\n1 1 0\n0 1 0\n", walls="0") == ["..#/#.#"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("9 9\nS#C\n.#.\n", 1),
        ("---\nS#C\n.#.\n", 1),
        ("S#C\n.#.\n===\n", 3),
        ("~~~\nS#C\n.#.\n~~~\n", 1),
        ("```\nS#C\n.#.\n", 1),
        ("0 0\n9 9\nS#C\n.#.\n", 1),
        ("S#C\n.#.\n\n-----\n", 4),
        ("7\n\nS#C\n.#.\n", 1),
        ("1\n\nS#C\n.#.\n", 1),
        ("S#C\n.#.\n\n2 5\n3 4\n", 4),
    ],
)
def test_a_row_or_block_that_shares_no_symbol_does_not_become_floor(refusal, text, line):
    assert refusal(text, walls="#").startswith(f"ambiguous_row: map.txt, line {line}, ")


def test_an_edge_row_that_shares_a_symbol_or_is_named_is_cells(drawn):
    assert drawn("~~~\nS#~\n.#C\n", walls="#") == [".../S#./.#C"]
    assert drawn("~~~\nS#C\n", walls="#", passable="~") == [".../S#C"]
    assert drawn("+--+\n|..|\n+--+\n", passable=".") == ["####/#..#/####"]


def test_an_edge_row_of_walls_or_of_numbers_is_cells(drawn):
    assert drawn("---\n.#.\n", passable=".") == ["###/.#."]
    assert drawn("2,0,2\n2,0,2\n9,9,7\n", walls="0") == [".#./.#./..."]
    assert drawn("202\n202\n997\n", walls="0") == [".#./.#./..."]


@pytest.mark.parametrize("row", ["wtttw", "wtrew", "wt rw", ".tre."])
def test_a_row_of_letters_between_rows_is_not_a_title(read, row):
    [level] = read(f"wwwww\nwA..w\n{row}\nwwwww\n", walls="w")
    assert level.grid[1:3, 1:4].all()


def test_a_run_of_one_letter_is_a_row_even_at_the_edge(drawn):
    assert drawn("wwwww\nwt..w\nwA..w\nwtttw\n", walls="w") == ["#####/#...#/#...#/#...#"]
    assert drawn("w.w\ntwt\n..w\n", walls="w") == ["#.#/.#./..#"]


PRINTED = {
    "print": str(CELLS),
    "repr": repr(CELLS.astype(np.uint8)),
    "floats": str(CELLS.astype(float)),
    "repr of floats": repr(CELLS.astype(np.float32)),
    "bools": str(CELLS.astype(bool)),
    "repr of bools": repr(CELLS.astype(bool)),
    "list of bools": str(CELLS.astype(bool).tolist()),
    "symbols": str(SYMBOLS),
    "repr of symbols": repr(SYMBOLS),
    "bytes": repr(SYMBOLS.astype("S1")),
    "list of symbols": pprint.pformat(SYMBOLS.tolist(), width=20),
    "list of strings": str(["..#", "#.#"]),
    "array of strings": str(np.array(["..#", "#.#"])),
    "tuples": str(tuple(map(tuple, CELLS.tolist()))),
    "list of tuples": str(list(map(tuple, CELLS.tolist()))),
    "list of arrays": str(list(CELLS)),
    "lists of scalars": str([list(row) for row in CELLS]),
    "lists of bool scalars": str([list(row) for row in CELLS.astype(bool)]),
    "row by row": "\n".join(map(str, CELLS)),
    "list by list": "\n".join(map(str, CELLS.tolist())),
    "symbols row by row": "\n".join(map(str, SYMBOLS)),
    "a stack of one": str(CELLS[np.newaxis]),
    "wrapped": np.array2string(CELLS, max_line_width=6),
    "tensor": "tensor([[1., 1., 0.],\n        [0., 1., 0.]], device='cuda:0')",
    "source": "grid = np.array([\n    [1, 1, 0],  # top\n    [0, 1, 0],\n])\n",
    "titled": f"The level's cells\n```python\n{CELLS}\n```\n",
}


@pytest.mark.parametrize("way", PRINTED)
@pytest.mark.parametrize("legend", [{}, {"walls": "#,0"}], ids=str)
def test_grids_as_python_and_numpy_print_them(drawn, way, legend):
    assert drawn(PRINTED[way], **legend) == ["..#/#.#"]


def test_printed_grids_may_be_many_or_narrow(drawn):
    both = ["..#/#.#", "##./.#."]
    assert drawn(str(np.stack([CELLS, 1 - CELLS]))) == both
    assert drawn(f"{CELLS}\n{1 - CELLS}\n") == both
    assert drawn("[1 1 0]\n[0 1 0]\n\n[0 0 1]\n[1 0 1]\n") == both
    assert drawn(str(CELLS[:, :1])) == ["./#"]


def test_a_printed_grid_is_refused_at_the_place_of_its_fault(refusal):
    assert "line 2, column 5: unknown symbol '7'" in refusal("[[1 1 0]\n [0 7 0]]")
    assert "cells that were not printed" in refusal(str(np.ones((40, 40), int)))
    assert refusal("[[1 1 0]\n [0 1]]").startswith("ragged_rows: map.txt, line 2, ")


def test_a_named_format_settles_what_a_file_is(drawn, refusal):
    spaced = "# . #\nS . C\n"
    assert "format='text' or format='table'" in refusal(spaced, walls="#")
    assert drawn(spaced, walls="#", format="text") == ["#...#/S...C"]
    assert drawn(spaced, walls="#", format="table") == ["#.#/S.C"]
    assert drawn("1\n10\n", walls="10", format="table") == ["./#"]
    assert refusal(spaced, format="godot").startswith("bad_option: format is 'godot', not one of")


@pytest.mark.parametrize("name", ["npy", "picture", "tiled", "ldtk", "json", "python", "movingai"])
def test_a_file_that_is_not_in_the_named_format_is_refused(refusal, name):
    assert ": map.txt" in refusal("#S.\n", format=name)


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
@pytest.mark.parametrize("title", ["", "The old mine\n", "; 1\n"])
@pytest.mark.parametrize("legend", [{"walls": "rock"}, {"passable": "sand,moss"}], ids=str)
def test_a_table_of_words_is_not_read_letter_by_letter(drawn, separator, title, legend):
    text = "sand rock moss sand\nrock rock sand sand\n".replace(" ", separator)
    assert drawn(title + text, **legend) == [".#../##.."]


def test_letters_that_spell_a_word_are_still_cells_of_a_drawing(drawn):
    assert drawn("abc abc\na.....c\n", walls="abc") == ["###.###/#.....#"]


@pytest.mark.parametrize("write", [repr, json.dumps, partial(json.dumps, indent=1)])
def test_a_list_of_rows_may_have_brackets_for_cells(drawn, write):
    assert drawn(write(["-[]-", "-[]X"]), walls="X[]") == [".##./.###"]
    assert drawn("[[1]\n[11]\n", walls="[]", format="text") == ["##.#/#..#"]


def test_the_numbers_of_ledges_are_not_mistaken_for_digits(read):
    [level] = read("0,12,0\n1,1,1\n", walls=1, one_way="10,11,12,13")
    assert level.moves == read(".>.\n###\n", one_way="^<>v")[0].moves


@pytest.mark.parametrize("name", ["map.csv", "map.txt"])
def test_a_word_that_a_table_holds_is_not_also_its_letters(read, drawn, name):
    [level] = read("S,e,door,key,C,wall\n", name, walls="wall", lock="key=door")
    assert level.locks[0].keys.tolist() == [[0, 3]]
    words = {"passable": "floor", "start": "start", "targets": "chest"}
    assert drawn("start,floor,r,floor,chest\n", name, **words) == ["S.#.C"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [("empty,solid\nempty,empty\n", ".#/.."), ("S;solid;C\n.;solid;.\n", "S#C/.#.")],
)
def test_words_between_separators_are_cells_though_the_rows_are_equally_long(
    drawn, content, expected
):
    assert drawn(content, walls="solid") == [expected]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("# 12/S.#C/..#.", 1),
        ("S.#C/..#./v1.0", 3),
        (" 012/0S#C/1.#./2.#.", 1),
        ("|S|#|C|/|-|-|-|/|.|#|.|", 2),
        ("S#C/.#./---/S#C/.#.", 3),
        ("Map 1/S.#.C/..#../Map 2/S...C/.....", 1),
    ],
)
def test_a_heading_or_a_rule_that_shares_a_symbol_by_chance_is_refused(refusal, content, line):
    assert f": map.txt, line {line}, " in refusal(content.replace("/", "\n"), walls="#")


def test_an_edge_row_may_have_a_few_symbols_of_its_own(drawn):
    assert drawn("SkDC\n..#.", walls="#") == ["S..C/..#."]


@pytest.mark.parametrize(
    ("content", "walls", "code"),
    [
        ("a,b,c/floor,wall,floor/floor,wall,floor", "wall", "ambiguous_labels"),
        ("a,l/floor,wall/floor,wall", "wall", "ambiguous_labels"),
        ("A,B,C/.,#,./.,#,.", "#", "ambiguous_labels"),
        ("wall,wall,floor/grass,grass,/floor,wall,wall", "wall", "ragged_rows"),
        ("floor,wall/floor,wall/grass,grass,floor", "wall", "ragged_rows"),
    ],
)
def test_letters_above_a_table_are_no_row_and_its_words_are_no_title(refusal, content, walls, code):
    assert refusal(content.replace("/", "\n"), "map.csv", walls=walls).startswith(code)


@pytest.mark.parametrize(
    ("content", "walls", "expected"),
    [
        ("S . wall/wall . C", "wall", "S.#/#.C"),
        ("fl,wa,fl/fl,wa,fl", "wa", ".#./.#."),
        ("floor/water/floor", "water", "./#/."),
    ],
)
def test_a_word_of_the_legend_is_one_cell_or_the_file_is_refused(drawn, content, walls, expected):
    text = content.replace("/", "\n")
    assert drawn(text, walls=walls, format="table") == [expected]
    try:
        outcome = drawn(text, walls=walls)
    except ga.GridError as error:
        outcome = [expected] * ("format='table'" in str(error))
    assert outcome == [expected]


@pytest.mark.parametrize("walls", ["watr", "wall, watr", "wall;water", ["wall,water"]], ids=str)
def test_an_absent_word_is_refused_however_it_is_spelt(refusal, walls):
    message = refusal("floor,wall,a\nfloor,water,floor\n", "map.csv", walls=walls)
    assert " in walls= matches nothing" in message


@pytest.mark.parametrize("word", ["Wall", "WALL", "wa ll", "\N{FULLWIDTH LATIN SMALL LETTER W}all"])
def test_a_word_in_other_letters_is_that_word(drawn, word):
    assert drawn(f"floor,wall,floor\nfloor,{word},floor\n", "map.csv", walls="wall") == [".#./.#."]


def test_two_spellings_that_the_legend_tells_apart_stay_apart(drawn):
    assert drawn("rock,Rock,sand\n", "map.csv", walls="rock", blockers="Rock") == ["#O."]


def test_a_word_may_hold_a_star(drawn):
    assert drawn("red_wall,sand,old_wall\n", "map.csv", walls="*_wall") == ["#.#"]


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("level.tscn", '[gd_scene format=3]\n\n[node name="Level"]\n', "a Godot scene"),
        ("level.txt", '[gd_scene format=3]\n\n[node name="Level"]\n', "a Godot scene"),
        ("Map001.json", '{"width": 2, "tilesetId": 1, "data": [1, 0]}', "an RPG Maker map"),
        ("Map001.rvdata2", b"\x04\x08o:\0", "an RPG Maker map"),
        ("game.tiled-project", "{}", "a Tiled project"),
        ("game.json", '{"folders": ["."], "propertyTypes": []}', "a Tiled project"),
        ("walk.json", '{"walkableCellBoard": [[1]]}', "a carve record"),
    ],
)
def test_another_programs_file_is_refused_as_what_it_is(refusal, name, content, what):
    assert refusal(content, name, walls="#").startswith(f"bad_file: {name}: this is {what}")
