"""Exact, fast coverage and reachability audits for tile grids.

A cell is `(row, col)` from the top left. A grid is a 2-D array, nested lists, a list of strings,
one multi-line string or a `Grid`. By default 1, `True` and `.` are open, 0, `False` and `#` are
walls, and anything else is an error; `passable=` or `walls=` gives another legend.

A bad value raises `GridError`, and an argument of the wrong kind `TypeError`. Every example
assumes the import below.

Examples:
    >>> import gridaudit as ga
    >>> ga.region_size(["..#",
    ...                 "#.#"], (0, 0))
    3
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gridaudit import batch
from gridaudit._errors import GridError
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
    "Report",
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

# Each is loaded when it is first used, so that a generator pays for none of them.
_MODULES = ("reference", "testing")
_HOMES = {"Map": "maps.map.map", "read_maps": "maps.reading", "Report": "reports.report"}

if TYPE_CHECKING:
    from gridaudit import reference as reference
    from gridaudit import testing as testing
    from gridaudit.maps.map.map import Map
    from gridaudit.maps.reading import read_maps
    from gridaudit.reports.report import Report
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"gridaudit.{name}")
        if name in _HOMES:
            home = import_module(f"gridaudit.{_HOMES[name]}")
            return globals().setdefault(name, getattr(home, name))
        raise AttributeError(f"module 'gridaudit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES, *_HOMES})
