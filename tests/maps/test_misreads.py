"""Files and legends that could be read two ways give the right map, a warning or a refusal."""

import json
import pprint
from functools import partial

import numpy as np
import pytest

CELLS = np.array([[1, 1, 0], [0, 1, 0]])
SYMBOLS = np.where(CELLS, ".", "#")


def test_a_default_blocker_named_as_floor_is_floor_with_a_warning(drawn, warned):
    assert drawn("FOF\nFOF\n", passable="FO") == [".../..."]
    [warning] = warned
    assert "blockers='' or blockers='O'" in warning
    for blockers, expected in (("", ".../..."), ("O", ".O./.O.")):
        assert (drawn("FOF\nFOF\n", passable="FO", blockers=blockers), warned) == ([expected], [])


@pytest.mark.parametrize(
    ("row", "legend", "option"),
    [
        (".S.", {"passable": "."}, "start"),
        (".@.", {"passable": "."}, "start"),
        (".C.", {"passable": "."}, "targets"),
        (".O.", {"passable": "."}, "blockers"),
        (".O.", {"walls": "#"}, "blockers"),
    ],
)
def test_every_other_symbol_warns_of_a_default_that_it_passes_over(
    read, warned, row, legend, option
):
    symbol = row[len(row) // 2]
    read(f"{row}\n{row}\n", **legend)
    [warning] = warned
    assert f"{option}='{symbol}' or {option}=''" in warning
    for settled in (symbol, ""):
        read(f"{row}\n{row}\n", **legend, **{option: settled})
        assert warned == []


@pytest.mark.parametrize("legend", [{}, {"walls": "#"}, {"passable": ".SC"}], ids=str)
def test_an_ordinary_map_gets_no_warning(read, warned, legend):
    read("#####\n#S.C#\n#####\n", **legend)
    assert warned == []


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
def test_numbers_may_be_given_as_ranges(drawn, warned, content, walls, expected):
    assert (drawn(content, walls=walls), warned) == ([expected], [])


def test_a_range_that_runs_backwards_is_refused(refusal):
    assert refusal("7,12,7", walls="40-10").endswith("write 10-40")


@pytest.mark.parametrize(
    ("text", "legend", "advice"),
    [
        ("1,3,1\n1,2,1\n1,3,1\n", {"walls": "23"}, "walls='2,3'"),
        ("1,2,1\n", {"walls": "23"}, "walls='2,3'"),
        ("1,2,3\n", {"walls": "1", "targets": "23"}, "targets='2,3'"),
        ("7,12,7\n", {"walls": "10..40"}, "neither a number nor a range"),
        ("#123.\n", {"walls": "#1-3"}, "three characters"),
        ("#,,..\n", {"walls": "#,0"}, "is a symbol, which the map holds"),
        ("~1,2.\n", {"walls": "1,2"}, "walls='12,'"),
    ],
)
def test_an_option_that_is_split_otherwise_than_it_seems_gets_a_warning(
    read, warned, text, legend, advice
):
    read(text, **legend)
    [warning] = warned
    assert advice in warning


def test_a_number_that_another_map_of_the_file_holds_is_no_surprise(read, warned):
    read("1,3,2\n3,2,1\n\n23,1,1\n1,1,1\n", walls="23")
    assert warned == []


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
    assert drawn("```\nS#C\n```\n", walls="#`") == ["###/S#C/###"]
    assert drawn("S`C\n```\n.#.\n```\n...\n", walls="#") == ["S.C/.../.#./.../..."]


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
        ("0 0\n9 9\nS#C\n.#.\n", 2),
        ("S#C\n.#.\n\n-----\n", 4),
        ("7\n\nS#C\n.#.\n", 1),
        ("1\n\nS#C\n.#.\n", 1),
        ("S#C\n.#.\n\n2 5\n3 4\n", 4),
    ],
)
def test_a_row_or_block_that_shares_no_symbol_does_not_become_floor(refusal, text, line):
    assert refusal(text, walls="#").startswith(f"ambiguous_row: map.txt, line {line}, ")


def test_an_edge_row_that_shares_a_symbol_or_is_named_is_cells(drawn, warned):
    assert drawn("~~~\nS#~\n.#C\n", walls="#") == [".../S#./.#C"]
    assert drawn("~~~\nS#C\n", walls="#", passable="~") == [".../S#C"]
    assert drawn("+--+\n|..|\n+--+\n", passable=".") == ["####/#..#/####"]
    assert warned == []


def test_a_foreign_row_of_walls_or_of_numbers_gets_a_warning(drawn, warned):
    assert drawn("---\n.#.\n", passable=".") == ["###/.#."]
    assert "'---' shares no symbol" in warned[0]
    assert drawn("2,0,2\n2,0,2\n9,9,7\n", walls="0") == [".#./.#./..."]
    assert "line 3, column 1: '9,9,7' shares no symbol" in warned[0]
    assert drawn("202\n202\n997\n", walls="0") == [".#./.#./..."]
    assert "'997' shares no symbol" in warned[0]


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
    assert drawn("[[1]\n[11]\n", walls="[]") == ["##.#/#..#"]


@pytest.mark.parametrize(
    ("alone", "symbol", "settled"),
    [
        ({"walls": "~"}, "#", [{"walls": "~#"}, {"walls": "~", "passable": ".#"}]),
        ({"passable": "~"}, ".", [{"passable": "~."}, {"passable": "~", "walls": ".#"}]),
    ],
)
def test_a_default_wall_or_floor_that_changes_sides_gets_a_warning(
    read, warned, alone, symbol, settled
):
    read(".#~\n.~#\n", **alone)
    [warning] = warned
    assert f"even '{symbol}'" in warning
    for legend in settled:
        read(".#~\n.~#\n", **legend)
        assert warned == []


def test_a_list_item_of_several_characters_gets_a_warning_in_a_drawing(read, warned):
    read(".X~\n.~X\n", walls=["X~"])
    assert "'X~' in the list of walls= matches no cell" in warned[0]


def test_the_numbers_of_ledges_are_not_mistaken_for_digits(read, warned):
    read("0,12,0\n1,1,1\n", walls=1, one_way="10,11,12,13")
    assert warned == []


@pytest.mark.parametrize("name", ["map.csv", "map.txt"])
def test_a_word_that_a_table_holds_is_not_also_its_letters(read, drawn, warned, name):
    [level] = read("S,e,door,key,C,wall\n", name, walls="wall", lock="key=door")
    assert (level.locks[0].keys.tolist(), warned) == ([[0, 3]], [])
    words = {"passable": "floor", "start": "start", "targets": "chest"}
    assert drawn("start,floor,r,floor,chest\n", name, **words) == ["S.#.C"]


def test_a_word_that_a_table_of_words_lacks_gets_a_warning(drawn, warned):
    assert drawn("grass,water\n" * 2, "map.csv", walls="watr") == ["../.."]
    assert warned == ["walls= names 'watr', which no map holds"]
    assert drawn("grass,a\n" * 2, "map.csv", walls="wall") == [".#/.#"]
    assert "walls= takes its letters for symbols; if that is meant, write walls='a'" in warned[0]
    assert (drawn("x,a,y\n", "map.csv", walls="wall"), warned) == ([".#."], [])


@pytest.mark.parametrize(
    ("content", "expected"),
    [("empty,empty\nempty,empty\n", "../.."), ("S;solid;C\n.;solid;.\n", "S#C/.#.")],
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
        ("| S | # | C |/|---|---|---|/| . | # | . |", 2),
    ],
)
def test_a_heading_that_shares_a_symbol_by_chance_gets_a_warning(read, warned, content, line):
    read(content.replace("/", "\n"), walls="#")
    [warning] = warned
    assert warning.startswith(f"map.txt, line {line}, ")
    read("SkDC\n..#.", walls="#")
    assert warned == []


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
    ("content", "walls"),
    [("S . wall/wall . C", "wall"), ("fl,wa,fl/fl,wa,fl", "wa"), ("floor/water/floor", "water")],
)
def test_a_word_of_the_legend_in_a_drawing_gets_a_warning(read, warned, content, walls):
    read(content.replace("/", "\n"), walls=walls)
    assert f"'{walls}' stands alone as a word" in warned[0]
    assert read(content.replace("/", "\n"), walls=walls, format="table")[0].grid.size < 7


@pytest.mark.parametrize("walls", ["wall, watr", "wall;water", ["wall,water"]], ids=str)
def test_an_absent_word_gets_a_warning_however_it_is_spelt(read, warned, walls):
    read("floor,wall,floor\nfloor,water,floor\n", "map.csv", walls=walls)
    assert "which no map holds" in warned[-1]


@pytest.mark.parametrize("word", ["Wall", "WALL", "\N{FULLWIDTH LATIN SMALL LETTER W}all"])
def test_a_word_of_the_legend_in_other_letters_gets_a_warning(read, warned, word):
    read(f"floor,wall,floor\nfloor,{word},floor\n", "map.csv", walls="wall")
    [warning] = warned
    assert f"even '{word}', which is spelt almost as 'wall' is" in warning
