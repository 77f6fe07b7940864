//! The classes that calls take as arguments. Their methods, which read arguments, are in `values`.

use pyo3::prelude::*;

use crate::engine::Grid;

/// A grid that is validated and packed once, for asking many questions. It is immutable.
///
/// >>> grid = ga.Grid([[0, 0], [2, 0]], walls=[2])
/// >>> grid
/// Grid(shape=(2, 2), open=3)
/// >>> ga.region_size(grid, (0, 0))
/// 3
#[pyclass(name = "Grid", module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PackedGrid(pub Grid);
