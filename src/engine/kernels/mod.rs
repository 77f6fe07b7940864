//! Bit tricks for the cells whose moves are plain. Audits call them only through this file.

mod arcs;
mod bands;
pub mod boards;
mod corridor;
mod distance;
mod edges;
mod fill;
mod front;
mod frontier;
mod lines;
mod plane;
mod queue;
mod rows;
mod runs;
mod sweeps;
#[cfg(test)]
mod tests;
mod texture;
mod thin;
mod tiles;
mod word;

pub use arcs::chokepoints;
pub use distance::{Remaining, farthest, path_length, spread, spread_by};
pub use queue::Gait;
pub use runs::{Atlas, Labels};
pub use sweeps::diameter;
pub use tiles::Flood;
pub use word::Board;
