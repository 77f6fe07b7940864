import pytest

CLEAN = "#####\n#S.C#\n#.O.#\n#####\n"
LEVEL = ["#####/#S.C#/#.O.#/#####"]
WALLS_ALONE = {"walls": "#", "blockers": "O"}
SOKOBAN = {"walls": "#", "start": "@", "targets": "."}

SAVED_AS = {
    "clean": CLEAN,
    "no final newline": CLEAN.rstrip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-16 BE with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "DOS end mark": CLEAN + "\x1a",
    "spaces after every row": CLEAN.replace("\n", "  \n"),
    "spaces after one row": CLEAN.replace("C#", "C#   "),
    "tabs after every row": CLEAN.replace("\n", "\t\n"),
    "no-break space after a row": CLEAN.replace("C#", "C#\u00a0"),
    "blank lines": "\n \n" + CLEAN + "\n  \n\n",
    "blank lines as wide as the map": "     \n" + CLEAN + "     \n",
    "title": "The cellar\n" + CLEAN,
    "title and gap": "The cellar\n\n" + CLEAN,
    "comments": "; one\n// two\n# and three\n" + CLEAN,
    "Markdown fences": "```text\n" + CLEAN + "```\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "quoted rows": "".join(f'"{row}",\n' for row in CLEAN.split()),
    "footer": CLEAN + "Drawn in 2020\n",
}


@pytest.mark.parametrize("legend", [{}, WALLS_ALONE, {"passable": "."}], ids=str)
@pytest.mark.parametrize("way", SAVED_AS)
def test_ways_of_saving_a_map_read_as_the_clean_file(drawn, way, legend):
    assert drawn(SAVED_AS[way], **legend) == LEVEL


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("", None),
        (";\n", None),
        ("; 7\n", "7"),
        (";;; Cave\n", "Cave"),
        ("; 123\n", "123"),
        ("// Level 2\n", "Level 2"),
        ("Level 2\n", "Level 2"),
        ("# Level 2\n", "Level 2"),
        ("level2.txt\n", "level2.txt"),
        ("######## Cave ########\n", "######## Cave ########"),
        ("洞窟\n", "洞窟"),
        ("; Cave\n; by a generator\n", "Cave"),
        ("; About this file\n\n; Cave\n\n", "Cave"),
        ("Level one\nLevel two\n\n", "Level one"),
    ],
)
def test_a_title_becomes_the_name(read, drawn, above, name):
    assert [level.name for level in read(above + CLEAN)] == [name]
    assert drawn(above + CLEAN, **WALLS_ALONE) == LEVEL


def test_bytes_that_are_not_utf_8_spoil_a_title_and_are_refused_in_a_row(read, refusal):
    assert read(("; Café\n" + CLEAN).encode("cp1252"))[0].name == "Caf\N{REPLACEMENT CHARACTER}"
    assert "column 2: this is not UTF-8" in refusal("SéC\n.#.\n".encode("cp1252"), walls="#")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("S.\n..\n\n.S\n##\n", [None, None]),
        ("; a\nS.\n..\n; b\n.S\n##\n", ["a", "b"]),
        ("Level 1\nS.\n..\nLevel 2\n.S\n##\n", ["Level 1", "Level 2"]),
        ("S.\n..\nTitle: a\n\n.S\n##\nTitle: b\n", ["Title: a", "Title: b"]),
        ("; a\nS.\n..\n\n.S\n##\n", ["a", None]),
        ("\ufeffS.\n..\n\n\ufeff.S\n##\n", [None, None]),
    ],
)
def test_blank_lines_and_titles_separate_maps(read, drawn, text, names):
    assert drawn(text) == ["S./..", ".S/##"]
    assert [level.name for level in read(text)] == names


@pytest.mark.parametrize(
    ("text", "legend", "place"),
    [
        ("#SC#\n#...#\n#####\n", {}, "line 1, column 5"),
        ("#####\n#S.#\n#####\n", {}, "line 2, column 5"),
        ("#####\n#S..#\n######\n", {}, "line 3, column 6"),
        ("XXXX\nXS..X\nXXXXX\n", {"passable": "."}, "line 1, column 5"),
        ("#..ab#\n#S....#\n#######\n", {"walls": "#"}, "line 1, column 7"),
        ("SFF\nFHFH\nFFFH\nHFFG\n", {"walls": "H"}, "line 1, column 4"),
        ("S..\n.\n..C\n", {"walls": "#"}, "line 2, column 2"),
        ("3 2\nS.\n..\n", {}, "line 1, column 3"),
    ],
)
def test_a_ragged_row_is_neither_padded_nor_taken_for_a_title(refusal, text, legend, place):
    message = refusal(text, **legend)
    assert message.startswith(f"ragged_rows: map.txt, {place}: ")
    assert "passable=" in message


def test_short_rows_are_padded_when_space_has_a_meaning(drawn):
    level = "  ###\n### #\n#@$.#\n####\n"
    assert drawn(level, **SOKOBAN, blockers="$") == ["#####/###.#/#SOC#/#####"]
    assert drawn(" .#\n#@$\n#\n", **SOKOBAN) == [".C#/#S./#.."]
    assert drawn("S..\n.\n", passable=". ") == ["S../..."]
    assert drawn("S..\n.\n", walls="# ") == ["S../.##"]


def test_spaces_outside_a_walled_level_are_not_cells(drawn):
    assert drawn("#####  \n#@ .#  \n#####  \n", **SOKOBAN) == ["#####/#S.C#/#####"]


def test_rows_and_columns_of_spaces_are_kept_when_space_is_the_floor(drawn):
    assert drawn("   \n@# \n   \n . \n   \n", **SOKOBAN) == [".../S#./.../.C./..."]
    assert drawn("@ \n" + "  \n" * 99, passable=" ") == ["S." + "/.." * 99]


@pytest.mark.parametrize(
    "text",
    [
        "Cave1\n#####\n#@ .#\n#####\n",
        "12\n#####\n#@ .#\n#####\n",
        "# 1\n#####\n#@ .#\n#####\n",
        "---\n#####\n#@ .#\n#####\n",
        "#####\n;## #\n#@ .#\n#####\n",
    ],
)
def test_a_line_that_could_be_a_title_or_a_row_is_refused(refusal, text):
    assert refusal(text, **SOKOBAN).startswith("ambiguous_row: map.txt, line ")


@pytest.mark.parametrize(
    ("text", "legend", "line"),
    [
        ("S.#  // the top\n..#\n", {}, 1),
        ("S.#\n..# <- the exit\n###\n", {}, 2),
        ("#####\n#@ .# the exit\n#####\n", SOKOBAN, 2),
    ],
)
def test_a_row_with_a_remark_after_it_is_not_dropped_as_a_title(refusal, text, legend, line):
    assert refusal(text, **legend).startswith(f"ambiguous_row: map.txt, line {line}, ")


def test_a_comment_mark_in_the_legend_is_a_cell(drawn):
    assert drawn("; Cave\n;..\n//S\n", walls=";/") == ["#../##S"]


def test_a_map_drawn_in_letters_keeps_every_row(read, drawn):
    lake = "SFFF\nFHFH\nFFFH\nHFFG\n"
    assert drawn(lake, walls="H", targets="G") == ["S.../.#.#/...#/#..C"]
    assert read("Frozen lake\n" + lake, walls="H")[0].name == "Frozen lake"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CLEAN.replace("\n", "\n\n"), 2),
        ("#####\n \n#S.C#\n#####\n", 2),
        ("#####\n#S..#\n\n#...#\n#..C#\n#####\n", 3),
        ("1,1,0\n1,0,0\n,,\n0,1,1\n", 3),
    ],
)
def test_a_gap_that_seems_to_be_inside_a_map_is_refused(refusal, text, line):
    assert refusal(text).startswith(f"ambiguous_row: map.txt, line {line}, ")


def test_maps_of_one_row_are_told_apart_by_their_starts_or_titles(drawn):
    assert drawn("S.\n\n.S\n") == ["S.", ".S"]
    assert drawn("..\n\n; two\n#.\n") == ["..", "#."]


def test_digits_read_as_numbers(drawn):
    assert drawn("0110\n1S00\n") == ["#..#/.S##"]
    assert drawn("012\n210\n", passable="1,2") == ["#../..#"]


def test_symbols_beyond_ascii_are_one_cell_each(drawn):
    assert drawn("█·█\n█S█\n", walls="█") == ["#.#/#S#"]
    assert drawn("⬜\ufe0f🧱\n🧱⬜\n", walls="🧱") == [".#/#."]


def test_symbols_with_gaps_between_them(drawn, refusal):
    spaced = "# . #\nS . C\n"
    assert drawn(spaced) == ["#.#/S.C"]
    assert refusal(spaced, walls="#").startswith("ambiguous_separator: map.txt, line 1, ")
    assert drawn(spaced, walls="#", passable=".") == ["#.#/S.C"]
    assert drawn(spaced, walls="#", passable=". ", format="text") == ["#...#/S...C"]


def test_commas_may_be_cells(drawn):
    assert drawn("#,,.\n,S,#\n", walls="#") == ["#.../.S.#"]


@pytest.mark.parametrize("legend", [{}, {"walls": "#"}], ids=str)
@pytest.mark.parametrize("stray", [b"\t", b"\x1b", b"\xe2\x80\x8b", b"\xdb", b"\xcc\x81"])
def test_an_invisible_or_undecodable_cell_is_refused(refusal, stray, legend):
    message = refusal(b"####\n#S" + stray + b"#\n####\n", **legend)
    assert message.startswith("unknown_symbol: map.txt, line 2, column 3: ")


@pytest.mark.parametrize("content", ["", "\n \n", "; only a title\n"])
def test_a_file_with_no_map_is_refused(refusal, content):
    assert refusal(content).startswith("no_map: map.txt: ")


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 9])
def test_a_binary_file_is_refused(refusal, content):
    assert refusal(content).startswith("bad_file: map.txt: ")


@pytest.mark.parametrize("rest", ["#.....#\n#######\n", ""])
def test_a_short_row_that_spells_a_word_is_not_taken_for_a_title(refusal, rest):
    message = refusal(f"#######\n#S...C#\n#.....#\n#tree#\n{rest}", walls="#")
    assert message.startswith("ragged_rows: map.txt, line 4")


def test_whole_columns_of_commas_could_be_cells_or_gaps(refusal, drawn):
    text = ".,.\n#,#\n"
    assert refusal(text, walls="#").startswith("ambiguous_separator")
    assert drawn(text, walls="#", passable=".,", format="text") == [".../#.#"]
    assert drawn(text, walls="#", passable=".") == drawn(text, "map.csv", walls="#") == ["../##"]
