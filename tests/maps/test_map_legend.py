import dataclasses
import json
import pickle

import numpy as np
import pytest

import gridaudit as ga


@pytest.mark.parametrize(
    ("row", "legend", "expected"),
    [
        ("#.SCO", {}, "#.SCO"),
        ("#.@CO", {}, "#.SCO"),
        ("#.SCO~", {"walls": "#", "blockers": "O"}, "#.SCO."),
        ("#.SCO~", {"passable": "."}, "#.SCO#"),
        ("#.SCO~", {"passable": [".", "~"], "walls": "#"}, "#.SCO."),
        ("#.SCO", {"passable": ".SCO"}, "#.SC."),
        ("#.SCO", {"walls": "#O"}, "#.SC#"),
        ("@.S", {"walls": "@"}, "#.S"),
        ("@.S", {"start": "@"}, "S.."),
        ("#.SCO", {"blockers": ""}, "#.SC."),
        ("#.SCO", {"start": "O"}, "#..CS"),
        ("#.SCO", {"start": (0, 1)}, "#S.CO"),
        ("#.SCO", {"start": np.array([0, 1])}, "#S.CO"),
        ("#.SCO", {"start": "(0, 1)"}, "#S.CO"),
        ("#PkK$%", {"start": "P", "targets": "kK", "blockers": "$%"}, "#SCCOO"),
    ],
)
def test_the_legend_is_laid_over_the_defaults(drawn, row, legend, expected):
    assert drawn(row, **legend) == [expected]


def test_a_symbol_may_have_two_roles(read):
    [level] = read("#+*$.#\n", walls="#", start="@+", targets=".+*", blockers="$*")
    assert level.start == (0, 1)
    assert level.targets.tolist() == [[0, 1], [0, 2], [0, 4]]
    assert np.argwhere(level.blocked).tolist() == [[0, 2], [0, 3]]


def test_a_target_may_be_a_wall(read):
    [level] = read("S.C\n", walls="C")
    assert (level.grid.tolist(), level.targets.tolist()) == ([[True, True, False]], [[0, 2]])


def test_an_unknown_symbol_is_refused_with_the_options_that_settle_it(refusal):
    assert refusal("; Cave\n#.#\n#S~\n") == (
        "unknown_symbol: map.txt, line 3, column 3: unknown symbol '~'; "
        "say what it is with passable='.~' or walls='#~'"
    )
    assert refusal("1,0,2\n", "map.csv").endswith("passable='1,2' or walls='0,2'")
    assert refusal("101\n1 1\n", walls="1").endswith("passable='0 ' or walls='1 '")
    assert "'~'" in refusal("#.~\n", passable=".", walls="#")


def test_a_symbol_cannot_be_floor_and_wall(refusal):
    assert refusal("#.\n", passable=".#", walls="#").endswith("'#' is in both passable= and walls=")


def test_lists_of_values_do_not_clash_over_their_commas_or_letters(drawn):
    for text in ("1,3,2,0\n", "1320\n"):
        assert drawn(text, passable="1,2", walls="0, 3") == [".#.#"]
    assert drawn("sand,wall\nwall,sand\n", "a.csv", passable="sand", walls="wall") == [".#/#."]


@pytest.mark.parametrize("content", ["1,0,1\n", "101\n", "[[1, 0, 1]]", np.ones((2, 2))])
@pytest.mark.parametrize("legend", [{"walls": "#"}, {"passable": "."}], ids=str)
def test_a_legend_of_characters_is_refused_for_a_map_of_numbers(refusal, content, legend):
    assert refusal(content, **legend).startswith("bad_legend: ")


def test_one_legend_serves_characters_and_numbers(drawn):
    assert drawn("1,0,1\n", walls="#,0") == drawn(".#.\n", walls="#,0") == [".#."]


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("; a\n..\n", "no_start", "map.txt, line 2, column 1: the map has no start"),
        ("S..\n..@\n", "many_starts", "line 2, column 3: .* start='0,0' or start='1,2'"),
    ],
)
def test_a_map_without_one_start_says_so_only_when_asked(read, text, code, message):
    [level] = read(text)
    assert level.to_dict()["start"] is None
    with pytest.raises(ga.GridError, match=message) as caught:
        _ = level.start
    assert caught.value.code == code


@pytest.mark.parametrize("legend", [{"walls": object()}, {"targets": [(0, 1)]}, {"walls": b"#"}])
def test_a_legend_of_the_wrong_kind_is_a_type_error(read, legend):
    with pytest.raises(TypeError, match=next(iter(legend))):
        read("S.\n", **legend)


def test_labels_takes_only_its_choices(refusal):
    assert refusal("S.\n", labels="top").startswith("bad_legend: labels is 'top'")


def test_a_map_is_a_frozen_value(read):
    [level], [same], [other] = read("; a\nSOC\n"), read("; a\r\n@OC", "b.txt"), read("; a\nS.C\n")
    assert level == same != other
    assert len({level, same, other}) == 2
    copy = pickle.loads(pickle.dumps(level))
    assert copy == level
    assert not any(array.flags.writeable for array in (copy.grid, copy.blocked, copy.targets))
    with pytest.raises(dataclasses.FrozenInstanceError):
        level.name = "b"
    assert repr(level) == "<Map name='a' shape=(1, 3) start=(0, 0) targets=1 blocked=1>"
    assert json.loads(json.dumps(level.to_dict())) == {
        "name": "a",
        "grid": [[1, 1, 1]],
        "blocked": [[0, 1]],
        "start": [0, 0],
        "targets": [[0, 2]],
    }
