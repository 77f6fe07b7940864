"""Line ends, words and values past a limit mean the same to the engine and the reference."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from effort import examples
from forms import lines, outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st

import gridaudit as ga
from gridaudit import reference, testing

SMALL = testing.grids(max_rows=4, max_cols=9)


def spelled_out(rows):
    return [list(row) for row in rows]


def test_line_ends_are_no_column_to_walk_through(api):
    rows = ["..#..\n", "#####\r\n", "..#..\n", "\n"]
    assert api.reachable(rows, (0, 4), [(2, 4)], walls="#").count == 0
    refusal("bad_value", api.components, [".\n.", "..."], walls="#")
    refusal("bad_value", api.components, [list(".#\n"), list("#.\n")], walls="#")


@settings(max_examples=examples(300))
@given(
    st.data(),
    SMALL,
    st.sampled_from(
        [{}, {"walls": "#"}, {"walls": "#\n"}, {"passable": "."}, {"passable": ".\n\r"}]
    ),
)
def test_line_ends_agree(data, grid, legend):
    ends = st.sampled_from(["\n", "\r\n", "\r", "", "\n\n", "\n\r"])
    usual = data.draw(ends)
    rows = [row + usual for row in lines(grid)]
    rows[-1] = lines(grid)[-1] + data.draw(st.just(usual) | ends)
    rows += data.draw(st.lists(st.sampled_from(["\n", "\r\n"]), max_size=2))
    written = data.draw(st.sampled_from([list, tuple, np.array, spelled_out]))(rows)
    expected = outcome(reference.components, written, **legend)
    assert outcome(ga.components, written, **legend) == expected


def test_the_lines_of_one_file_are_no_batch(api):
    refusal("bad_batch", api.batch.component_count, [".#\n", "#.\r\n", ".."])
    assert api.batch.component_count([".#.\n"]).tolist() == [2]
    assert api.batch.component_count([".#\n#.\n", "..\n"]).tolist() == [2, 1]


def test_a_legend_of_words_reads_whole_strings(api):
    assert api.components([["empty", "solid"]], passable=["empty"]).sizes.tolist() == [1]
    stack = np.array([[["empty", "solid", "key"]], [["key", "empty", "empty"]]])
    assert api.batch.component_count(stack, walls=["solid"]).tolist() == [2, 1]


@settings(max_examples=examples(300))
@given(
    st.data(),
    SMALL,
    st.sampled_from(
        [list, tuple, np.array, lambda rows: np.array(rows, object), np.asfortranarray]
    ),
)
def test_words_agree(data, grid, form):
    words = st.sampled_from(["empty", "solid", "emptyish", "é█", ".", "#"])
    rows = np.where(grid, data.draw(words), data.draw(words)).tolist()
    for row, col in data.draw(testing.targets(grid, max_size=2)):
        rows[row][col] = data.draw(words)
    listed = st.lists(words, max_size=3) | st.sampled_from([".e", [1], ["empty", 1]])
    legend = data.draw(st.dictionaries(st.sampled_from(["passable", "walls"]), listed, max_size=1))
    expected = outcome(reference.components, form(rows), **legend)
    assert outcome(ga.components, form(rows), **legend) == expected


@pytest.mark.parametrize("grid", [[".."], "..", np.array([[".", "."]]), [[1]], np.ones((1, 1))])
def test_words_do_not_apply_to_characters_or_numbers(api, grid):
    refusal("bad_legend", api.components, grid, passable=["empty"])


def test_a_legend_has_a_limit(api):
    refusal("too_large", api.components, [[1]], passable=range(1, 2**31))
    refusal("too_large", api.batch.component_count, [[[1]]], walls=itertools.repeat(0))


def test_threads_have_a_limit(api):
    assert api.batch.component_count([[[1]]], threads=2**63 - 1).tolist() == [1]
    refusal("bad_option", api.batch.component_count, [[[1]]], threads=2**63)


def test_an_array_given_as_dig_is_named(api):
    with pytest.raises(TypeError, match="dig"):
        api.barriers([".#."], (0, 0), (0, 2), dig=np.ones((1, 3), bool))


def test_a_path_object_points_to_read_maps(api):
    with pytest.raises(TypeError, match="read_maps"):
        api.components(Path("level.txt"))
    with pytest.raises(TypeError, match="read_maps"):
        api.batch.component_count([Path("level.txt")])
