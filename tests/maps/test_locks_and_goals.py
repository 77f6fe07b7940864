"""`map_version_2.pickle` holds a map of format 2 and its `to_dict()`. Never make it again."""

import pickle
from pathlib import Path

import pytest
from editor_files import INSIDE, layer, objects, tmx

import gridaudit as ga

HERE = Path(__file__).parent


def solved(level):
    shared = {"blocked": level.blocked, "moves": level.moves}
    return ga.solve(
        level.grid, level.start, level.targets, goal=level.goal, locks=level.locks, **shared
    )


@pytest.mark.parametrize("lock", ["k=DE", ["k=DE"], {"k": "DE"}, [("k", ["D", "E"])]], ids=str)
def test_each_marked_cell_is_a_door(read, lock):
    [kept], [spent] = read("SkDEC", lock=lock), read("SkDEC", spent_lock=lock)
    assert kept.locks == (ga.Lock([(0, 1)], [(0, 2), (0, 3)]),)
    assert (solved(kept).winnable, solved(spent).winnable) == (True, False)
    assert kept != spent


def test_a_map_has_no_goal_or_locks_unless_they_are_named(read):
    [level] = read("S.C")
    assert (level.goal, level.locks) == (None, ())
    assert read("S.E", goal="E")[0].goal == read("S..", goal=(0, 2))[0].goal == (0, 2)
    [level] = read("S.C", goal="E")
    with pytest.raises(ga.GridError, match="has no goal"):
        _ = level.goal


def test_a_default_symbol_gives_way_to_a_lock(read):
    [level] = read("ScCoO", lock=["c=C", "o=O"])
    assert (len(level.targets), level.blocked.any(), len(level.locks)) == (0, False, 2)


def test_the_cells_of_one_object_are_one_door(read):
    things = objects(
        '<object name="Key" x="1" y="1"/>',
        '<object name="Gate" type="solid" x="16" y="0" width="16" height="32"/>',
    )
    [level] = read(tmx(things), walls="solid", spent_lock="Key=Gate")
    assert level.locks == (ga.Lock([(0, 0)], [[(0, 1), (1, 1)]], spent=True),)
    assert level.grid.all()


def test_a_door_in_the_layer_of_walls_is_no_wall(drawn):
    text = tmx(INSIDE, layer("Walls", [[0, 2, 0], [0, 1, 0]]), objects('<object name="Key"/>'))
    assert drawn(text, walls="Walls", lock="Key=Bush") == [".../.#."]


def test_an_editor_names_ledges_and_links(read):
    stairs = objects('<object name="Stairs" x="1" y="1"/>', '<object name="Stairs" x="40" y="20"/>')
    legend = {"walls": "", "one_way": [None, None, "Bush", None], "links": "Stairs"}
    [level] = read(tmx(INSIDE, layer("Ground", [[0, 2, 0], [0, 0, 0]]), stairs), **legend)
    assert level.moves == read("1>.\n..1", one_way="^<>v", links="1")[0].moves


def test_a_map_of_format_2_opens_whole():
    level, members = pickle.loads((HERE / "map_version_2.pickle").read_bytes())
    assert {"goal", "locks", "moves", "objects"} <= members.keys()
    assert members.items() <= level.to_dict().items()
    assert solved(level).winnable
    assert pickle.loads(pickle.dumps(level)) == level


def test_a_map_of_format_1_has_plain_moves(read):
    [new] = read("; a\nSOC")
    old = object.__new__(ga.Map)
    old.__setstate__((1, "a", new.grid, new.blocked, new.targets, (0, 0), ("", "")))
    assert (old.goal, old.locks, old.moves, old.objects) == (None, (), ga.Moves(), {})
    assert old == new
