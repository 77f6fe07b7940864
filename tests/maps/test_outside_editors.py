"""Published Tiled maps, LDtk projects and pictures, against figures found by other readers."""

import json

import pytest

import gridaudit as ga

pytestmark = pytest.mark.filterwarnings("error")


def test_every_figure_holds(corpus):
    lines = (corpus / "editors/figures.jsonl").read_text().splitlines()
    assert lines
    for figure in map(json.loads, lines):
        legend = {role: figure.get(role) for role in ("passable", "walls")}
        levels = ga.read_maps(corpus / "editors" / figure["file"], **legend)
        [level] = [each for each in levels if each.name == figure.get("level", each.name)]
        regions = ga.components(level.grid)
        found = [list(level.grid.shape), level.grid.sum(), regions.count, regions.largest.size]
        assert found == [figure[key] for key in ("shape", "open", "regions", "largest")], figure


@pytest.mark.parametrize(
    ("file", "name", "cells"),
    [
        ("tiled/excalibur-tiled/example/orthogonal/orthogonal.tmx", "Player", [[2, 2]]),
        ("tiled/excalibur-tiled/example/orthogonal/orthogonal.tmx", "Coin", [[5, 2]]),
        ("tiled/phaser-3-tilemap-blog-posts/level.tmx", "Spawn Point", [[3, 1]]),
        ("ldtk/ldtk/app/extraFiles/samples/Entities.ldtk", "PlayerStart", [[22, 4]]),
        ("ldtk/ldtk/app/extraFiles/samples/Entities.ldtk", "Chest", [[12, 43], [24, 44]]),
        ("ldtk/ldtk/app/extraFiles/samples/Entities.ldtk", "Exit", [[5, 1]]),
    ],
)
def test_objects_are_where_their_editors_draw_them(corpus, file, name, cells):
    [level] = ga.read_maps(corpus / "editors" / file, walls="", targets=name)
    assert level.targets.tolist() == cells


def test_every_map_opens_unless_its_cells_are_not_square(corpus):
    patterns = (
        "*.tmx",
        "*.tmj",
        "map.json",
        "maps/*.json",
        "*.ldtk",
        "*.ldtkl",
        "*.p[gn][mg]",
        "*.bmp",
    )
    paths = [path for pattern in patterns for path in (corpus / "editors").rglob(pattern)]
    assert len(paths) > 90
    for path in paths:
        if "hexagonal" in str(path) or "staggered" in str(path):
            with pytest.raises(ga.GridError, match=r"the map is '(hexagonal|staggered)'"):
                ga.read_maps(path, walls="")
        else:
            assert all(level.grid.all() for level in ga.read_maps(path, walls=""))
