"""Test a flood fill that is built on SciPy. Needs `scipy` and the `testing` extra."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gridaudit import testing


def region_size(grid: NDArray[np.bool_], start: tuple[int, int], corners: bool = False) -> int:
    labels, _ = ndimage.label(grid, np.ones((3, 3)) if corners else None)
    return np.count_nonzero(labels == labels[start])


testing.check(region_size)
print("SciPy agrees. With a full 3x3 structure it leaks through corners:")
try:
    testing.check(lambda grid, start: region_size(grid, start, corners=True))
except AssertionError as failure:
    print(failure)
