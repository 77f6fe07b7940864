//! Validated bit grids and the searches over them.

mod grid;

pub use grid::{Cell, Connectivity, Grid};
