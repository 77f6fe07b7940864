import base64
import json
import os
from pathlib import Path

import pytest
from editor_files import (
    INSIDE,
    OUTSIDE,
    PACKERS,
    TILESET,
    csv,
    layer,
    objects,
    packed,
    tmj,
    tmx,
)

FLIPPED = 0xA000_0001
GIDS = [[0, 0, FLIPPED], [2, 0, 3]]
FLAT = [gid for row in GIDS for gid in row]
WALLS = layer("Walls", GIDS)
SOLID = '<properties><property name="solid" type="bool" value="{}"/></properties>'


def data(text, more=""):
    return tmx(f'<layer name="Walls" width="3" height="2"><data {more}>{text}</data></layer>')


def json_layer(**fields):
    return tmj({"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, **fields})


SAVED_AS = {
    "csv": tmx(WALLS),
    "tiles": data("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in FLAT)),
    "list": json_layer(data=FLAT),
    "CRLF and UTF-16": tmx(WALLS).replace("\n", "\r\n").encode("utf-16"),
    "Latin-1": tmx(WALLS, objects(name="Café")).replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "old DTD": tmx(WALLS).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'),
    "no declaration": tmx(WALLS).partition("\n")[2],
    **{
        f"XML {way}": data(f"\n {packed(GIDS, way)}\n", f'encoding="base64" compression="{way}"')
        for way in PACKERS
    },
    **{
        f"JSON {way}": json_layer(data=packed(GIDS, way), encoding="base64", compression=way)
        for way in PACKERS
    },
}


@pytest.mark.parametrize("name", ["map.tmx", "map.json", "map.csv"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_writing_a_layer_reads_the_same(drawn, way, name):
    assert drawn(SAVED_AS[way], name, walls="Walls") == ["..#/#.#"]
    assert drawn(SAVED_AS[way], name, walls="Walls:1") == ["..#/..."]


@pytest.mark.parametrize("tileset", [INSIDE, OUTSIDE], ids=["inside", "outside"])
@pytest.mark.parametrize(
    ("legend", "expected"),
    [
        ({"walls": "Stone"}, "..#/..."),
        ({"walls": "Stone, Bush"}, "..#/#.."),
        ({"walls": ["solid"], "targets": "Chest"}, "..#/..C"),
        ({"walls": "collision_shape"}, ".../#.."),
        ({"walls": "Walls:solid"}, "..#/..."),
        ({"walls": "Walls:2-3"}, ".../#.#"),
        ({"walls": "Ground:0"}, ".../.##"),
        ({"walls": "World"}, "..#/#.#"),
        ({"walls": "World:Bush"}, ".../#.."),
        ({"passable": "Ground"}, ".../.##"),
        ({"passable": "Ground", "walls": "Walls"}, "..#/###"),
        ({"passable": "Walls:0", "start": "Bush"}, "..#/S.#"),
    ],
    ids=str,
)
def test_a_role_is_given_by_any_of_its_names(drawn, tileset, legend, expected):
    Path("set.tsx").write_text(f"<tileset {TILESET}")
    ground = layer("Ground", [[9, 9, 9], [9, 0, 0]])
    text = tmx(tileset, ground, f'<group name="World">{WALLS}</group>')
    assert drawn(text, **legend) == [expected]


def test_a_property_counts_where_it_is_true(drawn):
    false = layer("Plants", [[1, 0, 0], [0, 0, 0]], inside=SOLID.format("false"))
    group = f'<group name="World">{SOLID.format("true")}{WALLS}{false}</group>'
    assert drawn(tmx(group), walls="solid") == ["..#/#.#"]


def test_old_json_keeps_properties_in_tables(drawn):
    text = json.loads(json_layer(data=FLAT))
    text["tilesets"] = [{"firstgid": 1, "tileproperties": {"1": {"solid": True}}}]
    assert drawn(json.dumps(text), walls="solid") == [".../#.."]


def test_an_infinite_map_is_the_box_of_its_tiles(drawn, read):
    chunks = "".join(
        f'<chunk x="{x}" y="-2" width="2" height="2">{csv(gids)}</chunk>'
        for x, gids in ((-4, [[0, 0], [0, 1]]), (0, [[1, 0], [0, 0]]))
    )
    hero = objects('<object id="4" name="Hero" x="-20" y="-20"><point/></object>')
    text = tmx(
        f'<layer name="Walls"><data encoding="csv">{chunks}</data></layer>', hero, infinite=1
    )
    assert drawn(text, walls="Walls", start="Hero") == [".S.#/#..."]
    assert read(text, walls="Walls", start="Hero")[0].objects == {(0, 1): "Hero #4"}


@pytest.mark.parametrize(
    ("written", "centre", "cover"),
    [
        ('x="16" y="0" width="32" height="32">', (1, 2), ".##./.##./...."),
        ('x="8" y="8" width="16" height="16">', (1, 1), "#.../..../...."),
        ('x="63" y="47"><point/>', (2, 3), "..../..../...#"),
        ('x="32" y="0" width="48" height="16" rotation="90">', (1, 1), ".#../.#../.#.."),
        ('x="0" y="0" width="64" height="48"><ellipse/>', (1, 2), ".##./####/.##."),
        ('x="0" y="0" width="64" height="48"><capsule/>', (1, 2), "####/####/####"),
        ('x="0" y="48"><polygon points="0,0 0,-48 50,0"/>', (1, 1), "#.../##../###."),
        ('gid="3" x="16" y="32" width="16" height="16">', (1, 1), "..../.#../...."),
        ('gid="2147483651" x="16" y="32">', (1, 1), "..../.#../...."),
        ('gid="3" x="16" y="32" width="16" height="16" rotation="180">', (2, 0), "..../..../#..."),
        ('x="-30" y="0" width="62" height="16">', (0, 0), "##../..../...."),
    ],
)
def test_an_object_is_at_its_centre_or_covers_the_centres_it_holds(
    read, drawn, written, centre, cover
):
    text = tmx(INSIDE, objects(f'<object id="1" name="It" {written}</object>'), width=4, height=3)
    assert read(text, walls="", start="It")[0].start == centre
    assert drawn(text, walls="It") == [cover]
    assert drawn(text, walls="", blockers="Things") == [cover.replace("#", "O")]


def test_a_name_that_a_missing_file_may_add_to_is_refused(drawn, refusal):
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    ground, walls = layer("Ground", [[0, 1, 0]] * 2), layer("Walls", [[1, 0, 0]] * 2, inside=solid)
    no_template = tmx(walls, objects('<object template="rock.tx"/>'))
    by_class = tmx(OUTSIDE, ground, objects('<object type="solid" x="1" y="1"/>'))
    for text, file in (
        (tmx(OUTSIDE, ground, walls), "set.tsx"),
        (by_class, "set.tsx"),
        (no_template, "rock.tx"),
    ):
        message = refusal(text, walls="solid")
        assert message.startswith("missing_file: map.txt: 'solid' in walls= needs a file")
        assert file in message
    assert drawn(tmx(OUTSIDE, ground, walls), walls="Walls") == ["#../#.."]


def test_a_member_of_a_property_is_a_property(drawn):
    member = '<properties><property name="solid" type="bool" value="true"/></properties>'
    body = f'<properties><property name="body" type="class">{member}</property></properties>'
    assert drawn(tmx(objects(f'<object x="1" y="1">{body}</object>')), walls="solid") == ["#../..."]
    body = {"name": "body", "type": "class", "value": {"inner": {"solid": True}}}
    things = {"type": "objectgroup", "objects": [{"x": 1, "y": 1, "properties": [body]}]}
    assert drawn(tmj(things), walls="solid") == ["#../..."]


def test_numbers_after_a_layer_s_number_are_in_that_layer(drawn, refusal):
    text = tmx(layer("Ground", [[1, 2, 3], [4, 5, 6]]), layer("Trees", [[2, 0, 2], [0, 0, 0]]))
    assert drawn(text, walls="Ground:1,2, 5-6") == ["##./.##"]
    assert "The nearest name is 'Ground:1'" in refusal(text, walls="1,2")


def test_a_tileset_says_how_its_objects_are_aligned(drawn):
    chest = objects('<object gid="3" x="16" y="0" width="16" height="16"/>')
    tileset = INSIDE.replace("name=", 'objectalignment="topleft" name=', 1)
    assert drawn(tmx(tileset, chest), walls="", targets="Chest") == [".C./..."]


def test_offsets_of_groups_and_layers_add_up(drawn):
    hero = objects('<object name="Hero" x="1" y="1"/>', more='offsety="16"')
    text = tmx(
        f'<group name="G" offsetx="16">{layer("Walls", [[1, 0, 0], [0, 0, 0]])}{hero}</group>'
    )
    assert drawn(text, walls="Walls", start="Hero") == [".#./.S."]


def test_an_isometric_map_measures_objects_in_tile_heights(drawn):
    things = objects(
        '<object name="Hero" x="40" y="8"/>',
        '<object name="Rock" x="0" y="0" width="16" height="32"/>',
        '<object gid="3" x="32" y="32" width="32" height="16"/>',
    )
    text = tmx(INSIDE, things, orientation="isometric", tilewidth=32)
    assert drawn(text, walls="Rock", start="Hero", targets="Chest") == ["#.S/#C."]
    assert drawn(text, walls="Chest") == [".../.#."]


def test_an_object_inherits_from_its_template_and_its_tile(read, drawn):
    hollow = SOLID.format("false")
    Path("parts").mkdir()
    Path("parts/set.tsx").write_text(f"<tileset {TILESET}")
    box = f'<object name="Box" gid="3" width="16" height="16">{SOLID.format("true")}</object>'
    Path("parts/box.tx").write_text(f"<template>{OUTSIDE}{box}</template>")
    text = tmx(
        objects(
            '<object id="1" template="parts/box.tx" x="0" y="16"/>',
            f'<object id="2" template="parts/box.tx" x="16" y="16">{hollow}</object>',
            '<object id="3" template="parts/box.tx" name="Urn" type="Pot" x="32" y="32"/>',
        )
    )
    assert drawn(text, walls="solid") == ["#../..#"]
    [level] = read(text, walls="", targets="Chest,Box", start="Pot")
    assert level.targets.tolist() == [[0, 0], [0, 1]]
    assert level.objects == {(0, 0): "Box #1", (0, 1): "Box #2", (1, 2): "Urn #3"}


def test_a_missing_file_matters_only_when_a_name_needs_it(drawn, refusal):
    text = tmx(OUTSIDE, WALLS, objects('<object name="Hero" x="1" y="1"/>'))
    assert drawn(text, walls="Walls,Walls:1", start="Hero") == ["S.#/#.#"]
    for name in ("solid", "Walls:solid", "collision_shape"):
        assert "the tileset set.tsx cannot be read" in refusal(text, walls=name)
    partly = tmx(INSIDE, OUTSIDE.replace('"1"', '"3"'), WALLS)
    assert refusal(partly, walls="solid").startswith("missing_file: ")
    text = tmx(WALLS, objects('<object template="a.tx"/>', '<object name="Gem" x="1" y="1"/>'))
    assert drawn(text, walls="Walls") == ["..#/#.#"]
    for name in ("Gem", "Things"):
        assert "the template a.tx cannot be read" in refusal(text, walls="Walls", targets=name)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
@pytest.mark.parametrize("source", ["pipe", ".", "file:///set.tsx"])
def test_only_regular_local_files_are_opened(refusal, source):
    os.mkfifo("pipe")
    message = refusal(tmx(OUTSIDE.replace("set.tsx", source), WALLS), walls="solid")
    assert message.endswith(("is not a regular file", "is not a local file"))


def test_the_error_lists_what_the_file_offers(refusal):
    text = tmx(INSIDE, WALLS, objects('<object name="Hero" type="Spawn"/>'))
    offer = (
        "The file has layers 'Walls' (3), 'Things' (1); "
        "classes 'Stone' (1), 'Bush' (1), 'Chest' (1), 'Spawn' (1); properties 'solid' (1); "
        "shapes 'collision_shape' (1); objects 'Hero' (1)"
    )
    assert (
        refusal(text) == f"bad_legend: map.txt: say what is floor with passable= or walls=. {offer}"
    )
    assert refusal(text, walls="Wals").endswith(f"The nearest name is 'Walls'. {offer}")
    assert "nearest name is 'Hero'" in refusal(text, walls="Walls", start="Heor")
    assert "nearest name is 'Walls:solid'" in refusal(text, walls="Walls:soild")
    assert "nearest name is 'Walls:solid'" in refusal(text, walls="Wall:solid")
    assert "'Walls:3' (1)" in refusal(text, walls="Walls:7")


def test_a_target_outside_the_map_is_not_dropped(refusal):
    text = tmx(WALLS, objects('<object id="5" name="Gem" x="99" y="1"/>'))
    assert "Gem #5, which targets= names, is outside" in refusal(text, walls="Walls", targets="Gem")


def bomb(way):
    text = base64.b64encode(PACKERS[way](bytes(1 << 27))).decode()
    return data(text, f'encoding="base64" compression="{way}"')


ENTITIES = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><map'
FAR_APART = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 10**9))
REFUSED = {
    "the map is 'hexagonal'": tmx(WALLS, orientation="hexagonal"),
    "the map is 'staggered'": tmj(orientation="staggered"),
    "is a Tiled tileset, not a Tiled map": f"<tileset {TILESET}",
    "of the kind 'svg'": '<?xml version="1.0"?><svg/>',
    "entities": tmx(WALLS).replace("<map", ENTITIES),
    "not valid XML": tmx(WALLS)[:-9],
    "5 cells are written for its 3 by 2": data("1,2,3,4,5", 'encoding="csv"'),
    "7 cells are written": json_layer(data=[*FLAT, 0]),
    "not whole numbers": data("1,2,3,4,5,x", 'encoding="csv"'),
    "a cell is not a whole number": json_layer(data=[0, 0, 0, 0, 0, 0.5]),
    "not valid base64": data("A?==", 'encoding="base64"'),
    "cut short": data(packed(GIDS, "zlib")[:-4], 'encoding="base64" compression="zlib"'),
    "'lzma' is not known": data(packed(GIDS), 'encoding="base64" compression="lzma"'),
    "tilewidth must be": tmx(WALLS, tilewidth=0),
    "x must be a number": tmx(WALLS, objects('<object x="nan"/>')),
    "cells in a map (100,000 by 100,000)": tmx(WALLS, width=10**5, height=10**5),
    "cells in a map (1,000,000,001": tmx(
        f'<layer name="Walls"><data encoding="csv">{FAR_APART}</data></layer>', infinite=1
    ),
    "cells in all the layers": tmx('<layer name="Walls"/>' * 5, width=8192, height=8192),
    "levels of nesting": tmx("<group>" * 5000),
    "cells under the objects": tmx(
        objects('<object width="1e6" height="1e6"/>' * 99, name="Walls"), width=4000, height=4000
    ),
}


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(refusal, cause):
    assert cause in refusal(REFUSED[cause], walls="Walls")


@pytest.mark.parametrize("way", ["zlib", "gzip", "zstd"])
def test_a_layer_is_not_unpacked_past_its_cells(refusal, way, request):
    text = bomb(way)
    request.getfixturevalue("little_memory")
    assert "unpacks to more than its 6 cells" in refusal(text, walls="Walls")


@pytest.mark.parametrize(
    ("user", "files"),
    [
        (OUTSIDE, {"set.tsx": '<tileset source="set.tsx"/>'}),
        (OUTSIDE, {"set.tsx": '<tileset source="b.tsx"/>', "b.tsx": OUTSIDE}),
        (OUTSIDE.replace("set.tsx", "map.txt"), {}),
        (
            objects('<object template="a.tx"/>'),
            {"a.tx": '<template><object template="a.tx"/></template>'},
        ),
        (
            OUTSIDE,
            {
                "set.tsx": f'<tileset><tile id="0">{objects("""<object template="a.tx"/>""")}</tile></tileset>',  # noqa: E501
                "a.tx": f'<template>{OUTSIDE}<object gid="1"/></template>',
            },
        ),
    ],
    ids=range(5),
)
def test_files_that_include_each_other_are_refused(refusal, user, files):
    for name, text in files.items():
        Path(name).write_text(text)
    message = refusal(tmx(user, WALLS), walls="Walls")
    causes = ("cannot include each other", "not a Tiled tileset", "no template of its own")
    assert message.startswith("bad_file: ")
    assert message.endswith(causes)
