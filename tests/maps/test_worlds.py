"""Many levels as one map: by position, by portals and by switches."""

import json
import pickle
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from editor_files import entities, entity, int_grid, layer, level, objects, project, tmx
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gridaudit as ga
from gridaudit.maps.world import layout

KINDS = {"S": "Hero", "C": "Chest", "k": "Key", "D": "Door", ">": "Right", "v": "Down"}
LEGEND = {"walls": "rock", "start": "Hero", "targets": "Chest"}


def room(name, drawing, at=(0, 0), depth=0, **things):
    """A level from a drawing. Another letter is an entity, given as (name, fields), of that iid."""
    rows = drawing.split("/")
    placed = []
    for (row, col), symbol in np.ndenumerate(np.array([list(each) for each in rows])):
        kind, fields = things.get(symbol, (KINDS.get(symbol), {}))
        refs = {key: to and [{"entityIid": iid} for iid in to] for key, to in fields.items()}
        placed += [entity(kind, 16 * col, 16 * row, iid=symbol, **refs)] if kind else []
    # A capital W is in a wall.
    walls = int_grid("Ground", [[int(symbol in "#W") for symbol in row] for row in rows])
    made = level(walls, entities(*placed), name=name, size=(16 * len(rows[0]), 16 * len(rows)))
    return made | {"worldY": 16 * at[0], "worldX": 16 * at[1], "worldDepth": depth}


def game(*rooms, kind="Free"):
    return project(*rooms, worldLayout=kind)


@pytest.fixture
def judged(read):
    def judge(*rooms, **legend):
        # So that the walls match, however open the rooms are.
        rooms = (*rooms, room("Rock", "#", depth=9))
        legend = {"skip_level": "Rock"} | legend
        [world] = read(game(*rooms), "game.ldtk", **LEGEND | {"world": True} | legend)
        return world.solve()

    return judge


@settings(max_examples=120)
@given(
    arrays("U1", (5, 6), elements=st.sampled_from("......##CkD>v"), fill=st.nothing()),
    st.sets(st.integers(1, 4)),
    st.sets(st.integers(1, 5)),
    st.sampled_from([(4, 0), (8, 0), (8, 1), (8, 2)]),
    st.booleans(),
)
def test_a_map_cut_into_levels_and_joined_gives_the_answers_of_the_whole(
    read, monkeypatch, cells, rows, cols, steps, apart
):
    cells[2, 2] = "S"
    # So that every name matches.
    cells = np.array([*cells, list("######"), list(".kD>v#")])
    cells[0, 0] = "C"
    moves = {"connectivity": steps[0], "open_sides": steps[1]}
    [whole] = read("\n".join(map("".join, cells)), spent_lock="k=D", one_way=",,>,v", **moves)
    corners = {}
    pieces = []
    for top, bottom in pairwise([0, *sorted(rows), 7]):
        for left, right in pairwise([0, *sorted(cols), 6]):
            corners[name := f"L{top}_{left}"] = (top, left)
            pieces.append(
                room(name, "/".join(map("".join, cells[top:bottom, left:right])), (top, left))
            )
    # If nothing is compact, every level is laid out by itself, and joined to the others by links.
    monkeypatch.setattr(layout, "_WASTE", 0 if apart else 8)
    monkeypatch.setattr(layout, "_SPARE", 0)
    legend = LEGEND | moves | {"spent_lock": "Key=Door", "one_way": ",,Right,Down", "world": True}
    [world] = read(game(*pieces), "game.ldtk", **legend)
    ours, theirs = world.solve().to_dict(), whole.solve().to_dict()
    missed = sorted(
        [corners[name][0] + r, corners[name][1] + c] for name, r, c in ours["missed_cells"]
    )
    assert missed == theirs["missed_cells"]
    assert (ours["winnable"], ours["can_get_stuck"]) == (
        theirs["winnable"],
        theirs["can_get_stuck"],
    )
    sizes = (ga.components(each.grid, moves=each.moves).sizes for each in (world, whole))
    assert sorted(next(sizes)) == sorted(next(sizes))


def test_placed_levels_with_one_start_are_a_world_unasked(read):
    rooms = [room("A", "S./##"), room("B", ".C", (0, 2))]
    [world] = read(game(*rooms), **LEGEND)
    assert (world.levels, world.to_level(world.targets[0])) == (("A", "B"), ("B", 0, 1))
    assert world.solve().to_dict()["start"] == ["A", 0, 0]
    assert world.solve().winnable
    assert len(read(game(*rooms, room("C", "S", (9, 9))), **LEGEND)) == 3
    assert len(read(game(*rooms, kind="LinearHorizontal"), **LEGEND)) == 2
    assert not read(game(*rooms, kind="LinearHorizontal"), **LEGEND, world=True)[0].solve().winnable


def test_depths_are_apart_and_a_level_that_is_not_entered_is_listed(judged):
    rooms = [room("A", "S.C"), room("Below", "...", depth=-1), room("Beside", "#.", (0, 3))]
    report = judged(*rooms)
    assert (report.winnable, report.to_dict()["levels_not_entered"]) == (True, ["Below", "Beside"])
    assert "no walk enters Below, Beside" in str(report)


def test_a_walled_up_passage_is_pointed_out(judged):
    report = judged(room("A", "S.#/..#"), room("B", "#.C/..#", (0, 3)))
    assert "missed B (0, 2) [Chest #C]: walled off, most thinly by the wall at A (1, 2)" in str(
        report
    )


def test_levels_far_apart_take_no_more_room_than_levels_side_by_side(read):
    stairs = [room(f"L{n}", "../.." if n else "S./#.", (2 * n, n)) for n in range(400)]
    [world] = read(game(*stairs, room("Far", "C", (10**6, 10**6))), **LEGEND)
    assert world.grid.size < 50_000
    assert ga.region_size(world.grid, world.start, moves=world.moves) == 4 * 400 - 1


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (room("B", "C.", (0, 1)), "the levels 'A' and 'B' overlap"),
        (room("B", "C.", (0, 2.5)), "the levels 'A' and 'B' do not share a grid"),
        (room("A", "C.", (0, 2)), "2 levels are called 'A'"),
    ],
)
def test_levels_that_make_no_world_are_refused_by_name(refusal, other, message):
    assert refusal(game(room("A", "S#"), other), **LEGEND).startswith(
        f"bad_world: map.txt (2 levels): {message}"
    )


def test_levels_are_chosen_by_globs_that_must_match(read, refusal):
    text = game(room("Title", ".#"), room("L1", "SC", (0, 4)), room("L2", "SC", (0, 8)))
    for chosen in ({"level": "L*"}, {"skip_level": "Title"}, {"level": ["L1", "L?"]}):
        assert [each.name for each in read(text, **LEGEND, **chosen)] == ["L1", "L2"]
    assert "The file has the levels 'Title', 'L1', 'L2'" in refusal(
        text, **LEGEND, skip_level="Titel"
    )
    assert refusal(text, **LEGEND, skip_level="*").startswith("no_map: no level is left")


def test_a_start_that_is_a_cell_needs_its_level(judged):
    rooms = [room("A", ".C"), room("B", "#.", (0, 2))]
    assert judged(*rooms, start=(0, 0), start_level="A").winnable
    assert not judged(*rooms, start=("B", 0, 1)).winnable
    for legend, message in (
        ({}, "say which level the start is in"),
        ({"start_level": "B"}, r"B \(0, 0\)"),
        ({"start_level": "Z"}, "there is no level 'Z'"),
    ):
        with pytest.raises(ga.GridError, match=message):
            judged(*rooms, start=(0, 0), **legend)


def test_a_portal_is_a_step_one_way(judged):
    hall = room("Hall", "SaC", a=("Gate", {"to": ["b"]}))
    report = judged(hall, room("Cell", "b.", (5, 0), b=("Gate", {"to": None})), portal="Gate=to")
    assert (report.winnable, report.can_get_stuck, report.to_dict()["broken_portals"]) == (
        True,
        True,
        [],
    )
    assert "take the portal from Hall (0, 1) [Gate #a] to Cell (0, 0) [Gate #b]" in str(report)
    back = room("Cell", "W.", (5, 0), W=("Gate", {"to": ["a"]}))
    hall = room("Hall", "SaC", a=("Gate", {"to": ["W"]}))
    assert judged(hall, back, portal="Gate=to").can_get_stuck is False


def test_a_forced_portal_cannot_be_walked_over_but_arriving_fires_nothing(judged):
    hall, cell = (
        room("Hall", "SaC", a=("Gate", {"to": ["b"]})),
        room("Cell", "b.", (5, 0), b=("Mark", {})),
    )
    assert not judged(hall, cell, portal="Gate=to", forced="Gate").winnable
    # Stepping off the far end and on again brings the player back, free to go either way.
    cell = room("Cell", "b.", (5, 0), b=("Gate", {"to": ["a"]}))
    report = judged(hall, cell, portal="Gate=to", forced="Gate")
    assert (report.winnable, report.can_get_stuck) == (True, False)
    cell = room("Cell", "b#", (5, 0), b=("Gate", {"to": ["a"]}))
    assert not judged(hall, cell, portal="Gate=to", forced="Gate").winnable


def test_a_link_may_be_forced(read, refusal):
    assert read("S1C#1", links="1")[0].solve().winnable
    assert not read("S1C#1", links="1", forced="1")[0].solve().winnable
    assert "neither a link nor a portal" in refusal("S1C#1x", links="1", forced="x")


@pytest.mark.parametrize(
    ("to", "problem"),
    [
        (["gone"], "leads to nothing"),
        (["W"], "leads into the wall at Hall (0, 3)"),
        (None, "has no destination"),
    ],
)
def test_a_broken_portal_is_a_finding(judged, to, problem):
    report = judged(room("Hall", "SaCW", a=("Gate", {"to": to}), W=("Mark", {})), portal="Gate=to")
    [broken] = report.to_dict()["broken_portals"]
    assert (report.winnable, broken["cell"], broken["problem"]) == (True, ["Hall", 0, 1], problem)


def test_a_switch_opens_what_it_refers_to_and_so_on(judged):
    things = {"W": ("Lever", {"opens": ["r"]}), "r": ("Relay", {"opens": ["d"]}), "d": ("Gate", {})}
    far = room("Far", "dC", (0, 3), **things)
    report = judged(room("Near", "S../W#r", **things), far, switch="Lever=opens")
    assert (report.winnable, report.can_get_stuck) == (True, False)
    assert "use the switch at Near (1, 0) [Lever #W]" in str(report)
    report = judged(
        room("Near", "S../##r", **things),
        room("Far", "dC/#W", (0, 3), **things),
        switch="Lever=opens",
    )
    assert "the switch at Far (1, 1) [Lever #W] is behind that same door" in str(report)


def test_a_door_opens_by_its_key_or_by_its_switch(judged):
    things = {"b": ("Lever", {"opens": ["D"]})}
    for drawing, expected in (("SbDCk", True), ("SkDCb", True), ("SDCkb", False)):
        report = judged(room("A", drawing, **things), switch="Lever=opens", lock="Key=Door")
        assert report.winnable == expected


def test_a_misspelt_field_or_a_reference_to_nothing_is_refused(refusal):
    text = game(room("A", "SbC#", b=("Lever", {"opens": ["gone"]})))
    assert "the nearest is 'opens'" in refusal(text, **LEGEND, switch="Lever=open")
    assert refusal(text, **LEGEND, switch="Lever=opens").startswith("bad_reference: ")


def door(**values):
    written = "".join(f'<property name="{key}" value="{value}"/>' for key, value in values.items())
    return f'<object id="7" type="Door" x="24" y="8"><properties>{written}</properties></object>'


@pytest.fixture
def tiled_maps(read):
    walls = layer("Walls", [[0, 0, 0], [1, 0, 0]])

    def save(**things):
        for name, each in things.items():
            Path(f"{name}.tmx").write_text(tmx(walls, objects(each)))
        return [f"{name}.tmx" for name in things]

    return save


HERO, CHEST = '<object name="Hero" x="1" y="1"/>', '<object name="Chest" x="40" y="1"/>'


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        (("cave", 0, 1), None),
        (("maps/cave.tmx", 0, 1), None),
        (("caves", 0, 1), "leads to the level 'caves', which is missing"),
        (("cave", 0, 59), "leads to (0, 59), outside cave, which has 2 rows and 3 columns"),
        (("cave", 1, 0), "leads into the wall at cave (1, 0)"),
        (("cave", 0, "x"), "has a row or a column that is no whole number"),
    ],
)
def test_three_properties_name_a_level_and_a_cell(tiled_maps, values, problem):
    paths = tiled_maps(hall=HERO + door(**dict(zip("myx", values, strict=True))), cave=CHEST)
    [world] = ga.read_maps(paths, world=True, **LEGEND | {"walls": "Walls"}, portal="Door=m,y,x")
    answer = world.solve().to_dict()
    assert answer["winnable"] == (problem is None)
    written = "m={}, y={}, x={}".format(*values)
    assert [(each["value"], each["problem"]) for each in answer["broken_portals"]] == [
        (written, problem)
    ] * bool(problem)


@pytest.mark.parametrize(
    "listing",
    [
        {
            "maps": [
                {"fileName": "m0_0.tmx", "x": -48, "y": 0},
                {"fileName": "m1_0.tmx", "x": 0, "y": 16},
            ]
        },
        {
            "patterns": [
                {"regexp": r"m(\d+)_(\d+)\.tmx", "multiplierX": 48, "multiplierY": 32, "offsetX": 7}
            ]
        },
    ],
)
def test_a_tiled_world_places_its_maps(read, tiled_maps, listing):
    tiled_maps(m0_0=HERO, m1_0=CHEST)
    [world] = read(
        json.dumps({**listing, "type": "world"}), "a.world", **LEGEND | {"walls": "Walls"}
    )
    assert (world.levels, world.solve().winnable) == (("m0_0", "m1_0"), True)


def test_a_thin_wall_between_two_maps_parts_them(read, tiled_maps):
    tiled_maps(
        a=HERO + '<object name="Walls" x="48"><polyline points="0,0 0,32"/></object>', b=CHEST
    )
    listing = {"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 48}]}
    [world] = read(json.dumps(listing), "a.world", **LEGEND | {"walls": "Walls"})
    assert not world.solve().winnable


def test_a_user_adds_links_of_their_own(read):
    [world] = read("; Hall\nS.\n\n; Cellar\n#C\n", world=True)
    joined = world.with_links([(("Hall", 0, 1), ("Cellar", 0, 1))])
    assert (world.solve().winnable, joined.solve().winnable) == (False, True)
    assert pickle.loads(pickle.dumps(joined)) == joined != world
    for end, code in (
        (("Cellar", 0, 0), "bad_link"),
        (("Cellar", 0, 2), "outside_grid"),
        (("Attic", 0, 0), "no_level"),
    ):
        with pytest.raises(ga.GridError) as caught:
            world.with_links([(("Hall", 0, 1), end)])
        assert caught.value.code == code


def test_under_a_level_of_a_side_view_is_its_neighbour_or_a_pit(judged):
    upper = room("Upper", "...../...../S...C/#...#")
    assert not judged(upper, jump=(1, 1)).winnable
    report = judged(upper, room("Lower", "#####", (4, 0)), jump=(1.5, 1))
    assert (report.winnable, report.can_get_stuck) == (True, False)
    # A fall into the pit is no dead end, but a fall into a cellar is.
    assert judged(upper, room("Far", ".", (9, 9)), jump=(1.5, 5)).can_get_stuck is False
    assert judged(upper, room("Lower", "...../...../#####", (4, 0)), jump=(1.5, 5)).can_get_stuck
