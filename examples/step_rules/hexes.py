"""A hex map in axial coordinates: each row lies half a cell to the right of the one above."""

import gridaudit as ga

HEXES = ga.Moves(steps=map(ga.Step, [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]))

if __name__ == "__main__":
    print(ga.distances(["...", "...", "..."], (1, 1), moves=HEXES))
