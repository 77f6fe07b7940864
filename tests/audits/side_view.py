"""Levels that are seen from the side: drawn as text, or at random."""

from random import Random

import numpy as np
from hypothesis import strategies as st

import gridaudit as ga

SCENERY = {"ladders": ga.Tile("H"), "platforms": ga.Tile("="), "deadly": ga.Tile("^")}


def jumping(height=2, distance=3, links=(), cuts=(), **options):
    """The keywords for a level in which `H` is a ladder, `=` a platform and `^` deadly."""
    jump = ga.Jump(height, distance, **SCENERY | options)
    return {"walls": "#", "moves": ga.Moves(jump=jump, links=links, cuts=cuts)}


def solved(api, rows, *, spent=False, solid=False, lenient=False, **jump):
    """`S` start, `C` target, `E` goal, `k` key and `D` door."""
    goal = ga.Tile("E") if "E" in "".join(rows) else None
    options = {"locks": [ga.Lock(ga.Tile("k"), ga.Tile("D"), spent=spent)], "solid": solid}
    options |= {"goal": goal, "allow_blocked_start": lenient}
    return api.solve(rows, ga.Tile("S"), ga.Tile("C"), **options, **jumping(**jump))


def random_level(chance, shape, things):
    """The rows, with a start on the ground and each of `things`; and the keywords of `jumping`."""
    rows, cols = shape
    weights = [16, chance.choice([2, 5]), *chance.choices([0, 1], k=3)]
    tiles = np.reshape(chance.choices(".#H=^", weights, k=rows * cols), shape)
    tiles[-1] = chance.choices("#.", [4, 1], k=cols)
    row, col = chance.randrange(rows - 1), chance.randrange(cols)
    tiles[row : row + 2, col] = "S", "#"
    others = [
        cell for cell in np.ndindex(rows - 1, cols) if cell not in ((row, col), (row + 1, col))
    ]
    for thing, cell in zip(things, chance.sample(others, len(things)), strict=True):
        tiles[cell] = thing
    links = [chance.sample(others, 2) for _ in range(chance.choice([0, 0, 1]))]
    forced = [cell for cell, _ in links if chance.random() < 0.5]
    cuts = [
        (cell, near)
        for cell in forced
        for near in np.ndindex(shape)
        if np.abs(np.subtract(cell, near)).sum() == 1
    ]
    jump = {
        "height": chance.uniform(0.3, min(rows / 3, 4)),
        "distance": chance.uniform(0.5, cols / 2.5),
        "body": chance.choice([(0.75, 0.875)] * 4 + [(0.5, 0.5), (1, 1), (0.9, 1.3), (1.2, 0.7)]),
        "air_jumps": chance.choice([0, 0, 0, 1]),
        "drop_through": chance.random() < 0.5,
    }
    return list(map("".join, tiles)), jump | {"links": links, "cuts": cuts}


@st.composite
def side_levels(draw, shapes, things=("",)):
    chance = Random(draw(st.integers(0, 2**32)))
    return random_level(chance, chance.choice(shapes), chance.choice(things))
