"""Carve a cave by a random walk, until 40% of the rock is gone."""

import numpy as np

import gridaudit as ga

rock = np.zeros((16, 48), bool)
rock[1:-1, 1:-1] = True  # The walk may go anywhere but the border.

rng = np.random.default_rng(1)
ledger = ga.Ledger(rock, 0.4)
cell = (8, 24)
while not ledger.met:  # This ends because `rock` is one region.
    # The directions are up, left, right and down. The walk stops at the step that meets the target.
    cell, _ = ledger.walk(cell, rng.integers(4, size=1000))

for cells in ledger.mask:
    print("".join("." if carved else "#" for carved in cells))
print(f"carved {ledger.coverage.visited} of {ledger.coverage.walkable} cells")
