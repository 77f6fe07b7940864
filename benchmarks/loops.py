"""More Numba peers: what a user writes for the questions that no library answers."""

import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.peers import Ints, Start
from benchmarks.terrain import Map


@numba.njit(inline="always")
def bordered(cells: Map, into: Map) -> Map:
    for y in range(cells.shape[0]):
        for x in range(cells.shape[1]):
            into[np.uint32((y + 1) * (cells.shape[1] + 2) + x + 1)] = cells[y, x]
    return into


@numba.njit(inline="always")
def blank(cells: Map) -> Map:
    return np.zeros((cells.shape[-2] + 2) * (cells.shape[-1] + 2), np.uint8)


@numba.njit(inline="always")
def _search(todo: Map, mark: int, queue: Ints, first: int, goal: int, pitch: int) -> Start:
    """Raise each reached cell's `mark` by one. Returns the steps to `goal`, or else to the
    farthest cells, and `goal` or the first of those."""
    queue[0], todo[first] = first, mark + 1
    done, found, steps, level = 0, 1, -1, 0
    while done < found:
        level, steps = done, steps + 1
        for index in range(level, found):
            here, done = queue[np.uint32(index)], index + 1
            if here == goal:
                return steps, goal
            for move in (-pitch, -1, 1, pitch):
                there = np.uint32(here + move)
                if todo[there] == mark:
                    todo[there], queue[np.uint32(found)] = mark + 1, there
                    found += 1
    return steps, np.int64(queue[level:found].min())


@numba.njit
def regions(stack: Map, sweep_again: bool) -> Ints:
    """Each map's number of regions, or with `sweep_again` its double sweep."""
    todo, pitch = blank(stack), stack.shape[2] + 2
    queue, answers = np.empty(todo.size, np.uint32), np.zeros(len(stack), np.int64)
    for at in range(len(stack)):
        bordered(stack[at], todo)
        for first in range(todo.size):
            if todo[first] == 1:
                far = _search(todo, 1, queue, first, 0, pitch)[1]
                if sweep_again:
                    answers[at] = max(answers[at], _search(todo, 2, queue, far, 0, pitch)[0])
                else:
                    answers[at] += 1
    return answers


@numba.njit
def path_lengths(stack: Map, starts: Ints, goal: Start) -> Ints:
    todo, pitch = blank(stack), stack.shape[2] + 2
    queue, answers = np.empty(todo.size, np.uint32), np.full(len(stack), -1, np.int64)
    last = (goal[0] + 1) * pitch + goal[1] + 1
    for at in range(len(stack)):
        if bordered(stack[at], todo)[last]:
            first = (starts[at, 0] + 1) * pitch + starts[at, 1] + 1
            steps, end = _search(todo, 1, queue, first, last, pitch)
            answers[at] = steps if end == last else -1
    return answers


@numba.njit
def chokepoints(cells: Map) -> NDArray[np.bool_]:
    """Hopcroft and Tarjan's search. Each cell keeps its parent and its next move."""
    floor, pitch = bordered(cells, blank(cells)), cells.shape[1] + 2
    place, low = np.zeros(floor.size, np.uint32), np.zeros(floor.size, np.uint32)
    parent, parts, turn = np.zeros(floor.size, np.uint32), blank(cells), blank(cells)
    moves, count = np.array([-pitch, -1, 1, pitch]), 0
    for root in range(floor.size):
        here = np.uint32(root if floor[root] and not place[root] else 0)
        while here:
            if not place[here]:
                count += 1
                place[here] = low[here] = count
                parts[here] = here != root
            if turn[here] == 4:
                above = parent[here]
                parts[above] += above and low[here] >= place[above]
                low[above], here = min(low[above], low[here]), above
                continue
            there = np.uint32(here + moves[turn[here]])
            turn[here] += 1
            if place[there]:
                low[here] = min(low[here], place[there])
            elif floor[there]:
                parent[there], here = here, there
    return parts.reshape(-1, pitch)[1:-1, 1:-1] > 1


@numba.njit
def fill_with_ledges(cells: Map, barred: Map, start: Start) -> int:
    """`barred` has a bit for each way that a cell cannot be left: up, left, right, down."""
    todo, bars = bordered(cells, blank(cells)), bordered(barred, blank(cells))
    pitch, queue = cells.shape[1] + 2, np.empty(cells.size, np.uint32)
    queue[0] = (start[0] + 1) * pitch + start[1] + 1
    todo[queue[0]], done, found = 0, 0, 1
    while done < found:
        here, done = queue[np.uint32(done)], done + 1
        for way, move in enumerate((-pitch, -1, 1, pitch)):
            there = np.uint32(here + move)
            if todo[there] and not bars[here] >> way & 1:
                todo[there], queue[np.uint32(found)] = 0, there
                found += 1
    return found


@numba.njit
def carve(cells: Map, start: Start, directions: Map, needed: int) -> int:
    """How many of `directions` it takes to visit `needed` cells."""
    floor, fresh, pitch = bordered(cells, blank(cells)), blank(cells) + 1, cells.shape[1] + 2
    moves, here = np.array([-pitch, -1, 1, pitch]), np.uint32((start[0] + 1) * pitch + start[1] + 1)
    fresh[here], left, used = 0, needed - 1, 0
    while left > 0 and used < len(directions):
        there, used = np.uint32(here + moves[directions[np.uint32(used)]]), used + 1
        if floor[there]:
            here, left, fresh[there] = there, left - fresh[there], 0
    return used
