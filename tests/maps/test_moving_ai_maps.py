import pytest

import gridaudit as ga

CLEAN = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n"
GRID = ["..../####"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace("\n", " \r\n") + "\n\n",
        CLEAN.encode("utf-16"),
        CLEAN.replace("height 2\nwidth 4", "width\t4\nheight\t2"),
        "; From a benchmark\n" + CLEAN,
        "From a benchmark\n\n" + CLEAN,
    ],
)
@pytest.mark.parametrize("name", ["a.map", "A.MAP", "a.txt"])
def test_at_is_a_wall_and_s_is_swamp(drawn, content, name):
    assert drawn(content, name) == GRID


def test_a_moving_ai_map_has_no_start_until_one_is_given(read):
    with pytest.raises(ga.GridError, match="no start"):
        _ = read(CLEAN)[0].start
    assert read(CLEAN, start=(0, 3))[0].start == (0, 3)


def test_its_legend_can_be_changed(drawn):
    assert drawn(CLEAN, passable=".T", walls="@OWGS") == [".##./##.#"]
    assert drawn(CLEAN, walls="@", passable=".GSOTW") == ["..../#..."]
    assert drawn(CLEAN, start="S", targets="G", blockers="T") == [".CS./##O#"]


def test_a_file_holds_many(read):
    assert [level.name for level in read("; a\n" + CLEAN + "\n; b\n" + CLEAN)] == ["a", "b"]


def test_a_map_file_with_no_header_is_a_text_map(drawn):
    assert drawn("@.#\n", "a.map") == ["S.#"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("height 2", "height 3", "bad_header: a.map, line 7, column 1: the map ends after 2 rows"),
        ("height 2", "height 1", "bad_header: a.map, line 6, column 1: '@OTW' comes after the 1 "),
        ("width 4", "width 5", "ragged_rows: a.map, line 5, column 5: "),
        ("height 2", "height -2", "bad_header: a.map, line 2, column 8: "),
        ("height 2", "height 0", "no_map: a.map, line 2, "),
        ("height 2\n", "", "bad_header: a.map, line 3, column 1: the header gives no height"),
        ("map\n", "", "bad_header: a.map, line 4, "),
        ("GS", "G#", "unknown_symbol: a.map, line 5, column 3: unknown symbol '#'"),
        ("TW\n", "TW\n..ab\n", "bad_header: a.map, line 7, "),
    ],
)
def test_rows_must_match_the_header(refusal, old, new, expected):
    assert refusal(CLEAN.replace(old, new), "a.map").startswith(expected)
