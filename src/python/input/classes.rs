//! The classes that calls take as arguments. Their methods, which read arguments, are in `values`.

use pyo3::prelude::*;

use crate::engine::{self, Grid};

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

/// How a player moves: diagonals, joined edges, stairs, ledges and thin walls. It is immutable,
/// and serves any number of calls and grids.
///
/// `open_sides` is how many of the two cells beside a diagonal step must be open. `wrap` is
/// "horizontal", "vertical" or "both". `links` are extra steps and `cuts` forbidden ones: lists of
/// `(from_cell, to_cell)`, each of which holds in that direction only.
///
/// >>> ledge = ga.Moves(cuts=[((0, 1), (0, 0))])
/// >>> [ga.region_size(["..."], start, moves=ledge) for start in [(0, 0), (0, 2)]]
/// [3, 2]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Moves(pub engine::Moves);
