"""Checking a dungeon: how many chests can the player reach?"""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np

import gridaudit as ga
from gridaudit._errors import GridError
from gridaudit.tasks._pixels import BOULDER, CHEST, START, Picture, grown
from gridaudit.tasks._scene import Cell, Scene, Shortcuts, box, cell, check_shape, integer, level_of

# How far a short-sighted guesser follows the floor, from the player and from each chest.
_SIGHT = 6


class Dungeon(Scene):
    """The targets are the chests, and the things counted are those that the player reaches."""

    task = "reachable_chest_count"
    question = "How many chests of a dungeon can the player reach?"

    @classmethod
    def from_trace(cls, trace: Mapping[str, Any]) -> Self:
        chests = [cell(chest["cell"]) for chest in trace["chests"]]
        boxes = dict(zip(chests, (box(chest["bbox"]) for chest in trace["chests"]), strict=True))
        return cls(trace["grid"], cell(trace["start"]), boxes.__getitem__, chests, level_of(trace))

    @classmethod
    def from_sidecar(cls, sidecar: Mapping[str, Any]) -> Self:
        renderer, layout = sidecar["execution_trace"]["renderer"], sidecar["scene_ir"]
        rows, cols = integer(renderer["grid_rows"]), integer(renderer["grid_cols"])
        check_shape(rows, cols)

        def tile(pair: object) -> Cell:
            x, y = cell(pair)
            if not (0 <= x < cols and 0 <= y < rows):
                raise GridError(f"the tile at x {x}, y {y} is outside the map", "bad_scene")
            return y, x

        grid = [["#"] * cols for _ in range(rows)]
        for symbol, key in ((".", "floor_tiles"), ("O", "blocked_tiles")):
            for row, col in map(tile, layout[key]):
                grid[row][col] = symbol
        chests = {name: tile(pair) for name, pair in renderer["chest_tile_map"].items()}
        drawn = sidecar["render_map"]["chest_bboxes_px"]
        boxes = {at: box(drawn[name]) for name, at in chests.items()}
        start = tile(renderer["player_tile"])
        return cls(list(map("".join, grid)), start, boxes.__getitem__, list(chests.values()))

    @staticmethod
    def box_faults(trace: Mapping[str, Any], picture: Picture) -> list[str]:
        faults = []
        things = [
            *((CHEST, chest) for chest in trace["chests"]),
            *((BOULDER, boulder) for boulder in trace["blockers"]),
            (START, trace["player"]),
        ]
        for role, thing in things:
            # One pixel more than the cell, to notice an object that spills out of it.
            drawn = picture.extent(role, grown(picture.cell_box(*thing["cell"]), 1))
            if drawn != list(thing["bbox"]):
                faults.append(f"{thing['id']} has the box {thing['bbox']}, but is drawn at {drawn}")
        chests = [list(chest["bbox"]) for chest in trace["chests"]]
        strays = (edges for edges in map(list, trace["annotation_px"]) if edges not in chests)
        return faults + [f"box {edges} does not fit a chest" for edges in strays]

    def count(self) -> list[Cell]:
        reached = ga.reachable(self.grid, self.start, self.targets).reached
        return [self.targets[at] for at in reached]

    def candidates(self) -> int:
        return len(self.targets)

    def reach(self) -> frozenset[Cell]:
        return frozenset(self.counted)

    def contract_faults(self) -> Iterator[GridError]:
        total = len(self.targets)
        yield from self.range_faults("total_chest_count", total, f"there are {total} chests")
        if len(set(self.targets)) < total:
            yield GridError("two chests share a cell", "bad_scene")
        for row, col in self.targets:
            if self.lines[row][col] != ".":
                yield GridError(f"the chest at ({row}, {col}) is not on open floor", "bad_scene")
                return

    def shortcuts(self) -> Shortcuts:
        chests = self.targets
        total, boulders = len(chests), "".join(self.lines).count("O")
        clear = sum(not self._boulders_near(chest, 3) for chest in chests)
        largest, second = self._chests_by_region()
        steps = ga.distances(self.grid, self.start)
        in_sight = sum(0 <= int(steps[chest]) <= 2 * _SIGHT for chest in chests)
        row, col = self.start
        near = sum(abs(r - row) + abs(c - col) <= 2 * _SIGHT for r, c in chests)
        guesses = {
            "chests minus boulders": max(total - boulders, 0),
            "count the chests": total,
            "chests with no boulder within 3 cells": clear,
            "largest region's chests, ignoring the player": largest,
        }
        return guesses, {
            "the numbers of chests and boulders": (total, boulders),
            "the boulders near the player": self._boulders_near(self.start, 4),
            "the chests with no boulder near": (total, clear),
            "the chests of each region, ignoring the player": (total, largest, second),
            "the chests near the player, through walls": (total, near),
            f"{_SIGHT} steps around the player and each chest": (total, in_sight, near),
        }

    def _boulders_near(self, at: Cell, radius: int) -> int:
        row, col = at
        left, right = max(col - radius, 0), col + radius + 1
        lines = self.lines[max(row - radius, 0) : row + radius + 1]
        return sum(line.count("O", left, right) for line in lines)

    def _chests_by_region(self) -> tuple[int, int]:
        """How many chests the largest region holds, and the second largest."""
        regions = ga.components(self.grid)
        owners = [int(regions.labels[chest]) for chest in self.targets]
        counts = [owners.count(at + 1) for at in np.argsort(-regions.sizes, kind="stable")[:2]]
        return counts[0], sum(counts[1:])
