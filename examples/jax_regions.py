"""Counting regions from inside `jax.jit` and `jax.vmap`, with one batch call for all the levels."""

from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray

import gridaudit as ga


def count_regions(levels: Any) -> NDArray[np.int32]:
    """Each `vmap` adds an axis in front, so this takes any number of them."""
    *front, rows, cols = levels.shape
    counts = ga.batch.component_count(np.reshape(levels, (-1, rows, cols)))
    return counts.astype(np.int32).reshape(front)


def regions(level: Any) -> Any:
    answer = jax.ShapeDtypeStruct((), np.int32)
    return jax.pure_callback(count_regions, answer, level, vmap_method="expand_dims")


if __name__ == "__main__":
    levels = jax.numpy.array([[[1, 0, 1]], [[1, 1, 0]], [[0, 0, 0]]], bool)
    print(jax.jit(jax.vmap(regions))(levels).tolist())
