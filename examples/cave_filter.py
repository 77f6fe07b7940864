"""Make 100,000 caves, and keep those that are in one piece and slow to cross."""

import numpy as np

import gridaudit as ga

ENTRANCE, EXIT = (2, 2), (13, 21)

rng = np.random.default_rng(0)
caves = rng.integers(100, size=(100_000, 16, 24), dtype=np.uint8) < 58
for _ in range(2):  # Each cell joins the majority of its 3×3 block.
    padded = np.pad(caves, ((0, 0), (1, 1), (1, 1))).view(np.uint8)
    caves = sum(padded[:, r : r + 16, c : c + 24] for r in range(3) for c in range(3)) >= 5

steps = ga.batch.path_length(caves, ENTRANCE, EXIT, allow_blocked_start=True)
keep = (ga.batch.component_count(caves) == 1) & (steps >= 40)

print(f"kept {keep.sum()} of {len(caves)} caves; this one takes {steps[keep].max()} steps:")
for cells in caves[keep][steps[keep].argmax()]:
    print("".join("." if is_open else "#" for is_open in cells))
