"""Pushing boxes: drawn levels, the reference, and Boxoban. Every path is replayed."""

import json
import pickle
import runpy
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from forms import outcome, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import cells, grid_forms, list_forms, masks, rarely
from test_processes_and_threads import linux_only, posix_only, printed

import gridaudit as ga
from gridaudit import reference, testing

TILES = ga.Tile("@", "+"), ga.Tile("$", "*"), ga.Tile(".", "*", "+")


def pieces(rows):
    """The open cells, the start, the boxes and the goals of a level in Sokoban's symbols."""
    tiles = np.array([list(row) for row in rows])
    start, boxes, goals = (np.argwhere(np.isin(tiles, tile.values)).tolist() for tile in TILES)
    return tiles != "#", tuple(start[0]), boxes, goals


def replay(path, grid, start, boxes, goals):
    """The moves of `path`, which must be legal and leave every box on a goal."""
    floor, boxes = set(map(tuple, np.argwhere(grid).tolist())), set(map(tuple, boxes))
    walk = list(map(tuple, path.tolist()))
    assert walk[0] == start
    for (row, col), near in pairwise(walk):
        assert near in floor
        assert abs(near[0] - row) + abs(near[1] - col) == 1
        if near in boxes:
            far = 2 * near[0] - row, 2 * near[1] - col
            assert far in floor
            assert far not in boxes
            boxes ^= {near, far}
    assert boxes <= set(map(tuple, goals))
    return len(walk) - 1


def check(result, steps, *level):
    assert (result.solvable, result.steps) == (steps >= 0, steps)
    if steps < 0:
        assert result.path is result.any_path is None
    else:
        assert replay(result.any_path, *level) >= replay(result.path, *level) == steps


LEVELS = {
    "solved already": (["@*"], 0),
    "a walk round the box": (["    ", ".$@ "], 1),
    "the player must get behind": (["    ", " $+ "], 5),
    "two boxes do not move together": (["@$$ .."], -1),
    "a box in a corner": (["$  ", " @."], -1),
    "a box against a wall with no goal": ([" $ ", " @.", "   "], -1),
    "a frozen square": (["      ", " $$ . ", " $$ . ", " @ .. "], -1),
    "a frozen square on goals": (["      ", " **   ", " ** $.", " @    "], 4),
    "more boxes than goals": (["     ", " $@$.", "     "], -1),
    "more goals than boxes": ([". $@ ."], 2),
    "no goal": ([" $@ "], -1),
    "a box out of reach": (["@$.# $. "], -1),
    "a box out of reach on its goal": (["@$.#*"], 1),
    "a goal out of reach": (["@$ #."], -1),
    "a box that must leave its goal": (["   ###", "@$ * ."], 14),
}


@pytest.mark.parametrize("name", LEVELS)
def test_drawn_levels(api, name):
    rows, steps = LEVELS[name]
    check(api.push(rows, *TILES, walls="#"), steps, *pieces(rows))
    assert api.batch.push_steps([rows], *TILES, walls="#").tolist() == [steps]


def pulled(rng, grid, count, moves=100):
    """A start, boxes and goals that can be solved: the boxes are pulled off the goals."""
    floor = list(map(tuple, rng.permutation(np.argwhere(grid)).tolist()))
    (row, col), *goals = floor[: count + 1]
    boxes, floor = set(goals), set(floor)
    for down, right in rng.choice([(-1, 0), (0, -1), (0, 1), (1, 0)], moves).tolist():
        if (row + down, col + right) in floor and (row + down, col + right) not in boxes:
            if (row - down, col - right) in boxes:
                boxes ^= {(row - down, col - right), (row, col)}
            row, col = row + down, col + right
    return (row, col), sorted(boxes), goals


@settings(max_examples=300)
@given(st.integers(0, 2**32), st.sampled_from([(4, 5, 3), (5, 5, 2), (9, 10, 1), (3, 44, 1)]))
def test_random_levels_agree_with_the_reference(seed, size):
    rng = np.random.default_rng(seed)
    grid = rng.random(size[:2]) < 0.85
    start, boxes, goals = pulled(rng, grid, size[2])
    if rng.random() < 0.4:
        goals[0] = tuple(rng.integers(grid.shape).tolist())
    level = grid, start, boxes, goals
    expected = reference.push(*level)
    check(ga.push(*level), expected.steps, *level)
    assert expected == ga.push(*level)


def some_cells(grid):
    return rarely(masks(grid), st.lists(cells(grid, 30), max_size=2))


def steps_by(api):
    return lambda *level, **options: api.push(*level, **options).steps


@settings(max_examples=300)
@given(st.data(), testing.grids(max_rows=4, max_cols=5), st.booleans())
def test_any_arguments_give_the_reference_s_answer_or_error(data, grid, lenient):
    start, lists = data.draw(cells(grid)), [data.draw(some_cells(grid)) for _ in range(3)]
    form = data.draw(list_forms)

    def asked(api):
        boxes, goals, blocked = (form(each) if isinstance(each, list) else each for each in lists)
        options = {"blocked": blocked, "allow_blocked_start": lenient}
        return outcome(steps_by(api), written, start, boxes, goals, **options)

    written = data.draw(grid_forms)(grid)
    assert asked(ga) == asked(reference)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_generator_s_candidates_are_scored_whatever_they_hold(threads):
    shares = [0.15, 0.59, 0.08, 0.08, 0.1]
    levels = np.random.default_rng(0).choice(5, (400, 3, 5), p=shares)
    options = {"walls": [0], "allow_blocked_start": True, "threads": threads}
    expected = reference.batch.push_steps(levels, *map(ga.Tile, (2, 3, 4)), **options)
    assert (expected > 0).sum() > 5
    for boxes, goals in (ga.Tile(3), ga.Tile(4)), (levels == 3, levels == 4):
        assert np.array_equal(
            ga.batch.push_steps(levels, ga.Tile(2), boxes, goals, **options), expected
        )


def test_a_batch_takes_cells_that_are_shared_or_per_grid(api):
    grids, starts = np.ones((3, 1, 5), bool), [(0, 0), (0, 1), (0, 4)]
    boxes = np.array([[(0, 1)], [(0, 2)], [(0, 2)]])
    assert api.batch.push_steps(grids, starts, boxes, [(0, 3)]).tolist() == [2, 1, -1]
    ragged = [[], [(0, 2)], [(0, 2), (0, 3)]]
    assert api.batch.push_steps(grids, starts, ragged, [(0, 3)]).tolist() == [-1, 1, -1]


def test_pieces_that_do_not_fit_are_refused(api):
    floor, goal = ["...#"], [(0, 2)]
    refusal("no_box", api.push, floor, (0, 0), [], goal)
    refusal("outside_grid", api.push, floor, (0, 0), [(1, 1)], goal)
    for code, start, boxes in [
        ("bad_box", (0, 0), [(0, 3)]),
        ("bad_box", (0, 0), [(0, 1), (0, 1)]),
        ("blocked_start", (0, 1), [(0, 1)]),
        ("blocked_start", (0, 3), [(0, 1)]),
    ]:
        refusal(code, api.push, floor, start, boxes, goal)
        assert not api.push(floor, start, boxes, goal, allow_blocked_start=True).solvable
    with pytest.raises(TypeError, match="moves"):
        api.push(floor, (0, 0), [(0, 1)], goal, moves=ga.Moves())


def test_a_box_on_a_wall_is_named():
    message = refusal("bad_box", ga.push, ["@$."], *TILES, passable="@.")
    assert message.startswith("boxes has a box at (0, 1), which is a wall")


ROOM = ["        ", " $ $  . ", " @ $  . ", "      . "]


def test_a_level_past_the_limit_is_refused_or_undecided(api):
    refusal("too_complex", steps_by(api), ROOM, *TILES, walls="#", max_states=30)
    batch, options = ([["@$."], ROOM], *TILES), {"walls": "#", "max_states": 30}
    assert refusal("too_complex", api.batch.push_steps, *batch, **options).startswith("item 1")
    assert api.batch.push_steps(*batch, undecided=-2, **options).tolist() == [1, -2]
    with pytest.raises(TypeError):
        api.batch.push_steps(*batch, undecided=0.5, **options)


def test_any_limit_gives_the_right_answers_or_none_in_either_order():
    def answer(result, name):
        return outcome(getattr, result, name)

    rng, refused = np.random.default_rng(0), ("GridError", "too_complex", None)
    for _ in range(60):
        grid = rng.random((7, 7)) < 0.85
        start, boxes, goals = pulled(rng, grid, 3)
        level = grid, start, boxes, [*goals[1:], (3, 3)]
        steps = ga.push(*level).steps
        for limit in 1, 30, 100, 300, 1000:
            one, other = (ga.push(*level, max_states=limit) for _ in range(2))
            found = answer(one, "steps"), answer(one, "solvable")
            assert found[::-1] == (answer(other, "solvable"), answer(other, "steps"))
            assert found in [(steps, steps >= 0), (refused, True), (refused, refused)]
            assert found != (refused, True) or steps >= 0


def warehouse(boxes):
    """Rows of boxes on the left of a hall, and their goals on the right."""
    spots = [(1 + 2 * (at // 3), 2 + 2 * (at % 3)) for at in range(boxes)]
    return np.ones((spots[-1][0] + 2, 20), bool), (0, 0), spots, [(r, 19 - c) for r, c in spots]


def test_solvable_reaches_levels_whose_shortest_solution_is_refused():
    level = warehouse(18)
    result = ga.push(*level, max_states=400_000)
    assert result.solvable
    assert replay(result.any_path, *level) > 0
    refusal("too_complex", getattr, result, "steps")
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result
    assert "within 400000 states" in refusal("too_complex", getattr, copy, "path")


@pytest.mark.parametrize(("rows", "cols"), [(1, 64), (64, 1), (1, 3000), (2, 64), (200, 300)])
def test_a_board_of_any_size(rows, cols):
    box = int(rows > 2), int(cols > 1)
    goal = (rows - 1 if rows > 2 else 0), cols - 1
    level = np.ones((rows, cols), bool), (0, 0), [box], [goal]
    # In a hall, the player takes one step to get behind the box, and two to turn it.
    steps = goal[0] - box[0] + goal[1] - box[1] + 3 * (min(rows, cols) > 2)
    check(ga.push(*level), steps, *level)


def test_the_result_is_frozen_and_neither_true_nor_false(api):
    result = api.push(["@$ ."], *TILES, walls="#")
    assert result.to_dict() == {"solvable": True, "steps": 2, "path": [[0, 0], [0, 1], [0, 2]]}
    assert result != api.push(["@$."], *TILES, walls="#")
    with pytest.raises(TypeError, match="solvable"):
        bool(result)
    with pytest.raises(AttributeError):
        result.steps = 0


@pytest.mark.parametrize("name", ["unfiltered_test_000.txt", "hard_003.txt"])
def test_every_boxoban_level_takes_its_known_number_of_moves(corpus, name):
    expected = json.loads((corpus / "rules" / "boxoban_steps.json").read_text())[name]
    blocks = (corpus / "boxoban" / name).read_text().strip().split("\n\n")
    levels = [block.splitlines()[1:] for block in blocks]
    assert ga.batch.push_steps(levels, *TILES, walls="#").tolist() == expected
    for rows, steps in zip(levels, expected, strict=True):
        check(ga.push(rows, *TILES, walls="#"), steps, *pieces(rows))


def test_the_example_evolves_a_level_that_takes_as_long_as_it_says():
    example = runpy.run_path(Path(__file__).parents[2] / "examples" / "evolve_sokoban.py")
    level, moves = example["evolve"](generations=40)
    assert reference.push(level, *example["PIECES"], walls=[0]).steps == moves > 60


HALL = """
        boxes = [(2 + 2 * (at // 6), 2 + 2 * (at % 6)) for at in range(24)]
        hall = np.ones((12, 30), bool), (0, 0), boxes, [(row, 29 - col) for row, col in boxes]
"""


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "ga.push(*hall, max_states=10**12).steps",
        "ga.batch.push_steps([hall[0]], *hall[1:], max_states=10**12)",
    ],
)
def test_a_long_search_stops_on_ctrl_c(call):
    script = f"""{HALL}
        try:
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
            {call}
        except KeyboardInterrupt:
            print("stopped")
    """
    assert printed(script) == "stopped"


@pytest.mark.slow
@linux_only
def test_the_default_limit_keeps_a_search_within_a_gibibyte():
    script = f"""{HALL}
        found = []
        work = lambda: found.extend(ga.batch.push_steps([hall[0]], *hall[1:], undecided=-2))
        print(peak_growth(work) < 2**30, *found)
    """
    assert printed(script) == "True -2"
