//! Searches that know nothing of a node but its successors and predecessors.

mod cells;
mod cheapest;

pub use cells::Ways;
pub use cheapest::{cheapest, descend};

/// A node's number, from 0. A cell's is its place in row-major order.
pub type Node = u32;

/// Nodes, and one-way steps between them. A step may be visited more than once.
pub trait Graph {
    /// How many nodes there are.
    fn len(&self) -> usize;

    /// Visits the nodes one step after `node`, in the order that breaks ties.
    fn successors(&self, node: Node, visit: impl FnMut(Node));

    /// Visits the nodes one step before `node`.
    fn predecessors(&self, node: Node, visit: impl FnMut(Node));
}
