"""Check that Minigrid's levels can be solved. Needs the `minigrid` package."""

import gymnasium
import numpy as np
from minigrid.core.constants import OBJECT_TO_IDX

import gridaudit as ga

WALLS = [OBJECT_TO_IDX["wall"], OBJECT_TO_IDX["lava"]]

for name in ["FourRooms", "LavaCrossingS9N2", "DoorKey-8x8"]:
    world = gymnasium.make(f"MiniGrid-{name}-v0").unwrapped
    solvable = behind_a_door = 0
    for seed in range(100):
        world.reset(seed=seed)
        # Minigrid indexes by (x, y), and gridaudit by (row, col).
        tiles, start = world.grid.encode()[:, :, 0].T, tuple(world.agent_pos)[::-1]
        goals, doors = np.argwhere(tiles == OBJECT_TO_IDX["goal"]), tiles == OBJECT_TO_IDX["door"]
        solvable += ga.reachable(tiles, start, goals, walls=WALLS).all
        behind_a_door += not ga.reachable(tiles, start, goals, walls=WALLS, blocked=doors).all
    print(f"{name}: {solvable} of 100 solvable, {behind_a_door} behind a door")
