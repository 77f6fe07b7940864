"""Ice that slides the player to the next wall. Only a cell where the player stops is reached."""

import gridaudit as ga

AT_REST = 0

steps = []
for sliding, (down, right) in enumerate([(-1, 0), (0, -1), (0, 1), (1, 0)], start=1):
    beyond = {(2 * down, 2 * right): "open"}
    for mode in AT_REST, sliding:
        steps.append(ga.Step((down, right), when=beyond, mode=(mode, sliding)))
        steps.append(ga.Step((down, right), unless=beyond, mode=(mode, AT_REST)))
SKATER = ga.Moves(steps=steps, reached_in=[AT_REST])

if __name__ == "__main__":
    print(ga.distances(["....#", ".....", "#...."], (0, 0), moves=SKATER))
