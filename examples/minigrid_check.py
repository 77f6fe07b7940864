"""Find the Minigrid levels that cannot be won. Needs the `minigrid` package.

Balls and boxes count as movable, and a box as the key that it holds. That the agent carries one
thing at a time is left out, because it can put a key down and come back for it.
"""

from collections import defaultdict

import gymnasium
import numpy as np
from minigrid.minigrid_env import MiniGridEnv

import gridaudit as ga

SEEDS = {
    "FourRooms": 100,
    "LavaCrossingS9N2": 100,
    "DoorKey-8x8": 100,
    "KeyCorridorS4R3": 100,
    "ObstructedMaze-2Dlhb": 1000,
}


def solve(world: MiniGridEnv) -> ga.Solution:
    """A level is won on its goal tile, or at the object that its mission says to pick up."""
    floor = np.ones((world.height, world.width), bool)
    keys, doors, targets = defaultdict(list), defaultdict(list), []
    for cell in np.ndindex(floor.shape):
        # Minigrid indexes by (x, y), and gridaudit by (row, col).
        thing = world.grid.get(*cell[::-1])
        if thing is None:
            continue
        thing = thing.contains or thing
        floor[cell] = thing.type not in ("wall", "lava")
        if thing.type == "goal" or thing is getattr(world, "obj", None):
            targets.append(cell)
        if thing.type == "key":
            keys[thing.color].append(cell)
        if thing.type == "door" and thing.is_locked:
            doors[thing.color].append(cell)
    locks = [ga.Lock(keys[colour], doors[colour]) for colour in doors]
    # With no target, this raises: a level whose aim is unknown is never passed.
    return ga.solve(floor, tuple(world.agent_pos)[::-1], targets, locks=locks)


if __name__ == "__main__":
    for name, count in SEEDS.items():
        world = gymnasium.make(f"MiniGrid-{name}-v0").unwrapped
        lost = []
        for seed in range(count):
            world.reset(seed=seed)
            if not solve(world).winnable:
                lost.append(seed)
        examples = f", such as seeds {', '.join(map(str, lost[:5]))}" if lost else ""
        print(f"{name}: {len(lost)} of {count} cannot be won{examples}")
