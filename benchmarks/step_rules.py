"""Step rules given as data, beside Numba loops that have the same rules written into them."""

import runpy
from functools import partial
from pathlib import Path

import numba
import numpy as np

import gridaudit as ga
from benchmarks.loops import blank, bordered
from benchmarks.peers import Ints, Start
from benchmarks.race import race
from benchmarks.terrain import Map

RECIPES = Path(__file__).parents[1] / "examples" / "step_rules"
WALL, AIR, LADDER = range(3)


def climber() -> ga.Moves:
    on_ladder, steps = {(0, 0): ga.Tile(LADDER)}, [ga.Step((1, 0))]
    steps += [ga.Step(way, when=on_ladder) for way in ((-1, 0), (0, -1), (0, 1))]
    steps += [ga.Step(way, unless={(1, 0): ga.Tile(AIR)}) for way in ((0, -1), (0, 1))]
    return ga.Moves(steps=steps)


@numba.njit
def climbed(stack: Map, start: Start) -> Ints:
    tiles, pitch = blank(stack), stack.shape[2] + 2
    marks, queue = np.full(tiles.size, -1, np.int32), np.empty(tiles.size, np.uint32)
    sizes = np.empty(len(stack), np.int64)
    for at in range(len(stack)):
        bordered(stack[at], tiles)
        queue[0], done, found = (start[0] + 1) * pitch + start[1] + 1, 0, 1
        marks[queue[0]] = at
        while done < found:
            here, done = queue[np.uint32(done)], done + 1
            climbs = tiles[here] == LADDER
            walks = climbs or tiles[np.uint32(here + pitch)] != AIR
            for move, may in ((pitch, True), (-pitch, climbs), (-1, walks), (1, walks)):
                there = np.uint32(here + move)
                if may and tiles[there] != WALL and marks[there] != at:
                    marks[there], queue[np.uint32(found)] = at, there
                    found += 1
        sizes[at] = found
    return sizes


@numba.njit
def turned(stack: Map, start: Start, goal: Start) -> Ints:
    """A state is four times the cell, plus the quarter turns from facing right."""
    floor, pitch = blank(stack), stack.shape[2] + 2
    steps, queue = np.empty(4 * floor.size, np.int32), np.empty(4 * floor.size, np.uint32)
    lengths, ahead = np.full(len(stack), -1), (4, 4 * pitch, -4, -4 * pitch)
    end = (goal[0] + 1) * pitch + goal[1] + 1
    for at in range(len(stack)):
        if not bordered(stack[at], floor)[end]:
            continue
        queue[0], done, found = 4 * ((start[0] + 1) * pitch + start[1] + 1), 0, 1
        steps[:], steps[queue[0]] = -1, 0
        while done < found:
            here, done = np.int64(queue[np.uint32(done)]), done + 1
            if here >> 2 == end:
                lengths[at] = steps[here]
                break
            for there in (
                here + ahead[here & 3],
                here & ~3 | here + 1 & 3,
                here & ~3 | here + 3 & 3,
            ):
                if floor[np.uint32(there >> 2)] and steps[np.uint32(there)] < 0:
                    steps[np.uint32(there)], queue[np.uint32(found)] = (
                        steps[np.uint32(here)] + 1,
                        there,
                    )
                    found += 1
    return lengths


def run(rng: np.random.Generator) -> None:
    levels = rng.choice([WALL, AIR, LADDER], (3000, 22, 32), p=[0.15, 0.45, 0.4]).astype("u1")
    levels[:, 0, 16], moves = LADDER, climber()
    ours = partial(ga.batch.region_size, walls=[WALL], moves=moves, threads=1)
    race("ladders and falls, 22×32", [(levels, (0, 16))], ours, {"Numba": climbed}, per=len(levels))
    cases = [(level, (0, 16)) for level in levels[:300]]
    peer = {"Numba": lambda level, start: climbed(level[None], start)[0]}
    race("the same, one at a time", cases, partial(ga.region_size, walls=[WALL], moves=moves), peer)

    mazes = (rng.random((10_000, 13, 13)) < 0.7).astype("u1")
    mazes[:, 6, 6], moves = 1, runpy.run_path(str(RECIPES / "turning.py"))["turner"](0)
    ours = partial(ga.batch.path_length, moves=moves, threads=1)
    race(
        "a player who turns, 13×13",
        [(mazes, (6, 6), (12, 12))],
        ours,
        {"Numba": turned},
        per=len(mazes),
    )
