"""Map files as people save them.

A reader for each format makes `Tiles`, a rectangle of symbols; the `Legend` makes that a `Map`.
"""

import os
from collections.abc import Iterator
from pathlib import PurePath
from typing import BinaryIO, Literal

from gridaudit._errors import GridError
from gridaudit._maps._json import is_json, read_json
from gridaudit._maps._labels import LABELS
from gridaudit._maps._legend import Legend, Symbols
from gridaudit._maps._map import Map, apply_legend
from gridaudit._maps._movingai import is_moving_ai, read_moving_ai
from gridaudit._maps._npy import MAGIC, read_npy
from gridaudit._maps._source import MAX_FILE_BYTES, decode, read_bytes
from gridaudit._maps._table import find_separator, read_table
from gridaudit._maps._text import read_text
from gridaudit._maps._tiles import Tiles

__all__ = ["Map", "read_maps", "read_stream"]


def read_maps(
    path: str | os.PathLike[str],
    *,
    passable: Symbols | None = None,
    walls: Symbols | None = None,
    start: Symbols | None = None,
    targets: Symbols | None = None,
    blockers: Symbols | None = None,
    labels: Literal["none", "header", "index", "both"] | None = None,
) -> list[Map]:
    """Read every map in a text, Moving AI, CSV, TSV, JSON or `.npy` file.

    By default `#` and 0 are walls, `.` and 1 are floor, `S` or `@` is the start, `C` a target and
    `O` a blocker. A Moving AI map keeps the legend of its format. Each legend option takes a string
    of characters or a collection of values.

    Args:
        path: The file.
        passable: The floor. Given alone, it makes every other symbol a wall.
        walls: The walls. Given alone, it makes every other symbol floor.
        start: The start's symbols, or its cell as a pair of numbers `(row, col)`.
        targets: The targets' symbols.
        blockers: The blockers' symbols.
        labels: Whether a table has a header row, an index column, both or none. Needed only where
            the file does not show it.

    Raises:
        GridError: The file is damaged, ambiguous or too large. The message gives the place.
        OSError: The file cannot be read.

    >>> import pathlib, tempfile
    >>> import gridaudit as ga
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "level.txt")
    ...     _ = path.write_text("; Cellar\\nS.OC\\nC###\\n")
    ...     [level] = ga.read_maps(path)
    >>> level
    <Map name='Cellar' shape=(2, 4) start=(0, 0) targets=2 blocked=1>
    >>> ga.reachable(level.grid, level.start, level.targets, blocked=level.blocked).count
    1
    """
    source = os.fsdecode(path)
    if labels is not None and labels not in LABELS:
        choices = ", ".join(map(repr, LABELS))
        raise GridError(f"labels is {labels!r}, not one of {choices}", "bad_legend")
    legend = Legend(
        {
            "passable": passable,
            "walls": walls,
            "start": start,
            "targets": targets,
            "blockers": blockers,
        }
    )
    with open(source, "rb") as stream:
        return read_stream(stream, source, legend, labels)


def read_stream(stream: BinaryIO, source: str, legend: Legend, labels: str | None) -> list[Map]:
    """The maps in an open file, which messages call `source`."""
    maps = [apply_legend(tiles, legend) for tiles in _tiles(stream, source, legend, labels)]
    if not maps:
        raise GridError(
            f"{source}: no map found; if the lines are rows, name their symbols in "
            f"{legend.sides('and')}",
            "no_map",
        )
    return maps


def _tiles(stream: BinaryIO, source: str, legend: Legend, labels: str | None) -> Iterator[Tiles]:
    # The content decides the format wherever it can: standard input has no name.
    suffix = PurePath(source).suffix.lower()
    data = read_bytes(stream, source, MAX_FILE_BYTES)
    if data.startswith(MAGIC):
        return read_npy(data, source)
    if suffix == ".npy" and data:
        raise GridError(f"{source}: not a .npy array; write one with np.save", "bad_file")
    text = decode(data, source)
    del data
    if not text or text.isspace():
        raise GridError(f"{source}: the file is empty", "no_map")
    if is_json(text, suffix, legend):
        return read_json(text, source, legend)
    lines = text.split("\n")
    if is_moving_ai(lines):
        return read_moving_ai(lines, source)
    if separator := find_separator(lines, suffix, source, legend):
        return read_table(lines, separator, source, legend, labels)
    return read_text(lines, source, legend)
