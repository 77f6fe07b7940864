import re
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import find, given
from hypothesis import strategies as st
from scipy import ndimage

import gridaudit as ga
from gridaudit import reference, testing
from gridaudit.testing import _patterns


def flood(grid, start, bug=None):
    """A user's flood fill, with one of the bugs that such code tends to have."""
    rows, cols = grid.shape
    moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    moves += [(1, 1), (1, -1), (-1, 1), (-1, -1)] * (bug == "diagonal leak")
    start = start[::-1] if bug == "swapped axes" else start
    seen, todo = {start}, [start]
    while todo:
        here = todo.pop()
        for down, right in moves:
            row, col = here[0] + down, here[1] + right
            if bug == "row wrap":
                row, col = divmod(row * cols + col, cols)
            if bug == "negative index wrap":
                row, col = row + rows * (row < 0), col + cols * (col < 0)
            if bug == "one word a row" and col // 64 != here[1] // 64:
                continue
            if 0 <= row < rows and 0 <= col < cols and grid[row, col] and (row, col) not in seen:
                seen.add((row, col))
                todo.append((row, col))
    return seen - {start} if bug == "start left out" else seen


def failure(function, *args, **options):
    with pytest.raises(AssertionError) as caught:
        function(*args, **options)
    return str(caught.value)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("bug", "most_cells"),
    [
        ("diagonal leak", 4),
        ("row wrap", 4),
        ("swapped axes", 4),
        ("negative index wrap", 3),
        ("start left out", 1),
        ("one word a row", 65),
    ],
)
@pytest.mark.slow
def test_check_catches_each_bug_on_a_smallest_board(bug, most_cells, seed):
    message = failure(testing.check, lambda grid, start: len(flood(grid, start, bug)), seed=seed)
    _, *board, ours, yours = message.splitlines()
    board = [row.strip() for row in board]
    assert len("".join(board)) <= most_cells
    grid, start = ga.Grid(board, walls="#").mask, divmod("".join(board).index("S"), len(board[0]))
    assert ours.split() == ["gridaudit:", str(len(flood(grid, start)))]
    assert yours.split() == ["yours:", str(len(flood(grid, start, bug)))]


RIGHT = {
    "region_size": lambda grid, start: np.int64(len(flood(grid, start))),
    "region": flood,
    "reachable": lambda grid, start, targets: reference.reachable(grid, start, targets).count,
    "distances": reference.distances,
    "component_count": lambda grid: ndimage.label(grid)[1],
    "path_length": lambda grid, start, goal: reference.distances(grid, start)[goal],
}


@pytest.mark.parametrize("audit", RIGHT)
def test_check_passes_a_right_function_and_fails_it_under_another_rule(audit):
    testing.check(RIGHT[audit], audit, max_examples=60, max_rows=20)
    assert f"{audit} differs" in failure(testing.check, RIGHT[audit], audit, connectivity=8)


def test_check_takes_a_mask_and_lets_the_function_spoil_its_grid():
    def in_place(grid, start):
        labels, _ = ndimage.label(grid)
        grid &= labels == labels[start]
        return grid

    testing.check(in_place, "region", max_examples=60)
    assert "yours:     [(0, 0)]" in failure(testing.check, lambda grid, start: [start], "region")


@pytest.mark.parametrize(
    "form", [lambda found: found, lambda found: found.mask * 1, lambda found: np.where(found.mask)]
)
def test_check_takes_a_region_in_any_usual_form(form):
    assert (
        testing.check(lambda *case: form(ga.region(*case)), "region", max_cols=3, max_examples=80)
        is None
    )


def test_check_says_when_an_answer_has_no_usable_form():
    with pytest.raises(TypeError, match="mask or a collection of cells, not 1"):
        testing.check(lambda grid, start: 1, "region")


def test_check_reports_an_exception_as_the_answer():
    with pytest.raises(AssertionError, match=r"shape \(1, 1\)[\s\S]*raised IndexError") as caught:
        testing.check(lambda grid, start: grid[start[0] + 1])
    assert isinstance(caught.value.__cause__, IndexError)


def test_check_refuses_an_unknown_audit():
    with pytest.raises(ga.GridError, match="region_size, region"):
        testing.check(flood, "area")


@given(st.data(), testing.grids(max_rows=7, max_cols=70))
def test_the_strategies_give_valid_inputs(data, grid):
    assert grid.shape[0] <= 7
    assert grid.shape[1] <= 70
    assert grid[data.draw(testing.starts(grid))]
    assert all(grid[cell] for cell in data.draw(testing.ledgers(grid)))
    assert all(min(cell) >= 0 and grid[cell] in (0, 1) for cell in data.draw(testing.targets(grid)))


@pytest.mark.slow
def test_grids_reach_hard_shapes_and_shrink_to_tiny_ones():
    assert find(testing.grids(), lambda grid: True).tolist() == [[True]]
    assert find(testing.grids(), lambda grid: ga.components(grid).count > 1).size <= 4
    assert find(testing.grids(), lambda grid: grid.shape[1] == 64).shape[1] == 64


@pytest.mark.parametrize("pattern", [_patterns.spiral, _patterns.serpentine, _patterns.maze])
def test_winding_patterns_are_one_corridor_with_no_loop(pattern):
    for shape in [(1, 9), (7, 7), (9, 13), (13, 9), (15, 15), (16, 16)]:
        grid = pattern(*shape, Random(0))
        links = (grid[1:] & grid[:-1]).sum() + (grid[:, 1:] & grid[:, :-1]).sum()
        assert ndimage.label(grid)[1] == 1
        assert links == grid.sum() - 1 or min(shape) % 2 == 0


def test_assert_reachable_draws_what_is_cut_off():
    level = ["S..#.", ".#..."]
    options = {"walls": "#", "blocked": iter([(1, 3)])}
    testing.assert_reachable(level, (0, 0), [(0, 4)], walls="#")
    message = failure(testing.assert_reachable, level, (0, 0), iter([(1, 0), (0, 4)]), **options)
    assert message.splitlines()[:3] == [
        "1 of 2 targets cannot be reached from (0, 0): (0, 4)",
        "    S..#!",
        "    T#.Ox",
    ]


def test_assert_connected_draws_what_is_cut_off():
    testing.assert_connected([".#", "#."], connectivity=8)
    assert "    x#.." in failure(testing.assert_connected, [".#.."])
    assert "no open cell" in failure(testing.assert_connected, ["#"])


def test_a_large_map_is_drawn_around_its_fault():
    level = np.ones((500, 500), bool)
    level[400, 399] = level[400, 401] = level[399, 400] = level[401, 400] = False
    message = failure(testing.assert_connected, level)
    assert "..#x#.." in message
    assert len(message.splitlines()) < 70


def test_the_assertions_follow_the_moves():
    ledge = ga.Moves(cuts=[((0, 1), (0, 0))])
    testing.assert_reachable(["..."], (0, 0), [(0, 2)], moves=ledge)
    assert "    !.S" in failure(testing.assert_reachable, ["..."], (0, 2), [(0, 0)], moves=ledge)
    assert "    x.." in failure(testing.assert_connected, ["..."], moves=ledge)


@given(st.data(), testing.grids(max_rows=9, max_cols=9))
def test_moves_fit_their_grid_and_are_two_way_on_request(data, grid):
    assert reference.components(grid, moves=data.draw(testing.moves(grid))).count >= 1
    moves = data.draw(testing.moves(grid, one_way=False))
    for steps in (moves.links, moves.cuts):
        assert sorted(steps.tolist()) == sorted(steps[:, ::-1].tolist())


def test_moves_reach_thousands_of_cuts_and_shrink_to_plain_ones():
    moves = testing.moves(np.ones((40, 40), bool))
    assert find(moves, lambda moves: True) == ga.Moves()
    assert len(find(moves, lambda moves: len(moves.cuts) > 1000).links) == 0


@pytest.mark.parametrize(
    "moves",
    [
        ga.Moves(wrap="both"),
        ga.Moves(connectivity=8, open_sides=2),
        ga.Moves(links=[((0, 0), (2, 3))]),
        ga.Moves(wrap="horizontal", cuts=[((1, 0), (1, 4))]),
    ],
    ids=["wrap", "open sides", "link", "cut across the edge"],
)
@pytest.mark.slow
def test_check_holds_a_function_to_one_movement_rule(moves):
    def steps(grid, start):
        return reference.distances(grid, start, moves=moves)

    testing.check(steps, "distances", moves=moves, max_examples=40, max_rows=9, max_cols=9)
    message = failure(testing.check, reference.distances, "distances", moves=moves, max_rows=9)
    assert message.startswith("distances differs")


@pytest.mark.slow
def test_check_draws_moves_and_catches_a_search_that_runs_backwards():
    def forwards(grid, start, goal, moves):
        return reference.path_length(grid, start, goal, moves=moves)

    def backwards(grid, start, goal, moves):
        return forwards(grid, goal, start, moves)

    options = {"max_rows": 9, "max_cols": 9, "max_examples": 60}
    testing.check(forwards, "path_length", moves=testing.moves, **options)
    two_way = partial(testing.moves, one_way=False)
    testing.check(backwards, "path_length", moves=two_way, **options)
    message = failure(testing.check, backwards, "path_length", moves=testing.moves, **options)
    assert re.search(r"(links|cuts)=\[\[\[\d, \d\], \[\d, \d\]\]\]\):", message)


def test_check_refuses_moves_that_it_cannot_use():
    with pytest.raises(ga.GridError, match="connectivity"):
        testing.check(flood, moves=ga.Moves(), connectivity=8)
    with pytest.raises(ga.GridError, match=r"links\[0\]"):
        testing.check(flood, moves=ga.Moves(links=[((0, 0), (9, 0))]), max_rows=9)
    with pytest.raises(TypeError, match=r"testing\.moves"):
        testing.check(flood, moves="both")


def test_assert_winnable_draws_the_walk_that_gets_stuck():
    level = ["....#.", "......"]
    options = {"locks": iter([ga.Lock([(0, 0)], [(1, 4)])]), "blocked": iter([(1, 0)])}
    assert testing.assert_winnable(level, (0, 1), iter([(0, 5)]), **options) is None
    ledge = ga.Moves(cuts=[((0, 4), (0, 3))])
    lock = ga.Lock([(0, 0)], [(0, 5)])
    message = failure(
        testing.assert_winnable, ["." * 7], (0, 1), [], goal=(0, 6), locks=[lock], moves=ledge
    )
    assert message.splitlines()[:2] == [
        "the level can be won, but not after this walk, whose last step is (0, 3) to (0, 4):",
        "    kS**XDG",
    ]


def test_assert_winnable_says_why_a_level_cannot_be_won():
    ledges = ga.Moves(cuts=[((0, 0), (0, 1)), ((0, 2), (0, 1))])
    message = failure(testing.assert_winnable, ["..."], (0, 1), [(0, 0)], goal=(0, 2), moves=ledges)
    assert "no one walk from (0, 1) enters every target and then ends on (0, 2)\n    TSG" in message
    message = failure(testing.assert_winnable, ["..."], (0, 0), [(0, 2)], blocked=[(0, 1)])
    assert "no walk from (0, 0) enters (0, 2)\n    SO!" in message


def test_assert_winnable_takes_a_goal_alone_and_solid_targets():
    assert testing.assert_winnable(["..."], (0, 0), goal=(0, 2)) is None
    assert "ends on (0, 2)" in failure(testing.assert_winnable, [".#."], (0, 0), goal=(0, 2))
    assert testing.assert_winnable(["..#"], (0, 0), [(0, 2)], solid=True) is None
    message = failure(testing.assert_winnable, ["...."], (0, 0), [(0, 1), (0, 3)], solid=True)
    assert "no walk from (0, 0) enters (0, 3)" in message


def test_the_assertions_find_tiles_to_draw_them():
    level, start, chests = ["SDkC%c"], ga.Tile("S"), ga.Tile("C", "c")
    options = {"walls": "#", "blocked": ga.Tile("%")}
    assert "    S..TO!" in failure(testing.assert_reachable, level, start, chests, **options)
    assert "    ....Ox" in failure(testing.assert_connected, level, **options)
    options |= {"goal": ga.Tile("c"), "locks": [ga.Lock(ga.Tile("k"), ga.Tile("D"))]}
    assert "    SDk!OG" in failure(testing.assert_winnable, level, start, [ga.Tile("C")], **options)


@pytest.mark.parametrize(
    ("place", "arguments"),
    [
        ("targets", {"targets": ga.Tile("?")}),
        ("targets", {"targets": ga.Tile("?"), "goal": ga.Tile("C")}),
        ("blocked", {"blocked": ga.Tile("?")}),
        ("locks[0].keys", {"locks": [ga.Lock(ga.Tile("?"), [])]}),
        ("locks[0].doors", {"locks": [ga.Lock(ga.Tile("k"), ga.Tile("?"))]}),
        ("locks[0].doors[1]", {"locks": [ga.Lock(ga.Tile("k"), [ga.Tile("D"), ga.Tile("?")])]}),
    ],
)
def test_a_level_is_not_winnable_by_a_tile_that_matches_nothing(place, arguments):
    usual = {"targets": ga.Tile("C", "?"), "walls": "#"}
    testing.assert_winnable(["SkDC"], ga.Tile("S"), **usual)
    with pytest.raises(AssertionError) as caught:
        testing.assert_winnable(["SkDC"], ga.Tile("S"), **usual | arguments)
    assert str(caught.value) == f"{place} is Tile('?'), which no cell holds"


def test_the_other_assertions_name_a_tile_that_matches_nothing():
    with pytest.raises(AssertionError, match=r"targets is Tile\(7\), which no cell holds"):
        testing.assert_reachable([[1, 1]], (0, 0), ga.Tile(7))
    with pytest.raises(AssertionError, match=r"blocked is Tile\(7\)"):
        testing.assert_reachable([[1, 1]], (0, 0), [(0, 1)], blocked=ga.Tile(7))
    with pytest.raises(AssertionError, match=r"blocked is Tile\(7\)"):
        testing.assert_connected([[1, 1]], blocked=ga.Tile(7))
    with pytest.raises(ga.GridError, match="blocked is a tile of text"):
        testing.assert_connected([[1, 1]], blocked=ga.Tile("O"))


def test_an_assertion_draws_targets_that_are_a_mask():
    tiles = np.array([[1, 3, 0, 3]])
    assert "    ST#!" in failure(testing.assert_reachable, tiles, (0, 0), tiles == 3, walls=0)
    assert "no true cell" in failure(testing.assert_reachable, tiles, (0, 0), tiles == 9, walls=0)


SMALL = {"max_rows": 7, "max_cols": 7, "max_examples": 60}


@pytest.mark.slow
def test_check_takes_any_shortest_path_and_says_what_is_wrong_with_another():
    def other_ties(grid, start, goal):
        path = reference.shortest_path(grid, goal, start)
        return [] if path is None else path[::-1]

    def without_start(grid, start, goal):
        return other_ties(grid, start, goal)[1:] if start != goal else [start]

    def through_corners(grid, start, goal):
        if ga.path_length(grid, start, goal) >= 0:
            return ga.shortest_path(grid, start, goal, connectivity=8)

    def there_and_back(grid, start, goal):
        path = list(other_ties(grid, start, goal))
        return path[:2] + path if len(path) > 1 else path

    testing.check(other_ties, "shortest_path", **SMALL)
    for wrong, words in [
        (without_start, "must begin with the start"),
        (through_corners, "where no step leads from"),
        (there_and_back, "which is longer"),
    ]:
        assert words in failure(testing.check, wrong, "shortest_path", **SMALL)


@pytest.mark.slow
def test_check_catches_a_cost_that_is_paid_on_leaving_a_cell():
    def right(grid, start, goal, cost):
        return reference.cheapest_path(grid, start, goal, cost=cost, connectivity=8, diagonal=1.5)

    def cost_of(*question):
        route = right(*question)
        return route.cost if route else np.inf

    def backwards(grid, start, goal, cost):
        return ga.travel_costs(grid, goal, cost=cost)[start]

    testing.check(cost_of, "path_cost", connectivity=8, diagonal=1.5, **SMALL)
    assert "path_cost" in failure(testing.check, cost_of, "path_cost", connectivity=8, max_rows=7)
    message = failure(testing.check, backwards, "path_cost", **SMALL)
    assert "shape (1, 2)" in message or "shape (2, 1)" in message
    assert "cost:\n[[" in message


def test_check_gives_a_diameter_two_way_moves():
    def right(grid, moves):
        return reference.diameter(grid, moves=moves).steps

    def cells_not_steps(grid):
        return right(grid, None) + 1

    testing.check(right, "diameter", moves=testing.moves, **SMALL)
    assert "shape (1, 1)" in failure(testing.check, cells_not_steps, "diameter", **SMALL)
    with pytest.raises(ga.GridError, match="two-way"):
        testing.check(right, "diameter", moves=ga.Moves(links=[((0, 0), (1, 1))]))


def with_rules(grid):
    return testing.moves(grid, steps=True)


@pytest.mark.parametrize("audit", ["region_size", "shortest_path"])
def test_a_function_that_follows_step_rules_passes(audit):
    def follows(grid, *cells_and_moves):
        *cells, moves = cells_and_moves
        return getattr(reference, audit)(grid, *cells, moves=moves)

    testing.check(follows, audit, moves=with_rules, max_rows=6, max_cols=6, max_examples=60)


@pytest.mark.slow
def test_a_function_that_ignores_conditions_fails_on_one_rule_and_a_tiny_grid():
    def careless(grid, start, moves):
        steps = [ga.Step(step.offset, mode=step.mode) for step in moves.steps]
        return ga.region_size(grid, start, moves=ga.Moves(**moves.to_dict() | {"steps": steps}))

    with pytest.raises(AssertionError, match=r"shape \(\d, \d\)") as caught:
        testing.check(careless, moves=with_rules, max_rows=9, max_cols=9)
    assert len(re.findall(r"Step\(|'offset'", str(caught.value))) == 1


def test_a_failed_assertion_is_drawn_under_rules_that_read_tiles():
    climber = ga.Moves(steps=[ga.Step((-1, 0), when={(0, 0): ga.Tile("H")})])
    with pytest.raises(AssertionError, match=r"cannot be reached from \(2, 0\): \(0, 0\)"):
        testing.assert_reachable([".", ".", "H"], (2, 0), [(0, 0)], walls="#", moves=climber)
