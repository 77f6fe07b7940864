//! One question put to many grids.

mod arguments;
mod runner;
mod threads;
mod word_boards;

pub use arguments::{CellEach, CellLists, Each, Grids};
pub use runner::{Batch, Group};
pub use threads::ItemError;
