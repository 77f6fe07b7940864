import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

import gridaudit as ga
from gridaudit.reports.pictures.looks import LOOKS, Mark

LEDGES = ["--one-way", "^<>v"]
ARROWS = {"^": (-1, 0), "<": (0, -1), ">": (0, 1), "v": (1, 0)}


@pytest.mark.parametrize(
    ("rows", "flags", "size"),
    [
        ("S.>..", "--one-way ^<>v", 5),
        ("S.<..", "--one-way ^<>v", 2),
        ("S^.", "--one-way ^<>v", 2),
        ("S.-..", "--one-way ,-,,", 2),
        ("S#/#<", "--one-way ^<>v --connectivity 8", 1),
        ("S##/#>./#.#", "--one-way ^<>v --connectivity 8", 3),
        ("S#./#>#/.#.", "--one-way ^<>v --connectivity 8", 2),
        ("S#.<", "--one-way ^<>v --wrap horizontal", 3),
        ("S#.>", "--one-way ^<>v --wrap horizontal", 1),
        ("S1#1.#2.2", "--links 12", 4),
        ("3,7,0,7,1", "--start 3 --links 7", 4),
        ("3,1,12,1", "--start 3 --one-way 11,12,13,14", 2),
        ("S.#..", "--wrap both", 4),
        ("S.#..", "--wrap vertical", 2),
        ("S#/#.", "--connectivity 8 --open-sides 1", 1),
    ],
)
def test_the_flags_change_what_is_reached(gridaudit, save, rows, flags, size):
    outcome = gridaudit("region", save(rows.replace("/", "\n")), "--json", *flags.split())
    assert outcome.objects[0]["size"] == size


def test_chests_and_components_take_them_too(gridaudit, save):
    save("C<S1#1C")
    flags = ["map.txt", "--json", *LEDGES, "--links", "1"]
    assert gridaudit("chests", *flags).objects[0]["count"] == 2
    assert gridaudit("components", *flags).objects[0]["sizes"] == [1, 1, 4]


def test_the_terminal_and_the_png_show_ledges_and_links(gridaudit, save):
    save("Sa#ab\n>.<#b\n")
    out = gridaudit("region", "map.txt", *LEDGES, "--links", "ab", "--png", "out.png").out
    assert out.splitlines()[1:] == ["S1#12", ">+<#2", "+ reached  <> ledge  12 link  S start"]
    pixels = np.asarray(Image.open("out.png").convert("RGB"))[:64, :160]
    for mark, cells in (
        (Mark.LEDGE, [[1, 0], [1, 2]]),
        (Mark.LINK, [[0, 1], [0, 3], [0, 4], [1, 4]]),
    ):
        shown = (pixels == LOOKS[mark].colour).all(axis=2).reshape(2, 32, 5, 32).any(axis=(1, 3))
        assert np.argwhere(shown).tolist() == cells


@pytest.mark.parametrize(
    ("row", "flags", "why"),
    [
        ("S.<C", "--one-way ^<>v", "on the wrong side of the ledge at (0, 2)"),
        ("S.<C", "--one-way ^<>v --solid", "on the wrong side of the ledge at (0, 2)"),
        ("SO<C", "--one-way ^<>v", "on the wrong side of the ledge at (0, 2)"),
        ("S>#C", "--one-way ^<>v", "walled off"),
        ("S>OC", "--one-way ^<>v", "remove the blocker at (0, 2)"),
        ("S#CO", "--wrap horizontal --solid", "remove the blocker at (0, 3)"),
        ("S1#1OC", "--links 1 --solid", "remove the blocker at (0, 4)"),
    ],
)
def test_a_missed_chest_is_explained_under_the_same_moves(gridaudit, save, row, flags, why):
    assert gridaudit("chests", save(row), *flags.split()).out.splitlines()[1].endswith(f": {why}")


@pytest.mark.parametrize(
    ("row", "flags", "status", "message"),
    [
        ("S1.", "--links 1", 2, "line 1, column 2: '1' marks 1 cell, but each of --links joins"),
        ("S111#", "--links 1", 2, "column 4: '1' marks 3 cells"),
        ("S1.1", "--links 12", 2, "'2' in --links matches nothing"),
        ("S>.", "--one-way <>", 2, "--one-way takes four symbols"),
        ("S>.", "--one-way ^>>v", 2, "'>' points two ways"),
        ("S..", "--one-way ^<>v", 2, "in --one-way matches nothing"),
        ("S..", "--open-sides 2", 2, "so it needs --connectivity 8"),
    ],
)
def test_a_flag_that_does_not_fit_the_map_is_told(gridaudit, save, row, flags, status, message):
    outcome = gridaudit("region", save(row), *flags.split())
    assert outcome.status == status
    assert message in outcome.err


def walked(cells, connectivity, wrap):
    """The cells that can be reached from (0, 0), by the words of the manual."""
    steps = [
        s
        for s in itertools.product((-1, 0, 1), repeat=2)
        if 0 < np.abs(s).sum() <= connectivity / 4
    ]

    def moved(cell, step):
        return tuple(np.add(cell, step) % cells.shape)

    def is_cut(cell, step):
        leaves = ARROWS.get(cells[cell], step) == step
        return not leaves or np.dot(ARROWS.get(cells[moved(cell, step)], step), step) < 0

    def passes_its_sides(cell, step):
        """Beside a cut, a diagonal step needs a way round."""
        ways = [((step[0], 0), (0, step[1])), ((0, step[1]), (step[0], 0))] * all(step)
        cuts = [is_cut(cell, first) or is_cut(moved(cell, first), then) for first, then in ways]
        sides = (cells[moved(cell, first)] for first, _ in ways)
        return not any(cuts) or any(
            s not in "#O" and not c for s, c in zip(sides, cuts, strict=True)
        )

    seen, queue = {(0, 0)}, [(0, 0)]
    for cell in queue:
        for step in steps:
            to = moved(cell, step)
            if (not wrap and to != tuple(np.add(cell, step))) or cells[to] in "#O" or to in seen:
                continue
            if not is_cut(cell, step) and passes_its_sides(cell, step):
                seen.add(to)
                queue.append(to)
    return seen


@settings(max_examples=100)
@given(
    arrays(
        "U1",
        array_shapes(min_dims=2, max_dims=2, min_side=3, max_side=6),
        elements=st.sampled_from("..C#O^<>v"),
        fill=st.nothing(),
    ),
    st.sampled_from([4, 8]),
    st.sampled_from([None, "both"]),
)
def test_ledges_hold_for_every_step_and_each_explanation_is_true(
    gridaudit, save, cells, connectivity, wrap
):
    cells[0, 0] = "S"
    save("\n".join(map("".join, cells)))
    save('one-way = "^<>v"', "game.toml")
    flags = [
        "--config",
        "game.toml",
        "--connectivity",
        connectivity,
        *["--wrap", wrap] * bool(wrap),
    ]
    lines = re.findall(r"missed (\(.*?\)): (.*)", gridaudit("chests", "map.txt", *flags).out)
    reached = walked(cells, connectivity, wrap)
    assert gridaudit("region", "map.txt", "--json", *flags).objects[0]["size"] == len(reached)
    assert len(lines) == sum(tuple(chest) not in reached for chest in np.argwhere(cells == "C"))
    for written, why in lines:
        chest, *named = (tuple(map(int, c)) for c in re.findall(r"(\d+), (\d+)", written + why))
        lifted = np.where(cells == "O", ".", cells)
        flat = np.where(np.isin(lifted, list(ARROWS)), ".", lifted)
        assert (chest in walked(flat, connectivity, wrap)) == (why != "walled off")
        assert (chest in walked(lifted, connectivity, wrap)) == why.startswith("remove")
        if why.startswith("remove"):
            cleared = cells.copy()
            cleared[tuple(np.transpose(named))] = "."
            assert chest in walked(cleared, connectivity, wrap)
        elif named:
            assert cells[named[0]] in ARROWS


def test_read_maps_gives_the_same_moves(save):
    [level] = ga.read_maps(save("1>1"), one_way="^<>v", links="1", wrap="vertical")
    assert level.moves.links.tolist() == [[[0, 0], [0, 2]], [[0, 2], [0, 0]]]
    assert ga.path_length(level.grid, (0, 1), (0, 0), moves=level.moves) == 2
    assert level.to_dict()["moves"] == level.moves.to_dict()
    assert ga.read_maps(save("S."))[0].moves == ga.Moves()
    with pytest.raises(ga.GridError, match="wrap is 'round'"):
        ga.read_maps("map.txt", wrap="round")
