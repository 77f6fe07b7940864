"""Step rules on drawn levels, as values, and where they are refused."""

import itertools
import json
import pickle

import numpy as np
import pytest
from forms import refusal
from test_processes_and_threads import posix_only, printed

import gridaudit as ga

RIGHT, DOWN = ga.Step((0, 1)), ga.Step((1, 0))
# Walks right on solid ground, and otherwise falls.
RUNNER = ga.Moves(steps=[DOWN, ga.Step((0, 1), unless={(1, 0): "open"})])


def by(*steps, **keywords):
    return ga.Moves(steps=steps, **keywords)


def test_steps_replace_the_neighbours_and_may_leap_a_wall(api):
    assert api.distances(["..#.."], (0, 1), moves=by(ga.Step((0, 2)))).tolist() == [
        [-1, 0, -1, 1, -1]
    ]
    assert api.region_size(["..."], (0, 1), moves=by()) == 1


def test_a_cell_outside_the_grid_matches_nothing(api):
    for pattern in "open", ga.Tile("."), np.ones((1, 3), bool):
        above = {(-1, 0): pattern}
        assert api.region_size(["..."], (0, 0), moves=by(ga.Step((0, 1), when=above))) == 1
        assert api.region_size(["..."], (0, 0), moves=by(ga.Step((0, 1), unless=above))) == 3


def test_steps_and_conditions_cross_a_joined_edge(api):
    hop = ga.Step((0, 5), when={(0, -1): ga.Tile("a")})
    found = api.distances([".a.a"], (0, 0), walls="#", moves=by(hop, wrap="horizontal"))
    assert found.tolist() == [[0, 1, -1, -1]]


def test_a_blocker_is_not_open_but_keeps_its_tile(api):
    level, crate = ["...", "#.#"], [(1, 1)]
    assert api.path_length(level, (0, 0), (0, 2), moves=RUNNER, blocked=crate) == 2
    wary = by(ga.Step((0, 1), unless={(1, 1): "open"}))
    assert api.path_length(level, (0, 0), (0, 2), moves=wary) == -1
    assert api.path_length(level, (0, 0), (0, 2), moves=wary, blocked=crate) == 2
    by_tile = by(ga.Step((0, 1), unless={(1, 1): ga.Tile(".")}))
    assert api.path_length(level, (0, 0), (0, 2), moves=by_tile, blocked=crate) == -1


def test_a_link_keeps_the_mode_and_a_cut_forbids_any_step(api):
    steps = [ga.Step((0, 1), mode=(0, 7)), ga.Step((0, 2), mode=(7, 7))]
    moves = by(*steps, links=[((0, 1), (0, 4))], cuts=[((0, 1), (0, 3))])
    assert api.distances(["......."], (0, 0), moves=moves).tolist() == [[0, 1, -1, -1, 2, -1, 3]]
    refusal("bad_option", api.region, ["...."], (0, 0), moves=by(*steps, cuts=[((0, 0), (0, 3))]))


def test_only_the_listed_modes_reach_a_cell_even_at_the_start(api):
    moves = by(ga.Step((0, 1), mode=(0, 1)), ga.Step((0, 1), mode=(1, 0)), reached_in=[1])
    assert api.distances(["...."], (0, 0), moves=moves).tolist() == [[-1, 1, -1, 3]]
    assert api.path_length(["...."], (0, 0), (0, 0), moves=moves) == -1
    assert api.solve(["...."], (0, 0), [(0, 1), (0, 2)], moves=moves).missed == (1,)


def test_a_path_repeats_a_cell_to_stay_put_and_takes_the_first_rule_among_equals(api):
    wait = by(ga.Step((0, 0), mode=(0, 1)), ga.Step((0, 1), mode=(1, 1)))
    assert api.shortest_path([".."], (0, 0), (0, 1), moves=wait).tolist() == [
        [0, 0],
        [0, 0],
        [0, 1],
    ]
    for steps in (RIGHT, DOWN), (DOWN, RIGHT):
        path = api.shortest_path(["..", ".."], (0, 0), (1, 1), moves=by(*steps))
        assert tuple(path[1]) == steps[0].offset


def test_a_solid_target_counts_if_a_step_would_enter_it_alone(api):
    careful = by(ga.Step((0, 1), when={(0, 1): "open"}))
    assert api.reachable(
        ["...."], (0, 1), [(0, 0), (0, 2), (0, 3)], solid=True, moves=careful
    ).reached == (1,)
    assert api.path_length(["..#"], (0, 0), (0, 2), solid=True, moves=careful) == 2


def test_each_step_costs_the_cell_that_it_ends_on_and_none_is_diagonal(api):
    moves, cost = by(ga.Step((1, 1)), RIGHT, DOWN), [[1, 1], [1, 5]]
    assert api.travel_costs(["..", ".."], (0, 0), cost=cost, moves=moves).tolist() == [
        [0, 1],
        [1, 5],
    ]


def test_a_fall_past_the_key_is_a_dead_end(api):
    level = ["S.k.",
             "#.#.",
             "#.D.",
             "###C"]  # fmt: skip

    options = {"walls": "#", "locks": [ga.Lock(ga.Tile("k"), ga.Tile("D"))]}
    moves = by(*RUNNER.steps, ga.Step((0, 2), when={(0, 0): ga.Tile("S")}))
    result = api.solve(level, ga.Tile("S"), ga.Tile("C"), moves=moves, **options)
    assert result.path.tolist() == [[0, 0], [0, 2], [0, 3], [1, 3], [2, 3], [3, 3]]
    assert result.stuck.tolist() == [[0, 0], [0, 1]]


def test_a_door_is_never_open_to_a_condition(api):
    level, lock = ["Sk.C", "##D#"], ga.Lock(ga.Tile("k"), ga.Tile("D"))
    question = level, ga.Tile("S"), ga.Tile("C")
    assert not api.solve(*question, walls="#", moves=RUNNER).winnable
    assert api.solve(*question, walls="#", moves=RUNNER, locks=[lock]).winnable


def test_the_calls_with_no_player_who_goes_on_from_a_start_refuse_rules(api):
    grid = np.ones((3, 3), bool)
    for call in api.components, api.diameter, api.chokepoints, api.connect:
        refusal("bad_option", call, grid, moves=RUNNER)
    refusal("bad_option", api.barriers, grid, (0, 0), (1, 1), moves=RUNNER)
    for call in api.batch.component_count, api.batch.largest_region_size, api.batch.diameter:
        for moves in RUNNER, [ga.Moves()] * 63 + [RUNNER]:
            refusal("bad_option", call, np.array([grid] * 64), moves=moves)


def test_rules_that_do_not_fit_the_grid_are_refused_by_their_place(api):
    def rules(pattern):
        return by(RIGHT, ga.Step((0, 1), when={(0, 0): pattern}))

    for code, grid, pattern in [
        ("bad_shape", ["..."], np.ones((2, 3), bool)),
        ("bad_legend", ["..."], ga.Tile(2)),
        ("bad_cell", ga.Grid(["..."]), ga.Tile(".")),
    ]:
        assert "steps[1]" in refusal(code, api.region, grid, (0, 0), moves=rules(pattern))
        batch = refusal(code, api.batch.region_size, [grid] * 40, (0, 0), moves=rules(pattern))
        assert batch.startswith("item 0")


def test_too_many_cells_for_the_modes_are_refused():
    moves = by(*(ga.Step((0, 1), mode=(mode, mode)) for mode in range(256)))
    assert "256 modes" in refusal(
        "too_large", ga.region, np.ones((1025, 1024), bool), (0, 0), moves=moves
    )


MANY = {(down, right): "open" for down in range(9) for right in range(9)}
BAD = [
    ("bad_option", "offset", lambda: ga.Step((0, 128))),
    ("bad_option", "in when, an offset", lambda: ga.Step((0, 1), when={(-(10**9), 0): "open"})),
    ("bad_cell", "offset", lambda: ga.Step((0, 0.5))),
    ("bad_option", "such as Tile('H')", lambda: ga.Step((0, 1), unless={(0, 0): "H"})),
    ("bad_option", "twice", lambda: ga.Step((0, 1), when=[((0, 0), "open")] * 2)),
    ("bad_option", "mode[1]", lambda: ga.Step((0, 1), mode=(0, 256))),
    ("bad_option", "mode is", lambda: ga.Step((0, 1), mode=(0, 1, 2))),
    ("bad_option", "connectivity=8", lambda: by(RIGHT, connectivity=8)),
    ("bad_option", "jump", lambda: by(RIGHT, jump=ga.Jump(2, 3))),
    ("bad_option", "reached_in", lambda: ga.Moves(reached_in=[0])),
    ("bad_option", "reached_in", lambda: by(RIGHT, reached_in=[])),
    ("bad_option", "reached_in[1]", lambda: by(RIGHT, reached_in=[0, -1])),
    ("too_large", "4096", lambda: ga.Moves(steps=itertools.repeat(RIGHT))),
    ("too_large", "16384", lambda: by(*[ga.Step((0, 1), when=MANY)] * 300)),
    (
        "too_large",
        "256",
        lambda: by(*(ga.Step((0, 1), when={(0, 0): ga.Tile(n)}) for n in range(257))),
    ),
]


@pytest.mark.parametrize(("code", "words", "make"), BAD)
def test_a_bad_value_is_named(code, words, make):
    assert words in refusal(code, make)


@pytest.mark.parametrize(
    ("words", "make"),
    [
        ("offset", lambda: ga.Step(1)),
        ("when", lambda: ga.Step((0, 1), when=ga.Tile("H"))),
        (r"when\[0, 0\]", lambda: ga.Step((0, 1), when={(0, 0): [(0, 1), (1, 0)]})),
        ("mode", lambda: ga.Step((0, 1), mode=1)),
        ("steps", lambda: ga.Moves(steps=RIGHT)),
        (r"steps\[1\]", lambda: by(RIGHT, (1, 0))),
        ("reached_in", lambda: by(RIGHT, reached_in=0)),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(words, make):
    with pytest.raises(TypeError, match=f"^{words} must be"):
        make()


def full_step(**changes):
    mask = np.eye(2, dtype=bool)
    given = {
        "when": {(1, 0): ga.Tile("H"), (0, 0): "open"},
        "unless": {(0, -1): mask},
        "mode": (1, 2),
    }
    return ga.Step((-1, 0), **given | changes)


def test_rules_compare_and_hash_by_what_they_mean():
    reordered = full_step(when={(0, 0): "open", (1, 0): ga.Tile("H")})
    assert len({full_step(), reordered}) == len({by(full_step()), by(reordered)}) == 1
    assert by(RIGHT, reached_in=[1, 0, 1]) == by(RIGHT, reached_in=range(2))
    different = [
        ga.Moves(),
        by(),
        by(RIGHT),
        by(RIGHT, reached_in=[0]),
        by(RIGHT, DOWN),
        by(DOWN, RIGHT),
    ]
    different += [by(full_step(**{name: None})) for name in ("when", "unless", "mode")]
    different += [by(full_step()), by(full_step(unless={(0, -1): np.ones((2, 2), bool)}))]
    assert [different.index(moves) for moves in different] == list(range(len(different)))


def test_rules_come_back_from_a_pickle_and_from_json():
    moves = by(full_step(), RIGHT, wrap="both", links=[((0, 0), (1, 1))], reached_in=[2])
    assert pickle.loads(pickle.dumps(moves)) == moves
    assert json.loads(json.dumps(moves.to_dict())) == moves.to_dict()
    assert ga.Moves(**moves.to_dict()) == moves
    step = moves.steps[0]
    assert ga.Step(step.offset, when=step.when, unless=step.unless, mode=step.mode) == step
    with pytest.raises(AttributeError):
        step.offset = 0, 0


def test_rules_print_as_they_are_written():
    assert repr(by(full_step(), RIGHT, reached_in=[2])) == (
        "Moves(steps=[Step((-1, 0), when={(0, 0): 'open', (1, 0): Tile('H')}, "
        "unless={(0, -1): <mask of shape (2, 2)>}, mode=(1, 2)), Step((0, 1))], reached_in=(2,))"
    )
    assert repr(by(*[RIGHT] * 100)).endswith("Step((0, 1)), <88 more>])")


@posix_only
def test_a_long_search_stops_on_ctrl_c():
    script = """
        offsets = np.argwhere(np.ones((60, 60))) - 30
        moves = ga.Moves(steps=map(ga.Step, offsets))
        try:
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
            ga.distances(np.ones((4000, 4000), bool), (0, 0), moves=moves)
        except KeyboardInterrupt:
            print("stopped")
    """
    assert printed(script) == "stopped"
