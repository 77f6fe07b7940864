//! Validated bit grids and the searches over them.
//!
//! A [`Grid`] answers directly for cells that are known to be good. [`Search`], [`Ledger`] and
//! [`batch::Batch`] take a caller's raw [`Point`]s and refuse the bad ones with an [`Error`].
//!
//! ```
//! use gridaudit::engine::{Grid, Legend, Matrix, Rules, Search};
//!
//! let grid = Grid::read(&Matrix::text(b"..#.###.", 2, 4), &Legend::Standard)?;
//! let search = Search::new(&grid, Rules::default());
//! assert_eq!(search.region_size([0, 0])?, 2);
//! assert_eq!(search.region_size([0, 2]).unwrap_err().code(), "blocked_start");
//! assert!(search.components().sizes().eq([2, 2]));
//! # Ok::<(), gridaudit::engine::Error>(())
//! ```

mod barriers;
pub mod batch;
mod components;
mod coverage;
mod cpu;
mod distance;
mod error;
mod fill;
mod grid;
pub mod interrupt;
mod legend;
mod matrix;
mod pack;
mod plane;
mod runs;
mod search;
#[cfg(test)]
mod tests;

pub use components::Components;
pub use coverage::{Coverage, Ledger};
pub use cpu::backend;
pub use error::{Error, Fault, Field, Result};
pub use grid::{Cell, Connectivity, Grid, MAX_CELLS, Point};
pub use legend::{Legend, Value};
pub use matrix::{Element, Matrix, Stack};
pub use search::{Rules, Search};
