//! What a search needs of a graph.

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

/// A graph with every step turned round.
pub struct Reversed<'a, G>(pub &'a G);

impl<G: Graph> Graph for Reversed<'_, G> {
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn successors(&self, node: Node, visit: impl FnMut(Node)) {
        self.0.predecessors(node, visit);
    }

    #[inline(always)]
    fn predecessors(&self, node: Node, visit: impl FnMut(Node)) {
        self.0.successors(node, visit);
    }
}
