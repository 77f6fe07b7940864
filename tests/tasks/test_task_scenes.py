"""Scenes against their contracts, with scipy as the judge of what is reachable."""

import json

import numpy as np
import pytest
from scipy import ndimage

from gridaudit import tasks

BOARD, DUNGEON = "reachable_region_size", "reachable_chest_count"
DIAGONALS = np.ones((3, 3))


def tiles_of(trace):
    return np.array([list(row) for row in trace["grid"]])


def region_of(open_cells, start, structure=None):
    labels, _ = ndimage.label(open_cells, structure)
    assert open_cells[tuple(start)]
    return labels == labels[tuple(start)]


def reached_chests(trace, open_cells, structure=None):
    region = region_of(open_cells, trace["start"], structure)
    return [chest["id"] for chest in trace["chests"] if region[tuple(chest["cell"])]]


@pytest.fixture(scope="module")
def dungeons():
    return [tasks.generate(DUNGEON, 11, index) for index in range(400)]


def check_board(board):
    trace = board.trace
    light = tiles_of(trace) == "."
    assert set("".join(trace["grid"])) == {"#", "."}
    region = region_of(light, trace["start"])
    assert 1 <= board.answer == trace["answer"] == region.sum() <= 8
    assert trace["reachable_cells"] == np.argwhere(region).tolist()

    (left, top), (width, height) = trace["origin_px"], trace["cell_px"]
    assert board.annotation == [
        [left + col * width, top + row * height, left + (col + 1) * width, top + (row + 1) * height]
        for row, col in np.argwhere(region)
    ]

    others = sorted(np.bincount(ndimage.label(light & ~region)[0].ravel())[1:])
    assert trace["distractor_sizes"] == others
    assert len(others) >= 3
    assert others[-1] > board.answer
    assert others[0] < board.answer or board.answer == 1
    assert region_of(light, trace["start"], DIAGONALS).sum() > board.answer


def test_default_boards_meet_the_contract_with_five_or_more_region_sizes():
    for index in range(400):
        board = tasks.generate(BOARD, 11, index)
        check_board(board)
        assert len({board.answer, *board.trace["distractor_sizes"]}) >= 5


@pytest.mark.parametrize(("rows", "cols"), [(6, 6), (6, 7), (6, 32), (32, 6), (9, 9), (32, 32)])
@pytest.mark.parametrize("answer", range(1, 9))
def test_every_answer_fits_every_size_of_board(rows, cols, answer):
    for index in range(8):
        board = tasks.generate(BOARD, 3, index, answer=answer, rows=rows, cols=cols)
        assert (board.answer, tiles_of(board.trace).shape) == (answer, (rows, cols))
        check_board(board)


def test_a_dungeons_witnesses_are_its_reachable_chests(dungeons):
    for dungeon in dungeons:
        trace = dungeon.trace
        reached = reached_chests(trace, tiles_of(trace) == ".")
        assert trace["reachable_chest_ids"] == reached
        assert dungeon.answer == trace["reachable_chest_count"] == len(reached)
        assert dungeon.annotation == [c["bbox"] for c in trace["chests"] if c["id"] in reached]
        cells = [tuple(chest["cell"]) for chest in trace["chests"]]
        assert 4 <= trace["total_chest_count"] == len(cells) <= 6
        assert cells == sorted(set(cells) - {tuple(trace["start"])})


def test_neither_solid_chests_nor_diagonal_steps_change_a_dungeons_answer(dungeons):
    for trace in (dungeon.trace for dungeon in dungeons):
        floor = tiles_of(trace) == "."
        assert reached_chests(trace, floor, DIAGONALS) == trace["reachable_chest_ids"]
        for chest in trace["chests"]:
            floor[tuple(chest["cell"])] = False
        beside = ndimage.binary_dilation(region_of(floor, trace["start"]))
        touched = [chest["id"] for chest in trace["chests"] if beside[tuple(chest["cell"])]]
        assert touched == trace["reachable_chest_ids"]


def test_only_boulders_cut_the_map_and_each_plugs_a_corridor(dungeons):
    for trace in (dungeon.trace for dungeon in dungeons):
        wall = tiles_of(trace) == "#"
        assert ndimage.label(~wall)[1] == 1
        for row, col in trace["blocked_tiles"]:
            assert wall[[row - 1, row + 1], col].all() or wall[row, [col - 1, col + 1]].all()


def test_boulders_are_harmless_or_cut_off_one_chest_or_several(dungeons):
    freed = []
    for trace in (dungeon.trace for dungeon in dungeons):
        for cell in trace["blocked_tiles"]:
            floor = tiles_of(trace) == "."
            floor[tuple(cell)] = True
            freed.append(min(len(reached_chests(trace, floor)) - trace["answer"], 2))
    assert min(np.bincount(freed, minlength=3)) > len(freed) / 10


@pytest.mark.parametrize(("total", "answer"), [(t, a) for t in (4, 5, 6) for a in range(t + 1)])
def test_every_answer_fits_every_total(total, answer):
    for index in range(8):
        trace = tasks.generate(DUNGEON, 3, index, answer=answer, total_chest_count=total).trace
        assert len(trace["chests"]) == total
        assert len(reached_chests(trace, tiles_of(trace) == ".")) == answer


def test_an_answer_alone_draws_only_totals_that_can_hold_it():
    for answer, totals in ((0, {4, 5, 6}), (5, {5, 6}), (6, {6})):
        made = [tasks.generate(DUNGEON, 3, index, answer=answer) for index in range(30)]
        assert {dungeon.trace["total_chest_count"] for dungeon in made} == totals


def corridor_cells(edge):
    (top, bottom), (left, right) = (sorted(axis) for axis in zip(*edge["ends"], strict=True))
    return [[row, col] for row in range(top, bottom + 1) for col in range(left, right + 1)]


def test_a_dungeons_graph_and_tiles_describe_its_grid(dungeons):
    for trace in (dungeon.trace for dungeon in dungeons):
        tiles = tiles_of(trace)
        assert trace["floor_tiles"] == np.argwhere(tiles != "#").tolist()
        assert trace["blocked_tiles"] == np.argwhere(tiles == "O").tolist()
        assert trace["blocked_tiles"] == [boulder["cell"] for boulder in trace["blockers"]]
        assert trace["player"]["cell"] == trace["start"]

        dug = np.zeros(tiles.shape, int)
        for top, left, bottom, right in (room["bounds"] for room in trace["rooms"]):
            dug[top:bottom, left:right] += 1
        edges = {edge["id"]: corridor_cells(edge) for edge in trace["edges"]}
        for cells in edges.values():
            dug[tuple(np.transpose(cells))] += 1
        assert np.array_equal(dug, tiles != "#")
        assert trace["edge_ids"] == list(edges)
        for edge, cell in zip(trace["blocked_edge_ids"], trace["blocked_tiles"], strict=True):
            assert cell in edges[edge]

        axis = {"left_right": 1, "top_bottom": 0}[trace["layout_orientation"]]
        first = sum(chest["cell"][axis] < tiles.shape[axis] // 2 for chest in trace["chests"])
        counts = (first, len(trace["chests"]) - first)
        sides = trace["layout_orientation"].split("_")
        assert trace["side_counts"] == dict(zip(sides, counts, strict=True))


def test_layouts_vary_and_have_loops_and_dead_ends(dungeons):
    traces = [dungeon.trace for dungeon in dungeons]
    assert len({(t["canvas_profile"], t["layout_orientation"]) for t in traces}) == 8
    assert len({tuple(t["side_counts"].values()) for t in traces}) >= 10
    joining = [sum(len(edge["rooms"]) == 2 for edge in t["edges"]) for t in traces]
    assert all(count > len(t["rooms"]) for count, t in zip(joining, traces, strict=True))
    assert sum(count < len(t["edges"]) for count, t in zip(joining, traces, strict=True)) > 200


def test_orientation_is_the_way_that_more_corridors_between_rooms_run(dungeons):
    shares = {"left_right": [], "top_bottom": []}
    for trace in (dungeon.trace for dungeon in dungeons):
        joining = (edge["ends"] for edge in trace["edges"] if len(edge["rooms"]) == 2)
        level = [first[0] == last[0] for first, last in joining]
        shares[trace["layout_orientation"]].append(np.mean(level))
    assert np.mean(shares["left_right"]) > 0.5 > np.mean(shares["top_bottom"])


@pytest.mark.parametrize(
    ("task", "domain", "scene_id"),
    [(BOARD, "puzzles", "cell_board"), (DUNGEON, "illustrations", "rpg_dungeon")],
)
def test_a_trace_names_its_contract_and_its_request(task, domain, scene_id):
    full_id = f"task_{domain}__{scene_id}__{task}"
    instance = tasks.generate(task, 5, 9, answer=2, box_scale=1000)
    assert tasks.generate(full_id, 5, 9, answer=2, box_scale=1000) == instance
    expected = {
        "task": full_id,
        "domain": domain,
        "scene_id": scene_id,
        "query_id": "single",
        "generator_version": 3,
        "seed": 5,
        "index": 9,
        "parameters": {"answer": 2, "box_scale": 1000},
        "box_scale": 1000,
        "annotation": instance.annotation,
        "scene_key": scene_id,
        "query_key": task,
    }
    assert {key: instance.trace[key] for key in expected} == expected
    assert json.loads(json.dumps(instance.trace)) == instance.trace


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
def test_thousandths_change_the_unit_and_nothing_else(task):
    for index in range(20):
        pixels = tasks.generate(task, 2, index, answer=3)
        scaled = tasks.generate(task, 2, index, answer=3, box_scale=1000)
        assert scaled.png == pixels.png
        assert scaled.trace["annotation_px"] == pixels.annotation
        exact = np.array(pixels.annotation) * 1000 / (pixels.trace["image_size"] * 2)
        assert np.abs(scaled.annotation - exact).max() <= 0.5


@pytest.mark.parametrize("task", [BOARD, DUNGEON])
def test_style_and_prompts_are_the_same_whatever_the_answer(task):
    def look(instance):
        keys = ("style", "key_colors", "image_size", "origin_px", "cell_px")
        return [instance.prompts, *(instance.trace[key] for key in keys)]

    for index in range(20):
        looks = [look(tasks.generate(task, 4, index, answer=answer)) for answer in (1, 3, 6)]
        assert looks[0] == looks[1] == looks[2]
