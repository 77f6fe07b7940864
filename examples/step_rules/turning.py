"""A player who steps forward or turns on the spot, as in MiniGrid. The mode is the heading."""

import gridaudit as ga

HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def turner(facing: int) -> ga.Moves:
    """The moves of a player who starts `facing` quarter turns clockwise from the right."""
    steps = []
    for turns in range(4):
        steps.append(ga.Step(HEADINGS[(facing + turns) % 4], mode=(turns, turns)))
        steps += [ga.Step((0, 0), mode=(turns, (turns + by) % 4)) for by in (1, 3)]
    return ga.Moves(steps=steps)


if __name__ == "__main__":
    print([ga.path_length(["...", "##."], (0, 0), (1, 2), moves=turner(n)) for n in range(4)])
