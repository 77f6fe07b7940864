//! Bit tricks for the cells whose moves are plain. Audits call them only through this file.
//!
//! Each folder answers one kind of question about one grid, and its `mod.rs` chooses among the
//! methods in it. [`boards`] answers for many small grids at once.

mod bands;
pub mod boards;
mod cost;
mod distance;
mod fill;
mod metrics;
mod plane;
mod steps;
#[cfg(test)]
mod tests;
mod texture;

pub use cost::{CostHeap, CostSearch, Exits, MOST_COST};
pub use distance::{Neighbourhood, Remaining, distances, distances_by, farthest, path_length};
pub use fill::{Atlas, Board, Flood, Labels};
pub use metrics::{chokepoints, diameter};
pub use steps::{StepBoards, step_boards};
