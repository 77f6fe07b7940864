//! The cells that a start reaches.

use crate::engine::search::START;
use crate::engine::{Grid, Point, Result, Search};

impl Search<'_> {
    /// How many cells `start` reaches, itself included.
    #[inline]
    pub fn region_size(&self, start: Point) -> Result<usize> {
        let size = |start| self.ways().region_size(start);
        Ok(self.start(start, START)?.map_or(0, size))
    }

    /// The cells that `start` reaches.
    pub fn region(&self, start: Point) -> Result<Grid> {
        Ok(match self.start(start, START)? {
            Some(start) => self.ways().region(start),
            None => Grid::walls(self.floor.rows(), self.floor.cols()),
        })
    }
}
