"""Help with testing your own flood fill or level generator.

`check` and the strategies need the `testing` extra. The assertions do not.
"""

from gridaudit.testing._assertions import assert_connected, assert_reachable, assert_winnable
from gridaudit.testing._check import check
from gridaudit.testing._strategies import grids, ledgers, moves, starts, targets

__all__ = [
    "assert_connected",
    "assert_reachable",
    "assert_winnable",
    "check",
    "grids",
    "ledgers",
    "moves",
    "starts",
    "targets",
]
