"""`Map.solve`, and what draws itself in a notebook."""

import dataclasses
import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gridaudit as ga
from gridaudit.cli import main

KEYS = str(Path(__file__).parents[2] / "examples" / "maps" / "keys.txt")
FLAGS = ["--lock", "r=R", "--lock", "b=B", "--goal", "E", "--one-way", "^<>v"]


@pytest.fixture
def level():
    return ga.read_maps(KEYS, lock=["r=R", "b=B"], goal="E", one_way="^<>v")[0]


def test_a_report_is_what_the_command_prints_and_saves(level, capsys, tmp_path):
    report = level.solve()
    assert (report.winnable, report.can_get_stuck) == (True, True)
    main(["solve", KEYS, *FLAGS, "--png", str(tmp_path / "out.png")])
    assert capsys.readouterr().out == f"{report}\n"
    assert (tmp_path / "out.png").read_bytes() == report.png == report._repr_png_()
    main(["solve", KEYS, *FLAGS, "--json"])
    assert json.loads(capsys.readouterr().out) == {"file": KEYS, "index": 0, **report.to_dict()}


def test_a_report_is_a_frozen_value_with_no_truth_of_its_own(level):
    report = level.solve()
    copy = pickle.loads(pickle.dumps(report))
    assert copy == report != level.solve(solid=True)
    assert (hash(copy), str(copy)) == (hash(report), str(report))
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.winnable = False
    with pytest.raises(TypeError, match="winnable"):
        bool(report)


def test_a_stored_report_and_its_world_open_whole():
    stored = (Path(__file__).parent / "report_version_1.pickle").read_bytes()
    world, report = pickle.loads(stored)
    assert world.levels == ("Hall", "Cellar")
    assert (world.to_level(world.start), world.moves.jump.height) == (("Hall", 0, 0), 1.5)
    assert report == world.solve()
    assert (report.winnable, report.can_get_stuck) == (True, True)
    assert b"gridaudit.maps" not in stored + pickle.dumps(report)


def test_a_map_a_grid_a_region_and_components_draw_themselves(level):
    rows = [".#.", ".#."]
    for value, colours in (
        (ga.Grid(rows), 2),
        (ga.region(rows, (0, 0)), 2),
        (ga.components(rows), 3),
    ):
        cells = np.asarray(Image.open(io.BytesIO(value._repr_png_())))[16:64:32, 16:96:32]
        assert (cells[0] == cells[1]).all()
        assert len(set(cells[0])) == colours
    assert Image.open(io.BytesIO(level._repr_png_())).width == 19 * 24


def test_importing_the_package_loads_no_reader_and_no_report():
    code = (
        "import sys, gridaudit; print([m for m in sys.modules if '.maps' in m or '.reports' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
