"""The statistics of 100,000 Zelda levels in the style of PCGRL, with no Python loop over them.

The player must fetch the key and then reach the door. A door blocks the way until it is the goal,
and enemies block nothing. On the way to the nearest enemy the key is a wall too, as it is in PCGRL.
A length is -1 where there is no way, or a tile is missing.
"""

import numpy as np
from numpy.typing import NDArray

import gridaudit as ga

EMPTY, SOLID, PLAYER, KEY, DOOR, BAT, SCORPION, SPIDER = range(8)
ENEMIES = [BAT, SCORPION, SPIDER]


def random_levels(count: int, seed: int = 0) -> NDArray[np.int64]:
    shares = [0.68, 0.24, 0.015, 0.015, 0.015, 0.015, 0.01, 0.01]
    return np.random.default_rng(seed).choice(8, size=(count, 7, 11), p=shares)


def steps(
    levels: NDArray[np.int64], start: int, goals: list[int], walls: list[int]
) -> NDArray[np.int64]:
    """From the first `start` tile of each level to the nearest of its `goals`."""
    tiles = ga.Tile(start), ga.Tile(*goals)
    return ga.batch.path_length(levels, *tiles, walls=walls, allow_blocked_start=True)


def statistics(levels: NDArray[np.int64]) -> dict[str, NDArray[np.integer]]:
    return {
        "players": (levels == PLAYER).sum(axis=(1, 2)),
        "keys": (levels == KEY).sum(axis=(1, 2)),
        "doors": (levels == DOOR).sum(axis=(1, 2)),
        "enemies": np.isin(levels, ENEMIES).sum(axis=(1, 2)),
        "regions": ga.batch.component_count(levels, walls=[SOLID, DOOR]),
        "player to key": steps(levels, PLAYER, [KEY], walls=[SOLID, DOOR]),
        "key to door": steps(levels, KEY, [DOOR], walls=[SOLID]),
        "nearest enemy": steps(levels, PLAYER, ENEMIES, walls=[SOLID, KEY, DOOR]),
    }


if __name__ == "__main__":
    levels = random_levels(100_000)
    stats = statistics(levels)
    ones = np.all([stats[name] == 1 for name in ("players", "keys", "doors", "regions")], axis=0)
    playable = ones & (stats["key to door"] > 0) & (stats["nearest enemy"] >= 4)
    best = np.where(playable, stats["player to key"] + stats["key to door"], 0).argmax()
    print(f"{playable.sum()} of {len(levels)} levels are playable; the longest:")
    print("\n".join("".join(row) for row in np.array([*".#PkDbcs"])[levels[best]]))
    print(", ".join(f"{name} {values[best]}" for name, values in stats.items()))
