"""A fill of grids as generators hold them. The peer's time includes converting them."""

import cv2
import numpy as np

import gridaudit as ga
from benchmarks.peers import Start
from benchmarks.race import race
from benchmarks.terrain import Map, cave, with_starts


def opencv(mask: Map, start: Start) -> int:
    return cv2.floodFill(mask, None, (start[1], start[0]), 2)[0]


def by_legend(ids: np.ndarray, start: Start) -> int:
    return ga.region_size(ids, start, walls=(0, 3, 4))


def by_table(ids: np.ndarray, start: Start) -> int:
    return opencv(((ids != 0) & (ids < 3)).view(np.uint8), start)


def run(rng: np.random.Generator) -> None:
    for side, dtypes in ((32, ("int64", "int32", "float32", "float16")), (1024, ("int64",))):
        caves = with_starts(rng, cave, side)[:100]
        floor, wall = (rng.choice(ids, (side, side)) for ids in ([1, 2], [0, 3, 4]))
        for dtype in dtypes:
            cases = [(np.where(cells, floor, wall).astype(dtype), start) for cells, start in caves]
            race(f"{dtype} tile ids, {side}×{side}", cases, by_legend, {"OpenCV": by_table})
    cases = [(cells.tolist(), start) for cells, start in with_starts(rng, cave, 32)]
    peer = {"OpenCV": lambda rows, start: opencv(np.array(rows, np.uint8), start)}
    race("nested lists, 32×32", cases, ga.region_size, peer)
