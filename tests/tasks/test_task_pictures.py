"""Pictures, decoded by Pillow and read back into scenes."""

import io

import numpy as np
import pytest
from PIL import Image

from gridaudit import tasks
from gridaudit.tasks._readback import picture_faults, read_cells

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
BOTH = pytest.mark.parametrize("task", [BOARD, DUNGEON])


def decode(instance):
    return Image.open(io.BytesIO(instance.png))


def rgb(instance):
    return np.array(decode(instance).convert("RGB"))


def scene_of(trace):
    tiles = np.array([list(row) for row in trace["grid"]])
    for chest in trace.get("chests", ()):
        tiles[tuple(chest["cell"])] = "C"
    tiles[tuple(trace["start"])] = "S"
    return ["".join(row) for row in tiles]


@pytest.mark.parametrize(
    ("task", "options", "count", "least_long_side"),
    [
        (BOARD, {}, 200, 256),
        (BOARD, {"rows": 6, "cols": 6}, 50, 256),
        (BOARD, {"rows": 6, "cols": 32}, 10, 256),
        (BOARD, {"rows": 32, "cols": 32, "box_scale": 1000}, 10, 256),
        (DUNGEON, {}, 200, 768),
    ],
)
def test_every_cell_reads_back_and_every_box_fits(task, options, count, least_long_side):
    for index in range(count):
        instance = tasks.generate(task, 21, index, **options)
        image, trace = decode(instance), instance.trace
        pixels, palette = np.asarray(image), image.getpalette()
        assert max(image.size) >= least_long_side
        assert read_cells(trace, pixels, palette) == scene_of(trace)
        assert picture_faults(trace, pixels, palette) == []
        colors = [color for role in trace["key_colors"].values() for color in set(role)]
        assert len(colors) == len(set(colors))


@BOTH
def test_a_picture_saved_again_as_rgb_reads_the_same(task):
    instance = tasks.generate(task, 1)
    assert picture_faults(instance.trace, rgb(instance)) == []


def test_the_reader_knows_only_what_the_trace_tells_it():
    colors = {"#": (1, 2, 3), ".": (9, 9, 9), "O": (5, 0, 0), "C": (0, 5, 0), "S": (0, 0, 5)}
    drawn = ["#S.", "OC?"]
    cells = np.array([[colors.get(kind, (7, 7, 7)) for kind in row] for row in drawn], np.uint8)
    pixels = np.pad(cells.repeat(7, axis=0).repeat(9, axis=1), ((2, 0), (5, 0), (0, 0)))
    roles = zip(("wall", "floor", "boulder", "chest", "start"), colors.values(), strict=True)
    keys = {role: [f"#{bytes(color).hex()}"] for role, color in roles}
    trace = {"grid": ["###"] * 2, "origin_px": [5, 2], "cell_px": [9, 7], "key_colors": keys}
    assert read_cells(trace, pixels) == drawn


@BOTH
def test_a_swapped_picture_is_caught_even_in_the_same_style(task):
    one, other = (tasks.generate(task, 1, answer=answer) for answer in (1, 4))
    assert "does not show the scene" in picture_faults(one.trace, rgb(other))[0]
    assert "size" in picture_faults(one.trace, rgb(one)[1:])[0]


@BOTH
def test_one_repainted_cell_is_named(task):
    instance = tasks.generate(task, 1)
    trace, pixels = instance.trace, rgb(instance)
    row, col = np.argwhere([[kind == "#" for kind in line] for line in trace["grid"]])[5]
    (left, top), (width, height) = trace["origin_px"], trace["cell_px"]
    floor = list(bytes.fromhex(trace["key_colors"]["floor"][0][1:]))
    pixels[top + row * height :, left + col * width :][:height, :width] = floor
    assert picture_faults(trace, pixels) == [
        f"the picture does not show the scene: cell ({row}, {col}) shows floor, not wall"
    ]


@BOTH
@pytest.mark.parametrize("edge", range(4))
@pytest.mark.parametrize("shift", [-1, 1])
def test_a_box_one_pixel_out_is_caught(task, edge, shift):
    instance = tasks.generate(task, 1, answer=2)
    trace, pixels = instance.trace, rgb(instance)
    trace["annotation_px"][1][edge] += shift
    assert "does not fit" in picture_faults(trace, pixels)[0]
    for chest in trace.get("chests", ())[:1]:
        chest["bbox"][edge] += shift
        assert "chest_0 has the box" in picture_faults(trace, pixels)[0]


@BOTH
@pytest.mark.parametrize("junk", [None, "x", [], [-1, -1], [10**30, 1], [0.5, 9], [[]], {}])
def test_a_broken_trace_is_a_fault_and_never_an_exception(task, junk):
    instance = tasks.generate(task, 1, answer=2)
    pixels = rgb(instance)
    for field in ("grid", "start", "origin_px", "cell_px", "image_size", "key_colors"):
        assert picture_faults({**instance.trace, field: junk}, pixels), field


def test_boulders_reach_from_wall_to_wall():
    for index in range(20):
        trace = tasks.generate(DUNGEON, 2, index).trace
        for x0, y0, x1, y1 in (boulder["bbox"] for boulder in trace["blockers"]):
            assert [x1 - x0, y1 - y0] == trace["cell_px"]


def test_styles_vary():
    boards = [tasks.generate(BOARD, 6, index).trace for index in range(200)]
    dungeons = [tasks.generate(DUNGEON, 6, index).trace for index in range(100)]
    for traces, key, least in [
        (boards, "palette", 8),
        (boards, "font", 5),
        (dungeons, "palette", 6),
        (dungeons, "player", 3),
    ]:
        assert len({trace["style"][key] for trace in traces}) >= least
    for key in ("cell_px", "origin_px"):
        assert len({tuple(trace[key]) for trace in boards}) > 30


@BOTH
def test_kinds_differ_in_lightness_at_half_size(task):
    """Lightness is what every kind of colour blindness keeps."""
    for index in range(60):
        instance = tasks.generate(task, 9, index)
        trace = instance.trace
        grey = np.asarray(decode(instance).convert("L").reduce(2))
        (left, top), (width, height) = trace["origin_px"], trace["cell_px"]
        means = {}
        for row, line in enumerate(scene_of(trace)):
            for col, kind in enumerate(line):
                y, x = (top + row * height) // 2, (left + col * width) // 2
                inside = grey[y + 2 : y + height // 2 - 2, x + 2 : x + width // 2 - 2]
                means.setdefault(kind, []).append(inside.mean())
        darkest_floor = min(means.pop("."))
        assert darkest_floor - max(means.pop("#")) > 40
        assert all(darkest_floor - max(things) > 20 for things in means.values())
