//! Searches that know nothing of a node but its successors and predecessors.

mod adjacency;
mod breadth_first;
mod cells;
mod cheapest;
mod depth_first;
mod dijkstra;
mod distance;
mod nodes;
mod reach;
mod rooms;
mod steps;
mod terrain;
#[cfg(test)]
mod tests;

pub use adjacency::{Adjacency, Lists};
pub use breadth_first::BreadthFirst;
pub use cells::CellGraph;
pub use cheapest::{cheapest, descend};
pub use depth_first::{cut_nodes, post_order, strong_components};
pub use dijkstra::{CostGraph, Outcome, Paid};
pub use distance::Follow;
pub use nodes::{Graph, Node, Reversed};
pub use rooms::Rooms;
pub use steps::{StepGraph, StepTerrain};
pub use terrain::Terrain;
