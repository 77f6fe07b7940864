import pytest

import gridaudit as ga

ROOM = ["#######/#S....#/#...CC#/#######"]

COLLECTION = """\
::::::::::::::::::::::
:: Wall.....: # # ::
::::::::::::::::::::::
Title: The whole set
Author: nobody

1

  ####
###  #
#@$ .#
######
Title: First steps
Comment:
#####
#@$.#
#####
Comment-End:

Solution
rRR2(ud)

2
#####
#+$*#
#####
Author: nobody

The last one
5#|#pb.#|5#
; a note
"""


@pytest.mark.parametrize(
    "text",
    [
        "7#|#@4-#|#3-2.#|7#",
        "7#|#@4_#|#3 2.#|7#|\n",
        "7#\n#@4-#\n#3-2.#\n7#\n",
        "7#|#p2(2-)#\r\n#3-..#|3(2#)#",
        "#######|#@    #|#   ..#|#######",
    ],
)
def test_packed_rows_are_unpacked_and_a_text_file_of_them_names_the_format(drawn, refusal, text):
    assert drawn(text, "a.sok") == drawn(text, "A.XSB") == drawn(text, format="sokoban") == ROOM
    for legend in ({}, {"walls": "#", "start": "@", "targets": "."}):
        assert "format='sokoban'" in refusal(text, **legend)


def test_digits_and_bars_in_a_drawing_are_cells(drawn):
    assert drawn("##2##\n#@|.#\n#####\n", walls="#") == ["##.##/#S..#/#####"]


def test_a_collection_keeps_its_boards_and_their_titles(read, drawn):
    assert drawn(COLLECTION, "a.sok") == [
        "######/###..#/#SO.C#/######",
        "#####/#SOC#/#####",
        "#####/#SOC#/#####",
    ]
    first, second, third = read(COLLECTION, "a.sok")
    assert (first.name, second.name, third.name) == ("First steps", None, "The last one")
    assert (second.targets.tolist(), second.blocked.sum()) == ([[1, 1], [1, 3]], 2)


@pytest.mark.parametrize(
    ("layout", "names"),
    [
        ("; a\n{0}; b\n{0}", ["a", "b"]),
        ("; a\n\n{0}\n; b\n\n{0}", ["a", "b"]),
        ("Level 1\n{0}\nLevel 2\n{0}", ["Level 1", "Level 2"]),
        ("{0}Title: a\n{0}Title: b\n", ["a", "b"]),
        ("{0}Title: a\n\n{0}", ["a", None]),
        ("{0}\nTitle: a\nAuthor: x\n\n{0}\nTitle: b\n", ["a", "b"]),
        ("Title: a\n{0}\nTitle: b\n{0}", ["a", "b"]),
        ("Title: a\n\n{0}\nTitle: b\n\n{0}", ["a", "b"]),
        ("# 1.\n{0}#2.\n\n{0}", [None, None]),
        ("1.\n{0}2)\n{0}", [None, None]),
        ("{0}---\n{0}-\n--\n{0}", [None] * 3),
        ("#1\n{0}\n### Two ###\n{0}\n########\n", [None, "### Two ###"]),
    ],
)
def test_a_title_goes_to_its_own_board(read, layout, names):
    levels = read(layout.format("#####\n#@$.#\n#####\n"), "a.sok")
    assert [(level.name, level.grid.shape) for level in levels] == [(n, (3, 5)) for n in names]


def test_a_file_with_other_walls_is_a_drawing(drawn):
    assert drawn("XXXX\nX@.X\nXXXX\n", "a.sok", walls="X") == ["####/#S.#/####"]


def test_the_outside_is_wall_even_in_a_bay(drawn):
    board = "### ###\n#@# #.#\n# ### #\n#     #\n#######\n"
    assert drawn(board, "a.sok") == ["#######/#S###C#/#.###.#/#.....#/#######"]


def test_a_gap_in_the_walls_leaves_the_inside_floor(drawn):
    assert drawn(" ## #\n #@ .#\n #####\n", "a.sok") == ["###.##/##S.C#/######"]


def test_an_empty_row_inside_a_board_does_not_split_it(read):
    [level] = read("####\n#@.#\n####\n-\n###\n#*#\n###\n", "a.sok")
    assert level.grid.shape == (7, 4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#####\n#@x.#\n#####\n", "unknown_symbol: a.sok, line 2, column 3: "),
        ("#####\n#@$.# ; easy\n#####\n", "unknown_symbol: a.sok, line 2, "),
        ("5#|#@x.#|5#\n", "unknown_symbol: a.sok, line 1, "),
        ("5#|#@2(-.#|5#\n", "bad_file: a.sok, line 1, "),
        ("5#|#@-.#3|5#\n", "bad_file: a.sok, line 1, "),
        ("\t####\n#@$.#\n#####\n", "unknown_symbol: a.sok, line 1, column 1: "),
        ("Only notes, #1\n", "no_map: a.sok"),
    ],
)
def test_a_damaged_row_is_not_taken_for_a_note(refusal, text, expected):
    assert refusal(text, "a.sok").startswith(expected)


def test_boxoban_needs_no_legend(corpus):
    levels = ga.read_maps(corpus / "boxoban/hard_003.txt", format="sokoban")
    assert [level.name for level in levels] == [str(number) for number in range(332)]
    audits = [ga.reachable(m.grid, m.start, m.targets, blocked=m.blocked) for m in levels]
    assert sum(audit.count for audit in audits) == 525
