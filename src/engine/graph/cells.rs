//! A grid and its moves as a graph.

use super::{Graph, Node};
use crate::engine::moves::GridMoves;
use crate::engine::{Cell, Grid, List};

/// The steps between the open cells of a grid.
#[derive(Clone, Copy)]
pub struct CellGraph<'a> {
    pub moves: &'a GridMoves,
    /// The cells that may be entered.
    pub open: &'a Grid,
    /// The cells that count as open beside a diagonal step.
    pub sides: &'a Grid,
}

impl CellGraph<'_> {
    #[inline(always)]
    pub fn node(&self, cell: Cell) -> Node {
        self.open.index_of(cell) as Node
    }

    #[inline(always)]
    pub fn cell(&self, node: Node) -> Cell {
        let cols = self.open.cols() as Node;
        Cell::new((node / cols) as usize, (node % cols) as usize)
    }

    pub fn cells(&self, nodes: impl IntoIterator<Item = Node>) -> Vec<Cell> {
        nodes
            .into_iter()
            .map(|node| self.cell(node))
            .collect::<List<_>>()
            .into_vec()
    }

    /// Visits the open cells one step after `cell`.
    #[inline(always)]
    pub fn after(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        self.moves.successors(
            cell,
            self.sides,
            #[inline(always)]
            |near| {
                if self.open.is_open(near) {
                    visit(near);
                }
            },
        );
    }

    /// Visits the open cells one step before `cell`, which need not be open itself.
    #[inline(always)]
    pub fn before(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        self.moves.predecessors(
            cell,
            self.sides,
            #[inline(always)]
            |near| {
                if self.open.is_open(near) {
                    visit(near);
                }
            },
        );
    }
}

impl Graph for CellGraph<'_> {
    fn len(&self) -> usize {
        self.open.area()
    }

    #[inline(always)]
    fn successors(&self, node: Node, mut visit: impl FnMut(Node)) {
        self.after(
            self.cell(node),
            #[inline(always)]
            |near| visit(self.node(near)),
        );
    }

    #[inline(always)]
    fn predecessors(&self, node: Node, mut visit: impl FnMut(Node)) {
        self.before(
            self.cell(node),
            #[inline(always)]
            |near| visit(self.node(near)),
        );
    }
}
