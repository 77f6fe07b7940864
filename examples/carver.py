"""Carve a cave by a random walk, until 40% of the rock is gone."""

import random

import numpy as np

import gridaudit as ga

rock = np.zeros((16, 48), bool)
rock[1:-1, 1:-1] = True  # The walk may go anywhere but the border.

random.seed(1)
ledger = ga.Ledger(rock, 0.4)
row, col = 8, 24
while not ledger.met:  # This ends because `rock` is one region.
    ledger.visit((row, col))
    down, right = random.choice([(-1, 0), (1, 0), (0, -1), (0, 1)])
    if rock[row + down, col + right]:
        row, col = row + down, col + right

for cells in ledger.mask:
    print("".join("." if carved else "#" for carved in cells))
print(f"carved {ledger.coverage.visited} of {ledger.coverage.walkable} cells")
