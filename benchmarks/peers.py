"""The peers, each called in the quickest way that we know."""

import cc3d
import cv2
import numba
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from benchmarks.terrain import Map

cv2.setNumThreads(1)

Start = tuple[int, int]
Ints = NDArray[np.integer]


def scipy_labels(cells: Map) -> Ints:
    return ndimage.label(cells)[0]


def cc3d_labels(cells: Map) -> Ints:
    return cc3d.connected_components(cells, connectivity=4, binary_image=True)


def opencv_labels(cells: Map) -> Ints:
    return cv2.connectedComponents(cells, connectivity=4)[1]


def opencv_sizes(cells: Map) -> Ints:
    return cv2.connectedComponentsWithStats(cells, connectivity=4)[2][1:, cv2.CC_STAT_AREA]


def opencv_fill(cells: Map, start: Start) -> int:
    """OpenCV paints over its input, so a caller who keeps the map must copy it."""
    return cv2.floodFill(cells.copy(), None, (start[1], start[0]), 2)[0]


def label_fill(labels: Ints, start: Start) -> int:
    return np.count_nonzero(labels == labels[start])


@numba.njit(inline="always")
def _breadth_first(cells: Map, row: int, col: int, todo: Map, queue: Ints, steps: Ints) -> int:
    """Search inside a border of walls; `steps` is filled unless it is empty. Returns the size."""
    pitch = cells.shape[1] + 2
    for y in range(cells.shape[0]):
        for x in range(cells.shape[1]):
            todo[np.uint32((y + 1) * pitch + x + 1)] = cells[y, x]
    queue[0] = (row + 1) * pitch + col + 1
    todo[queue[0]] = 0
    if steps.size:
        steps[queue[0]] = 0
    done, found = 0, 1
    while done < found:
        here = queue[np.uint32(done)]
        done += 1
        for move in (-pitch, -1, 1, pitch):
            there = np.uint32(here + move)
            if todo[there]:
                todo[there] = 0
                queue[np.uint32(found)] = there
                found += 1
                if steps.size:
                    steps[there] = steps[here] + 1
    return found


@numba.njit(inline="always")
def _scratch(shape: tuple[int, int]) -> tuple[Map, Ints]:
    padded = (shape[0] + 2) * (shape[1] + 2)
    return np.zeros(padded, np.uint8), np.empty(padded, np.uint32)


@numba.njit
def numba_fill(cells: Map, start: Start) -> int:
    todo, queue = _scratch(cells.shape)
    return _breadth_first(cells, start[0], start[1], todo, queue, np.empty(0, np.int32))


@numba.njit
def numba_fills(stack: Map, starts: Ints) -> Ints:
    todo, queue = _scratch(stack.shape[1:])
    sizes, no_steps = np.empty(len(stack), np.int64), np.empty(0, np.int32)
    for at in range(len(stack)):
        sizes[at] = _breadth_first(stack[at], starts[at, 0], starts[at, 1], todo, queue, no_steps)
    return sizes


@numba.njit
def numba_distances(cells: Map, start: Start) -> Ints:
    todo, queue = _scratch(cells.shape)
    steps = np.full(todo.size, -1, np.int32)
    _breadth_first(cells, start[0], start[1], todo, queue, steps)
    return steps.reshape(cells.shape[0] + 2, -1)[1:-1, 1:-1]
