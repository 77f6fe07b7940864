"""Custom properties give names: from classes, enums, lists, layers, fields and tags."""

import json
from pathlib import Path

import pytest
from editor_files import entities, entity, int_grid, layer, level, objects, project, tmj, tmx

SOLID = {"name": "solid", "type": "bool", "value": True}
TYPES = [
    {"name": "Rock", "type": "class", "useAs": ["object", "tile", "layer"], "members": [SOLID]},
    {"name": "Body", "type": "class", "useAs": ["property"], "members": [SOLID]},
    {"name": "Crate", "type": "class", "useAs": ["object"], "members": [
        {"name": "body", "type": "class", "propertyType": "Body", "value": {}}]},
    {"name": "Flags", "type": "enum", "storageType": "int", "valuesAsFlags": True,
     "values": ["Dark", "Solid"]},
    {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Dark", "Solid"]},
]  # fmt: skip
POINT = '<object x="1" y="1" {}>{}</object>'


def properties(*each):
    return f"<properties>{''.join(f'<property {one}</property>' for one in each)}</properties>"


@pytest.fixture
def is_named(read):
    """Whether the one object or tile of a map, below a project's folder, has a name."""
    Path("maps").mkdir()
    Path("game.tiled-project").write_text(json.dumps({"propertyTypes": TYPES}))
    other = properties('name="solid" value="true">', 'name="kind" value="Solid">')

    def check(name, *parts):
        text = tmx(*parts, objects(f'<object x="40" y="20">{other}</object>', name="Other"))
        return not read(text, "maps/a.tmx", walls=name)[0].grid[0, 0]

    return check


@pytest.mark.parametrize(
    ("attributes", "own", "expected"),
    [
        ('type="Rock"', (), True),
        ('type="Crate"', (), True),
        ('type="Body"', (), False),
        ('type="Rock"', ('name="solid" type="bool" value="false">',), False),
        ("", ('name="it" type="class" propertytype="Body">',), True),
        ('type="Crate"', (f'name="body" type="class" propertytype="Body">{properties("""name="solid" value="false">""")}',), False),  # noqa: E501
    ],
)  # fmt: skip
def test_a_class_gives_its_defaults_unless_they_are_replaced(is_named, attributes, own, expected):
    assert is_named("solid", objects(POINT.format(attributes, properties(*own)))) == expected


def test_a_class_gives_its_defaults_to_tiles_and_layers(is_named):
    gids = [[1, 0, 0], [0, 0, 0]]
    assert is_named(
        "solid", '<tileset firstgid="1"><tile id="0" type="Rock"/></tileset>', layer("A", gids)
    )
    assert is_named("solid", layer("A", gids, 'class="Rock"'))
    assert not is_named("solid", layer("A", gids))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('propertytype="Words" value="Dark,Solid">', True),
        ('value="Dark,Solid">', False),
        ('type="int" propertytype="Flags" value="3">', True),
        ('type="int" propertytype="Flags" value="1">', False),
        ('type="int" propertytype="Kind" value="1">', True),
        ('type="list"><item value="Dark"/><item value="Solid"/>', True),
        ('type="list"><item value="Dark"/>', False),
    ],
)
def test_flags_enums_and_lists_give_each_of_their_values(is_named, written, expected):
    own = properties(f'name="kind" {written}')
    assert is_named("kind.Solid", objects(POINT.format("", own))) == expected
    assert is_named("kind.Solid", layer("A", [[1, 0, 0], [0, 0, 0]], inside=own)) == expected


def test_json_spells_classes_and_lists_in_its_own_way(drawn):
    Path("game.tiled-project").write_text(json.dumps({"propertyTypes": TYPES}))
    written = [
        {"name": "it", "type": "class", "propertytype": "Crate", "value": {"body": {}}},
        {
            "name": "it",
            "type": "class",
            "propertytype": "Crate",
            "value": {"body": {"solid": False}},
        },
        {"name": "solid", "type": "list", "value": [{"type": "bool", "value": True}]},
    ]
    things = [{"x": 16 * n, "y": 0, "properties": [each]} for n, each in enumerate(written)]
    assert drawn(tmj({"type": "objectgroup", "objects": things}), walls="solid") == ["#.#/..."]


def test_an_older_project_keeps_its_classes_in_another_file(drawn, refusal):
    Path("game.tiled-project").write_text('{"objectTypesFile": "types.xml"}')
    text = tmx(objects(POINT.format('type="Rock"', "")))
    assert refusal(text, walls="solid").startswith("missing_file: ")
    kind = (
        '<objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype>'
    )
    Path("types.xml").write_text(f"<objecttypes>{kind}</objecttypes>")
    assert drawn(text, walls="solid") == ["#../..."]


def test_a_class_that_holds_itself_is_refused(refusal):
    member = {"name": "next", "type": "class", "propertyType": "Loop", "value": {}}
    types = [{"name": "Loop", "type": "class", "members": [member]}]
    Path("game.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    assert "holds itself" in refusal(tmx(objects(POINT.format('type="Loop"', ""))), walls="Things")


def test_ldtk_names_the_items_of_arrays_and_the_tiles_that_an_enum_tags(drawn):
    tiles = [{"px": [0, 0], "t": 7}, {"px": [0, 0], "t": 2}, {"px": [16, 0], "t": 2}]
    ground = int_grid("Ground", [[0, 0, 0]] * 2) | {"__tilesetDefUid": 9, "autoLayerTiles": tiles}
    boxes = entities(entity("Box", 32, 0, loot=["Gem", "Key"]), entity("Box", 32, 16, loot=["Key"]))
    root = json.loads(project(level(ground, boxes)))
    root["defs"]["tilesets"] = [{"uid": 9, "enumTags": [{"enumValueId": "Hard", "tileIds": [7]}]}]
    assert drawn(json.dumps(root), walls="Hard", targets="loot.Gem") == ["#.C/..."]


@pytest.mark.parametrize("name", ["trésor", "TRE\u0301SOR", " Tré sor", "Tr*", "things:trésor"])
def test_a_name_in_another_spelling_is_that_name(drawn, name):
    assert drawn(tmx(objects(POINT.format('name="Trésor"', ""))), walls="", targets=name) == [
        "C../..."
    ]


def test_a_value_is_not_taken_for_a_layer_that_it_is_spelt_like(drawn):
    assert drawn(project(level(int_grid("Rock", [[1, 5, 0]] * 2))), walls="rock") == ["#../#.."]
