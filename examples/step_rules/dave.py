"""Dangerous Dave, by the rules of the PCG Benchmark: the fewest ticks to the key and then the door.

A jump rises one cell, straight up. On the next tick the player rises again, on the one after hangs,
and then falls a cell a tick. In those ticks they may first go one cell sideways. Spikes kill.
"""

import gridaudit as ga

Offsets = list[tuple[int, int]]
CLEAR, KEY = ga.Tile(*".@H$V*"), ga.Tile("V")
# The modes. With the key, each is WITH_KEY more.
FALLING, HANGING, RISING, WITH_KEY = range(4)


def tick(
    offset: tuple[int, int], old: int, new: int, clear: Offsets, solid: Offsets
) -> list[ga.Step]:
    """One move: without the key, with it, and onto it. Outside the level nothing is clear."""
    when, unless = dict.fromkeys(clear, CLEAR), dict.fromkeys(solid, CLEAR)
    return [
        ga.Step(offset, when=when, unless=unless, mode=(old, new)),
        ga.Step(offset, when=when, unless=unless, mode=(old + WITH_KEY, new + WITH_KEY)),
        ga.Step(offset, when=when | {offset: KEY}, unless=unless, mode=(old, new + WITH_KEY)),
    ]


steps = tick((-1, 0), FALLING, RISING, [], [(1, 0)]) + tick((-1, 0), HANGING, RISING, [], [(1, 0)])
for side in -1, 0, 1:
    steps += tick((-1, side), RISING, HANGING, [(0, side)], [])
    steps += tick((0, side), RISING, HANGING, [], [(-1, side)])
    steps += tick((0, side), HANGING, FALLING, [], [])
    steps += tick((1, side), FALLING, FALLING, [(0, side)], [])
    steps += tick((0, side), FALLING, FALLING, [], [(1, side)])
DAVE = ga.Moves(steps=steps, reached_in=range(WITH_KEY, 2 * WITH_KEY))

if __name__ == "__main__":
    level = [
        "......V",
        ".....##",
        "H@.*.##",
    ]
    print(ga.path_length(level, ga.Tile("@"), ga.Tile("H"), walls="#*", moves=DAVE))
