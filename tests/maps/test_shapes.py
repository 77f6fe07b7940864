"""Shapes are where their editors draw them: they hold centres, and cut steps."""

import json
import math
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from editor_files import entities, entity, int_grid, layer, level, objects, project, tmx
from hypothesis import given, settings
from hypothesis import strategies as st

import gridaudit as ga

ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
EMPTY = [[0] * 3] * 3


def cuts_of(map_):
    return {tuple(sorted(map(tuple, cut))) for cut in map_.moves.cuts.tolist()}


def tileset(shape, more="", inside="", size=(16, 16)):
    tile = f'<tile id="0" type="It"><objectgroup><object {shape}</object></objectgroup></tile>'
    sides = f'tilewidth="{size[0]}" tileheight="{size[1]}"'
    return f'<tileset firstgid="1" {sides} {more}>{inside}{tile}</tileset>'


def in_the_middle(gid=1, more=""):
    return layer("Props", [[0, 0, 0], [0, gid, 0], [0, 0, 0]], more)


def side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def crosses(a, b, c, d):
    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(-20, 84), st.integers(-20, 68)), min_size=3, max_size=6),
    st.sampled_from(["polygon", "polyline"]),
)
def test_any_outline_gives_the_walls_and_cuts_of_exact_geometry(read, corners, kind):
    # These fractions keep every edge clear of every centre, and of the ends of every step.
    corners = [(x + Fraction(1, 211), y + Fraction(37, 223)) for x, y in corners]
    edges = list(pairwise(corners + corners[:1] * (kind == "polygon")))
    centres = {(r, c): (16 * c + 8, 16 * r + 8) for r, c in product(range(3), range(4))}
    if len(set(corners)) == 1 or any(
        abs(side(a, b, p)) < 0.2 for a, b in edges if a != b for p in centres.values()
    ):
        return
    walls = {
        cell
        for cell, centre in centres.items()
        if kind == "polygon" and sum(crosses(centre, (999, centre[1]), *e) for e in edges) % 2
    }
    cuts = {
        (a, b)
        for a, b in product(centres.keys() - walls, repeat=2)
        if a < b and math.dist(a, b) < 2 and any(crosses(centres[a], centres[b], *e) for e in edges)
    }
    points = " ".join(f"{float(x)},{float(y)}" for x, y in corners)
    text = tmx(objects(f'<object><{kind} points="{points}"/></object>'), width=4, height=3)
    [map_] = read(text, walls="Things", connectivity=8)
    assert set(map(tuple, np.argwhere(~map_.grid).tolist())) == walls
    assert cuts_of(map_) == cuts


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize(
    "fence",
    [
        'x="16" y="0"><polyline points="0,0 0,48"/>',
        'x="24" y="0"><polyline points="0,0 0,48"/>',
        'x="0" y="0"><polyline points="16,0 48,48"/>',
        'x="17" y="0" width="3" height="48">',
        'x="20" y="0" width="48" height="3" rotation="90">',
    ],
)
def test_nobody_gets_through_a_thin_wall_or_door(read, fence, connectivity):
    text = tmx(objects(f'<object name="Fence" {fence}</object>'), height=3)
    for legend in ({"walls": "Fence"}, {"walls": "", "blockers": "Fence"}):
        [map_] = read(text, connectivity=connectivity, **legend)
        moves = map_.moves if "blockers" not in legend else None
        assert ga.path_length(map_.grid, (1, 0), (0, 2), blocked=map_.blocked, moves=moves) == -1


def test_a_fence_on_the_edge_cuts_a_wrapped_step(read):
    text = tmx(objects('<object x="48" y="0"><polyline points="0,0 0,16"/></object>'))
    assert cuts_of(read(text, walls="Things", wrap="horizontal")[0]) == {((0, 0), (0, 2))}


def test_whole_tiles_are_the_same_walls_by_their_shapes_as_by_their_layer(read):
    text = tmx(tileset('width="16" height="16">'), layer("Walls", [[1, 0, 0], [0, 1, 0]]))
    by_shape, by_layer = (read(text, walls=n, connectivity=8) for n in ("collision_shape", "Walls"))
    assert by_shape == by_layer


@pytest.mark.parametrize(
    ("flips", "neighbour"),
    [
        (0, (0, 1)),
        (ACROSS, (0, 1)),
        (DOWN, (2, 1)),
        (DIAGONALLY, (1, 0)),
        (DIAGONALLY | ACROSS, (1, 2)),
        (DIAGONALLY | DOWN, (1, 0)),
    ],
)
def test_a_rail_along_the_top_of_a_tile_turns_with_it(read, flips, neighbour):
    text = tmx(tileset('width="16" height="2">'), in_the_middle(1 | flips), height=3)
    [map_] = read(text, walls="collision_shape")
    assert map_.grid.all()
    assert cuts_of(map_) == {tuple(sorted([(1, 1), neighbour]))}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ((tileset('width="16" height="32">', size=(16, 32)), in_the_middle()), ".#./.#./..."),
        (
            (tileset('width="16" height="32">', size=(16, 32)), in_the_middle(1 | DIAGONALLY)),
            ".../.##/...",
        ),
        (
            (tileset('width="16" height="16">', size=(16, 32)), in_the_middle(1 | DOWN)),
            ".../.#./...",
        ),
        (
            (
                tileset('width="32" height="32">', 'tilerendersize="grid"', size=(32, 32)),
                in_the_middle(),
            ),
            ".../.#./...",
        ),
        (
            (
                tileset('width="16" height="16">', inside='<tileoffset x="16" y="16"/>'),
                in_the_middle(),
            ),
            ".../.../..#",
        ),
        ((tileset('width="16" height="16">'), in_the_middle(more='offsetx="-16"')), ".../#../..."),
        ((tileset('width="16" height="16">'), in_the_middle(more='offsety="-8"')), ".../.#./..."),
        ((tileset('width="16" height="16">'), in_the_middle(more='offsety="8"')), ".../.#./..."),
        (
            (
                tileset('width="8" height="8">'),
                objects('<object gid="1" y="32" width="32" height="32"/>'),
            ),
            "#../.../...",
        ),
        (
            (
                tileset('width="8" height="8">'),
                objects(f'<object gid="{1 | ACROSS}" y="32" width="32" height="32"/>'),
            ),
            ".#./.../...",
        ),
        (
            (
                tileset('width="8" height="8">'),
                objects('<object gid="1" y="16" width="32" height="32" rotation="90"/>'),
            ),
            ".../.#./...",
        ),
    ],
)
def test_a_collision_shape_is_where_its_tile_is_drawn(drawn, parts, expected):
    assert drawn(tmx(*parts, height=3), walls="collision_shape") == [expected]


@pytest.mark.parametrize("role", ["start", "targets", "goal"])
def test_the_shape_of_something_with_another_role_is_no_wall(read, role):
    for user in (in_the_middle(), objects('<object gid="1" x="16" y="32"/>')):
        text = tmx(tileset('width="16" height="16">'), user, height=3)
        assert not read(text, walls="collision_shape")[0].grid.all()
        assert read(text, walls="collision_shape", **{role: "It"})[0].grid.all()


def test_a_wall_that_holds_no_centre_and_crosses_no_step_stops_nobody(read):
    [map_] = read(tmx(objects('<object x="17" y="17" width="3" height="3"/>')), walls="Things")
    assert (map_.grid.all(), cuts_of(map_)) == (True, set())


@pytest.mark.parametrize(
    ("flips", "arrow"),
    [(0, ">"), (ACROSS, "<"), (DOWN, ">"), (DIAGONALLY | ACROSS, "v"), (DIAGONALLY | DOWN, "^")],
)
def test_a_flipped_ledge_points_where_it_is_drawn(read, flips, arrow):
    expected = read(f"...\n.{arrow}.\n...", one_way="^<>v")[0].moves
    text = tmx(tileset(">"), in_the_middle(1 | flips), height=3)
    assert read(text, walls="", one_way=",,It,")[0].moves == expected


def test_a_turned_ledge_points_where_it_is_drawn_or_is_refused(read, refusal):
    def turned(degrees):
        ledge = f'<object gid="1" x="16" y="16" rotation="{degrees}"/>'
        return tmx(tileset(">"), objects(ledge), height=3)

    expected = read("...\n.v.\n...", one_way="^<>v")[0].moves
    assert read(turned(90), walls="", one_way=",,It,")[0].moves == expected
    assert "neither along a row nor" in refusal(turned(45), walls="", one_way=",,It,")


def test_a_picture_or_an_entity_with_a_low_pivot_is_where_it_stands(read):
    tall = objects('<object name="Hero" gid="1" x="0" y="48" width="16" height="48"/>')
    assert read(tmx(tileset(">"), tall, height=3), walls="", start="Hero")[0].start == (2, 0)
    for pivot, y, row in (((0.5, 1), 48, 2), ((0.5, 0), 0, 1)):
        hero = entities(entity("Hero", 8, y, size=(16, 48), pivot=pivot))
        text = project(level(int_grid("Ground", EMPTY), hero, size=(48, 48)))
        assert read(text, walls="", start="Hero")[0].start == (row, 0)


def test_a_skew_is_refused_unless_only_tiles_are_placed(drawn, refusal):
    skewed = {"orientation": "oblique", "skewx": 8, "height": 3}
    assert drawn(tmx(in_the_middle(), **skewed), walls="Props") == [".../.#./..."]
    assert "with a skew" in refusal(tmx(objects("<object/>"), **skewed), walls="Things")
    text = tmx(tileset('width="16" height="16">'), in_the_middle(), **skewed)
    assert "with a skew" in refusal(text, walls="collision_shape")


def test_a_resized_ldtk_level_has_the_columns_of_its_layer(drawn):
    for offset in (4, 12, -4):
        walls = int_grid("Walls", [[1, 1, 1], [0, 0, 0]]) | {"__pxTotalOffsetX": offset}
        text = json.loads(project(level(walls, size=(48 + max(offset, 0), 32))))
        assert drawn(json.dumps(text), walls="rock") == ["###/..."]
