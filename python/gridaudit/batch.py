"""One question put to many grids: an `(N, H, W)` array, or a list of grids of any shapes.

Dimensions alone decide what is shared. A start of shape `(2,)` or targets of `(T, 2)` serve every
grid, and `(N, 2)` or `(N, T, 2)` are per grid. Grids in a list may be in any form that a single
call takes. An empty batch gives an empty array.
"""

from gridaudit._native.batch import (
    Coverages,
    component_count,
    coverage,
    diameter,
    distances,
    largest_region_size,
    path_cost,
    path_length,
    push_steps,
    reachable,
    reachable_count,
    region_size,
    winnable,
)

__all__ = [
    "Coverages",
    "component_count",
    "coverage",
    "diameter",
    "distances",
    "largest_region_size",
    "path_cost",
    "path_length",
    "push_steps",
    "reachable",
    "reachable_count",
    "region_size",
    "winnable",
]
