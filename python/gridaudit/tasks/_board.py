"""Checking a board: how many cells can be reached from S?"""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np

import gridaudit as ga
from gridaudit._errors import GridError
from gridaudit.tasks._pixels import FLOOR, START, Picture, grown
from gridaudit.tasks._scene import Box, Cell, Scene, Shortcuts, box, cell, level_of

_SIDECAR_SYMBOLS = {"wall": "#", "open": ".", "green": "."}


class Board(Scene):
    """The things counted are the cells of the start's region."""

    task = "reachable_region_size"
    question = "How many cells of a board can be reached from S?"

    @classmethod
    def from_trace(cls, trace: Mapping[str, Any]) -> Self:
        (left, top), (width, height) = cell(trace["origin_px"]), cell(trace["cell_px"])

        def cell_box(at: Cell) -> Box:
            x, y = left + at[1] * width, top + at[0] * height
            return x, y, x + width, y + height

        return cls(trace["grid"], cell(trace["start"]), cell_box, level=level_of(trace))

    @classmethod
    def from_sidecar(cls, sidecar: Mapping[str, Any]) -> Self:
        execution, boxes = sidecar["execution_trace"], sidecar["render_map"]["cell_bboxes_px"]
        colors = execution["color_grid"]
        if strange := {color for line in colors for color in line} - _SIDECAR_SYMBOLS.keys():
            raise ValueError(f"color_grid holds {strange.pop()!r:.40}")
        row, col = start = cell(execution["start_cell"])
        cells = ((r, c, color) for r, line in enumerate(colors) for c, color in enumerate(line))
        if [(r, c) for r, c, color in cells if color == "green"] != [start]:
            raise GridError(f"the start ({row}, {col}) is not the one green cell", "bad_scene")

        def cell_box(at: Cell) -> Box:
            name = f"cell_r{at[0]}_c{at[1]}"
            try:
                return box(boxes[name])
            except (LookupError, TypeError, ValueError):
                raise GridError(f"cell_bboxes_px has no box for {name}", "bad_record") from None

        lines = ["".join(_SIDECAR_SYMBOLS[color] for color in line) for line in colors]
        return cls(lines, start, cell_box)

    @staticmethod
    def box_faults(trace: Mapping[str, Any], picture: Picture) -> list[str]:
        def fits(edges: list[int]) -> bool:
            """Whether it is a light cell with its share of the grid lines on all four sides."""
            inside = grown(edges, -trace["cell_inset_px"])
            return any(picture.extent(role, edges) == inside for role in (FLOOR, START))

        boxes = map(list, trace["annotation_px"])
        return [f"box {edges} does not fit a light cell" for edges in boxes if not fits(edges)]

    def count(self) -> list[Cell]:
        return [(row, col) for row, col in ga.region(self.grid, self.start).cells.tolist()]

    def candidates(self) -> int:
        return "".join(self.lines).count(".")

    def reach(self) -> int:
        return len(self.counted)

    def contract_faults(self) -> Iterator[GridError]:
        answer = len(self.counted)
        yield from self.range_faults("answer", answer, f"the region has {answer} cells")
        if self.candidates() == answer:
            yield GridError("the board has no disconnected light cell", "out_of_contract")

    def shortcuts(self) -> Shortcuts:
        sizes = ga.components(self.grid).sizes
        light, largest = int(sizes.sum()), int(sizes.max())
        diagonal = ga.region_size(self.grid, self.start, connectivity=8)
        row, col = self.start
        beside = ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col))
        inside = ((r, c) for r, c in beside if 0 <= r < len(self.lines) and c >= 0)
        guesses = {
            "count the light cells": light,
            "largest region, ignoring S": largest,
            "commonest region size, ignoring S": int(np.bincount(sizes).argmax()),
            "allow diagonal steps": diagonal,
        }
        return guesses, {
            "the number of light cells": light,
            "the largest region's size": largest,
            "the count with diagonal steps": diagonal,
            "the open cells beside S": sum(self.lines[r][c : c + 1] == "." for r, c in inside),
        }
