import json
from pathlib import Path

import pytest
from editor_files import entities, entity, int_grid, level, project

import gridaudit as ga

GROUND = int_grid("Ground", [[0, 0, 1], [2, 0, 1]])


@pytest.mark.parametrize("name", ["game.ldtk", "game.json"])
@pytest.mark.parametrize(
    ("legend", "expected"),
    [
        ({"walls": "Ground"}, "..#/#.#"),
        ({"walls": "Ground:1"}, "..#/..#"),
        ({"walls": "lava"}, ".../#.."),
        ({"walls": "Ground:rock"}, "..#/..#"),
        ({"walls": "deadly"}, "..#/#.#"),
        ({"passable": "Ground:0", "targets": "lava"}, "..#/C.#"),
    ],
    ids=str,
)
def test_values_are_named_by_number_name_or_group(drawn, name, legend, expected):
    assert drawn(project(level(GROUND)), name, **legend) == [expected]


def test_an_entity_is_placed_by_its_pivot_and_its_layers_offset(read, drawn):
    hero = entity("Hero", 8, 32, size=(16, 16), pivot=(0.5, 1))
    gate = entity("Gate", 8, 16, size=(6, 32), pivot=(0.5, 0.5), iid="b2")
    text = project(level(entities(hero, gate), GROUND))
    assert drawn(text, walls="rock", start="Hero") == ["..#/S.#"]
    assert drawn(text, walls="rock", blockers="Gate") == ["O.#/O.#"]
    moved = project(level(entities(hero, __pxTotalOffsetX=16), GROUND))
    assert read(moved, walls="rock", start="Hero")[0].objects == {(1, 1): "Hero #a1"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Item", "CC#/..#"), ("thing", "CC#/..#"), ("rare", ".C#/..#"), ("type.Key", "C.#/..#")],
)
def test_an_entity_answers_to_its_tags_and_fields(drawn, name, expected):
    items = entities(entity("Item", 0, 0, type="Key", rare=False), entity("Item", 16, 0, rare=True))
    assert drawn(project(level(items, GROUND)), walls="rock", targets=name) == [expected]


def test_a_cell_is_the_smallest_tile_that_is_named(drawn):
    fine = int_grid("Fine", [[5, 0, 0, 0, 0, 0], *[[0] * 6] * 3], step=8)
    text = project(level(fine, GROUND))
    assert drawn(text, walls="Ground:1") == ["..#/..#"]
    assert drawn(text, walls="Ground:1,Fine") == ["#...##/....##/....##/....##"]


def test_a_layer_of_pictures_is_where_it_has_any(drawn, refusal):
    tiles = {**GROUND, "__type": "Tiles", "gridTiles": [{"px": [16, 0], "t": 0}] * 2}
    assert drawn(project(level(tiles)), walls="Ground") == [".#./..."]
    assert "matches nothing" in refusal(project(level(tiles)), walls="Ground:1")


def test_each_level_of_each_world_is_a_map(read):
    worlds = [{"levels": [level(GROUND, name=name) for name in names]} for names in ("ab", "c")]
    assert [each.name for each in read(project(worlds=worlds), walls="rock")] == ["a", "b", "c"]


def test_a_name_need_only_be_in_one_level_or_be_defined(read, refusal):
    text = project(level(GROUND), level(entities(entity("Gem", 0, 0)), GROUND))
    assert [len(each.targets) for each in read(text, walls="rock", targets="Gem")] == [0, 1]
    assert read(text, walls="rock,ice,Ground:5", targets="Gem,Ghost") == read(
        text, walls="rock", targets="Gem"
    )
    assert "'Ghost' in targets= matches nothing" in refusal(text, walls="rock", targets="Ghost")
    assert "'Ground:1' (4)" in refusal(text, walls="Ground:3")


def test_levels_may_be_files_of_their_own(drawn, refusal):
    stub = {**level(), "layerInstances": None, "externalRelPath": "game/Cave.ldtkl"}
    assert refusal(project(stub), "game.ldtk", walls="rock").startswith(
        "missing_file: game.ldtk, level 'Cave': its file game/Cave.ldtkl cannot be read"
    )
    Path("game").mkdir()
    whole = json.dumps(level(GROUND))
    assert drawn(whole, "game/Cave.ldtkl", walls="rock") == ["..#/..#"]
    assert drawn(project(stub), "game.ldtk", walls="rock") == ["..#/..#"]
    assert drawn(whole, "Alone.ldtkl", walls="Ground:1") == ["..#/..#"]
    assert refusal(whole, "Alone.ldtkl", walls="rock").startswith("missing_file: ")


def test_the_oldest_files_list_only_filled_cells(drawn):
    old = {**GROUND, "intGridCsv": None, "intGrid": [{"coordId": 4, "v": 0}]}
    assert drawn(project(level(old)), walls="Ground:1") == [".../.#."]


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (project(level({**GROUND, "intGridCsv": [0] * 5})), "layer 'Ground': 5 cells are written"),
        (project(level({**GROUND, "__cWid": 10**6, "__cHei": 10**6})), "cells in a map"),
        (project(level(GROUND, size=(10**9, 10**9))), "cells in a map"),
        (project(level({**GROUND, "__gridSize": 0})), "__gridSize must be"),
        (project(), "has no level"),
        ("{}", "not an LDtk project"),
    ],
    ids=range(6),
)
def test_a_damaged_project_is_refused_with_its_cause(refusal, text, cause):
    assert cause in refusal(text, "game.ldtk", walls="Ground")


def test_a_large_tile_is_one_key_one_door_or_one_start(read):
    fine, items = (
        int_grid("Fine", [[3, 0, 0, 0, 0, 0], [0] * 6], step=8),
        int_grid("Items", [[5, 1, 2]]),
    )
    text = project(level(fine, items, size=(40, 16)))
    [cave] = read(text, walls="Fine", start="ice", spent_lock="rock=lava")
    assert (cave.start, cave.objects[1, 3]) == ((1, 1), "Items tile (0, 1)")
    assert cave.locks == (ga.Lock([(1, 3)], [[(0, 4), (1, 4)]], spent=True),)


@pytest.mark.parametrize("nudge", [-7, -1, 1, 7])
def test_a_nudged_picture_stays_in_its_cell(drawn, nudge):
    tiles = [{"px": [16 + nudge, y + nudge]} for y in (0, 16)]
    rocks = {**GROUND, "__type": "AutoLayer", "autoLayerTiles": tiles}
    assert drawn(project(level(rocks)), walls="Ground") == [".#./.#."]
