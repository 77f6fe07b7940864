import io

import numpy as np
import pandas as pd
import pytest

CELLS = np.array([[1, 1, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1]])
CLEAN = "1,1,0,1\n0,1,1,0\n1,0,0,1\n"
GRID = ["..#./#..#/.##."]
FRAME = pd.DataFrame(CELLS)


def savetxt(**options):
    stream = io.StringIO()
    np.savetxt(stream, CELLS, **options)
    return stream.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "CRLF and BOM": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  1   1  0 1\n  0   1  1 0\n  1   0  0 1\n",
    "commas and spaces": CLEAN.replace(",", ", "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "Tiled's trailing commas": CLEAN.replace("\n", ",\n", 2),
    "trailing semicolons": CLEAN.replace("\n", ";\n"),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "empty rows": ",,,\n" + CLEAN + ",,,\n\n",
    "empty rows of semicolons": (",,,\n" + CLEAN + ",,,\n").replace(",", ";"),
    "quoted": FRAME.to_csv(header=False, index=False, quoting=1),
    "floats": FRAME.astype(float).to_csv(header=False, index=False),
    "decimal commas": FRAME.astype(float).to_csv(header=False, index=False, sep=";", decimal=","),
    "booleans": FRAME.astype(bool).to_csv(header=False, index=False),
    "savetxt": savetxt(),
    "savetxt with a header": savetxt(fmt="%d", delimiter=",", header="4 x 3"),
    "savetxt with words": savetxt(fmt="%d", header="my level"),
    "title": "My level\n" + CLEAN,
    "padded title": "My level,,,\n,,,\n" + CLEAN,
    "title with a comma": "Cave, second draft\n" + CLEAN,
    "comment": "; 1\n" + CLEAN,
    "comment over semicolons": "; 1\n" + CLEAN.replace(",", ";"),
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "pandas": FRAME.to_csv(),
    "pandas with a title": "My level\n" + FRAME.to_csv(),
    "pandas with tabs": FRAME.to_csv(sep="\t"),
    "pandas with semicolons": FRAME.to_csv(sep=";"),
    "pandas with spaces": FRAME.to_csv(sep=" "),
    "pandas printed": FRAME.to_string(),
    "pandas quoted": FRAME.to_csv(quoting=1),
    "pandas floats": FRAME.astype(float).to_csv(),
    "pandas booleans": FRAME.astype(bool).to_csv(),
    "pandas sliced": FRAME.set_axis([5, 6, 9]).to_csv(),
    "pandas shuffled": FRAME.set_axis([1, 0, 1]).to_csv(),
    "pandas with labels as floats": FRAME.rename(index=float, columns=float).to_csv(),
    "pandas read back": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(index=False),
    "pandas with named columns": FRAME.set_axis(list("wxyz"), axis=1).to_csv(),
    "pandas with trailing commas": FRAME.to_csv(lineterminator="\n").replace("\n", ",\n"),
    "R": '"","V1","V2","V3","V4"\n"1",1,1,0,1\n"2",0,1,1,0\n"3",1,0,0,1\n',
}


@pytest.mark.parametrize("legend", [{}, {"walls": [0]}], ids=str)
@pytest.mark.parametrize("name", ["map.csv", "MAP.TSV", "map.txt"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_ways_of_saving_a_table_read_as_the_clean_file(drawn, way, name, legend):
    assert drawn(SAVED_AS[way], name, **legend) == GRID


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (5, 1), (12, 11)])
def test_the_labels_of_pandas_are_dropped_at_any_size(read, shape, separator):
    cells = np.random.default_rng(1).integers(0, 2, shape)
    [level] = read(pd.DataFrame(cells).to_csv(sep=separator), "map.csv")
    assert level.grid.tolist() == cells.astype(bool).tolist()


def test_labels_that_cannot_be_cells_are_dropped(drawn):
    assert drawn(FRAME.to_csv(index=False), "map.csv") == GRID
    assert drawn(FRAME.T.to_csv(header=False), "map.csv") == [".#./..#/#.#/.#."]
    assert drawn("0,1\n1.0,1.0\n0.0,1.0\n", "map.csv") == ["../#."]
    assert drawn("0,1\n#,.\nS,.\n", "map.csv", walls="#") == ["#./S."]
    assert drawn("0,1,2\n1,1,0\n", "map.csv") == ["..#"]


@pytest.mark.parametrize(
    ("text", "legend", "labels", "without", "whole"),
    [
        ("0,1\n1,1\n1,0\n", {}, "header", "../.#", "#./../.#"),
        ("0\n1\n1\n", {}, "header", "./.", "#/./."),
        ("0,1,2\n1,1,0\n", {"passable": "1,2"}, "header", "..#", "#../..#"),
        ("0,1,2\n1,1,0\n", {"walls": "0"}, "header", "..#", "#../..#"),
        ("0,1,2,3,4\n0,0,1,1,2\n", {"walls": "1"}, "header", "..##.", ".#.../..##."),
        ("0,1,1\n1,0,1\n2,1,0\n", {"walls": "0"}, "index", "../#./.#", "#../.#./..#"),
        ("a,b,c\n#,.,.\n", {"walls": "#"}, "header", "#..", ".../#.."),
        ("ab,cd\n#,.\n", {"walls": "#"}, "header", "#.", "../#."),
    ],
)
def test_labels_that_could_be_cells_need_the_option(
    drawn, refusal, text, legend, labels, without, whole
):
    message = refusal(text, "map.csv", **legend)
    assert message.startswith("ambiguous_labels: map.csv, line 1, column 1: ")
    assert f"labels='{labels}' or labels='none'" in message
    assert drawn(text, "map.csv", labels=labels, **legend) == [without]
    assert drawn(text, "map.csv", labels="none", **legend) == [whole]


def test_a_named_header_and_index_can_be_dropped(drawn, refusal):
    text = FRAME.set_axis(list("wxyz"), axis=1).rename_axis("row").to_csv()
    assert "labels='both'" in refusal(text, "map.csv")
    assert drawn(text, "map.csv", labels="both") == GRID


def test_a_real_first_row_or_column_is_kept(drawn):
    assert drawn("0,1,1\n1,1,0\n", "map.csv") == ["#../..#"]
    assert drawn("0,1\n", "map.csv") == ["#."]
    assert drawn("1\n0\n1\n", "map.csv") == ["./#/."]
    assert drawn("1.000e+00\n0.000e+00\n") == ["./#"]


def test_a_file_holds_many_tables(read, drawn):
    text = "First\n" + FRAME.to_csv() + "\nSecond,,\n1,1,1\n0,0,1\n"
    assert drawn(text, "maps.csv") == [*GRID, ".../##."]
    assert [level.name for level in read(text, "maps.csv")] == ["First", "Second"]


def test_cells_may_be_symbols_or_words(drawn):
    assert drawn("#,S,.\nC,O,#\n", "map.csv") == ["#S./CO#"]
    assert drawn("#\tS\t.\nC\tO\t#\n") == ["#S./CO#"]
    words = "wall,hero,grass\nwater,grass,wall\n"
    assert drawn(words, "map.csv", walls="wall,water", start="hero") == ["#S./#.#"]
    assert drawn("-1,10,2\n10,-1,3\n", "map.csv", walls="10", targets="2, 3") == [".#C/#.C"]


def test_a_drawing_saved_as_csv_is_a_drawing(drawn):
    assert drawn("#S.\n.C#\n", "map.csv") == ["#S./.C#"]
    assert drawn("011\n110\n", "map.csv") == ["#../..#"]


def test_marks_may_stand_among_numbers(drawn):
    assert drawn("1 S 0\n0 10 C\n", walls="0") == [".S#/#.C"]


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("1|0|1\n0|1|1\n", "0"),
        (",0\n0,..#\n1,#..\n", "#"),
        (",#,.,S\n#,.,.,.\n", "#"),
        ("..#\n#..\n...\n\n1,1,1\n1,0,1\n", "#,0"),
        ("1 1 # the very top row\n1 0\n1 1\n", "0"),
        ("1,1,1\n2,1,1\n3,1,1\n", None),
    ],
)
@pytest.mark.parametrize("name", ["map.csv", "map.txt"])
def test_punctuation_is_not_taken_for_cells_nor_cells_for_labels(refusal, name, text, walls):
    assert f": {name}, line " in refusal(text, name, walls=walls)


def test_empty_cells_are_spaces(drawn):
    assert drawn("#,,#\n,,\n,S\n", "map.csv", passable=" ") == ["#.#/.../.S."]


@pytest.mark.parametrize("legend", [{}, {"walls": "0"}, {"passable": "1"}], ids=str)
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("cell", ["", "0.5", "nan", "inf", "N/A", "x", "1e999"])
@pytest.mark.parametrize("column", [0, 1])
def test_a_bad_cell_among_numbers_is_refused(refusal, cell, column, separator, legend):
    row = ["1", "1", "1"]
    row[column] = cell
    text = "\n".join(separator.join(cells) for cells in ("110", row, "011"))
    message = refusal(text, "map.csv", **legend)
    assert message.startswith(f"unknown_symbol: map.csv, line 2, column {column + 1}: ")


def test_places_count_the_labels(refusal):
    assert "line 3, column 3: unknown symbol '7'" in refusal(",0,1\n0,1,1\n1,1,7\n", "map.csv")


@pytest.mark.parametrize("row", ["1,1", "1,1,1,1", "1", "ab,1,1,1"])
def test_a_ragged_table_is_refused(refusal, row):
    assert refusal(f"1,1,0\n{row}\n0,1,1\n", "map.csv").startswith("ragged_rows: map.csv, line 2, ")


def test_a_missing_corner_is_not_taken_for_labels(refusal):
    assert refusal(",1,0\n0,1,1\n1,1,1\n", "map.csv").startswith("unknown_symbol: ")


@pytest.mark.parametrize(
    "text", ["1,2,3,4,5\n6,0,0,0,7\n8,9,9,9,10\n", "1,6\n2,0\n3,0\n4,0\n5,7\n"]
)
def test_tile_numbers_that_count_from_one_are_not_dropped_as_labels(refusal, text):
    assert refusal(text, "map.csv", walls=[0]).startswith("ambiguous_labels")


def test_a_savetxt_header_as_wide_as_the_rows_is_a_title(read):
    [level] = read("# my level\n1 0 0\n0 1 0\n")
    assert (level.name, level.grid.shape) == ("my level", (2, 3))
