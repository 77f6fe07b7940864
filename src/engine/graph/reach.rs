//! The cells that one cell leads to, by any moves.

use super::{Spread, Ways};
use crate::engine::{Cell, Grid};

impl Ways<'_> {
    /// How many cells the open cell `start` reaches.
    #[inline(always)]
    pub fn region_size(&self, start: Cell) -> usize {
        match self.steps.irregular() {
            None => self.open.region_size(start, self.steps.reach()),
            Some(_) => self.region(start).count(),
        }
    }

    /// The cells that the open cell `start` reaches.
    pub fn region(&self, start: Cell) -> Grid {
        if self.steps.irregular().is_none() {
            return self.open.region(start, self.steps.reach());
        }
        let (mut spread, mut region) = (
            Spread::new(self),
            Grid::walls(self.open.rows(), self.open.cols()),
        );
        spread.all(self, [self.node(start)]);
        spread
            .order()
            .iter()
            .for_each(|&node| region.set(self.cell(node), true));
        region
    }
}
