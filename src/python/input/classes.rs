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

/// The cells that hold any of `values`, in row-major order. It stands wherever a cell or a list of
/// cells does. As a goal it means any of them, and as any other one cell it must match exactly one.
///
/// >>> ga.reachable(["S.C#C"], ga.Tile("S"), ga.Tile("C"), walls="#").reached
/// (0,)
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Tile(pub engine::Tile);

/// Keys, and the doors that they open. It is immutable.
///
/// Standing on a key picks it up. A door is a cell, or a list of cells that open together. With
/// `spent=True` opening a door uses up a key, and the door stays open.
///
/// >>> ga.Lock(keys=[(0, 1)], doors=[(0, 2), [(1, 4), (2, 4)]], spent=True)
/// Lock(keys=[(0, 1)], doors=[(0, 2), [(1, 4), (2, 4)]], spent=True)
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Lock(pub engine::Lock);
