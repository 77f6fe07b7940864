//! The cells that a start reaches.

use crate::engine::search::START;
use crate::engine::{Grid, Point, Result, Search};

impl Search<'_> {
    /// How many cells `start` reaches, itself included.
    #[inline]
    pub fn region_size(&self, start: Point) -> Result<usize> {
        let size = |start| self.open.region_size(start, self.steps.connectivity);
        Ok(self.start(start, START)?.map_or(0, size))
    }

    /// The cells that `start` reaches.
    pub fn region(&self, start: Point) -> Result<Grid> {
        Ok(match self.start(start, START)? {
            Some(start) => self.open.region(start, self.steps.connectivity),
            None => Grid::walls(self.floor.rows(), self.floor.cols()),
        })
    }
}
