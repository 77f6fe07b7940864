"""Exact, fast coverage and reachability audits for tile grids.

A cell is `(row, col)` from the top left. A grid is a 2-D array, nested lists, a list of strings,
one multi-line string or a `Grid`. By default 1, `True` and `.` are open, 0, `False` and `#` are
walls, and anything else is an error; `passable=` or `walls=` gives another legend.

Searches take `blocked=` (cells or a bool mask), `connectivity=` (4 or 8) or `moves=`, and
`allow_blocked_start=`. Bad values raise `GridError`.

>>> import gridaudit as ga
>>> ga.region_size(["..#",
...                 "#.#"], (0, 0))
3
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gridaudit import batch
from gridaudit._errors import GridError
from gridaudit._maps import Map, read_maps
from gridaudit._native import (
    Components,
    Coverage,
    Diameter,
    Grid,
    Jump,
    Ledger,
    Lock,
    Moves,
    Pushes,
    Reachability,
    Region,
    Route,
    Solution,
    Step,
    Tile,
    __version__,
    barriers,
    carve_percent_target,
    cheapest_path,
    chokepoints,
    components,
    connect,
    coverage,
    diameter,
    distances,
    path_length,
    push,
    reachable,
    region,
    region_size,
    shortest_path,
    solve,
    travel_costs,
)

__all__ = [
    "Components",
    "Coverage",
    "Diameter",
    "Grid",
    "GridError",
    "Jump",
    "Ledger",
    "Lock",
    "Map",
    "Moves",
    "Pushes",
    "Reachability",
    "Region",
    "Route",
    "Solution",
    "Step",
    "Tile",
    "__version__",
    "barriers",
    "batch",
    "carve_percent_target",
    "cheapest_path",
    "chokepoints",
    "components",
    "connect",
    "coverage",
    "diameter",
    "distances",
    "path_length",
    "push",
    "reachable",
    "read_maps",
    "region",
    "region_size",
    "shortest_path",
    "solve",
    "travel_costs",
]

if TYPE_CHECKING:
    from gridaudit import reference as reference
    from gridaudit import testing as testing
else:

    def __getattr__(name: str) -> object:
        """Load `reference` or `testing` when it is first used."""
        if name in ("reference", "testing"):
            return import_module(f"gridaudit.{name}")
        raise AttributeError(f"module 'gridaudit' has no attribute {name!r}")
