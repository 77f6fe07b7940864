"""Reading files: how worlds and links scale, and a printed grid beside the same cells as CSV."""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import gridaudit as ga
from benchmarks.race import race
from benchmarks.scaling import compare

SIDE = 16
PORTALS_IN_A_LEVEL = 10


def entity(name: str, iid: str, cell: int, **fields: object) -> dict[str, Any]:
    row, col = divmod(cell, SIDE - 2)
    return {
        "__identifier": name,
        "iid": iid,
        "px": [16 * (col + 1), 16 * (row + 1)],
        "width": 16,
        "height": 16,
        "fieldInstances": [{"__identifier": k, "__value": v} for k, v in fields.items()],
    }


def save_project(path: Path, rooms: list[list[dict[str, Any]]]) -> Path:
    """An LDtk project of walled rooms, far apart, each with some entities."""
    walls = np.pad(np.zeros((SIDE - 2, SIDE - 2), int), 1, constant_values=1).ravel().tolist()
    size = {"__gridSize": 16, "__cWid": SIDE, "__cHei": SIDE}
    levels = [
        {
            "identifier": f"Room{number}",
            "worldX": 160_000 * (number % 50),
            "worldY": 160_000 * (number // 50),
            "pxWid": 16 * SIDE,
            "pxHei": 16 * SIDE,
            "layerInstances": [
                {"__identifier": "Walls", "__type": "IntGrid", **size, "intGridCsv": walls},
                {"__identifier": "Things", "__type": "Entities", **size, "entityInstances": things},
            ],
        }
        for number, things in enumerate(rooms)
    ]
    path.write_text(json.dumps({"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels}))
    return path


def world(rng: np.random.Generator, folder: Path, count: int) -> Path:
    """Each room has a chest, a portal to the next room, and more that lead anywhere."""
    rooms = []
    for number in range(count):
        ends = [(number + 1) % count, *rng.integers(count, size=PORTALS_IN_A_LEVEL - 1).tolist()]
        portals = [
            entity("Door", f"{number}-{n}", 3 * n, link={"entityIid": f"{end}-{n}"})
            for n, end in enumerate(ends)
        ]
        rooms.append([*portals, entity("Chest", f"chest{number}", 100)])
    rooms[0].append(entity("Player", "player", 150))
    return save_project(folder / f"world{count}.ldtk", rooms)


def check_world(path: Path) -> None:
    [game] = ga.read_maps(path, walls="Walls", start="Player", targets="Chest", portal="Door=link")
    report = game.solve()
    assert (report.winnable, report.can_get_stuck) == (True, False)
    assert str(report)


def links(folder: Path, count: int) -> partial[list[ga.Map]]:
    names = [f"Stairs{number}" for number in range(count)]
    ends = [entity(name, name, n % 196) for n, name in enumerate(names * 2)]
    path = save_project(folder / f"links{count}.ldtk", [ends])
    return partial(ga.read_maps, path, walls="Walls", links=names)


def run(rng: np.random.Generator) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        checks = (partial(check_world, world(rng, folder, count)) for count in (200, 2000))
        compare("10× the levels and portals, from 200", *checks)
        compare("10× the links, from 200", links(folder, 200), links(folder, 2000))
        cells = (rng.random((1000, 1000)) < 0.6).astype(int)
        np.savetxt(folder / "cells.csv", cells, "%d", ",")
        (folder / "cells.txt").write_text(np.array2string(cells, sys.maxsize, threshold=cells.size))
        printed, table = (partial(ga.read_maps, folder / f"cells.{end}") for end in ("txt", "csv"))
        race("a printed grid, 1000×1000", [()], printed, {"as CSV": table}, same=list.__eq__)
