import json
from pathlib import Path

import pytest

TOWER = ["tower.tmx", "--walls", "Walls", "--start", "Player"]
CONFIG = 'walls = "~"\nstart = "P"\ntargets = ["g", 7]\nconnectivity = 8\ncheck = true\n'


def test_a_result_names_objects_as_the_editor_does(gridaudit):
    flags = [*TOWER, "--targets", "Chest", "--blockers", "Door"]
    lines = gridaudit("chests", *flags).out.splitlines()
    assert lines[0].endswith("reachable from (1, 1) [Player #1] (seen from above)")
    assert (
        lines[1] == "  missed (2, 13) [Treasure #5]: remove the blocker at (2, 10) [Vault door #4]"
    )
    assert gridaudit("chests", *flags, "--json").objects[0]["missed_names"] == ["Treasure #5"]


def test_an_infinite_map_says_where_its_first_cell_is(gridaudit, save):
    chunk = {"x": -5, "y": 7, "width": 1, "height": 1, "data": [1]}
    layers = [{"type": "tilelayer", "name": "Ground", "chunks": [chunk]}]
    save(json.dumps({"infinite": True, "tilewidth": 8, "tileheight": 8, "layers": layers}))
    out = gridaudit("components", "map.txt", "--passable", "Ground").out
    assert "cell (0, 0) is the editor's x=-5, y=7" in out


def test_a_flag_must_match_in_some_file_and_no_verdict_is_given_if_it_does_not(gridaudit, save):
    files = [save("S.C", "a.txt"), save("SkDC", "b.txt")]
    assert gridaudit("solve", *files, "--lock", "k=D", "--check").status == 0
    outcome = gridaudit("solve", *files, "--walls", "#", "--lock", "k=d", "--passable", ".D")
    assert (outcome.status, outcome.out) == (2, "")
    assert "'d' in --lock matches nothing here or in any other file" in outcome.err
    assert gridaudit("region", "tower.tmx", *TOWER, "--blockers", "Boulder").status == 2


@pytest.mark.parametrize(
    ("name", "status"), [("Boulder", 0), ("Ledge2", 2), ("Ledeg", 2), ("Things:Dor", 2)]
)
def test_a_configs_name_may_match_nothing_unless_an_unused_one_is_close(
    gridaudit, save, name, status
):
    save(f'blockers = "{name}"', "game.toml")
    outcome = gridaudit("region", *TOWER, "--config", "game.toml")
    assert (outcome.status, "there is an unused" in outcome.err) == (status, status == 2)


def test_a_configs_symbol_is_close_to_its_other_case(gridaudit, save):
    save('walls = "#"\nlock = "k=d"', "game.toml")
    assert gridaudit("solve", save("SkC"), "--config", "game.toml", "--check").status == 0
    assert gridaudit("solve", save("SDkC"), "--config", "game.toml", "--check").status == 2


@pytest.mark.parametrize(("command", "status"), [("chests", 0), ("region", 2), ("components", 2)])
def test_passable_alone_leaves_open_only_the_defaults_that_a_command_needs(
    gridaudit, save, command, status
):
    assert gridaudit(command, save("S.C~"), "--passable", ".").status == status


def test_the_format_flag_reads_sokoban_from_any_file(gridaudit, save):
    save("7#|#@4-#|#3-2.#|7#")
    assert "--format sokoban" in gridaudit("chests", "map.txt", "--walls", "#").err
    assert "2 of 2 chests" in gridaudit("chests", "map.txt", "--format", "sokoban").out


def test_a_long_way_is_told_by_its_first_few_blockers(gridaudit, save):
    lines = gridaudit("chests", save("S" + "O" * 3000 + "C" * 3000)).out.splitlines()
    assert lines[1].endswith(": remove the blockers at (0, 1), (0, 2), (0, 3) and 2,997 more")
    assert sum(map(len, lines)) < 300_000


@pytest.mark.parametrize(
    "header", ["", "[gridaudit]\n", "[project]\nname = 'x'\n[tool.gridaudit]\n"]
)
def test_a_config_gives_the_flags_and_those_on_the_line_win(gridaudit, save, header):
    save(header + CONFIG, "game.toml")
    words = ["chests", save("P~\n~g\n7~\n"), "--config", "game.toml"]
    assert gridaudit(*words).out.startswith("map.txt: 2 of 2 chests")
    assert gridaudit(*words, "--connectivity", "4").status == 1
    assert gridaudit(*words, "--targets", "g").out.startswith("map.txt: 1 of 1 chest")


def test_a_command_passes_over_the_flags_of_others(gridaudit, save):
    save("check = true\nsolid = true\nstart = [0, 2]\n", "game.toml")
    outcome = gridaudit("region", save(".#."), "--config", "game.toml")
    assert (outcome.status, outcome.err) == (0, "")
    assert "from (0, 2)" in outcome.out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wals = '#'", "'wals' is not a flag of a map command; the nearest is 'walls'"),
        ("walls = #", "not valid TOML"),
        ("check = true\n[gridaudit]\nwalls = '#'", "check stands apart from the other flags"),
        ("[gridaudit]\n[tool.gridaudit]", "gridaudit stands apart from the other flags"),
        ('png = "a\\u0000.png"', "png must be a string that is a path"),
        ("walls = " + "[" * 9000, "not valid TOML"),
        ("walls = true", "walls must be a string, a whole number, or a list of them"),
        ("connectivity = 6", "connectivity must be one of 4, 8"),
        ("check = 'no'", "check must be true or false"),
        ("png = 3", "png must be a string"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_config_is_one_line_and_status_2(gridaudit, text, message):
    Path("game.toml").write_text(text)
    outcome = gridaudit("chests", "dungeon.txt", "--config", "game.toml")
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith(f"gridaudit: game.toml: {message}")


def test_a_number_in_a_config_means_what_it_does_in_a_flag(gridaudit, save):
    save("walls = 14\nstart = 2\ntargets = 3\n", "game.toml")
    assert "0 of 1 chest" in gridaudit("chests", save("243\n010\n"), "--config", "game.toml").out


@pytest.mark.parametrize(
    ("name", "text", "legend"),
    [
        ("map.txt", "SXC", 'walls = "W"'),
        ("map.csv", "5,2,3,6,1", "walls = [1, 23]\nstart = 5\ntargets = 6"),
        ("tower.tmx", None, 'walls = "Collisions"\nstart = "Player"\ntargets = "Chest"'),
    ],
)
def test_a_config_whose_walls_are_not_found_is_refused(gridaudit, save, name, text, legend):
    outcome = gridaudit(
        "chests", save(text, name) if text else name, "--config", save(legend, "game.toml")
    )
    assert (outcome.status, "in --walls matches nothing" in outcome.err) == (2, True)


def test_a_slip_in_one_level_of_many_is_refused(gridaudit, save):
    save(Path("tower.tmx").read_text().replace('"Door"', '"Dor"'), "other.tmx")
    outcome = gridaudit("solve", "tower.tmx", "other.tmx", "--config", "gridaudit.toml")
    assert outcome.status == 2
    assert (
        "other.tmx: 'Door' in --spent-lock matches nothing, but there is an unused 'Dor'"
        in outcome.err
    )
