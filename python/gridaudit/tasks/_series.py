"""Keeping training and testing apart: each name has its own series of instances."""

import hashlib

TRAIN = "train"
# No split can have this name, because of the space.
EVALUATION = "fresh evaluation"


def series_seed(seed: int, name: str) -> int:
    """The seed for `tasks.generate` of the series `name`, in a run whose seed is `seed`.

    `train` has the seed itself, so a loop over `tasks.generate` makes training instances too.
    """
    if name == TRAIN:
        return seed
    digest = hashlib.sha256(f"{seed} {name}".encode()).digest()
    # Any JSON reader holds 53 bits exactly.
    return int.from_bytes(digest[:8]) >> 11
