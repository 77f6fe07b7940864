//! One question put to many grids.

mod arguments;
mod boards;
mod runner;
mod steps;
mod threads;

pub use arguments::{CellEach, CellLists, CostsEach, Each, Grids, Starts};
pub(super) use boards::Marks;
pub use runner::{Batch, Group};
pub use threads::ItemError;
