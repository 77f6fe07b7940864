//! What one method of search hands to the next.

use crate::engine::{Cell, List};

/// The cells that a search has just reached, all in `steps`. It has yet to go on from them.
pub struct Front {
    pub cells: List<Cell>,
    pub steps: i32,
}
