"""Ladders and falls, as in Lode Runner: which gold can the player collect?"""

import gridaudit as ga

LADDER, AIR = ga.Tile("H"), ga.Tile(".", "S", "$")

steps = [ga.Step((1, 0)), ga.Step((-1, 0), when={(0, 0): LADDER})]
for side in (0, -1), (0, 1):
    steps += [ga.Step(side, when={(0, 0): LADDER}), ga.Step(side, unless={(1, 0): AIR})]
CLIMBER = ga.Moves(steps=steps)

if __name__ == "__main__":
    level = [
        ".$.....$",
        "##H#..##",
        "S.H...$.",
    ]
    print(ga.reachable(level, ga.Tile("S"), ga.Tile("$"), walls="#", moves=CLIMBER).missed)
