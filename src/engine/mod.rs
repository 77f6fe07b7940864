//! Validated bit grids and the searches over them.
//!
//! A [`Grid`] answers directly for cells that are known to be good. [`Search`], [`Ledger`] and
//! [`batch::Batch`] take a caller's raw [`Point`]s and refuse the bad ones with an [`Error`].
//!
//! ```
//! use gridaudit::engine::{Grid, Rules, Search};
//!
//! let grid: Grid = "..#.\n###.".parse()?;
//! let search = Search::new(&grid, Rules::default());
//! assert_eq!(search.region_size([0, 0])?, 2);
//! assert_eq!(search.region_size([0, 2]).unwrap_err().code(), "blocked_start");
//! assert!(search.components().sizes().eq([2, 2]));
//! # Ok::<(), gridaudit::engine::Error>(())
//! ```

mod audits;
pub mod batch;
mod bits;
mod cell;
mod cpu;
mod error;
mod graph;
mod grid;
pub mod interrupt;
mod kernels;
pub mod memory;
mod moves;
mod read;
mod search;
pub mod solve;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod value;

pub use audits::{
    Components, Coverage, Diameter, Directions, Fraction, Ledger, Precision, Route, StepCosts,
};
pub use cell::{Cell, Connectivity, MAX_CELLS, Point};
pub use cpu::backend;
#[cfg(feature = "python")]
pub(crate) use cpu::prefetch;
pub use error::{Error, Fault, Field, Result, Role};
pub use grid::Grid;
pub use memory::List;
pub use moves::jumping::{Area, Jump};
pub use moves::{Moves, Offset, Pattern, PointPair, Step, StepRules, Wrap};
pub use read::{
    CellList, Costs, Element, Legend, Matrix, OneCell, Place, Places, Points, Source, Stack, Tile,
};
pub use search::{Rules, Search};
pub use solve::{Doors, Lock, MAX_STATES, Puzzle};
pub use value::{Kind, Value};
