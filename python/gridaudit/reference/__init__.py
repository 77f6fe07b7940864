"""The audits in plain Python, with sets and a deque: slow, and easy to check by eye.

Each call takes what its native twin takes, raises the same error codes, and returns an equal
result. No logic is shared with the engine, and the engine never falls back on this. `Moves`,
`Step`, `Jump`, `Lock` and `Tile` are the engine's own classes, and are only read as data.

Examples:
    >>> from gridaudit import reference
    >>> question = ["..#."], (0, 0), [(0, 1), (0, 3)]
    >>> reference.reachable(*question) == ga.reachable(*question)
    True
"""

from gridaudit._native import Jump, Lock, Moves, Step, Tile
from gridaudit.reference import batch
from gridaudit.reference._costs import cheapest_path, travel_costs
from gridaudit.reference._coverage import Ledger, carve_percent_target, coverage
from gridaudit.reference._metrics import chokepoints, connect, diameter
from gridaudit.reference._push import push
from gridaudit.reference._searches import (
    barriers,
    components,
    distances,
    path_length,
    reachable,
    region,
    region_size,
    shortest_path,
)
from gridaudit.reference._solve import solve

__all__ = [
    "Jump",
    "Ledger",
    "Lock",
    "Moves",
    "Step",
    "Tile",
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
    "region",
    "region_size",
    "shortest_path",
    "solve",
    "travel_costs",
]
