"""Whatever is done to an editor's file, a picture or a collection gives maps or a `GridError`."""

import io
import json
import re
from pathlib import Path

import editor_files as files
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import gridaudit as ga

GIDS = [[0, 0, 1], [2, 0, 3]]
THINGS = files.objects(
    '<object id="1" name="Hero" x="1" y="1"><point/></object>',
    '<object id="2" gid="3" x="16" y="32" width="16" height="16" rotation="10"/>',
    '<object id="3" type="Stone" x="0" y="9"><polygon points="0,0 9,-9 20,20"/></object>',
    '<object id="4" type="Stone" template="a.tx" x="5" y="5"/>',
)
CHUNK = f'<chunk x="0" y="0" width="3" height="2">{files.packed(GIDS, "zstd")}</chunk>'
CHUNKS = f'<layer name="W"><data encoding="base64" compression="zstd">{CHUNK}</data></layer>'
NAMES = {"walls": "W,Stone", "start": "Hero", "targets": "Chest"}
JSON_THINGS = [
    {"id": 1, "name": "Hero", "point": True, "properties": [{"name": "a", "value": 1}]},
    {"id": 2, "type": "Stone", "x": 3, "polygon": [{"x": 0, "y": 0}, {"x": 30, "y": 9}] * 2},
    {"id": 3, "gid": 3, "x": 16, "y": 32, "template": "a.tx"},
]
ENTITIES = files.entities(*(files.entity(name, 0, 0, a=1) for name in ("Hero", "Chest", "Stone")))


def picture(kind, mode):
    stream = io.BytesIO()
    Image.fromarray(np.eye(4, dtype=np.uint8) * 255).convert(mode).save(stream, kind)
    return stream.getvalue()


SAMPLES = {
    "a.tmx": (files.tmx(files.INSIDE, f"<group>{files.layer('W', GIDS)}</group>", THINGS), NAMES),
    "b.tmx": (files.tmx(files.OUTSIDE, CHUNKS, THINGS, infinite=1, orientation="isometric"), NAMES),
    "a.tmj": (
        files.tmj(
            {"type": "tilelayer", "name": "W", "data": np.ravel(GIDS).tolist()},
            {"type": "group", "layers": [{"type": "objectgroup", "objects": JSON_THINGS}]},
            tilesets=[{"firstgid": 1, "tiles": [{"id": 2, "type": "Chest"}]}],
        ),
        NAMES,
    ),
    "a.ldtk": (files.project(files.level(ENTITIES, files.int_grid("W", GIDS))), NAMES),
    "a.sok": ("; 1\n5#|#@2(-).#|5#\nTitle: a\n\n#####\n#+$*#\n#####\nComment:\nrR\n", {}),
    "a.txt": ("array([[1., 0.],\n [True, 'S']], dtype=uint8)\n[1 0]\n[0 1]\n", {"walls": "0"}),
    "a.png": (picture("png", "P"), {}),
    "a.bmp": (picture("bmp", "RGB"), {"walls": "0-9"}),
    "a.pgm": (picture("ppm", "L"), {}),
}
ODD = [
    None,
    True,
    -1,
    0,
    1,
    0.5,
    300,
    2**32,
    10**30,
    1e308,
    float("nan"),
    "",
    "x",
    "\0",
    [],
    {},
    [[]],
]
SCRAPS = st.sampled_from([*"\n <>/\"'=,|()[]{}#@-.09\0é", "...", "<tile/>", "<data>", "&a;"])


@pytest.fixture(autouse=True)
def parts(read):
    Path("set.tsx").write_text(f"<tileset {files.TILESET}")
    shape = '<object width="9" height="9"><ellipse/></object>'
    Path("a.tx").write_text(f"<template>{files.OUTSIDE}{shape}</template>")


def assert_maps_or_grid_error(read, content, name):
    try:
        levels, message = read(content, name, **SAMPLES[name][1]), ""
    except ga.GridError as error:
        levels, message = [], str(error)
    assert levels or message.startswith((name, "a.tx", "set.tsx"))
    assert all(level.grid.ndim == 2 and level.grid.size for level in levels)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_are_sound(read, name):
    content, legend = SAMPLES[name]
    assert read(content, name, **legend)


@settings(max_examples=600)
@given(st.sampled_from(sorted(SAMPLES)), st.data())
def test_with_bytes_changed(read, name, data):
    content = SAMPLES[name][0]
    content = content.encode() if isinstance(content, str) else content
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        end = start + data.draw(st.integers(0, 3))
        content = content[:start] + data.draw(SCRAPS).encode() + content[end:]
    assert_maps_or_grid_error(read, content, name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.tmx", "b.tmx"])
def test_with_any_attribute_changed(read, name):
    text = SAMPLES[name][0]
    for value in re.finditer(r'(?<==")[^"]*', text):
        for odd in ODD:
            assert_maps_or_grid_error(
                read, f"{text[: value.start()]}{odd}{text[value.end() :]}", name
            )


def changed(value):
    yield from ODD
    if isinstance(value, dict):
        yield from ({**value, key: new} for key in value for new in changed(value[key]))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in changed(item))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.tmj", "a.ldtk"])
def test_with_any_value_changed(read, name):
    for value in changed(json.loads(SAMPLES[name][0])):
        assert_maps_or_grid_error(read, json.dumps(value), name)
