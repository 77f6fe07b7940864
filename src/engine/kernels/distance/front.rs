//! What one method of search hands to the next.

use crate::engine::{Cell, Grid, List};

/// The cells that a search has just reached, all in `steps`. It has yet to go on from them.
pub struct Front {
    pub cells: List<Cell>,
    pub steps: i32,
}

impl Front {
    /// The `starts`, each once, whose steps it writes to `out`.
    #[inline]
    pub fn at(grid: &Grid, starts: &[Cell], out: &mut [i32]) -> Self {
        let is_new = |&start: &Cell| std::mem::replace(&mut out[grid.index_of(start)], 0) < 0;
        Self {
            cells: starts.iter().copied().filter(is_new).collect(),
            steps: 0,
        }
    }
}
