"""Whatever is written reads back the same, and whatever is damaged is refused cleanly."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import gridaudit as ga
from gridaudit.maps.run import Input, Run


def read(content, name, **legend):
    data = content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content
    [read] = Run(legend).read([Input(name, name, lambda: io.BytesIO(data))])
    if isinstance(read, Exception):
        raise read
    return [plan for _, plan in read.plans]


def drawing(cells):
    return ["".join(".#"[not cell] for cell in row) for row in cells]


def npy(cells):
    stream = io.BytesIO()
    np.save(stream, cells)
    return stream.getvalue()


def table(separator, spelling=str):
    return lambda cells: "\n".join(separator.join(map(spelling, row)) for row in cells.tolist())


WRITERS = {
    "drawing.txt": lambda cells: "\n".join(drawing(cells)),
    "digits.txt": table(""),
    "spaced.txt": table(" "),
    "plain.csv": table(","),
    "floats.csv": table(";", lambda cell: f"{cell:.1f}"),
    "plain.tsv": table("\t"),
    "pandas.csv": lambda cells: pd.DataFrame(cells).to_csv(),
    "pandas.txt": lambda cells: pd.DataFrame(cells).to_csv(sep=";"),
    "header.csv": lambda cells: pd.DataFrame(cells).to_csv(index=False),
    "lists.json": lambda cells: json.dumps(cells.tolist()),
    "strings.json": lambda cells: json.dumps(drawing(cells), indent=1),
    "array.npy": npy,
    "bench.map": lambda cells: "type octile\nheight {}\nwidth {}\nmap\n{}".format(
        *cells.shape, "\n".join(drawing(cells)).replace("#", "@")
    ),
}
GRIDS = arrays(
    np.int64,
    array_shapes(min_dims=2, max_dims=2, max_side=6),
    elements=st.integers(0, 1),
    fill=st.nothing(),
)
LEGENDS = st.sampled_from(
    [{}, {"walls": "#@,0"}, {"passable": ".,1"}, {"passable": " ,1", "walls": "0,#"}]
)
SCRAPS = st.sampled_from(
    [
        *'\n\n\r\t  ,,;;"#.S@CO01279-+e/[]{}\\\0é\ufeff\u2028\x0c\x1c',
        *("//", "; ", "Level", "map\n", "height ", "true", "null", "1.0", "9" * 50, '""', "\n\n"),
    ]
)


@settings(max_examples=400)
@given(GRIDS, st.sampled_from(sorted(WRITERS)), st.sampled_from(["", "My level\n", "; 1\n\n"]))
@example(np.array([[0, 0]]), "spaced.txt", "My level\n")
def test_a_saved_grid_reads_back_the_same_or_is_called_ambiguous(cells, name, title):
    content = WRITERS[name](cells)
    try:
        outcome = [
            level.grid.tolist()
            for level in read(title + content if isinstance(content, str) else content, name)
        ]
    except ga.GridError as error:
        outcome = error.code
    looks_like_a_header = name == "header.csv" or cells[0].tolist() == [0, 1][: cells.shape[1]]
    # Two words over two columns with spaces between them could be the columns' names.
    looks_like_a_header |= (name, title, cells.shape[1]) == ("spaced.txt", "My level\n", 2)
    if outcome == "ambiguous_labels":
        assert looks_like_a_header
        assert cells.shape[1] <= 3
    else:
        assert outcome == [cells.astype(bool).tolist()]


@settings(max_examples=400)
@given(GRIDS, st.sampled_from(sorted(WRITERS)), LEGENDS, st.data())
def test_a_damaged_file_gives_maps_or_a_grid_error(cells, name, legend, data):
    content = WRITERS[name](cells)
    content = content.encode() if isinstance(content, str) else content
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(content)))
        end = start + data.draw(st.integers(0, 3))
        content = content[:start] + data.draw(SCRAPS).encode() + content[end:]
    assert_maps_or_grid_error(content, name, legend)


@pytest.mark.parametrize("content", ['a b["\n"c d\x0ce\n', "1 1\n\x0c\n1 1\n", '1 1\n"" ;\n0 1'])
@pytest.mark.parametrize("name", ["map.txt", "map.csv"])
def test_quotes_and_form_feeds_among_spaces_do_not_upset_the_count_of_cells(content, name):
    assert_maps_or_grid_error(content, name, {})


def assert_maps_or_grid_error(content, name, legend):
    try:
        levels, message = read(content, name, **legend), None
    except ga.GridError as error:
        levels, message = [], str(error)
    assert levels or message.startswith(name)
    assert all(level.grid.ndim == 2 and level.grid.size for level in levels)
