"""`read_maps`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, BinaryIO, Literal

from gridaudit._errors import GridError
from gridaudit.maps.map.map import Map
from gridaudit.maps.run import Input, Run

Path = str | os.PathLike[str]
Symbols = str | int | Iterable[str | int]
Pairs = str | Iterable[str | tuple[Symbols, Symbols]] | Mapping[Any, Symbols]
Lengths = str | Sequence[float]


def read_maps(
    path: Path | Iterable[Path],
    *,
    passable: Symbols | None = None,
    walls: Symbols | None = None,
    start: Symbols | None = None,
    targets: Symbols | None = None,
    blockers: Symbols | None = None,
    labels: Literal["none", "header", "index", "both"] | None = None,
    format: str | None = None,
    goal: Symbols | None = None,
    lock: Pairs | None = None,
    spent_lock: Pairs | None = None,
    one_way: str | Sequence[Symbols | None] | None = None,
    links: Symbols | None = None,
    connectivity: int = 4,
    open_sides: int = 0,
    wrap: Literal["horizontal", "vertical", "both"] | None = None,
    level: str | Iterable[str] | None = None,
    skip_level: str | Iterable[str] | None = None,
    world: bool = False,
    start_level: str | None = None,
    portal: Pairs | None = None,
    switch: Pairs | None = None,
    forced: Symbols | None = None,
    jump: Lengths | None = None,
    body: Lengths | None = None,
    air_jumps: int | None = None,
    ladders: Symbols | None = None,
    hatches: bool = False,
    platforms: Symbols | None = None,
    drop_through: bool = False,
    deadly: Symbols | None = None,
) -> list[Map]:
    """Read every map in a text, table, JSON, `.npy`, Sokoban, Tiled, LDtk or picture file.

    By default `#` and 0 are walls, `.` and 1 are floor, `S` or `@` is the start, `C` a target and
    `O` a blocker. Moving AI and Sokoban maps keep the legends of their formats. Each legend option
    takes a string, as its flag does, or a collection: of characters, numbers, ranges such as
    `"10-40"`, colours such as `"#ff0000"`, or the names that an editor gives.

    Args:
        path: The file, or a list of files.
        passable: The floor. Given alone, it makes every other symbol a wall.
        walls: The walls. Given alone, it makes every other symbol floor.
        start: The start's symbols, or its cell as a pair of numbers `(row, col)`.
        targets: The targets' symbols.
        blockers: The blockers' symbols.
        labels: Whether a table has a header row, an index column, both or none. Needed only where
            the file does not show it.
        format: `"text"`, `"table"`, `"json"`, `"python"`, `"npy"`, `"movingai"`, `"sokoban"`,
            `"tiled"`, `"ldtk"` or `"picture"`. By default the file's first bytes decide, or else
            its extension, or else its content.
        goal: The goal's symbols, or its cell. In a world, a cell is `(level, row, col)`.
        lock: Keys that are kept, and their doors: `"k=D"`, a list of such, or `{"k": "D"}`.
        spent_lock: The same for keys that opening a door uses up.
        one_way: The ledges that can be left only up, left, right and down, as in `"^<>v"`.
        links: Symbols that each mark two cells, which are joined both ways.
        connectivity: 4, or 8 to allow diagonal steps.
        open_sides: How many of the two cells beside a diagonal step must be open.
        wrap: Which opposite edges are joined.
        level: A glob, or several. Only the levels whose names match are read.
        skip_level: A glob, or several, for the levels to leave out.
        world: Whether to join all the levels into one map. A file of many placed levels with just
            one start is joined anyway.
        start_level: The level of a world that the start is in.
        portal: Objects that are a step one way, and the field that refers to the object where it
            ends, as in `"Door=link"`; or three that name a level, a row and a column.
        switch: Objects that open others for good, and the field that refers to those, as in
            `"Button=targets"`.
        forced: The links and portals that fire when they are stepped on.
        jump: The height and the distance of a jump, in tiles. It makes the map a side view.
        body: The player's width and height in a side view, in tiles.
        air_jumps: How many more times the player can jump before landing.
        ladders: What can be climbed or swum in.
        hatches: Whether a ladder leads through the one wall above its top.
        platforms: What holds the player only from above.
        drop_through: Whether the player can drop through a platform.
        deadly: What kills the player.

    Returns:
        A list with a `Map` for each level, or with one for a world.

    Raises:
        GridError: A file is damaged, ambiguous or too large, or an option matches nothing in any
            file. The message gives the place, the cause and the option that settles it.
        OSError: A file cannot be read.

    Examples:
        >>> import gridaudit as ga, pathlib
        >>> _ = pathlib.Path("level.txt").write_text("; Cellar\\nS.OC\\nC###\\n")
        >>> [level] = ga.read_maps("level.txt")
        >>> level
        <Map name='Cellar' shape=(2, 4) start=(0, 0) targets=2 blocked=1>
        >>> ga.reachable(level.grid, level.start, level.targets, blocked=level.blocked).count
        1
    """
    run = Run(locals())
    paths = map(os.fsdecode, [path] if isinstance(path, str | bytes | os.PathLike) else path)
    inputs = [Input(each, each, partial(_opened, each)) for each in paths]
    if not inputs:
        raise GridError("path is an empty list, so there is no map to read", "no_map")
    maps = []
    for read in run.read(inputs):
        if isinstance(read, Exception):
            raise read
        maps += [Map(plan) for _, plan in read.plans]
    return maps


def _opened(path: str) -> BinaryIO:
    return open(path, "rb")
