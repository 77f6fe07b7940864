"""Sokoban: the fewest moves beside a Numba queue, and the sizes that the default limit allows."""

import time
from contextlib import suppress

import numba
import numpy as np

import gridaudit as ga
from benchmarks.peers import Ints
from benchmarks.race import race, shown
from benchmarks.terrain import Map

WALL, FLOOR, PLAYER, BOX, GOAL = range(5)
WAYS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
# The side of a room and its boxes, up to where the default limit begins to refuse.
SIZES = {
    "steps": [(8, 4), (10, 6), (32, 3), (100, 2)],
    "solvable": [(8, 4), (16, 16), (24, 24), (32, 40)],
}
Cell = tuple[int, int]


@numba.njit
def numba_moves(levels: Map) -> Ints:
    """A queue that pushes no box into a corner, for at most 64 cells inside the walls."""
    answers, pitch = np.full(len(levels), -1), levels.shape[2]
    for at in range(len(levels)):
        tiles = levels[at].ravel()
        bit = np.where(tiles != WALL, 1 << (np.cumsum(tiles != WALL) - 1), 0)
        first = bit[tiles == BOX].sum(), np.argmax(tiles == PLAYER)
        goals, queue, met = bit[tiles == GOAL].sum(), [(first[0], first[1], 0)], {first}
        for boxes, player, moves in queue:
            if not boxes & ~goals:
                answers[at] = moves
                break
            for way in (-pitch, -1, 1, pitch):
                near, far, after = player + way, player + 2 * way, boxes
                if boxes & bit[near]:
                    if tiles[far] == WALL or boxes & bit[far]:
                        continue
                    in_row = tiles[far - 1] and tiles[far + 1]
                    if not (
                        tiles[far] == GOAL or in_row or (tiles[far - pitch] and tiles[far + pitch])
                    ):
                        continue
                    after ^= bit[near] | bit[far]
                if tiles[near] != WALL and (after, near) not in met:
                    met.add((after, near))
                    queue.append((after, near, moves + 1))
    return answers


def candidates(rng: np.random.Generator, count: int, side: int, walls: float, boxes: int) -> Map:
    """Random levels inside a wall, with no box against it."""
    levels = np.pad(rng.random((count, side, side)) > walls, [(0, 0), (1, 1), (1, 1)]).astype("u1")
    for level in levels:
        inner = rng.permutation(np.argwhere(level[2:-2, 2:-2] >= 0) + 2)
        level[tuple(inner[:boxes].T)] = BOX
        free = rng.permutation(np.argwhere(level == FLOOR))
        level[tuple(free[: boxes + 1].T)] = [PLAYER] + [GOAL] * boxes
    return levels


def pulled(
    rng: np.random.Generator, side: int, count: int
) -> tuple[Map, Cell, list[Cell], list[Cell]]:
    """A room that is a fifth walls, whose boxes have been pulled off their goals 30 times each."""
    room = ga.components(rng.random((side, side)) > 0.2).largest
    player, *goals = map(tuple, rng.permutation(room.cells)[: count + 1].tolist())
    boxes = list(goals)
    for box, way in rng.integers([count, 4], size=(30 * count, 2)).tolist():
        reach = ga.region(room.mask, player, blocked=boxes)
        near, far = (
            (boxes[box][0] + n * WAYS[way][0], boxes[box][1] + n * WAYS[way][1]) for n in (1, 2)
        )
        if near in reach and far in reach:
            boxes[box], player = near, far
    return room.mask, player, boxes, goals


def ours(levels: Map) -> Ints:
    return ga.batch.push_steps(levels, *map(ga.Tile, (PLAYER, BOX, GOAL)), walls=[WALL], threads=1)


def run(rng: np.random.Generator) -> None:
    for count, side, walls, boxes in (3000, 5, 0.15, 2), (30, 7, 0.2, 3):
        cases = [(candidates(rng, count, side, walls, boxes),)]
        name = f"push_steps, {side}×{side}, {boxes} boxes"
        race(name, cases, ours, {"Numba": numba_moves}, per=count)
    for answer, sizes in SIZES.items():
        for side, boxes in sizes:
            times = []
            for level in [pulled(rng, side, boxes) for _ in range(10)]:
                began = time.process_time()
                with suppress(ga.GridError):
                    assert getattr(ga.push(*level), answer) >= 0
                    times.append(time.process_time() - began)
            label, median = (
                f"{answer}, {side}×{side}, {boxes} boxes",
                shown(np.median(times or [np.nan])),
            )
            print(f"  {label:38}{median} median, {10 - len(times)} of 10 too complex", flush=True)
