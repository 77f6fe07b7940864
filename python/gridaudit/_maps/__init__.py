"""Map files as people save them.

A format finds the marks that the `Legend` names in each of a file's maps; `place` makes a `Map`.
"""

import os
import warnings
from collections.abc import Sequence
from typing import BinaryIO, Literal

from gridaudit._errors import GridError
from gridaudit._maps._file import File
from gridaudit._maps._formats import FORMATS
from gridaudit._maps._legend import Legend, Locks, Symbols
from gridaudit._maps._lines.labels import LABELS
from gridaudit._maps._map import Map
from gridaudit._maps._placing import place
from gridaudit._maps._source import MAX_FILE_BYTES, read_bytes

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
    format: str | None = None,
    goal: Symbols | None = None,
    lock: Locks | None = None,
    spent_lock: Locks | None = None,
    one_way: str | Sequence[Symbols | None] | None = None,
    links: Symbols | None = None,
    connectivity: int = 4,
    open_sides: int = 0,
    wrap: Literal["horizontal", "vertical", "both"] | None = None,
) -> list[Map]:
    """Read every map in a text, table, JSON, `.npy`, Sokoban, Tiled, LDtk or picture file.

    By default `#` and 0 are walls, `.` and 1 are floor, `S` or `@` is the start, `C` a target and
    `O` a blocker. Moving AI and Sokoban maps keep the legends of their formats. Each legend option
    takes a string, as its flag does, or a collection: of characters, numbers, ranges such as
    `"10-40"`, colours such as `"#ff0000"`, or the names that an editor gives.

    Args:
        path: The file.
        passable: The floor. Given alone, it makes every other symbol a wall.
        walls: The walls. Given alone, it makes every other symbol floor.
        start: The start's symbols, or its cell as a pair of numbers `(row, col)`.
        targets: The targets' symbols.
        blockers: The blockers' symbols.
        labels: Whether a table has a header row, an index column, both or none. Needed only where
            the file does not show it.
        format: `"text"`, `"table"`, `"json"`, `"python"`, `"npy"`, `"movingai"`, `"sokoban"`,
            `"tiled"`, `"ldtk"` or `"picture"`. By default the content and the extension decide.
        goal: The goal's symbols, or its cell.
        lock: Keys that are kept, and their doors: `"k=D"`, a list of such, or `{"k": "D"}`.
        spent_lock: The same for keys that opening a door uses up.
        one_way: The ledges that can be left only up, left, right and down, as in `"^<>v"`.
        links: Symbols that each mark two cells, which are joined both ways.
        connectivity: As in `Moves`.
        open_sides: As in `Moves`.
        wrap: As in `Moves`.

    Raises:
        GridError: The file is damaged, ambiguous or too large. The message gives the place.
        OSError: The file cannot be read.

    Warns:
        UserWarning: The legend may have been meant another way. The message says what settles it.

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
    legend = Legend(
        {
            "passable": passable,
            "walls": walls,
            "start": start,
            "targets": targets,
            "blockers": blockers,
            "goal": goal,
            "lock": lock,
            "spent_lock": spent_lock,
            "one_way": one_way,
            "links": links,
            "connectivity": connectivity,
            "open_sides": open_sides,
            "wrap": wrap,
        }
    )
    legend.choice("labels", labels, tuple(LABELS), "bad_legend")
    legend.choice("format", format, sorted(FORMATS))
    source = os.fsdecode(path)
    with open(source, "rb") as stream:
        maps = read_stream(stream, source, legend, labels, format)
    for message in legend.doubts.take(last=True):
        warnings.warn(message, stacklevel=2)
    return maps


def read_stream(
    stream: BinaryIO, source: str, legend: Legend, labels: str | None, format: str | None = None
) -> list[Map]:
    """The maps in an open file, which messages call `source`. Warnings are left in the legend."""
    named = format is not None
    file = File(read_bytes(stream, source, MAX_FILE_BYTES), source, legend, labels, named=named)
    chosen = FORMATS[format] if format else next(f for f in FORMATS.values() if f.recognises(file))
    maps = [place(marked, legend) for marked in chosen.read(file)]
    if not maps:
        raise GridError(
            f"{source}: no map found; if the lines are rows, name their symbols in "
            f"{legend.sides('and')}",
            "no_map",
        )
    return maps
