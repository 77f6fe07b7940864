//! Bit tricks for plain moves. Audits call them only through this file.

mod arcs;
mod bands;
pub mod boards;
mod corners;
mod distance;
mod edges;
mod fill;
mod front;
mod frontier;
mod lines;
mod plane;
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
pub use distance::{Remaining, farthest, path_length, spread};
pub use runs::{Atlas, Labels};
pub use sweeps::diameter;
pub use tiles::Flood;
pub use word::Board;
