//! Which steps lead from cell to cell.

use super::{Cell, Connectivity};

/// The moves on a grid of one shape.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    pub connectivity: Connectivity,
    pub shape: (usize, usize),
}

impl Steps {
    /// Visits where each step from `cell` leads, open or not, in the order that breaks ties.
    #[inline(always)]
    pub fn successors(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        for &(down, right) in self.connectivity.steps() {
            let near = Cell::new(
                cell.row.wrapping_add_signed(down),
                cell.col.wrapping_add_signed(right),
            );
            if near.row < self.shape.0 && near.col < self.shape.1 {
                visit(near);
            }
        }
    }

    /// Visits where each step to `cell` comes from, open or not.
    #[inline(always)]
    pub fn predecessors(&self, cell: Cell, visit: impl FnMut(Cell)) {
        self.successors(cell, visit);
    }
}
